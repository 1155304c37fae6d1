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

static char *notes_name(const Map *map, const char *ending)
{
    return g_strconcat("overviews/", map->name, ending, NULL);
}

MapNotes map_notes_of_user(Map *map, const GameFolders *game, const char *ending)
{
    g_autofree char *name = notes_name(map, ending), *path = folders_find(game, name);
    return read_notes(map, path);
}

MapNotes map_notes_shipped(const Map *map, const char *ending)
{
    g_autofree char *name = notes_name(map, ending);
    const EmbeddedFile *file = embedded_find(name);
    return file ? (MapNotes){g_strconcat(SHIPPED_PREFIX, file->path, NULL), file->text, file->size, NULL}
                : (MapNotes){0};
}

MapNotes map_notes_find(Map *map, const GameFolders *game, const char *ending, const char *chosen_path)
{
    MapNotes notes = read_notes(map, chosen_path);
    if (!notes.path)
        notes = map_notes_of_user(map, game, ending);
    return notes.path ? notes : map_notes_shipped(map, ending);
}

void map_notes_clear(MapNotes *notes)
{
    g_clear_pointer(&notes->path, g_free);
    g_clear_pointer(&notes->bytes, g_bytes_unref);
}
