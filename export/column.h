/* A column is declared once. CSV, JSON, the index and the manual all come from that declaration. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* One value of a row. Zeroed, it is unknown. */
typedef struct {
    bool known;
    union {
        const char *text; /* may be a file's bytes, and so not valid UTF-8 */
        double number;    /* finite; for integers and flags too */
    };
} Cell;

static inline Cell cell_if(bool known, double number)
{
    return (Cell){.known = known && isfinite(number), .number = number};
}

static inline Cell cell_of(double number)
{
    return cell_if(true, number);
}

typedef enum { COLUMN_TEXT, COLUMN_INTEGER, COLUMN_FLAG, COLUMN_NUMBER } ColumnType;

/* What a row keeps a column's value in. Text is unknown if NULL or empty, and a real number if NAN. */
typedef enum { MEMBER_TEXT, MEMBER_CELL, MEMBER_DOUBLE, MEMBER_FLOAT, MEMBER_INT, MEMBER_BOOL } MemberType;

typedef struct {
    const char *name;
    const char *description; /* in Markdown; NULL to share that of the column before */
    size_t offset;           /* of its member in the table's row */
    MemberType member;
    ColumnType type;
    int decimals;     /* of a COLUMN_NUMBER */
    bool is_estimate; /* unless the demo happens to record it */
} Column;

enum { TIME_DECIMALS = 3, SHARE_DECIMALS = 3, UNIT_DECIMALS = 2, DEGREE_DECIMALS = 1 };

#define NUMERIC_MEMBER(Row, path)                                            \
    .offset = offsetof(Row, path), .member = _Generic(((Row *)0)->path, Cell \
                                                      : MEMBER_CELL, double  \
                                                      : MEMBER_DOUBLE, float \
                                                      : MEMBER_FLOAT, int    \
                                                      : MEMBER_INT, bool     \
                                                      : MEMBER_BOOL)

/* These follow a column's name and description: {"alive", "Whether he lives", AS_FLAG(Sample, alive)}. */
#define AS_TEXT(Row, path) \
    .offset = offsetof(Row, path), .member = _Generic(((Row *)0)->path, const char * : MEMBER_TEXT), .type = COLUMN_TEXT
#define AS_INTEGER(Row, path) NUMERIC_MEMBER(Row, path), .type = COLUMN_INTEGER
#define AS_FLAG(Row, path) NUMERIC_MEMBER(Row, path), .type = COLUMN_FLAG
#define AS_NUMBER(Row, path, places) NUMERIC_MEMBER(Row, path), .type = COLUMN_NUMBER, .decimals = (places)
#define AS_SECONDS(Row, path) AS_NUMBER(Row, path, TIME_DECIMALS)
#define ESTIMATE .is_estimate = true

/* Columns that several tables have, or one table several times. */
typedef struct {
    const Column *columns; /* ends with {0} */
    size_t offset;         /* in the row, of the struct whose members they name */
    const char *stem;      /* takes the place of '*' in their names and descriptions */
    bool is_estimate;      /* all of them are */
    bool is_repeat;        /* the table's description explains it, so the manual does not list it */
} ColumnGroup;
