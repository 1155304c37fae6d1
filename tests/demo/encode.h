/* The wire's encodings, written apart from the reader so that each checks the other. */
#pragma once

#include "base/vec.h"

#include <glib.h>

/* Appends values: b is a byte, w 16 bits, l 32 bits, f a float, s a string and p a Vec3 as a position. */
void put_values(GByteArray *bytes, const char *format, ...);
void put_value_list(GByteArray *bytes, const char *format, va_list values);
void put_zeros(GByteArray *bytes, size_t count);

/* Ends a demo file, and points its header at that end. */
void put_directory(GByteArray *file);

typedef struct {
    GByteArray *bytes;
    int count;
} BitWriter;

void put_bits(BitWriter *bits, gint64 value, int count);
void put_bit_string(BitWriter *bits, const char *text);
void put_bit_vector(BitWriter *bits, Vec3 whole_units);

/* A signed field. A table ends with a nameless one. */
typedef struct {
    const char *name;
    int bits, steps_per_unit;
} WireField;

void put_table(GByteArray *bytes, const char *name, const WireField *fields);

/* The values that differ from `base`; all of them if that is NULL. */
void put_delta(BitWriter *bits, const WireField *fields, const float *base, const float *values);
