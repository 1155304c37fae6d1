/* The game folders: where maps, WADs, overviews and nav meshes are looked for, in any letter case. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Among chosen folders, stands for those that are searched when none is chosen. */
#define DEFAULT_GAME_FOLDERS "auto"

typedef struct GameFolders GameFolders;

/* `chosen` (NULL-terminated, or NULL) lists Half-Life folders or their mod folders. Without any, takes
 * DEMRADAR_GAME, else the folders around the file `near` (may be NULL) and the usual Steam places.
 * `mod` is the demo's game folder, or NULL for Counter-Strike. */
GameFolders *folders_new(const char *const *chosen, const char *near, const char *mod);
void folders_free(GameFolders *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameFolders, folders_free)

/* Fails if one of the chosen folders, or DEMRADAR_GAME in their place, is no folder. */
bool folders_check(const char *const *chosen, GError **error);

/* From now on each name that is searched for is added to `lookups` once, as map/lookups.h writes it. */
void folders_note_lookups(GameFolders *game, GPtrArray *lookups);

/* Searches the folders of a map file that the user named before all others. */
void folders_prefer_those_of(GameFolders *game, const char *bsp_path);

/* The paths (of char *) of every copy of a file such as "maps/de_dust2.bsp", best first. `name` may come from
 * a file: one that would lead outside the game folders finds nothing. No output may replace what is found. */
GPtrArray *folders_find_all(const GameFolders *game, const char *name);

/* The path of the best copy, which the caller frees; NULL if there is none. */
char *folders_find(const GameFolders *game, const char *name);
