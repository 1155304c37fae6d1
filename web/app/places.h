/* The folders that the app reads and writes. Paths are newly allocated, and need not exist yet. */
#pragma once

#include "web/app/host.h"

#include <jansson.h>

char *places_videos(void);
char *places_dropped_demos(void);
char *places_logos(void);

/* NULL if the sample is not beside the program. */
char *places_sample(void);

/* Of char *: the user's folders, and Counter-Strike's in each Steam library. */
GPtrArray *places_demo_folders(const json_t *preferences);

/* Of char *: those that the user named, and then the usual ones. Empty if he named none. */
GPtrArray *places_game_folders(const AppHost *host, const json_t *preferences);

/* A path in `folder` at which there is nothing: "name.mp4", else "name-2.mp4" and so on. */
char *places_unused(const char *folder, const char *name);

/* For choosing a folder: those inside it, and some usual ones. "" is the home folder. */
json_t *places_browse(const char *folder, GError **error);

/* Removes a folder of ours with all that is in it. */
void places_remove(const char *folder);
