/* Strict reading of the files that users write for a map:
 *
 *     heading { block { field value ... } ... }
 *
 * The fields of a block come in any order, each at most once. */
#pragma once

#include "base/vec.h"

#include <glib.h>

enum { MAX_BLOCK_FIELDS = 5, MAX_BLOCKS = 4096 };

typedef enum { FIELD_TEXT, FIELD_NUMBER, FIELD_VECTOR, FIELD_OPTIONAL_TEXT, FIELD_OPTIONAL_NUMBER } FieldType;

typedef struct {
    const char *name;
    struct {
        const char *name; /* NULL past the last */
        FieldType type;
    } fields[MAX_BLOCK_FIELDS];
} BlockKind;

typedef struct {
    bool given;
    char *text; /* valid UTF-8, without blanks around it */
    float number;
    Vec3 vector;
} FieldValue;

typedef struct {
    int kind; /* an index into the kinds given */
    int line;
    FieldValue values[MAX_BLOCK_FIELDS]; /* in the order of its kind's fields */
} Block;

typedef struct {
    const char *heading;
    const BlockKind *kinds;
    int kind_count;
} BlockFormat;

/* An array of Block, which owns their text. An error reads "PATH:LINE: cause". */
GArray *blocks_parse(const BlockFormat *format, const char *path, const char *text, size_t size,
                     GError **error);
