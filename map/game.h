/* The game folders: where maps, WADs, overviews and nav meshes are looked for, in any letter case. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Game Game;

/* `chosen` (NULL-terminated, or NULL) lists Half-Life folders or their mod folders. Without any, takes
 * DEMRADAR_GAME, else the folders around the file `near` (may be NULL) and the usual Steam places.
 * `mod` is the demo's game folder, or NULL for Counter-Strike. */
Game *game_new(const char *const *chosen, const char *near, const char *mod);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Fails if one of the chosen folders, or DEMRADAR_GAME in their place, is no folder. */
bool game_check_folders(const char *const *chosen, GError **error);

/* Searches the folders of a map file that the user named before all others. */
void game_prefer_folders_of(Game *game, const char *bsp_path);

/* The paths (of char *) of every copy of a file such as "maps/de_dust2.bsp", best first. `name` may come from
 * a file: one that would lead outside the game folders finds nothing. */
GPtrArray *game_find_all(const Game *game, const char *name);

/* The path of the best copy, which the caller frees; NULL if there is none. */
char *game_find(const Game *game, const char *name);
