#include "render/video/nv12.h"

#include "render/pixels.h"

#include <glib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_AVX2_PATH
#include <immintrin.h>
#endif

/* BT.709's weights times 2^15. Those of U and of V add up to zero, so that grey stays grey. */
enum { Y_RED = 5983, Y_GREEN = 20127, Y_BLUE = 2032 };
enum { U_RED = -3298, U_GREEN = -11094, U_BLUE = 14392 };
enum { V_RED = 14392, V_GREEN = -13072, V_BLUE = -1320 };
enum { LUMA_SHIFT = 15, LUMA_BIAS = (16 << LUMA_SHIFT) + (1 << (LUMA_SHIFT - 1)) };
enum { CHROMA_SHIFT = LUMA_SHIFT + 2, CHROMA_BIAS = (128 << CHROMA_SHIFT) + (1 << (CHROMA_SHIFT - 1)) };
enum { VECTOR_PIXELS = 16, PREFETCHED_ROWS = 4, ALTERNATE_BYTES = 0x00FF00FF };

typedef struct {
    const uint32_t *pixels[2];
    uint8_t *luma[2], *chroma;
} RowPair;

static void convert_plain(RowPair rows, int from, int to)
{
    for (int x = from; x < to; x += 2) {
        int u = CHROMA_BIAS;
        int v = CHROMA_BIAS;
        for (int i = 0; i < 4; i++) {
            const uint32_t pixel = rows.pixels[i / 2][x + i % 2];
            const int red = (int)(pixel >> 16 & 255);
            const int green = (int)(pixel >> 8 & 255);
            const int blue = (int)(pixel & 255);
            rows.luma[i / 2][x + i % 2] =
                (uint8_t)((Y_RED * red + Y_GREEN * green + Y_BLUE * blue + LUMA_BIAS) >> LUMA_SHIFT);
            u += U_RED * red + U_GREEN * green + U_BLUE * blue;
            v += V_RED * red + V_GREEN * green + V_BLUE * blue;
        }
        rows.chroma[x] = (uint8_t)(u >> CHROMA_SHIFT);
        rows.chroma[x + 1] = (uint8_t)(v >> CHROMA_SHIFT);
    }
}

#ifdef HAS_AVX2_PATH
#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline

/* Eight pixels as pairs of 16-bit numbers, ready for a multiply-add. */
typedef struct {
    __m256i blue_red, green_alpha;
} Channels;

AVX2_INLINE Channels load_channels(const uint32_t *pixels)
{
    const __m256i packed = _mm256_loadu_si256((const __m256i *)pixels);
    return (Channels){_mm256_and_si256(packed, _mm256_set1_epi32(ALTERNATE_BYTES)),
                      _mm256_srli_epi16(packed, 8)};
}

/* Weights for the even pixels (a, b) and the odd ones (c, d). */
AVX2_INLINE __m256i weights(short a, short b, short c, short d)
{
    return _mm256_setr_epi16(a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d);
}

AVX2_INLINE __m256i weigh(Channels channels, __m256i blue_red, __m256i green, int bias)
{
    const __m256i sum = _mm256_add_epi32(_mm256_madd_epi16(channels.blue_red, blue_red),
                                         _mm256_madd_epi16(channels.green_alpha, green));
    return _mm256_add_epi32(sum, _mm256_set1_epi32(bias));
}

AVX2_INLINE __m256i luma_of(Channels channels)
{
    return _mm256_srli_epi32(
        weigh(channels, weights(Y_BLUE, Y_RED, Y_BLUE, Y_RED), weights(Y_GREEN, 0, Y_GREEN, 0), LUMA_BIAS),
        LUMA_SHIFT);
}

/* Leaves each 2x2 block's sum in both of its columns. */
AVX2_INLINE __m256i block_sums(__m256i upper, __m256i lower)
{
    const __m256i columns = _mm256_add_epi16(upper, lower);
    return _mm256_add_epi16(columns, _mm256_shuffle_epi32(columns, _MM_SHUFFLE(2, 3, 0, 1)));
}

/* U from the even column and V from the odd one: NV12's own order. */
AVX2_INLINE __m256i chroma_of(Channels upper, Channels lower)
{
    const Channels sums = {block_sums(upper.blue_red, lower.blue_red),
                           block_sums(upper.green_alpha, lower.green_alpha)};
    return _mm256_srli_epi32(
        weigh(sums, weights(U_BLUE, U_RED, V_BLUE, V_RED), weights(U_GREEN, 0, V_GREEN, 0), CHROMA_BIAS),
        CHROMA_SHIFT);
}

AVX2_INLINE void store_bytes(uint8_t *to, __m256i left, __m256i right)
{
    const __m256i words = _mm256_packus_epi32(left, right);
    const __m128i bytes = _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    _mm_storeu_si128((__m128i *)to, _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 1, 2, 0)));
}

/* Damage comes in short rows, and the processor does not foresee the jump from one to the next. */
AVX2_INLINE void prefetch_below(const RowPair *rows, int x)
{
    const ptrdiff_t luma_stride = rows->luma[1] - rows->luma[0];
    for (int i = 0; i < 2; i++) {
        __builtin_prefetch(rows->pixels[i] + PREFETCHED_ROWS * (rows->pixels[1] - rows->pixels[0]) + x);
        __builtin_prefetch(rows->luma[i] + PREFETCHED_ROWS * luma_stride + x);
    }
    __builtin_prefetch(rows->chroma + PREFETCHED_ROWS / 2 * luma_stride + x);
}

/* Gives what convert_plain gives, in whole vectors; returns where it stopped. */
AVX2 static int convert_avx2(const RowPair *pair, int from, int to)
{
    const RowPair rows = *pair;
    int x = from;
    for (; x + VECTOR_PIXELS <= to; x += VECTOR_PIXELS) {
        prefetch_below(&rows, x);
        const Channels upper_left = load_channels(rows.pixels[0] + x);
        const Channels upper_right = load_channels(rows.pixels[0] + x + VECTOR_PIXELS / 2);
        const Channels lower_left = load_channels(rows.pixels[1] + x);
        const Channels lower_right = load_channels(rows.pixels[1] + x + VECTOR_PIXELS / 2);
        store_bytes(rows.luma[0] + x, luma_of(upper_left), luma_of(upper_right));
        store_bytes(rows.luma[1] + x, luma_of(lower_left), luma_of(lower_right));
        store_bytes(rows.chroma + x, chroma_of(upper_left, lower_left), chroma_of(upper_right, lower_right));
    }
    return x;
}
#endif

static void convert_rows(const RowPair *rows, int from, int to)
{
#ifdef HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2"))
        from = convert_avx2(rows, from, to);
#endif
    convert_plain(*rows, from, to);
}

void nv12_convert(AVFrame *frame, cairo_surface_t *image, cairo_rectangle_int_t area)
{
    const int from = area.x / VECTOR_PIXELS * VECTOR_PIXELS;
    const int to = MIN((area.x + area.width + VECTOR_PIXELS - 1) / VECTOR_PIXELS * VECTOR_PIXELS,
                       cairo_image_surface_get_width(image));
    const uint32_t *pixels = image_row(image, 0);
    const ptrdiff_t stride = cairo_image_surface_get_stride(image) / (int)sizeof *pixels;
    for (ptrdiff_t y = area.y / 2 * 2; y < area.y + area.height; y += 2) {
        uint8_t *luma = frame->data[0] + y * frame->linesize[0];
        const RowPair rows = {{pixels + y * stride, pixels + (y + 1) * stride},
                              {luma, luma + frame->linesize[0]},
                              frame->data[1] + y / 2 * frame->linesize[1]};
        convert_rows(&rows, from, to);
    }
}
