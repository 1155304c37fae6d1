/* Each names the first promise that is broken, or gives NULL. */
#pragma once

#include "demo/demo.h"

/* Those of demo/timeline.h, for a finished timeline. */
const char *timeline_broken_promise(const Timeline *timeline);

/* Those of a DemoReader that is fed this file in about so many pieces, of seeded sizes: the timeline is sound
 * after each, what is settled stays, and the result is that of one piece. */
const char *reader_broken_promise(Reader file, const DemoOptions *options, size_t pieces, guint32 seed);
