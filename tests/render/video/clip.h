/* Only for tests/cli/clips_test.c, which needs the decoder. */
#pragma once

#include "tests/render/video/pattern.h"
