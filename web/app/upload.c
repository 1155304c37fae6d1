#include "web/app/upload.h"

#include "base/error.h"
#include "base/output.h"
#include "base/platform.h"
#include "base/safe_text.h"
#include "web/app/places.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Beside the demos, so that a rename moves it, and outside them, so that it is not indexed early. */
static char *unfinished_folder(void)
{
    g_autofree char *demos = places_dropped_demos();
    return g_strconcat(demos, "-arriving", NULL);
}

static bool check_piece(const UploadPiece *piece, const char *name, GError **error)
{
    if (!g_regex_match_simple("\\.(dem|zip|rar|7z|gz|bz2|xz|zst|tar|tgz|png)$", name, G_REGEX_CASELESS, 0))
        return fail(error, FAULT_INPUT, "%s is not a demo, an archive of demos or a PNG logo.", name);
    if (piece->size > UPLOAD_BYTES_MAX)
        return fail(error, FAULT_LIMIT, "%s is larger than 4 GB. Add its folder instead.", name);
    return (piece->offset <= piece->size && g_bytes_get_size(piece->bytes) <= piece->size - piece->offset) ||
           fail(error, FAULT_USAGE, "%s is longer than it was said to be.", name);
}

static bool append(const UploadPiece *piece, const char *path, GError **error)
{
    GStatBuf facts;
    if (piece->offset > 0 && (g_stat(path, &facts) != 0 || (uint64_t)facts.st_size != piece->offset))
        return fail(error, FAULT_USAGE, "A part of the file was lost. Drop it again.");
    gsize size = 0;
    const void *bytes = g_bytes_get_data(piece->bytes, &size);
    FILE *file = g_fopen(path, piece->offset > 0 ? "ab" : "wb");
    const bool written = file && (size == 0 || fwrite(bytes, 1, size, file) == size);
    return (file && fclose(file) == 0 && written) ||
           fail(error, FAULT_OUTPUT, "Cannot write %s: %s.", path, g_strerror(errno));
}

static char *keep(const char *arrived, const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *folder = g_str_has_suffix(lower, ".png") ? places_logos() : places_dropped_demos();
    g_autofree char *path = places_unused(folder, name);
    return output_make_folder(folder, error) &&
                   (platform_rename(arrived, path, false) ||
                    fail(error, FAULT_OUTPUT, "Cannot write %s: %s.", path, g_strerror(errno)))
               ? g_steal_pointer(&path)
               : NULL;
}

bool upload_add(const UploadPiece *piece, char **kept, GError **error)
{
    g_autofree char *name = safe_file_name(piece->name), *folder = unfinished_folder();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!check_piece(piece, name, error) || !output_make_folder(folder, error) || !append(piece, path, error))
        return false;
    if (piece->offset + g_bytes_get_size(piece->bytes) < piece->size)
        return true;
    *kept = keep(path, name, error);
    return *kept != NULL;
}

void upload_forget_unfinished(void)
{
    g_autofree char *folder = unfinished_folder();
    places_remove(folder);
}
