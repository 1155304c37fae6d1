/* Whether the files of another version of a map are close enough to the one that a demo was played on. */
#pragma once

#include "demo/timeline.h"
#include "map/map.h"

/* Whether the people of this part stand on the BSP's floors. False if nobody was seen at all. */
bool fit_to_floors(const Bsp *bsp, const Timeline *timeline, int part);

/* Whether they walk on what the overview shows, rather than on its background. */
bool fit_to_overview(const Overview *overview, const Timeline *timeline, int part);
