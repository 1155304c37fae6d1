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

/* Gives the bomb sites those letters that something states: overviews/MAP_sites.txt, else the nav mesh's
 * place names, else the entities' names. */
void sites_name(Stage *stage, const GameFolders *game);
