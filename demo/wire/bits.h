/* A bit section of a packet: lowest bit first. Reading past the end gives zeros, and shows as an overrun of
 * the byte reader when the section is closed. */
#pragma once

#include "base/reader.h"

typedef struct {
    const uint8_t *data;
    size_t size; /* bytes */
    size_t at;   /* bits */
} Bits;

static inline Bits bits_open(const Reader *reader)
{
    g_assert(reader->data);
    return (Bits){.data = reader->data + reader->at, .size = reader_left(reader)};
}

static inline bool bits_overrun(const Bits *bits)
{
    return bits->at > bits->size * 8;
}

/* Moves the reader to the byte after the section; false on an overrun. */
static inline bool bits_close(const Bits *bits, Reader *reader)
{
    return read_bytes(reader, (bits->at + 7) / 8) != NULL;
}

/* Up to 32 bits. */
static inline uint32_t bits_peek(const Bits *bits, unsigned count)
{
    const size_t byte = bits->at / 8;
    uint64_t word = 0;
    if (G_LIKELY(byte + sizeof word <= bits->size))
        memcpy(&word, bits->data + byte, sizeof word);
    else if (byte < bits->size)
        memcpy(&word, bits->data + byte, bits->size - byte);
    return (uint32_t)(GUINT64_FROM_LE(word) >> bits->at % 8 & ((UINT64_C(1) << count) - 1));
}

static inline void bits_skip(Bits *bits, size_t count)
{
    bits->at += count;
}

static inline uint32_t bits_read(Bits *bits, unsigned count)
{
    const uint32_t value = bits_peek(bits, count);
    bits_skip(bits, count);
    return value;
}

static inline bool bits_flag(Bits *bits)
{
    return bits_read(bits, 1);
}

/* Keeps as much of the string as fits in `size` bytes, which is at least 1. */
static inline void bits_string(Bits *bits, char *text, size_t size)
{
    size_t length = 0;
    for (uint32_t c = bits_read(bits, 8); c; c = bits_read(bits, 8))
        if (length + 1 < size)
            text[length++] = (char)c;
    text[length] = '\0';
}

/* A position in bytes: three 16-bit counts of eighths. */
static inline Vec3 read_position(Reader *reader)
{
    const float x = read_i16(reader), y = read_i16(reader), z = read_i16(reader);
    return vec3_scale((Vec3){x, y, z}, 1.0F / 8);
}
