#include "base/unpack.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16, HEAD_BYTES = 16, MEMBERS_MAX = 100000 };

/* Real files shrink to a tenth or so. Small ones may shrink as they like. */
enum { RATIO_MAX = 256, ANY_RATIO_BYTES = 128 << 20 };

struct Unpack {
    char *path;
    struct archive *archive;
    struct archive_entry *entry;
    char *member; /* the entry's name */
    size_t members_seen;
    uint64_t limit, bytes_read;
    uint64_t file_size, members_size; /* on disk, and as the members so far declare */
};

void unpack_free(Unpack *unpack)
{
    if (!unpack)
        return;
    archive_read_free(unpack->archive);
    g_free(unpack->member);
    g_free(unpack->path);
    g_free(unpack);
}

char *unpack_container(const char *path)
{
    g_autofree char *file = g_strdup(path);
    if (g_file_test(file, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    for (char *slash = strrchr(file, '/'); slash; slash = strrchr(file, '/')) {
        *slash = '\0';
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&file);
    }
    return NULL;
}

static bool fail_to_unpack(const Unpack *unpack, GError **error)
{
    const char *cause = archive_error_string(unpack->archive);
    return fail(error, FAULT_INPUT, "%s: cannot be unpacked: %s", unpack->path,
                cause ? cause : "it is damaged");
}

static bool within_limit(const Unpack *unpack, uint64_t bytes, GError **error)
{
    if (bytes <= unpack->limit)
        return true;
    g_autofree char *limit = g_format_size_full(unpack->limit, G_FORMAT_SIZE_IEC_UNITS);
    return fail(error, FAULT_LIMIT, "%s: larger than the limit of %s", unpack->path, limit);
}

static bool is_no_bomb(const Unpack *unpack, uint64_t unpacked, uint64_t packed, GError **error)
{
    return unpacked <= ANY_RATIO_BYTES || unpacked / RATIO_MAX <= packed ||
           fail(error, FAULT_LIMIT, "%s: unpacks to more than the limit of %d times its size", unpack->path,
                RATIO_MAX);
}

static struct archive *new_reader(void)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_empty(archive);
    archive_read_support_format_raw(archive);
    return archive;
}

/* `member` is set to what follows the file in `path`, or NULL. */
static Unpack *open_container(const char *path, uint64_t limit, const char **member, GError **error)
{
    g_autofree char *file = unpack_container(path);
    if (!file || g_file_test(file, G_FILE_TEST_IS_DIR)) {
        fail(error, FAULT_INPUT, "%s: %s", path, file ? "is a folder" : "no such file");
        return NULL;
    }
    g_autoptr(Unpack) unpack = g_new(Unpack, 1);
    *unpack = (Unpack){.path = g_strdup(path), .archive = new_reader(), .limit = limit};
    if (archive_read_open_filename(unpack->archive, file, BLOCK_BYTES) != ARCHIVE_OK) {
        const int cause = archive_errno(unpack->archive);
        if (g_file_error_from_errno(cause) == G_FILE_ERROR_ACCES)
            fail(error, FAULT_INPUT, "%s: %s", path, g_strerror(cause));
        else
            fail_to_unpack(unpack, error);
        return NULL;
    }
    GStatBuf facts;
    unpack->file_size = g_stat(file, &facts) == 0 ? (uint64_t)facts.st_size : 0;
    *member = path[strlen(file)] ? path + strlen(file) + 1 : NULL;
    return g_steal_pointer(&unpack);
}

static bool is_archive(const Unpack *unpack)
{
    const int format = archive_format(unpack->archive);
    const bool only_zeros = format == ARCHIVE_FORMAT_TAR && !unpack->member; /* which is an empty tar */
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY && !only_zeros;
}

static uint64_t member_size(const Unpack *unpack)
{
    return (uint64_t)MAX(archive_entry_size(unpack->entry), 0);
}

/* Moves to the next regular file. False at the end, and with `error` set if the archive is damaged. */
static bool next_member(Unpack *unpack, GError **error)
{
    do {
        if (++unpack->members_seen > MEMBERS_MAX)
            return fail(error, FAULT_LIMIT, "%s: more than the limit of %d files", unpack->path, MEMBERS_MAX);
        const int status = archive_read_next_header(unpack->archive, &unpack->entry);
        if (status == ARCHIVE_EOF || cancelled(error))
            return false;
        if (status < ARCHIVE_WARN)
            return fail_to_unpack(unpack, error);
    } while (archive_entry_filetype(unpack->entry) != AE_IFREG);
    const char *name = archive_entry_pathname(unpack->entry);
    g_free(unpack->member);
    unpack->member = name ? g_strdup(name) : g_strdup_printf("file-%zu", unpack->members_seen);
    unpack->members_size += member_size(unpack);
    return is_no_bomb(unpack, unpack->members_size, unpack->file_size, error);
}

static uint64_t declared_size(const Unpack *unpack)
{
    return is_archive(unpack) ? member_size(unpack) : unpack->file_size;
}

static bool find_member(Unpack *unpack, const char *member, GError **error)
{
    GError *fault = NULL;
    while (next_member(unpack, &fault))
        if (!member || (is_archive(unpack) && strcmp(member, unpack->member) == 0))
            return true;
    if (fault) {
        g_propagate_error(error, fault);
        return false;
    }
    return fail(error, FAULT_INPUT, "%s: %s", unpack->path,
                member ? "no such file" : "is empty, or holds only zeros");
}

Unpack *unpack_open(const char *path, uint64_t limit, GError **error)
{
    const char *member = NULL;
    g_autoptr(Unpack) unpack = open_container(path, limit, &member, error);
    if (!unpack || !find_member(unpack, member, error) || !within_limit(unpack, declared_size(unpack), error))
        return NULL;
    if (archive_entry_is_encrypted(unpack->entry)) {
        fail(error, FAULT_INPUT, "%s: is protected by a password; unpack it first", path);
        return NULL;
    }
    return g_steal_pointer(&unpack);
}

gssize unpack_read(Unpack *unpack, uint8_t *buffer, size_t size, GError **error)
{
    const gssize count = archive_read_data(unpack->archive, buffer, size);
    if (count < 0) {
        fail_to_unpack(unpack, error);
        return -1;
    }
    unpack->bytes_read += (uint64_t)count;
    const uint64_t packed = (uint64_t)archive_filter_bytes(unpack->archive, -1);
    const bool allowed = within_limit(unpack, unpack->bytes_read, error) &&
                         is_no_bomb(unpack, unpack->bytes_read, packed, error);
    return allowed && !cancelled(error) ? count : -1;
}

GBytes *unpack_all(const char *path, uint64_t limit, GError **error)
{
    g_autoptr(Unpack) unpack = unpack_open(path, limit, error);
    if (!unpack)
        return NULL;
    g_autoptr(GByteArray) bytes = g_byte_array_sized_new((guint)declared_size(unpack) + BLOCK_BYTES);
    for (gssize count = 1; count > 0;) {
        const guint filled = bytes->len;
        g_byte_array_set_size(bytes, filled + BLOCK_BYTES);
        count = unpack_read(unpack, bytes->data + filled, BLOCK_BYTES, error);
        if (count < 0)
            return NULL;
        g_byte_array_set_size(bytes, filled + (guint)count);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

GPtrArray *unpack_list(const char *path, uint64_t limit, UnpackFilter wanted, GError **error)
{
    const char *member = NULL;
    g_autoptr(Unpack) unpack = open_container(path, limit, &member, error);
    if (!unpack)
        return NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) fault = NULL;
    while (!member && next_member(unpack, &fault) && is_archive(unpack)) {
        uint8_t head[HEAD_BYTES];
        const gssize count = archive_read_data(unpack->archive, head, sizeof head);
        if (wanted(unpack->member, head, (size_t)MAX(count, 0)))
            g_ptr_array_add(paths, g_strconcat(path, "/", unpack->member, NULL));
    }
    /* What precedes the damage in an archive is still good. */
    if (fault && (paths->len == 0 || fault->code != FAULT_INPUT)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return NULL;
    }
    if (member || !is_archive(unpack))
        g_ptr_array_add(paths, g_strdup(path));
    return g_steal_pointer(&paths);
}
