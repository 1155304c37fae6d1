#include "analysis/match/reading/format.h"

int format_half_after(Format format, int won)
{
    if (!format.half_rounds)
        return 0;
    const int in_overtime = won - 2 * format.half_rounds;
    if (in_overtime < 0)
        return won / format.half_rounds;
    return FIRST_OVERTIME_HALF + (format.overtime_rounds ? in_overtime / format.overtime_rounds : 0);
}

bool format_is_between_halves(Format format, int won)
{
    return won == 0 || format_half_after(format, won) != format_half_after(format, won - 1);
}

/* Each team's score when this half's pair of halves began. */
static int tied_score_before(Format format, int half)
{
    return half < FIRST_OVERTIME_HALF ? 0 : format.half_rounds + (half / 2 - 1) * format.overtime_rounds;
}

bool format_is_won(Format format, const int32_t score[2])
{
    const int half = format_half_after(format, MAX(score[0] + score[1] - 1, 0));
    return half % 2 == 1 && MAX(score[0], score[1]) > tied_score_before(format, half + 1);
}

bool format_allows(Format format, const int32_t score[2])
{
    const int half = format_half_after(format, score[0] + score[1]);
    return !format_is_won(format, score) && MIN(score[0], score[1]) >= tied_score_before(format, half);
}
