#include "web/review/images.h"

#include "export/json_values.h"
#include "render/draw/icons.h"
#include "render/png.h"
#include "web/review/series.h"

#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>

enum { JPEG_QUANTISER = 4, ICON_PIXELS = 48 };

json_t *png_url(cairo_surface_t *image)
{
    g_autoptr(GBytes) file = image_to_png(image);
    return base64_value("data:image/png;base64,", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static bool fill_frame(AVFrame *frame, cairo_surface_t *image)
{
    frame->width = cairo_image_surface_get_width(image);
    frame->height = cairo_image_surface_get_height(image);
    frame->format = AV_PIX_FMT_YUV420P;
    frame->color_range = AVCOL_RANGE_JPEG;
    frame->quality = JPEG_QUANTISER * FF_QP2LAMBDA;
    struct SwsContext *converter =
        sws_getContext(frame->width, frame->height, AV_PIX_FMT_0RGB32, frame->width, frame->height,
                       frame->format, SWS_BILINEAR, NULL, NULL, NULL);
    const bool ready = converter && av_frame_get_buffer(frame, 0) == 0;
    if (ready) {
        const int *matrix = sws_getCoefficients(SWS_CS_ITU601), unity = 1 << 16;
        const uint8_t *const planes[AV_NUM_DATA_POINTERS] = {cairo_image_surface_get_data(image)};
        const int strides[AV_NUM_DATA_POINTERS] = {cairo_image_surface_get_stride(image)};
        sws_setColorspaceDetails(converter, matrix, true, matrix, true, 0, unity, unity);
        sws_scale(converter, planes, strides, 0, frame->height, frame->data, frame->linesize);
    }
    sws_freeContext(converter);
    return ready;
}

static bool encode_jpeg(const AVFrame *frame, AVPacket *packet)
{
    const AVCodec *codec = avcodec_find_encoder(AV_CODEC_ID_MJPEG);
    AVCodecContext *encoder = avcodec_alloc_context3(codec);
    encoder->width = frame->width;
    encoder->height = frame->height;
    encoder->pix_fmt = frame->format;
    encoder->color_range = frame->color_range;
    encoder->time_base = (AVRational){1, 1};
    encoder->flags |= AV_CODEC_FLAG_QSCALE | AV_CODEC_FLAG_BITEXACT;
    const bool done = avcodec_open2(encoder, codec, NULL) == 0 && avcodec_send_frame(encoder, frame) == 0 &&
                      avcodec_receive_packet(encoder, packet) == 0;
    avcodec_free_context(&encoder);
    return done;
}

json_t *jpeg_url(cairo_surface_t *image)
{
    AVFrame *frame = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    json_t *url = fill_frame(frame, image) && encode_jpeg(frame, packet)
                      ? base64_value("data:image/jpeg;base64,", packet->data, (size_t)packet->size)
                      : png_url(image);
    av_packet_free(&packet);
    av_frame_free(&frame);
    return url;
}

static json_t *describe_icon(Icon icon)
{
    const int width = (int)ceil(icon_width(icon, ICON_PIXELS));
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, ICON_PIXELS);
    cairo_t *cr = cairo_create(image);
    icon_draw(cr, icon, width / 2.0, ICON_PIXELS / 2.0, ICON_PIXELS, COLOUR_WHITE);
    cairo_destroy(cr);
    json_t *entry =
        json_pack("{s:o, s:o}", "url", png_url(image), "aspect", number_value((double)width / ICON_PIXELS));
    cairo_surface_destroy(image);
    return entry;
}

json_t *icon_catalogue(void)
{
    json_t *images = json_array(), *weapons = json_array();
    for (Icon icon = 0; icon < ICON_NONE; icon++)
        json_array_append_new(images, describe_icon(icon));
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++)
        json_array_append_new(
            weapons, json_pack("{s:s?, s:i}", "title", weapon_title(weapon), "icon", icon_of_weapon(weapon)));
    return json_pack("{s:o, s:o, s:i, s:i, s:i, s:i, s:i, s:i}", "images", images, "weapons", weapons, "bomb",
                     ICON_BOMB, "kit", ICON_KIT, "skull", ICON_SKULL, "headshot", ICON_HEADSHOT, "person",
                     ICON_PERSON, "star", ICON_STAR);
}
