#include "map/notes.h"

#include "base/embedded.h"
#include "base/unpack.h"

enum { MAX_NOTES_BYTES = 1 << 20 };

static MapNotes read_notes(Map *map, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = path ? unpack_all(path, MAX_NOTES_BYTES, &error) : NULL;
    if (error)
        map_warn(map, "%s; going on without it", error->message);
    if (!bytes)
        return (MapNotes){0};
    return (MapNotes){g_strdup(path), g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), bytes};
}

MapNotes map_notes_find(Map *map, const GameFolders *game, const char *ending, const char *chosen_path)
{
    g_autofree char *name = g_strconcat("overviews/", map->name, ending, NULL);
    MapNotes notes = read_notes(map, chosen_path);
    if (!notes.path) {
        g_autofree char *path = folders_find(game, name);
        notes = read_notes(map, path);
    }
    const EmbeddedFile *shipped = notes.path ? NULL : embedded_find(name);
    return shipped ? (MapNotes){g_strconcat(SHIPPED_PREFIX, shipped->path, NULL), shipped->text,
                                shipped->size, NULL}
                   : notes;
}

void map_notes_clear(MapNotes *notes)
{
    g_clear_pointer(&notes->path, g_free);
    g_clear_pointer(&notes->bytes, g_bytes_unref);
}
