#include "export/tables/shared.h"

const Column MOMENT_COLUMNS[] = {
    {"time", "Seconds from the start of the recording", AS_SECONDS(MomentCells, time)},
    {"round", "The match's round, from 1; empty outside live rounds", AS_INTEGER(MomentCells, round)},
    {0},
};

MomentCells moment_at(const TableSource *source, double time)
{
    const Round *round = match_round_at(source->replay->match, time);
    return (MomentCells){.time = time, .round = round ? cell_if(round->number, round->number) : (Cell){0}};
}

bool moment_is_selected(const TableSource *source, double time)
{
    return spans_contain(source->spans, fmin(time, nextafter(source->replay->timeline->duration, 0)));
}

const char *playing_side_name(Side side)
{
    return side_is_playing(side) ? side_name(side) : NULL;
}
