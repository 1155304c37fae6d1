/* Demos in different folders find different copies of a map, or none. A report needs all rounds of one map on
 * one stage, because floors and places come from it. */
#pragma once

#include "analysis/scouting/dossier.h"

/* The stage for a demo that has this CRC and found `own`. `matches` has all ScoutedMatch of the report. */
const Stage *shared_stage(const GArray *matches, const Stage *own, uint32_t map_crc);

/* Whether the notes were taken on the files of their shared stages. */
bool notes_fit_shared_stages(const GArray *matches, const DemoNotes *notes);
