/* The files that tell the radar about a map, such as overviews/MAP_layers.txt: the user's, else a shipped
 * one. */
#pragma once

#include "map/map.h"

#define SHIPPED_PREFIX "built-in:" /* begins the path of a shipped file */

typedef struct {
    char *path; /* NULL if there is no such file */
    const char *text;
    size_t size;
    GBytes *bytes;
} MapNotes;

/* overviews/MAP`ending` in the game folders. One that cannot be read is passed over, with a warning on the
 * map. */
MapNotes map_notes_of_user(Map *map, const GameFolders *game, const char *ending);

MapNotes map_notes_shipped(const Map *map, const char *ending);

/* Looks at `chosen_path` (may be NULL), then for the user's file, then for a shipped one. */
MapNotes map_notes_find(Map *map, const GameFolders *game, const char *ending, const char *chosen_path);
void map_notes_clear(MapNotes *notes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapNotes, map_notes_clear)
