#include "tests/demo/encode.h"

#include <stdlib.h>
#include <string.h>

void put_bits(BitWriter *bits, gint64 value, int count)
{
    for (int i = 0; i < count; i++, bits->count++) {
        if (bits->count % 8 == 0)
            put_zeros(bits->bytes, 1);
        bits->bytes->data[bits->bytes->len - 1] |= ((guint64)value >> i & 1) << bits->count % 8;
    }
}

void put_bit_string(BitWriter *bits, const char *text)
{
    for (size_t i = 0; i <= strlen(text); i++)
        put_bits(bits, text[i], 8);
}

void put_bit_vector(BitWriter *bits, Vec3 whole_units)
{
    const float axes[] = {whole_units.x, whole_units.y, whole_units.z};
    put_bits(bits, 7, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        put_bits(bits, 1, 2);
        put_bits(bits, axes[i] < 0, 1);
        put_bits(bits, labs(lroundf(axes[i])), 12);
    }
}

void put_zeros(GByteArray *bytes, size_t count)
{
    g_byte_array_set_size(bytes, bytes->len + (guint)count);
    if (count)
        memset(bytes->data + bytes->len - count, 0, count);
}

static void put_position(BitWriter *bits, Vec3 position)
{
    put_bits(bits, lroundf(position.x * 8), 16);
    put_bits(bits, lroundf(position.y * 8), 16);
    put_bits(bits, lroundf(position.z * 8), 16);
}

void put_value_list(GByteArray *bytes, const char *format, va_list values)
{
    BitWriter bits = {bytes, 0};
    for (; *format; format++) {
        if (*format == 's')
            put_bit_string(&bits, va_arg(values, const char *));
        else if (*format == 'p')
            put_position(&bits, va_arg(values, Vec3));
        else if (*format == 'f')
            put_bits(&bits,
                     (union {
                         float real;
                         guint32 bits;
                     }){(float)va_arg(values, double)}
                         .bits,
                     32);
        else
            put_bits(&bits, va_arg(values, int), *format == 'b' ? 8 : *format == 'w' ? 16 : 32);
    }
}

void put_values(GByteArray *bytes, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_value_list(bytes, format, values);
    va_end(values);
}

void put_directory(GByteArray *file)
{
    enum { OFFSET_AT = 540, FIRST_FRAME_AT = 544, ENTRY_BYTES = 92, ENTRY_OFFSET_AT = 84 };
    const guint32 offset = GUINT32_TO_LE(file->len);
    memcpy(file->data + OFFSET_AT, &offset, sizeof offset);
    put_values(file, "l", 2);
    put_zeros(file, ENTRY_OFFSET_AT);
    put_values(file, "ll", FIRST_FRAME_AT, 0);
    put_zeros(file, ENTRY_BYTES);
}

void put_table(GByteArray *bytes, const char *name, const WireField *fields)
{
    enum { MULTIPLIER_ONE = 4000, TYPE_NAME_BITS_AND_SCALES = 0x73 };
    int count = 0;
    while (fields[count].name)
        count++;
    put_values(bytes, "bsw", 14, name, count);
    BitWriter bits = {bytes, 0};
    for (const WireField *field = fields; field->name; field++) {
        put_bits(&bits, 1, 3);
        put_bits(&bits, TYPE_NAME_BITS_AND_SCALES, 8);
        put_bits(&bits, 0x80000004, 32);
        put_bit_string(&bits, field->name);
        put_bits(&bits, field->bits, 8);
        put_bits(&bits, field->steps_per_unit * MULTIPLIER_ONE, 32);
        put_bits(&bits, MULTIPLIER_ONE, 32);
    }
}

void put_delta(BitWriter *bits, const WireField *fields, const float *base, const float *values)
{
    int mask = 0;
    for (int i = 0; fields[i].name; i++)
        mask |= (!base || base[i] != values[i]) << i;
    put_bits(bits, mask ? 2 : 0, 3);
    put_bits(bits, mask, mask ? 16 : 0);
    for (int i = 0; fields[i].name; i++) {
        if (mask >> i & 1) {
            put_bits(bits, values[i] < 0, 1);
            put_bits(bits, labs(lroundf(values[i] * fields[i].steps_per_unit)), fields[i].bits - 1);
        }
    }
}
