#include "render/video/h264/cavlc.h"

#include "render/video/h264/cavlc_tables.h"

#include <stdlib.h>

enum {
    CHROMA_MEANS_TABLE = 4,
    MOST_TRAILING_ONES = 3,
    MOST_SUFFIX_BITS = 6,
    ESCAPE_PREFIX = 15,
    ESCAPE_SUFFIX_BITS = 12,
    PATTERN_CHROMA_MEANS = 16, /* the four bits below stand for the quarters of the luma */
    PATTERN_ALL_CHROMA = 32,
};

static const uint8_t zigzag[BLOCK_VALUES] = {0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15};
static const uint8_t luma_by_quarter[LUMA_BLOCKS] = {0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15};

/* The levels of a block that are not zero, from the last to the first. */
typedef struct {
    int levels[BLOCK_VALUES], places[BLOCK_VALUES];
    int count;
} Levels;

static void put_code(BitWriter *writer, uint32_t marked)
{
    const int length = (int)g_bit_storage(marked) - 1;
    put_bits(writer, marked ^ 1U << length, length);
}

static void add_level(Levels *found, int level, int place)
{
    found->levels[found->count] = level;
    found->places[found->count] = place;
    found->count += level != 0;
}

static void put_level(BitWriter *writer, int code, int suffix_bits)
{
    const int escape = suffix_bits ? ESCAPE_PREFIX << suffix_bits : 2 * ESCAPE_PREFIX;
    if (code >= escape) {
        put_bits(writer, 1U << ESCAPE_SUFFIX_BITS | (uint32_t)(code - escape),
                 ESCAPE_PREFIX + 1 + ESCAPE_SUFFIX_BITS);
    } else if (suffix_bits == 0 && code >= ESCAPE_PREFIX - 1) {
        put_bits(writer, 1U << 4 | (uint32_t)(code - (ESCAPE_PREFIX - 1)), ESCAPE_PREFIX + 4);
    } else {
        const uint32_t stop = 1U << suffix_bits;
        put_bits(writer, stop | ((uint32_t)code & (stop - 1)), (code >> suffix_bits) + 1 + suffix_bits);
    }
}

static void put_levels(BitWriter *writer, const Levels *found, int table)
{
    int ones = 0;
    while (ones < MIN(found->count, MOST_TRAILING_ONES) && abs(found->levels[ones]) == 1)
        ones++;
    put_code(writer, count_codes[table][found->count][ones]);
    for (int i = 0; i < ones; i++)
        put_bits(writer, found->levels[i] < 0, 1);
    int suffix_bits = found->count > 10 && ones < MOST_TRAILING_ONES;
    for (int i = ones; i < found->count; i++) {
        const int size = abs(found->levels[i]);
        const int least = i == ones && ones < MOST_TRAILING_ONES ? 2 : 1; /* or it would be a trailing one */
        put_level(writer, 2 * (size - least) + (found->levels[i] < 0), suffix_bits);
        suffix_bits = MAX(suffix_bits, 1);
        suffix_bits += size > 3 << (suffix_bits - 1) && suffix_bits < MOST_SUFFIX_BITS;
    }
}

static void put_block(BitWriter *writer, const Levels *found, int capacity, int table)
{
    put_levels(writer, found, table);
    if (found->count == 0 || found->count == capacity)
        return;
    int zeros = found->places[0] + 1 - found->count;
    put_code(writer, table == CHROMA_MEANS_TABLE ? mean_zeros_codes[found->count - 1][zeros]
                                                 : zeros_codes[found->count - 1][zeros]);
    for (int i = 0; zeros > 0 && i + 1 < found->count; i++) {
        const int run = found->places[i] - found->places[i + 1] - 1;
        put_code(writer, run_codes[MIN(zeros, (int)G_N_ELEMENTS(run_codes)) - 1][run]);
        zeros -= run;
    }
}

/* The table is chosen by how busy the blocks to the left and above are. */
static int table_for(int block, const uint8_t *own, const uint8_t *left, const uint8_t *above)
{
    const int side = block < LUMA_BLOCKS ? 4 : 2;
    int sum = 0;
    int known = 0;
    if (block % side || left) {
        sum += block % side ? own[block - 1] : left[block + side - 1];
        known++;
    }
    if (block / side % side || above) {
        sum += block / side % side ? own[block - side] : above[block + side * (side - 1)];
        known++;
    }
    const int expected = known == 2 ? (sum + 1) / 2 : sum;
    return (expected >= 2) + (expected >= 4) + (expected >= 8);
}

static void put_details(BitWriter *writer, const Residual *residual, int block, const uint8_t *left,
                        const uint8_t *above)
{
    const int first = block >= LUMA_BLOCKS;
    Levels found;
    found.count = 0;
    for (int i = residual->counts[block] ? BLOCK_VALUES - 1 : -1; i >= first; i--)
        add_level(&found, residual->levels[zigzag[i]][block], i - first);
    put_block(writer, &found, BLOCK_VALUES - first, table_for(block, residual->counts, left, above));
}

static void put_chroma_means(BitWriter *writer, const int16_t means[CHROMA_BLOCKS])
{
    Levels found = {0};
    for (int i = CHROMA_BLOCKS - 1; i >= 0; i--)
        add_level(&found, means[i], i);
    put_block(writer, &found, CHROMA_BLOCKS, CHROMA_MEANS_TABLE);
}

static int pattern_of(const Residual *residual)
{
    int luma = 0;
    int chroma = residual->has_chroma_means ? PATTERN_CHROMA_MEANS : 0;
    for (int i = 0; i < LUMA_BLOCKS; i++)
        luma |= (residual->counts[luma_by_quarter[i]] != 0) << i / 4;
    for (int block = LUMA_BLOCKS; block < BLOCK_COUNT; block++)
        chroma = residual->counts[block] ? PATTERN_ALL_CHROMA : chroma;
    return luma | chroma;
}

void cavlc_put_residual(BitWriter *writer, const Residual *residual, const uint8_t *left,
                        const uint8_t *above)
{
    const int pattern = pattern_of(residual);
    put_unsigned(writer, pattern_numbers[pattern]);
    if (pattern)
        put_signed(writer, 0); /* the QP stays */
    for (int i = 0; i < LUMA_BLOCKS; i++) {
        if (pattern >> i / 4 & 1)
            put_details(writer, residual, luma_by_quarter[i], left, above);
    }
    for (int plane = 0; pattern >= PATTERN_CHROMA_MEANS && plane < 2; plane++)
        put_chroma_means(writer, residual->chroma_means[plane]);
    for (int block = LUMA_BLOCKS; pattern >= PATTERN_ALL_CHROMA && block < BLOCK_COUNT; block++)
        put_details(writer, residual, block, left, above);
}
