/* A span of a recording that is shown with a caption. */
#pragma once

#include "base/timed.h"

#include <glib.h>

typedef struct {
    Span span;
    char *caption; /* "" for none */
    char *follow;  /* the player whom it is about; NULL to leave that to the options */
} Clip;

static inline void clip_clear(Clip *clip)
{
    g_free(clip->caption);
    g_free(clip->follow);
}
