/* Every quality uses a constant quantiser and no B-frames. The map is coded once, finely, in a segment's
 * keyframe and is then free; look-ahead would cost more than all the rest, only to find that out. */
#include "render/video/h264/libx264.h"

#include "render/video/h264/macroblock.h"

#include <string.h>
#include <x264.h>

#define COMMON_OPTIONS \
    "threads=1 keyint=infinite scenecut=0 weightp=0 psy=0 stitchable=1 repeat-headers=0 sar=1:1"

_Static_assert(MACROBLOCK_UNCHANGED == X264_MBINFO_CONSTANT, "the hints are passed on as they are");

struct Libx264 {
    x264_t *handle;
    AVFrame *decoded; /* points into libx264's own */
    int64_t frame_count;
    GBytes *parameter_sets[2];
};

static const struct {
    const char *preset, *options;
} settings[] = {
    [QUALITY_FAST] = {"ultrafast", "qp=23"},
    [QUALITY_SMALL] = {"veryfast", "qp=30 ipratio=1.6"},
    [QUALITY_BEST] = {"veryfast", "qp=14 subme=4 trellis=1"},
};

static void set_options(x264_param_t *parameters, const char *options)
{
    g_auto(GStrv) pairs = g_strsplit_set(options, " =", -1);
    for (char **pair = pairs; pair[0] && pair[1]; pair += 2) {
        if (x264_param_parse(parameters, pair[0], pair[1]) != 0)
            g_error("libx264 refuses %s=%s", pair[0], pair[1]);
    }
}

static x264_t *open_handle(const Recipe *recipe)
{
    x264_param_t parameters;
    x264_param_default_preset(&parameters, settings[recipe->quality].preset, "zerolatency");
    set_options(&parameters, COMMON_OPTIONS);
    set_options(&parameters, "colorprim=bt709 transfer=bt709 colormatrix=bt709 chromaloc=1");
    set_options(&parameters, settings[recipe->quality].options);
    parameters.i_log_level = X264_LOG_NONE;
    parameters.i_csp = X264_CSP_NV12;
    parameters.i_width = recipe->width;
    parameters.i_height = recipe->height;
    parameters.i_fps_num = (uint32_t)recipe->frame_rate.num;
    parameters.i_fps_den = (uint32_t)recipe->frame_rate.den;
    parameters.b_full_recon = 1;
    parameters.analyse.b_mb_info = 1;
    parameters.vui.b_fullrange = 0;
    return x264_encoder_open(&parameters);
}

Libx264 *libx264_new(const Recipe *recipe)
{
    x264_t *handle = open_handle(recipe);
    if (!handle)
        return NULL;
    Libx264 *self = g_new(Libx264, 1);
    *self = (Libx264){.handle = handle, .decoded = av_frame_alloc()};
    self->decoded->format = AV_PIX_FMT_NV12;
    self->decoded->width = macroblocks_across(recipe->width) * MACROBLOCK_PIXELS;
    self->decoded->height = macroblocks_across(recipe->height) * MACROBLOCK_PIXELS;
    x264_nal_t *units = NULL;
    int unit_count = 0;
    x264_encoder_headers(handle, &units, &unit_count);
    for (int i = 0; i < unit_count; i++) {
        const int start_code_size = units[i].b_long_startcode ? 4 : 3;
        if (units[i].i_type == NAL_SPS || units[i].i_type == NAL_PPS)
            self->parameter_sets[units[i].i_type == NAL_SPS ? SEQUENCE_PARAMETERS : PICTURE_PARAMETERS] =
                g_bytes_new(units[i].p_payload + start_code_size,
                            (gsize)(units[i].i_payload - start_code_size));
    }
    return self;
}

void libx264_free(Libx264 *self)
{
    x264_encoder_close(self->handle);
    av_frame_free(&self->decoded);
    g_bytes_unref(self->parameter_sets[SEQUENCE_PARAMETERS]);
    g_bytes_unref(self->parameter_sets[PICTURE_PARAMETERS]);
    g_free(self);
}

GBytes *libx264_parameter_set(const Libx264 *self, ParameterSet which)
{
    return self->parameter_sets[which];
}

AVPacket *libx264_encode(Libx264 *self, const AVFrame *picture, uint8_t *unchanged, bool as_keyframe)
{
    x264_picture_t input;
    x264_picture_init(&input);
    input.i_type = as_keyframe ? X264_TYPE_IDR : X264_TYPE_P;
    input.i_pts = self->frame_count++;
    input.prop.mb_info = unchanged;
    input.img = (x264_image_t){.i_csp = X264_CSP_NV12,
                               .i_plane = 2,
                               .i_stride = {picture->linesize[0], picture->linesize[1]},
                               .plane = {picture->data[0], picture->data[1]}};
    x264_picture_t coded;
    x264_nal_t *units = NULL;
    int unit_count = 0;
    const int size = x264_encoder_encode(self->handle, &units, &unit_count, &input, &coded);
    AVPacket *packet = av_packet_alloc();
    if (size <= 0 || av_new_packet(packet, size) < 0) {
        av_packet_free(&packet);
        return NULL;
    }
    memcpy(packet->data, units[0].p_payload, (size_t)size); /* the units lie end to end */
    packet->flags = coded.b_keyframe ? AV_PKT_FLAG_KEY : 0;
    for (int plane = 0; plane < 2; plane++) {
        self->decoded->data[plane] = coded.img.plane[plane];
        self->decoded->linesize[plane] = coded.img.i_stride[plane];
    }
    return packet;
}

const AVFrame *libx264_decoded(const Libx264 *self)
{
    return self->decoded;
}
