/* Reads GoldSrc demos into a Timeline. */
#pragma once

#include "base/digest.h"
#include "demo/timeline.h"

/* Input past these is refused with FAULT_LIMIT. */
#define DEMO_BYTES_MAX (UINT64_C(4) << 30) /* for each file, unpacked */
enum {
    DEMO_HOURS_MAX = 12,
    DEMO_PARTS_MAX = 200,
    DEMO_PEOPLE_MAX = 10000,
    DEMO_RECORDS_MAX = 2000000,
    DEMO_TRACK_MEBIBYTES_MAX = 1024,
};

typedef struct {
    const char *name_encoding; /* such as "CP1251"; NULL for UTF-8 */

    /* Called on the reading thread as each part begins, in order, with its map, game, CRC and path filled in.
     * The part and its text are the reader's: copy what outlives the call. May be NULL. */
    void (*on_part)(const Part *part, void *context);
    void *context;

    Digest *digest; /* takes all the unpacked bytes of the demos; may be NULL */
} DemoOptions;

/* Reads the NULL-terminated demos as one recording: later files become further parts, as do demos that follow
 * each other in one file. A path is anything that base/unpack.h opens, with one demo in it, and is read once.
 * `options` may be NULL. A timeline has at least one part. Errors begin with the path. */
Timeline *demo_read(const char *const *paths, const DemoOptions *options, GError **error);

/* The same for one demo that is not packed and already in memory. */
Timeline *demo_read_bytes(const uint8_t *data, size_t size, const DemoOptions *options, GError **error);
