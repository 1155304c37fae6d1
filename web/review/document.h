/* All the data of a review page. page/types.js describes its shape. */
#pragma once

#include "web/review/review.h"

#include <jansson.h>

json_t *document_new(const Replay *replay, const ReviewOptions *options, GPtrArray *warnings, GError **error);
