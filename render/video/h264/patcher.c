#include "render/video/h264/patcher.h"

#include "render/video/h264/cavlc.h"
#include "render/video/h264/motion.h"
#include "render/video/nv12.h"

enum {
    BASELINE_PROFILE = 66,
    FRAME_NUMBER_BITS = 4,
    DEFAULT_QP = 26,
    P_SLICE = 5,
    P_FRAME_NAL_HEADER = 0x41,
    VECTOR_STEPS_PER_PIXEL = 4,
    MOST_BYTES_PER_MACROBLOCK = 1536, /* every level in the longest code */
};

/* What later macroblocks of the frame are coded against; all zero for one that stays as it was. */
typedef struct {
    Offset vector;
    uint8_t counts[BLOCK_COUNT];
} Coded;

/* Held back until the frame's end, as motion must find the picture before. */
typedef struct {
    Macroblock pixels;
    int index;
} Patch;

struct Patcher {
    int columns, rows;
    AVFrame *picture;
    Coded *coded;
    Patch *patches;
    int patch_count, skip_run;
    uint32_t frame_number;
    uint8_t *bytes;
    BitWriter writer;
};

bool patcher_suits(GBytes *sequence_parameters, GBytes *picture_parameters)
{
    gsize sps_size = 0;
    gsize pps_size = 0;
    const uint8_t *sps = g_bytes_get_data(sequence_parameters, &sps_size);
    const uint8_t *pps = g_bytes_get_data(picture_parameters, &pps_size);
    /* Id 0, four bits of frame number, and frames shown in the order of decoding. */
    const bool sps_suits = sps_size > 4 && sps[1] == BASELINE_PROFILE && sps[4] >> 3 == 0x1B;
    /* Id 0, CAVLC, one reference, QP 26 for luma and chroma, and slices may turn deblocking off. */
    static const uint8_t plain_pps[] = {0x68, 0xCE, 0x3C, 0x80};
    return sps_suits && pps_size == sizeof plain_pps && memcmp(pps, plain_pps, pps_size) == 0;
}

Patcher *patcher_new(int columns, int rows)
{
    const gsize count = (gsize)columns * (gsize)rows;
    Patcher *patcher = g_new(Patcher, 1);
    *patcher = (Patcher){
        .columns = columns,
        .rows = rows,
        .picture = picture_new(AV_PIX_FMT_NV12, columns * MACROBLOCK_PIXELS, rows * MACROBLOCK_PIXELS),
        .coded = g_new0(Coded, count),
        .patches = g_new(Patch, count),
        .bytes = g_malloc_n(count + 1, MOST_BYTES_PER_MACROBLOCK),
    };
    return patcher;
}

void patcher_free(Patcher *patcher)
{
    av_frame_free(&patcher->picture);
    g_free(patcher->coded);
    g_free(patcher->patches);
    g_free(patcher->bytes);
    g_free(patcher);
}

void patcher_restart(Patcher *patcher, const AVFrame *keyframe)
{
    av_frame_copy(patcher->picture, keyframe);
    patcher->frame_number = 0;
}

const AVFrame *patcher_picture(const Patcher *patcher)
{
    return patcher->picture;
}

static bool is_still(Offset vector)
{
    return vector.x == 0 && vector.y == 0;
}

static int median(int a, int b, int c)
{
    return MAX(MIN(a, b), MIN(MAX(a, b), c));
}

static Offset corner_of(const Patcher *patcher, int index)
{
    return (Offset){index % patcher->columns * MACROBLOCK_PIXELS,
                    index / patcher->columns * MACROBLOCK_PIXELS};
}

/* Vectors are coded as their difference from this one (ITU-T H.264, 8.4.1.3). */
static Offset expected_vector(const Patcher *patcher, int index)
{
    const int column = index % patcher->columns;
    const Offset left = column ? patcher->coded[index - 1].vector : (Offset){0, 0};
    if (index < patcher->columns)
        return left;
    const Coded *above = &patcher->coded[index - patcher->columns];
    const Offset diagonal = above[column + 1 < patcher->columns ? 1 : -1].vector;
    return (Offset){median(left.x, above->vector.x, diagonal.x), median(left.y, above->vector.y, diagonal.y)};
}

/* A skipped macroblock takes the expected vector if both its neighbours move, and otherwise stays (8.4.1.1).
 */
static bool skipping_may_move(const Patcher *patcher, int index)
{
    return index > patcher->columns && !is_still(patcher->coded[index - 1].vector) &&
           index % patcher->columns && !is_still(patcher->coded[index - patcher->columns].vector);
}

static void put_macroblock(Patcher *patcher, int index, Offset expected, const Residual *residual)
{
    BitWriter *writer = &patcher->writer;
    Coded *coded = &patcher->coded[index];
    put_unsigned(writer, patcher->skip_run);
    patcher->skip_run = 0;
    put_unsigned(writer, 0); /* one vector for all of it */
    put_signed(writer, (coded->vector.x - expected.x) * VECTOR_STEPS_PER_PIXEL);
    put_signed(writer, (coded->vector.y - expected.y) * VECTOR_STEPS_PER_PIXEL);
    cavlc_put_residual(writer, residual, index % patcher->columns ? coded[-1].counts : NULL,
                       index >= patcher->columns ? coded[-patcher->columns].counts : NULL);
    memcpy(coded->counts, residual->counts, sizeof coded->counts);
}

static void patch_macroblock(Patcher *patcher, int index, const AVFrame *wanted_picture)
{
    const Offset corner = corner_of(patcher, index);
    Macroblock wanted;
    for (int row = 0; row < MACROBLOCK_ROWS; row++)
        memcpy(wanted.rows[row], macroblock_row(wanted_picture, corner, row), MACROBLOCK_PIXELS);
    const Offset expected = expected_vector(patcher, index);
    const Offset vector = motion_search(&wanted, patcher->picture, corner, expected);
    Patch *patch = &patcher->patches[patcher->patch_count];
    patch->index = index;
    motion_predict(&patch->pixels, patcher->picture, corner, vector);
    Residual residual;
    const bool corrected = residual_find(&residual, &wanted, &patch->pixels);

    const Offset skipped = skipping_may_move(patcher, index) ? expected : (Offset){0, 0};
    patcher->coded[index].vector = vector;
    if (corrected || vector.x != skipped.x || vector.y != skipped.y)
        put_macroblock(patcher, index, expected, &residual);
    else
        patcher->skip_run++;
    if (corrected)
        residual_apply(&residual, &patch->pixels);
    patcher->patch_count += corrected || !is_still(vector);
}

static void put_slice_header(BitWriter *writer, uint32_t frame_number)
{
    put_bits(writer, P_FRAME_NAL_HEADER, 8);
    put_unsigned(writer, 0); /* the first macroblock */
    put_unsigned(writer, P_SLICE);
    put_unsigned(writer, 0); /* the parameter set */
    put_bits(writer, frame_number % (1 << FRAME_NUMBER_BITS), FRAME_NUMBER_BITS);
    put_bits(writer, 0, 3); /* the usual count, order and marking of references */
    put_signed(writer, RESIDUAL_QP - DEFAULT_QP);
    put_unsigned(writer, 1); /* no deblocking */
}

static void commit_patches(Patcher *patcher)
{
    for (int i = 0; i < patcher->patch_count; i++) {
        const Patch *patch = &patcher->patches[i];
        const Offset corner = corner_of(patcher, patch->index);
        for (int row = 0; row < MACROBLOCK_ROWS; row++)
            memcpy(macroblock_row(patcher->picture, corner, row), patch->pixels.rows[row], MACROBLOCK_PIXELS);
        patcher->coded[patch->index] = (Coded){0};
    }
    patcher->patch_count = 0;
}

/* Behind a start code, and with a 3 put into whatever would look like another. */
static AVPacket *packet_of(const uint8_t *bytes, int size)
{
    AVPacket *packet = av_packet_alloc();
    if (av_new_packet(packet, (int)sizeof NAL_START_CODE + size + size / 2) < 0)
        g_error("out of memory");
    memcpy(packet->data, NAL_START_CODE, sizeof NAL_START_CODE);
    uint8_t *next = packet->data + sizeof NAL_START_CODE;
    for (int i = 0; i < size; i++) {
        if (bytes[i] <= 3 && next[-1] == 0 && next[-2] == 0)
            *next++ = 3;
        *next++ = bytes[i];
    }
    av_shrink_packet(packet, (int)(next - packet->data));
    return packet;
}

AVPacket *patcher_encode(Patcher *patcher, const AVFrame *wanted, const uint8_t *unchanged)
{
    patcher->writer = (BitWriter){.next = patcher->bytes};
    patcher->skip_run = 0;
    put_slice_header(&patcher->writer, ++patcher->frame_number);
    const int count = patcher->columns * patcher->rows;
    for (int index = 0; index < count;) {
        if (!unchanged[index] || skipping_may_move(patcher, index)) {
            patch_macroblock(patcher, index++, wanted);
            continue;
        }
        const uint8_t *damaged = memchr(unchanged + index, 0, (size_t)(count - index));
        const int run = (damaged ? (int)(damaged - unchanged) : count) - index;
        patcher->skip_run += run;
        index += run;
    }
    if (patcher->skip_run)
        put_unsigned(&patcher->writer, patcher->skip_run);
    put_end(&patcher->writer);
    commit_patches(patcher);
    return packet_of(patcher->bytes, (int)(patcher->writer.next - patcher->bytes));
}
