/* The picture is kept in the nearest of three forms (NV12, palette indices, or RGB with straight alpha), and
 * libswscale takes it from there to the encoder's own, block by block. */
#include "render/video/input_picture.h"

#include "render/pixels.h"
#include "render/video/libav_frame.h"
#include "render/video/nv12.h"

#include <libavutil/imgutils.h>
#include <libswscale/swscale.h>

/* Whole vectors even in a halved chroma plane, so that libswscale writes nothing beside a block. */
enum { BLOCK_WIDTH = 128, BLOCK_HEIGHT = 16, PLANE_COUNT = 4 };

struct InputPicture {
    int width, height;
    Palette *palette;
    AVFrame *kept, *converted;    /* both padded to whole blocks */
    AVFrame *spare;               /* the one that the encoder was given before, or NULL */
    struct SwsContext *converter; /* of one block; NULL if `kept` is in the encoder's format */
};

static void keep_area(const InputPicture *picture, cairo_surface_t *image, cairo_rectangle_int_t area)
{
    AVFrame *kept = picture->kept;
    if (kept->format == AV_PIX_FMT_NV12) {
        nv12_convert(kept, image, area);
        return;
    }
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint32_t *pixels = image_row(image, y) + area.x;
        uint8_t *row = kept->data[0] + (ptrdiff_t)y * kept->linesize[0];
        if (picture->palette)
            palette_look_up(picture->palette, pixels, row + area.x, area.width);
        else
            straighten_alpha(pixels, (uint32_t *)row + area.x, area.width);
    }
}

static void find_block(const AVFrame *frame, int x, int y, uint8_t *planes[PLANE_COUNT])
{
    int bytes_before[PLANE_COUNT];
    av_image_fill_linesizes(bytes_before, frame->format, x);
    const int chroma_shift = av_pix_fmt_desc_get(frame->format)->log2_chroma_h;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        const ptrdiff_t row = plane == 1 || plane == 2 ? y >> chroma_shift : y;
        planes[plane] = frame->data[plane]
                            ? frame->data[plane] + row * frame->linesize[plane] + bytes_before[plane]
                            : NULL;
    }
}

static void convert_block(const InputPicture *picture, int x, int y)
{
    uint8_t *from[PLANE_COUNT];
    uint8_t *to[PLANE_COUNT];
    find_block(picture->kept, x, y, from);
    find_block(picture->converted, x, y, to);
    sws_scale(picture->converter, (const uint8_t *const *)from, picture->kept->linesize, 0, BLOCK_HEIGHT, to,
              picture->converted->linesize);
}

static void convert_damage(const InputPicture *picture, const cairo_region_t *damage)
{
    for (int y = 0; y < picture->height; y += BLOCK_HEIGHT) {
        for (int x = 0; x < picture->width; x += BLOCK_WIDTH) {
            const cairo_rectangle_int_t block = {x, y, BLOCK_WIDTH, BLOCK_HEIGHT};
            if (cairo_region_contains_rectangle(damage, &block) != CAIRO_REGION_OVERLAP_OUT)
                convert_block(picture, x, y);
        }
    }
}

/* Some encoders hold on to each frame until the next. Two frames then take turns, because new memory for
 * every frame is slow on Windows. */
static void make_writable(AVFrame **frame, AVFrame **spare)
{
    AVFrame *held = *frame;
    if (av_frame_is_writable(held))
        return;
    if (!*spare || !av_frame_is_writable(*spare)) {
        av_frame_free(spare);
        *spare = libav_frame_new(held->format, held->width, held->height);
        av_frame_copy_props(*spare, held);
    }
    av_frame_copy(*spare, held);
    *frame = *spare;
    *spare = held;
}

AVFrame *input_picture_update(InputPicture *picture, PaintedFrame painted)
{
    AVFrame **result = picture->converter ? &picture->converted : &picture->kept;
    make_writable(result, &picture->spare);
    for (int i = 0; i < cairo_region_num_rectangles(painted.damage); i++) {
        cairo_rectangle_int_t area;
        cairo_region_get_rectangle(painted.damage, i, &area);
        keep_area(picture, painted.image, area);
    }
    if (picture->converter)
        convert_damage(picture, painted.damage);
    AVFrame *frame = av_frame_clone(*result);
    frame->width = picture->width;
    frame->height = picture->height;
    return frame;
}

static AVFrame *padded_frame_new(const AVCodecContext *context, enum AVPixelFormat format)
{
    AVFrame *frame =
        libav_frame_new(format, FFALIGN(context->width, BLOCK_WIDTH), FFALIGN(context->height, BLOCK_HEIGHT));
    frame->color_range = context->color_range;
    frame->colorspace = context->colorspace;
    frame->color_primaries = context->color_primaries;
    frame->color_trc = context->color_trc;
    return frame;
}

static enum AVPixelFormat kept_format(const AVCodecContext *context)
{
    if (context->pix_fmt == AV_PIX_FMT_PAL8)
        return AV_PIX_FMT_PAL8;
    const bool is_420 = context->pix_fmt == AV_PIX_FMT_YUV420P || context->pix_fmt == AV_PIX_FMT_NV12;
    return is_420 && context->color_range == AVCOL_RANGE_MPEG ? AV_PIX_FMT_NV12 : AV_PIX_FMT_RGB32;
}

static struct SwsContext *converter_new(enum AVPixelFormat from, const AVCodecContext *to)
{
    struct SwsContext *converter = sws_getContext(BLOCK_WIDTH, BLOCK_HEIGHT, from, BLOCK_WIDTH, BLOCK_HEIGHT,
                                                  to->pix_fmt, SWS_AREA, NULL, NULL, NULL);
    if (!converter)
        return NULL;
    const int *matrix =
        sws_getCoefficients(to->colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
    const int unchanged = 1 << 16;
    sws_setColorspaceDetails(converter, matrix, from != AV_PIX_FMT_NV12, matrix,
                             to->color_range != AVCOL_RANGE_MPEG, 0, unchanged, unchanged);
    return converter;
}

InputPicture *input_picture_new(const AVCodecContext *context, Palette *palette)
{
    const enum AVPixelFormat format = kept_format(context);
    InputPicture *picture = g_new(InputPicture, 1);
    *picture = (InputPicture){.width = context->width,
                              .height = context->height,
                              .palette = palette,
                              .kept = padded_frame_new(context, format)};
    if (palette)
        memcpy(picture->kept->data[1], palette_colours(palette), AVPALETTE_SIZE);
    if (format == context->pix_fmt)
        return picture;
    picture->converted = padded_frame_new(context, context->pix_fmt);
    picture->converter = converter_new(format, context);
    if (!picture->converter)
        g_clear_pointer(&picture, input_picture_free);
    return picture;
}

void input_picture_free(InputPicture *picture)
{
    if (!picture)
        return;
    av_frame_free(&picture->kept);
    av_frame_free(&picture->converted);
    av_frame_free(&picture->spare);
    sws_freeContext(picture->converter);
    g_free(picture);
}
