/* What several tables have in common. */
#pragma once

#include "export/table.h"

typedef struct {
    double time;
    Cell round;
} MomentCells;

extern const Column MOMENT_COLUMNS[];
MomentCells moment_at(const TableSource *source, double time);

/* A span leaves out its end, but the recording's last moment belongs to it. */
bool moment_is_selected(const TableSource *source, double time);

#define UNKNOWN_POSITION ((Vec3){NAN, NAN, NAN})

/* "T" or "CT"; else NULL. */
const char *playing_side_name(Side side);

/* Rounds halves up, where a file's writer would round them to the even digit. */
static inline double to_thousandths(double number)
{
    return round(number * 1000) / 1000;
}
