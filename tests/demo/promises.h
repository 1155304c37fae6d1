#pragma once

#include "demo/timeline.h"

/* Names the first promise of demo/timeline.h that this timeline breaks; NULL if it keeps them all. */
const char *timeline_broken_promise(const Timeline *timeline);
