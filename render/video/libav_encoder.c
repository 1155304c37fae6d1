/* Any encoder of libavcodec. The picture is kept in the nearest of three forms (NV12, palette indices, or
 * RGB with straight alpha), and libswscale takes it from there to the encoder's own. */
#include "base/error.h"
#include "render/pixels.h"
#include "render/video/encoder.h"
#include "render/video/nv12.h"

#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#define TAKES_DAMAGE_HINTS (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100)) /* FFmpeg 6.1 */
#if TAKES_DAMAGE_HINTS
#include <libavutil/video_hint.h>
#endif

/* For an encoder that the user names, whose own default may suit a far smaller picture. */
static const double bits_per_pixel[] = {[QUALITY_FAST] = 0.06, [QUALITY_SMALL] = 0.02, [QUALITY_BEST] = 0.2};

typedef struct {
    Encoder encoder;
    const Recipe *recipe;
    Palette *palette;
    AVCodecContext *context;
    AVFrame *kept, *converted;
    struct SwsContext *converter; /* NULL if `kept` is in the encoder's form */
} LibavEncoder;

static bool fail_to_encode(const LibavEncoder *self, int code, GError **error)
{
    return fail(error, FAULT_OUTPUT, "the encoder %s failed: %s", self->recipe->codec->name,
                av_err2str(code));
}

static void update_area(LibavEncoder *self, cairo_surface_t *image, cairo_rectangle_int_t area)
{
    if (self->kept->format == AV_PIX_FMT_NV12) {
        nv12_convert(self->kept, image, area);
        return;
    }
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint32_t *pixels = image_row(image, y);
        uint8_t *row = self->kept->data[0] + (ptrdiff_t)y * self->kept->linesize[0];
        for (int x = area.x; x < area.x + area.width; x++) {
            if (self->palette)
                row[x] = palette_index(self->palette, pixels[x]);
            else
                ((uint32_t *)row)[x] = straight_alpha(pixels[x]);
        }
    }
}

static void hint_at_damage(G_GNUC_UNUSED AVFrame *frame, G_GNUC_UNUSED const cairo_region_t *damage)
{
#if TAKES_DAMAGE_HINTS
    av_frame_remove_side_data(frame, AV_FRAME_DATA_VIDEO_HINT);
    const int count = cairo_region_num_rectangles(damage);
    AVVideoHint *hint = av_video_hint_create_side_data(frame, (size_t)count);
    if (!hint)
        return;
    hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
    for (int i = 0; i < count; i++) {
        cairo_rectangle_int_t area;
        cairo_region_get_rectangle(damage, i, &area);
        *av_video_hint_get_rect(hint, (size_t)i) = (AVVideoRect){area.x, area.y, area.width, area.height};
    }
#endif
}

static int send_frame(LibavEncoder *self, const EncoderInput *input)
{
    AVFrame *frame = self->converter ? self->converted : self->kept;
    const int code = av_frame_make_writable(frame);
    if (code < 0)
        return code;
    const int area_count = cairo_region_num_rectangles(input->painted.damage);
    for (int i = 0; i < area_count; i++) {
        cairo_rectangle_int_t area;
        cairo_region_get_rectangle(input->painted.damage, i, &area);
        update_area(self, input->painted.image, area);
    }
    if (self->converter && area_count)
        sws_scale(self->converter, (const uint8_t *const *)self->kept->data, self->kept->linesize, 0,
                  frame->height, frame->data, frame->linesize);
    hint_at_damage(frame, input->painted.damage);
    frame->pts = input->number;
    frame->pict_type = input->starts_segment ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    return avcodec_send_frame(self->context, frame);
}

static bool encode(Encoder *encoder, const EncoderInput *input, GQueue *packets, GError **error)
{
    LibavEncoder *self = (LibavEncoder *)encoder;
    int code = input ? send_frame(self, input) : avcodec_send_frame(self->context, NULL);
    while (code >= 0) {
        AVPacket *packet = av_packet_alloc();
        code = avcodec_receive_packet(self->context, packet);
        if (code >= 0)
            g_queue_push_tail(packets, packet);
        else
            av_packet_free(&packet);
    }
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF || fail_to_encode(self, code, error);
}

static void describe(const Encoder *encoder, AVCodecParameters *parameters)
{
    avcodec_parameters_from_context(parameters, ((const LibavEncoder *)encoder)->context);
}

static void free_encoder(Encoder *encoder)
{
    LibavEncoder *self = (LibavEncoder *)encoder;
    avcodec_free_context(&self->context);
    av_frame_free(&self->kept);
    av_frame_free(&self->converted);
    sws_freeContext(self->converter);
    g_free(self);
}

static int open_context(LibavEncoder *self)
{
    const Recipe *recipe = self->recipe;
    AVCodecContext *context = self->context = avcodec_alloc_context3(recipe->codec);
    context->width = recipe->width;
    context->height = recipe->height;
    context->pix_fmt = recipe->pixel_format;
    context->framerate = recipe->frame_rate;
    context->time_base = av_inv_q(recipe->frame_rate);
    context->gop_size = (int)recipe->keyframe_interval;
    context->thread_count = recipe->segment_frames ? 1 : recipe->threads;
    if (context->bit_rate) /* where it is 0, the encoder aims at a quality instead */
        context->bit_rate = (int64_t)(bits_per_pixel[recipe->quality] * recipe->width * recipe->height *
                                      av_q2d(recipe->frame_rate));
    if (!(av_pix_fmt_desc_get(context->pix_fmt)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL))) {
        const bool is_jpeg = recipe->codec->id == AV_CODEC_ID_MJPEG;
        context->color_range = is_jpeg ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
        context->colorspace = is_jpeg ? AVCOL_SPC_BT470BG : AVCOL_SPC_BT709;
        context->color_primaries = AVCOL_PRI_BT709;
        context->color_trc = AVCOL_TRC_BT709;
    }
    if (recipe->container->flags & AVFMT_GLOBALHEADER)
        context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    AVDictionary *options = NULL;
    av_dict_parse_string(&options, recipe->codec_options, "=", ":", 0);
    const int code = avcodec_open2(context, recipe->codec, &options);
    av_dict_free(&options);
    return code;
}

static AVFrame *frame_for(const AVCodecContext *context, enum AVPixelFormat format)
{
    AVFrame *frame = picture_new(format, context->width, context->height);
    frame->color_range = context->color_range;
    frame->colorspace = context->colorspace;
    frame->color_primaries = context->color_primaries;
    frame->color_trc = context->color_trc;
    return frame;
}

static int open_pictures(LibavEncoder *self)
{
    const AVCodecContext *context = self->context;
    const bool from_nv12 = context->color_range == AVCOL_RANGE_MPEG &&
                           (context->pix_fmt == AV_PIX_FMT_YUV420P || context->pix_fmt == AV_PIX_FMT_NV12);
    const enum AVPixelFormat kept = self->palette ? AV_PIX_FMT_PAL8
                                    : from_nv12   ? AV_PIX_FMT_NV12
                                                  : AV_PIX_FMT_RGB32;
    self->kept = frame_for(context, kept);
    if (self->palette)
        memcpy(self->kept->data[1], palette_colours(self->palette), AVPALETTE_SIZE);
    if (kept == context->pix_fmt)
        return 0;
    self->converted = frame_for(context, context->pix_fmt);
    self->converter = sws_getContext(context->width, context->height, kept, context->width, context->height,
                                     context->pix_fmt, SWS_AREA, NULL, NULL, NULL);
    if (!self->converter)
        return AVERROR(EINVAL);
    const int *matrix =
        sws_getCoefficients(context->colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
    const int unchanged = 1 << 16;
    sws_setColorspaceDetails(self->converter, matrix, !from_nv12, matrix,
                             context->color_range != AVCOL_RANGE_MPEG, 0, unchanged, unchanged);
    return 0;
}

Encoder *libav_encoder_new(const Recipe *recipe, Palette *palette, GError **error)
{
    LibavEncoder *self = g_new(LibavEncoder, 1);
    *self = (LibavEncoder){.encoder = {encode, describe, free_encoder}, .recipe = recipe, .palette = palette};
    int code = open_context(self);
    if (code >= 0)
        code = open_pictures(self);
    if (code >= 0)
        return &self->encoder;
    fail_to_encode(self, code, error);
    free_encoder(&self->encoder);
    return NULL;
}
