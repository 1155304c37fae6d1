/* Which places file names a stage's spots. A file for another version of the map names nothing. */
#pragma once

#include "analysis/stage.h"

/* Gives the map its shipped places, once its layers are there. */
void callouts_load_shipped(Stage *stage, const MapRequest *request);

/* Puts the user's file in their stead. One that is invalid or does not fit is passed over with a warning. */
void callouts_load_users(Stage *stage, const GameFolders *game, const MapRequest *request);
