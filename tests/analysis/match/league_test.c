/* A whole match from a real server, against the server's own log of its rounds. */
#include "analysis/match/match.h"
#include "base/sheet.h"
#include "demo/demo.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

enum { START, PHASE, NUMBER, TEAM_T, WINNER_SIDE };

static void expect_round(const Match *match, const Sheet *log)
{
    double start = NAN, number = NAN;
    cr_assert(sheet_number(log, START, &start, NULL) && sheet_number(log, NUMBER, &number, NULL));
    const Round *round = match_round_at(match, start - match->timeline->parts[0].server_time_start + 0.5);
    const char *phase = sheet_text(log, PHASE);
    cr_expect_eq(round->kind == ROUND_LIVE, !isnan(number), "at %.0f", start);
    cr_expect_eq(round->kind == ROUND_KNIFE, g_str_equal(phase, "knife"), "at %.0f", start);
    if (isnan(number))
        return;
    cr_expect_eq(round->number, (int)number);
    cr_expect_eq(round->half, g_str_equal(phase, "half2"));
    cr_expect_str_eq(match_team_title(match, round->t_team), sheet_text(log, TEAM_T));
    cr_expect_str_eq(side_name(round->played.winner), sheet_text(log, WINNER_SIDE));
}

Test(league, every_round_is_judged_as_the_server_logged_it)
{
    g_autoptr(Timeline) timeline =
        demo_read((const char *[]){repository_path("samples/league.dem.xz"), NULL}, NULL, NULL);
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    g_autoptr(GMappedFile) file =
        g_mapped_file_new(repository_path("samples/league.rounds.csv"), false, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    static const char *const columns[] = {"start", "phase", "round", "team_t", "winner_side", NULL};
    g_autoptr(Sheet) log = sheet_parse("log", bytes, columns, 2, NULL);
    size_t logged = 0;
    for (; sheet_next(log, NULL); logged++)
        expect_round(match, log);
    cr_expect_eq(logged + 1, match->round_count,
                 "the log lacks only the round in which the recording begins");
    cr_expect(match->teams[0].score == 4 && match->teams[1].score == 6);
    cr_expect_null(match->doubts[0]);
}
