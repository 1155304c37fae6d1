/* H.264 from two coders. libx264 makes every keyframe. The frames after it come from the patcher while little
 * changes, and otherwise from libx264, which is the faster of the two on a picture that moves all over. */
#include "render/video/encoder.h"

#include "base/error.h"
#include "render/video/h264/bits.h"
#include "render/video/h264/libx264.h"
#include "render/video/h264/patcher.h"
#include "render/video/nv12.h"

#define BUSY_SHARE 0.3         /* of the picture damaged, at which the two take equally long */
#define MOST_BUSY_PICTURES 6.0 /* damage beyond that share that is borne, so that a fade changes nothing */

typedef enum { AFTER_KEYFRAME, PATCHING, WITH_LIBX264 } Phase;

typedef struct {
    Encoder encoder;
    const Recipe *recipe;
    Libx264 *libx264;
    Patcher *patcher;   /* NULL if it cannot continue this stream */
    AVFrame *picture;   /* in whole macroblocks */
    uint8_t *unchanged; /* one for each macroblock */
    int columns, rows;
    Phase phase;
    double busy_pictures;
} H264Encoder;

/* Repeats the last pixels out to whole macroblocks, as libx264 does, so that the edge costs no bits. */
static void pad_area(H264Encoder *self, cairo_rectangle_int_t area)
{
    const AVFrame *picture = self->picture;
    for (int plane = 0; plane < 2; plane++) {
        const int stride = picture->linesize[plane];
        const int height = self->recipe->height >> plane;
        const int bottom = (area.y + area.height + plane) >> plane;
        for (int y = area.y >> plane; y < bottom; y++) {
            uint8_t *row = picture->data[plane] + (ptrdiff_t)y * stride;
            for (int x = self->recipe->width; x < picture->width; x++)
                row[x] = row[x - 1 - plane];
        }
        for (int y = height; bottom == height && y < picture->height >> plane; y++) {
            uint8_t *row = picture->data[plane] + (ptrdiff_t)y * stride;
            memcpy(row, row - stride, (size_t)picture->width);
        }
    }
}

/* Returns the share of the picture that is damaged. */
static double take_damage(H264Encoder *self, PaintedFrame painted)
{
    memset(self->unchanged, MACROBLOCK_UNCHANGED, (size_t)self->columns * (size_t)self->rows);
    double pixels = 0;
    for (int i = 0; i < cairo_region_num_rectangles(painted.damage); i++) {
        cairo_rectangle_int_t area;
        cairo_region_get_rectangle(painted.damage, i, &area);
        nv12_convert(self->picture, painted.image, area);
        if (area.x + area.width == self->recipe->width || area.y + area.height == self->recipe->height)
            pad_area(self, area);
        const int first = area.x / MACROBLOCK_PIXELS;
        for (int row = area.y / MACROBLOCK_PIXELS; row < macroblocks_across(area.y + area.height); row++)
            memset(self->unchanged + row * self->columns + first, 0,
                   macroblocks_across(area.x + area.width) - first);
        pixels += area.width * area.height;
    }
    return pixels / (self->recipe->width * self->recipe->height);
}

static AVPacket *encode_picture(H264Encoder *self, double damaged_share, bool starts_segment)
{
    const Phase before = self->phase;
    self->busy_pictures = starts_segment ? 0 : MAX(self->busy_pictures + damaged_share - BUSY_SHARE, 0);
    if (starts_segment)
        self->phase = self->patcher ? AFTER_KEYFRAME : WITH_LIBX264;
    else if (before == AFTER_KEYFRAME)
        self->phase = damaged_share < BUSY_SHARE ? PATCHING : WITH_LIBX264;
    else if (self->busy_pictures > MOST_BUSY_PICTURES)
        self->phase = WITH_LIBX264;

    if (self->phase !=
        PATCHING) { /* libx264 knows nothing of patched frames, so it resumes with a keyframe */
        return libx264_encode(self->libx264, self->picture, self->unchanged,
                              starts_segment || before == PATCHING);
    }
    if (before == AFTER_KEYFRAME)
        patcher_restart(self->patcher, libx264_decoded(self->libx264));
    return patcher_encode(self->patcher, self->picture, self->unchanged);
}

static bool encode(Encoder *encoder, const EncoderInput *input, GQueue *packets, GError **error)
{
    H264Encoder *self = (H264Encoder *)encoder;
    AVPacket *packet = encode_picture(self, take_damage(self, input->painted), input->starts_segment);
    if (!packet)
        return fail(error, FAULT_OUTPUT, "libx264 failed on frame %" PRId64, input->number);
    packet->pts = packet->dts = input->number;
    g_queue_push_tail(packets, packet);
    return true;
}

static void describe(const Encoder *encoder, AVCodecParameters *parameters)
{
    const H264Encoder *self = (const H264Encoder *)encoder;
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = AV_CODEC_ID_H264;
    parameters->format = AV_PIX_FMT_YUV420P;
    parameters->width = self->recipe->width;
    parameters->height = self->recipe->height;
    parameters->color_range = AVCOL_RANGE_MPEG;
    parameters->color_space = AVCOL_SPC_BT709;
    parameters->color_primaries = AVCOL_PRI_BT709;
    parameters->color_trc = AVCOL_TRC_BT709;
    parameters->chroma_location = AVCHROMA_LOC_CENTER;

    g_autoptr(GByteArray) headers = g_byte_array_new();
    for (ParameterSet which = SEQUENCE_PARAMETERS; which <= PICTURE_PARAMETERS; which++) {
        GBytes *set = libx264_parameter_set(self->libx264, which);
        g_byte_array_append(headers, NAL_START_CODE, sizeof NAL_START_CODE);
        g_byte_array_append(headers, g_bytes_get_data(set, NULL), (guint)g_bytes_get_size(set));
    }
    parameters->extradata =
        memcpy(av_mallocz(headers->len + AV_INPUT_BUFFER_PADDING_SIZE), headers->data, headers->len);
    parameters->extradata_size = (int)headers->len;
}

static void free_encoder(Encoder *encoder)
{
    H264Encoder *self = (H264Encoder *)encoder;
    libx264_free(self->libx264);
    g_clear_pointer(&self->patcher, patcher_free);
    av_frame_free(&self->picture);
    g_free(self->unchanged);
    g_free(self);
}

Encoder *h264_encoder_new(const Recipe *recipe, GError **error)
{
    Libx264 *libx264 = libx264_new(recipe);
    if (!libx264) {
        fail(error, FAULT_OUTPUT, "libx264 cannot encode %dx%d", recipe->width, recipe->height);
        return NULL;
    }
    const int columns = macroblocks_across(recipe->width);
    const int rows = macroblocks_across(recipe->height);
    const bool patches = recipe->patches && patcher_suits(libx264_parameter_set(libx264, SEQUENCE_PARAMETERS),
                                                          libx264_parameter_set(libx264, PICTURE_PARAMETERS));
    H264Encoder *self = g_new(H264Encoder, 1);
    *self = (H264Encoder){
        .encoder = {encode, describe, free_encoder},
        .recipe = recipe,
        .libx264 = libx264,
        .patcher = patches ? patcher_new(columns, rows) : NULL,
        .picture = picture_new(AV_PIX_FMT_NV12, columns * MACROBLOCK_PIXELS, rows * MACROBLOCK_PIXELS),
        .unchanged = g_malloc_n((gsize)columns, (gsize)rows),
        .columns = columns,
        .rows = rows,
    };
    return &self->encoder;
}
