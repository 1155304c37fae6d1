#include "demo/identity.h"

#include "base/input.h"
#include "demo/demo.h"
#include "demo/files.h"
#include "demo/wire/frames.h"

#include <string.h>

enum { BLOCK_BYTES = 1 << 16 };

static Unpack *open_demo(const char *path)
{
    return input_is_pipe(path) ? NULL : unpack_open(path, DEMO_BYTES_MAX, NULL);
}

char *demo_digest(const char *path)
{
    g_autoptr(Unpack) unpack = open_demo(path);
    if (!unpack)
        return NULL;
    g_autoptr(Digest) digest = digest_new();
    unpack_digest_into(unpack, digest);
    unpack_skip(unpack, NULL);
    return digest_finish(digest);
}

/* Short only where the demo ends, or can be unpacked no further. */
static size_t read_fully(Unpack *unpack, uint8_t *buffer, size_t size)
{
    size_t filled = 0;
    for (gssize count = 1; count > 0 && filled < size; filled += (size_t)MAX(count, 0))
        count = unpack_read(unpack, buffer + filled, size - filled, NULL);
    return filled;
}

/* Past the header, which the game writes again when the recording stops. */
static Unpack *open_frames(const char *path)
{
    g_autoptr(Unpack) unpack = open_demo(path);
    uint8_t header[DEMO_HEADER_BYTES];
    const bool has_header = unpack && read_fully(unpack, header, sizeof header) == sizeof header;
    return has_header ? g_steal_pointer(&unpack) : NULL;
}

static char *digest_of_beginning(const char *path)
{
    g_autoptr(Unpack) unpack = open_frames(path);
    if (!unpack)
        return NULL;
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    g_autoptr(Digest) digest = digest_new();
    digest_add(digest, block, read_fully(unpack, block, BLOCK_BYTES));
    return digest_finish(digest);
}

typedef enum { DIFFERENT, FIRST_HOLDS_SECOND, SECOND_IS_LONGER } Likeness;

static Likeness compare_demos(const char *first_path, const char *second_path)
{
    g_autoptr(Unpack) first = open_frames(first_path), second = open_frames(second_path);
    g_autofree uint8_t *first_block = g_malloc(BLOCK_BYTES), *second_block = g_malloc(BLOCK_BYTES);
    while (first && second) {
        const size_t first_size = read_fully(first, first_block, BLOCK_BYTES);
        const size_t second_size = read_fully(second, second_block, BLOCK_BYTES);
        if (memcmp(first_block, second_block, MIN(first_size, second_size)) != 0)
            break;
        if (MIN(first_size, second_size) < BLOCK_BYTES)
            return second_size > first_size ? SECOND_IS_LONGER : FIRST_HOLDS_SECOND;
    }
    return DIFFERENT;
}

int *demo_find_originals(const char *const *paths, size_t count)
{
    int *originals = g_new(int, count);
    g_autoptr(GPtrArray) beginnings = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        const char *beginning = count > 1 ? digest_of_beginning(paths[i]) : NULL;
        g_ptr_array_add(beginnings, (char *)beginning);
        originals[i] = NO_ORIGINAL;
        for (size_t earlier = 0; beginning && earlier < i && originals[i] == NO_ORIGINAL; earlier++) {
            if (originals[earlier] != NO_ORIGINAL || g_strcmp0(beginnings->pdata[earlier], beginning) != 0)
                continue;
            const Likeness likeness = compare_demos(paths[earlier], paths[i]);
            if (likeness == FIRST_HOLDS_SECOND)
                originals[i] = (int)earlier;
            else if (likeness == SECOND_IS_LONGER)
                originals[earlier] = (int)i;
        }
    }
    for (size_t i = 0; i < count; i++)
        while (originals[i] != NO_ORIGINAL && originals[originals[i]] != NO_ORIGINAL)
            originals[i] = originals[originals[i]];
    return originals;
}
