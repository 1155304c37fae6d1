/* Bomb sites and rescue zones, from a map's entities. */
#pragma once

#include "analysis/stage.h"

enum { ZONE_SAMPLES_A_SIDE = 7, ZONE_SAMPLES = ZONE_SAMPLES_A_SIDE * ZONE_SAMPLES_A_SIDE };

/* Fills in the stage's zones, without letters, once its map and layers are there, and tells the layers
 * where zones and spawns are. */
void zones_find(Stage *stage);

/* One of ZONE_SAMPLES spots that are spread evenly over the top of the zone. */
Vec3 zone_sample(const Zone *zone, int sample);

/* The lowest that feet can be while their owner reaches into the zone. */
float zone_lowest_feet(const Zone *zone);

/* Gives the bomb sites the letters of overviews/MAP_sites.txt. False if there is none that fits. */
bool sites_name_from_file(Stage *stage, const GameFolders *game);

/* Gives them those letters that the places state, else the nav mesh, else the entities' names. */
void sites_name_from_map(Stage *stage);

/* Makes the letters in the names of places agree with those that the sites have. */
void sites_reletter_places(Stage *stage);
