/* QuickTime Animation. libavcodec's encoder weighs every pixel of every row between the first change and the
 * last, which on a radar is most of the frame. So each tile of the frame has such an encoder to itself, only
 * damaged tiles are encoded, and their packets are joined row by row. */
#include "render/pixels.h"
#include "render/video/encoder.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>

enum { TILE_WIDTH = 128, TILE_HEIGHT = 128 }; /* no run is longer, so tiles do not make a file larger */

/* A packet is its size (4 bytes), flags (2), perhaps a range of rows (8), the rows, and a zero. A row is a
 * count of unchanged pixels plus one, then codes. A positive code is followed by that many pixels, a negative
 * one by a pixel that repeats, and CODE_SKIP by another count of unchanged pixels plus one. */
enum { FLAGS_AT = 4, HEADER_BYTES = 6, FIRST_ROW_AT = 6, ROW_COUNT_AT = 10, RANGED_HEADER_BYTES = 14 };
enum { HAS_ROW_RANGE = 8, UNCHANGED_PACKET_BYTES = HEADER_BYTES + 1 };
enum { CODE_SKIP = 0, CODE_END_OF_ROW = -1, LONGEST_SKIP = 254 };

typedef struct {
    cairo_rectangle_int_t area;
    Recipe recipe;
    Encoder *encoder;
    AVPacket *packet;       /* of the latest frame that damaged it */
    int first_row, end_row; /* the rows of the frame that are still to be taken from the packet */
    const uint8_t *next_row;
} Tile;

typedef struct {
    Encoder encoder;
    const Recipe *recipe;
    int pixel_bytes, columns, tile_count;
    Tile *tiles; /* in reading order */
    GByteArray *joined;
} AnimationEncoder;

/* One row of the joined packet, as far as it is written. */
typedef struct {
    GByteArray *bytes;
    int x; /* the pixel after the last that was written or skipped */
    bool begun;
} JoinedRow;

static void put_byte(GByteArray *bytes, int value)
{
    g_byte_array_append(bytes, &(uint8_t){(uint8_t)value}, 1);
}

static void skip_to(JoinedRow *row, int x)
{
    while (!row->begun || row->x < x) {
        const int count = MIN(x - row->x, LONGEST_SKIP);
        if (row->begun)
            put_byte(row->bytes, CODE_SKIP);
        put_byte(row->bytes, count + 1);
        row->x += count;
        row->begun = true;
    }
}

/* Copies the codes up to the next skip or the row's end, and returns that. */
static const uint8_t *take_codes(JoinedRow *row, const uint8_t *first, int pixel_bytes)
{
    const uint8_t *at = first;
    for (int8_t code; (code = (int8_t)*at) != CODE_END_OF_ROW && code != CODE_SKIP;) {
        at += 1 + MAX(code, 1) * pixel_bytes;
        row->x += abs(code);
    }
    g_byte_array_append(row->bytes, first, (guint)(at - first));
    return at;
}

static void take_row(JoinedRow *row, Tile *tile, int pixel_bytes)
{
    const uint8_t *at = tile->next_row;
    int x = tile->area.x + *at++ - 1;
    while ((int8_t)*at != CODE_END_OF_ROW) {
        if (*at == CODE_SKIP) {
            x += at[1] - 1;
            at += 2;
        } else {
            skip_to(row, x);
            at = take_codes(row, at, pixel_bytes);
            x = row->x;
        }
    }
    tile->next_row = at + 1;
}

static void join_row(const AnimationEncoder *self, int y)
{
    JoinedRow row = {.bytes = self->joined};
    Tile *tiles = &self->tiles[y / TILE_HEIGHT * self->columns];
    for (int column = 0; column < self->columns; column++) {
        if (y >= tiles[column].first_row && y < tiles[column].end_row)
            take_row(&row, &tiles[column], self->pixel_bytes);
    }
    skip_to(&row, row.x);
    put_byte(self->joined, CODE_END_OF_ROW);
}

static AVPacket *join_tiles(const AnimationEncoder *self)
{
    GByteArray *joined = self->joined;
    g_byte_array_set_size(joined, HEADER_BYTES);
    for (int y = 0; y < self->recipe->height; y++)
        join_row(self, y);
    put_byte(joined, 0);
    AV_WB32(joined->data, joined->len);
    AV_WB16(joined->data + FLAGS_AT, 0);
    AVPacket *packet = av_packet_alloc();
    if (av_new_packet(packet, (int)joined->len) < 0)
        g_error("out of memory");
    memcpy(packet->data, joined->data, joined->len);
    return packet;
}

static void find_rows(Tile *tile)
{
    const uint8_t *data = tile->packet->data;
    if (tile->packet->size <= UNCHANGED_PACKET_BYTES)
        return;
    const bool ranged = AV_RB16(data + FLAGS_AT) & HAS_ROW_RANGE;
    tile->first_row = tile->area.y + (ranged ? AV_RB16(data + FIRST_ROW_AT) : 0);
    tile->end_row = tile->first_row + (ranged ? AV_RB16(data + ROW_COUNT_AT) : tile->area.height);
    tile->next_row = data + (ranged ? RANGED_HEADER_BYTES : HEADER_BYTES);
}

static bool encode_tile(Tile *tile, const EncoderInput *whole, GError **error)
{
    const cairo_rectangle_int_t area = tile->area;
    tile->first_row = tile->end_row = 0;
    if (cairo_region_contains_rectangle(whole->painted.damage, &area) == CAIRO_REGION_OVERLAP_OUT)
        return true;
    cairo_region_t *damage = cairo_region_create_rectangle(&area);
    cairo_region_intersect(damage, whole->painted.damage);
    cairo_region_translate(damage, -area.x, -area.y);
    cairo_surface_t *image = image_part(whole->painted.image, area);
    const EncoderInput input = {{image, damage}, whole->number, whole->starts_segment};
    GQueue packets = G_QUEUE_INIT;
    const bool encoded = tile->encoder->encode(tile->encoder, &input, &packets, error);
    av_packet_free(&tile->packet);
    tile->packet = g_queue_pop_head(&packets);
    if (tile->packet)
        find_rows(tile);
    cairo_surface_destroy(image);
    cairo_region_destroy(damage);
    return encoded;
}

static bool encode(Encoder *encoder, const EncoderInput *input, GQueue *packets, GError **error)
{
    const AnimationEncoder *self = (AnimationEncoder *)encoder;
    for (int i = 0; i < self->tile_count; i++) {
        if (!encode_tile(&self->tiles[i], input, error))
            return false;
    }
    AVPacket *packet = join_tiles(self);
    packet->pts = packet->dts = input->number;
    packet->flags = input->starts_segment ? AV_PKT_FLAG_KEY : 0;
    g_queue_push_tail(packets, packet);
    return true;
}

static void describe(const Encoder *encoder, AVCodecParameters *parameters)
{
    const AnimationEncoder *self = (const AnimationEncoder *)encoder;
    self->tiles->encoder->describe(self->tiles->encoder, parameters);
    parameters->width = self->recipe->width;
    parameters->height = self->recipe->height;
}

static void free_encoder(Encoder *encoder)
{
    AnimationEncoder *self = (AnimationEncoder *)encoder;
    for (int i = 0; i < self->tile_count && self->tiles[i].encoder; i++) {
        self->tiles[i].encoder->free(self->tiles[i].encoder);
        av_packet_free(&self->tiles[i].packet);
    }
    g_free(self->tiles);
    g_byte_array_unref(self->joined);
    g_free(self);
}

static bool open_tile(Tile *tile, const Recipe *recipe, int x, int y, GError **error)
{
    tile->area = (cairo_rectangle_int_t){x, y, MIN(TILE_WIDTH, recipe->width - x),
                                         MIN(TILE_HEIGHT, recipe->height - y)};
    tile->recipe = *recipe;
    tile->recipe.width = tile->area.width;
    tile->recipe.height = tile->area.height;
    tile->encoder = libav_encoder_new(&tile->recipe, NULL, error);
    return tile->encoder != NULL;
}

Encoder *animation_encoder_new(const Recipe *recipe, GError **error)
{
    const int columns = (recipe->width + TILE_WIDTH - 1) / TILE_WIDTH;
    const int tile_count = columns * ((recipe->height + TILE_HEIGHT - 1) / TILE_HEIGHT);
    AnimationEncoder *self = g_new(AnimationEncoder, 1);
    *self = (AnimationEncoder){
        .encoder = {encode, describe, free_encoder},
        .recipe = recipe,
        .pixel_bytes = av_get_padded_bits_per_pixel(av_pix_fmt_desc_get(recipe->pixel_format)) / CHAR_BIT,
        .columns = columns,
        .tile_count = tile_count,
        .tiles = g_new0(Tile, (gsize)tile_count),
        .joined = g_byte_array_new(),
    };
    for (int i = 0; i < tile_count; i++) {
        if (!open_tile(&self->tiles[i], recipe, i % columns * TILE_WIDTH, i / columns * TILE_HEIGHT, error)) {
            free_encoder(&self->encoder);
            return NULL;
        }
    }
    return &self->encoder;
}
