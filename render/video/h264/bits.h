/* H.264's bit stream, most significant bit first. The caller provides enough room. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static const uint8_t NAL_START_CODE[] = {0, 0, 0, 1};

typedef struct {
    uint8_t *next;
    uint64_t pending;
    int pending_count; /* under 32 */
} BitWriter;

/* At most 32 bits, and `value` must fit in them. */
static inline void put_bits(BitWriter *writer, uint32_t value, int count)
{
    writer->pending = writer->pending << count | value;
    writer->pending_count += count;
    if (writer->pending_count >= 32) {
        writer->pending_count -= 32;
        const uint32_t word = GUINT32_TO_BE((uint32_t)(writer->pending >> writer->pending_count));
        memcpy(writer->next, &word, sizeof word);
        writer->next += sizeof word;
    }
}

/* Exp-Golomb codes: the standard's ue(v) and se(v). */
static inline void put_unsigned(BitWriter *writer, int value)
{
    const int length = (int)g_bit_storage((gulong)value + 1);
    put_bits(writer, 0, length - 1);
    put_bits(writer, (uint32_t)value + 1, length);
}

static inline void put_signed(BitWriter *writer, int value)
{
    put_unsigned(writer, value > 0 ? 2 * value - 1 : -2 * value);
}

/* A stop bit, and zeros up to a whole byte. */
static inline void put_end(BitWriter *writer)
{
    put_bits(writer, 1, 1);
    put_bits(writer, 0, -writer->pending_count & 7);
    for (; writer->pending_count; writer->pending_count -= 8)
        *writer->next++ = (uint8_t)(writer->pending >> (writer->pending_count - 8));
}
