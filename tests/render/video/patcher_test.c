/* libavcodec's decoder is the judge: it must arrive at the patcher's own picture, bit for bit. */
#include "render/video/h264/bits.h"
#include "render/video/h264/libx264.h"
#include "render/video/h264/patcher.h"
#include "render/video/nv12.h"

#include <criterion/criterion.h>
#include <math.h>

enum { COLUMNS = 7, ROWS = 5, WIDTH = COLUMNS * MACROBLOCK_PIXELS, HEIGHT = ROWS * MACROBLOCK_PIXELS };

typedef struct {
    GRand *random;
    AVFrame *wanted, *decoded;
    uint8_t unchanged[COLUMNS * ROWS];
    Patcher *patcher;
    AVCodecContext *decoder;
} Rig;

static uint8_t *sample_at(const AVFrame *picture, int plane, int x, int y)
{
    return picture->data[plane] + (y >> plane) * picture->linesize[plane] + x;
}

static void decode(Rig *rig, AVPacket *packet)
{
    cr_assert_eq(avcodec_send_packet(rig->decoder, packet), 0);
    cr_assert_eq(avcodec_receive_frame(rig->decoder, rig->decoded), 0);
    av_packet_free(&packet);
}

static void open_decoder(Rig *rig, const Libx264 *libx264)
{
    rig->decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264));
    rig->decoder->err_recognition = AV_EF_EXPLODE | AV_EF_BITSTREAM;
    uint8_t *next = rig->decoder->extradata = av_mallocz(1024);
    for (ParameterSet which = SEQUENCE_PARAMETERS; which <= PICTURE_PARAMETERS; which++) {
        GBytes *set = libx264_parameter_set(libx264, which);
        memcpy(next, NAL_START_CODE, sizeof NAL_START_CODE);
        memcpy(next + sizeof NAL_START_CODE, g_bytes_get_data(set, NULL), g_bytes_get_size(set));
        next += sizeof NAL_START_CODE + g_bytes_get_size(set);
    }
    rig->decoder->extradata_size = (int)(next - rig->decoder->extradata);
    cr_assert_eq(avcodec_open2(rig->decoder, NULL, NULL), 0);
}

static Rig rig_new(void)
{
    Rig rig = {g_rand_new_with_seed(264), picture_new(AV_PIX_FMT_NV12, WIDTH, HEIGHT), av_frame_alloc(),
               .patcher = patcher_new(COLUMNS, ROWS)};
    for (int i = 0; i < 2 * WIDTH * HEIGHT; i++)
        *sample_at(rig.wanted, i % 2, i / 2 % WIDTH, i / 2 / WIDTH) = (uint8_t)(i / 50);
    Libx264 *libx264 = libx264_new(&(Recipe){.width = WIDTH, .height = HEIGHT, .frame_rate = {30, 1}});
    cr_assert(patcher_suits(libx264_parameter_set(libx264, SEQUENCE_PARAMETERS),
                            libx264_parameter_set(libx264, PICTURE_PARAMETERS)));
    open_decoder(&rig, libx264);
    decode(&rig, libx264_encode(libx264, rig.wanted, rig.unchanged, true));
    patcher_restart(rig.patcher, libx264_decoded(libx264));
    libx264_free(libx264);
    return rig;
}

static void rig_clear(Rig *rig)
{
    g_rand_free(rig->random);
    av_frame_free(&rig->wanted);
    av_frame_free(&rig->decoded);
    patcher_free(rig->patcher);
    avcodec_free_context(&rig->decoder);
}

static void patch_and_compare(Rig *rig)
{
    decode(rig, patcher_encode(rig->patcher, rig->wanted, rig->unchanged));
    const AVFrame *ours = patcher_picture(rig->patcher);
    int differing = 0;
    double squared_error = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int chroma = rig->decoded->data[1 + x % 2][y / 2 * rig->decoded->linesize[1] + x / 2];
            differing += *sample_at(rig->decoded, 0, x, y) != *sample_at(ours, 0, x, y) ||
                         chroma != *sample_at(ours, 1, x, y);
            for (int plane = 0; plane < 2; plane++) {
                const int error = *sample_at(ours, plane, x, y) - *sample_at(rig->wanted, plane, x, y);
                squared_error += error * error;
            }
        }
    }
    cr_assert_eq(differing, 0);
    cr_assert_lt(sqrt(squared_error / (2 * WIDTH * HEIGHT)), 5.0);
}

/* Noise of every strength and density, so that every code comes up. */
static void disturb_block(Rig *rig, int plane, int left, int top)
{
    const int strength = 1 << g_rand_int_range(rig->random, 2, 9);
    const int rarity = 1 << g_rand_int_range(rig->random, 0, 6);
    const int slope =
        g_rand_int_range(rig->random, -strength, strength + 1) * g_rand_int_range(rig->random, 0, 2);
    for (int i = 0; i < BLOCK_VALUES; i++) {
        uint8_t *sample = sample_at(rig->wanted, plane, left + i % 4, top + i / 4);
        const int noise = g_rand_int_range(rig->random, 0, rarity)
                              ? 0
                              : g_rand_int_range(rig->random, -strength, strength + 1);
        *sample = av_clip_uint8(*sample + noise + slope * (i % 4 + i / 4 - 2) / 8);
    }
    rig->unchanged[top / MACROBLOCK_PIXELS * COLUMNS + left / MACROBLOCK_PIXELS] = 0;
}

Test(patcher, a_decoder_arrives_at_the_same_picture_through_any_noise)
{
    Rig rig = rig_new();
    for (int frame = 0; frame < 600; frame++) {
        memset(rig.unchanged, MACROBLOCK_UNCHANGED, sizeof rig.unchanged);
        for (int count = (1 << frame % 12) - 1; count > 0; count--)
            disturb_block(&rig, g_rand_int_range(rig.random, 0, 2),
                          4 * g_rand_int_range(rig.random, 0, WIDTH / 4),
                          4 * g_rand_int_range(rig.random, 0, HEIGHT / 4));
        patch_and_compare(&rig);
    }
    rig_clear(&rig);
}

static void paint_waves(Rig *rig, int macroblock, Offset shift)
{
    for (int i = 0; i < MACROBLOCK_PIXELS * MACROBLOCK_PIXELS; i++) {
        const int x = macroblock % COLUMNS * MACROBLOCK_PIXELS + i % MACROBLOCK_PIXELS;
        const int y = macroblock / COLUMNS * MACROBLOCK_PIXELS + i / MACROBLOCK_PIXELS;
        const double wave = sin((x + shift.x) * 0.2) + cos((y + shift.y) * 0.25);
        *sample_at(rig->wanted, 0, x, y) = (uint8_t)(128 + 60 * wave);
        *sample_at(rig->wanted, 1, x, y) = (uint8_t)(128 + (x % 2 ? 20 : -20) * wave);
    }
}

Test(patcher, a_decoder_arrives_at_the_same_picture_when_some_parts_move_and_others_stay)
{
    Rig rig = rig_new();
    for (int frame = 0; frame < 120; frame++) {
        const Offset step = {g_rand_int_range(rig.random, -5, 6), g_rand_int_range(rig.random, -5, 6)};
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            rig.unchanged[i] = frame % 3 == 2 && g_rand_int_range(rig.random, 0, 4) == 0;
            if (rig.unchanged[i])
                continue;
            const Offset shift = frame % 3 ? (Offset){step.x + (frame % 2) * i % 3, step.y} : (Offset){0, 0};
            paint_waves(&rig, i, shift);
        }
        patch_and_compare(&rig);
    }
    rig_clear(&rig);
}
