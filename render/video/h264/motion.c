#include "render/video/h264/motion.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_VECTOR_PIXELS = 32,
    MOST_STEPS = 8,
    CLOSE_ENOUGH = 256, /* summed differences in luma, as are the costs below */
    SPECKLESS = 16,
    COST_OF_MOVING = 96,
    COST_PER_PIXEL = 12,
};

typedef struct {
    const Macroblock *wanted;
    const AVFrame *last;
    Offset corner, expected, best;
    int least_cost;
    bool plain; /* the wanted pixels are all alike */
} Search;

static int luma_difference(const Macroblock *wanted, const uint8_t *pixels, int stride)
{
    int sum = 0;
    for (int y = 0; y < MACROBLOCK_PIXELS; y++, pixels += stride) {
#pragma GCC unroll 1 /* left as a loop, it becomes one vector instruction */
        for (int x = 0; x < MACROBLOCK_PIXELS; x++)
            sum += abs(wanted->rows[y][x] - pixels[x]);
    }
    return sum;
}

static bool try_vector(Search *search, Offset vector)
{
    const Offset from = {search->corner.x + vector.x, search->corner.y + vector.y};
    if (MAX(abs(vector.x), abs(vector.y)) > MOST_VECTOR_PIXELS || MIN(from.x, from.y) < 0 ||
        from.x + MACROBLOCK_PIXELS > search->last->width || from.y + MACROBLOCK_PIXELS > search->last->height)
        return false;
    int cost =
        luma_difference(search->wanted, macroblock_row(search->last, from, 0), search->last->linesize[0]);
    if (!search->plain && (vector.x || vector.y))
        cost += COST_OF_MOVING +
                COST_PER_PIXEL * (abs(vector.x - search->expected.x) + abs(vector.y - search->expected.y));
    if (cost >= search->least_cost)
        return false;
    search->least_cost = cost;
    search->best = vector;
    return true;
}

Offset motion_search(const Macroblock *wanted, const AVFrame *last, Offset corner, Offset expected)
{
    static const Offset steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    Search search = {wanted, last, corner, expected, .least_cost = G_MAXINT};
    search.plain = luma_difference(wanted, wanted->rows[0], 0) == 0 &&
                   memcmp(wanted->rows[0], wanted->rows[0] + 1, MACROBLOCK_PIXELS - 1) == 0;
    try_vector(&search, (Offset){0, 0});
    /* Correcting leaves specks, which show on a plain ground. A clean piece of it is usually near. */
    for (size_t i = 0; search.plain && search.least_cost > SPECKLESS && i < G_N_ELEMENTS(steps); i++)
        try_vector(&search, (Offset){steps[i].x * MOST_VECTOR_PIXELS, steps[i].y * MOST_VECTOR_PIXELS});
    if (expected.x || expected.y)
        try_vector(&search, expected);
    bool moved = true;
    for (int step = 0; moved && step < MOST_STEPS && search.least_cost > CLOSE_ENOUGH; step++) {
        const Offset centre = search.best;
        moved = false;
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            moved |= try_vector(&search, (Offset){centre.x + steps[i].x, centre.y + steps[i].y});
    }
    return search.best;
}

void motion_predict(Macroblock *restrict prediction, const AVFrame *last, Offset corner, Offset vector)
{
    const Offset from = {corner.x + vector.x, corner.y + vector.y};
    for (int row = 0; row < MACROBLOCK_PIXELS; row++)
        memcpy(prediction->rows[row], macroblock_row(last, from, row), MACROBLOCK_PIXELS);
    /* An odd vector falls between chroma samples. */
    const int right = from.x % 2 * 2;
    const int below = from.y % 2 * last->linesize[1];
    for (int row = MACROBLOCK_PIXELS; row < MACROBLOCK_ROWS; row++) {
        const uint8_t *at = macroblock_row(last, from, row);
        for (int x = 0; x < MACROBLOCK_PIXELS; x++)
            prediction->rows[row][x] =
                (uint8_t)((at[x] + at[x + right] + at[x + below] + at[x + right + below] + 2) >> 2);
    }
}
