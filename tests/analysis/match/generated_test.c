/* The reading of the match against generated ones, whose truth is known. */
#include "tests/analysis/match/generator.h"
#include "tests/analysis/match/script.h"

#include <criterion/criterion.h>
#include <string.h>

enum { MATCHES = 2000 };

typedef enum {
    VERDICT_RIGHT,
    VERDICT_RIGHT_BUT_DOUBTED,
    VERDICT_AMBIGUOUS,
    VERDICT_WRONG,
    VERDICT_COUNT
} Verdict;

static int count_of(const char *script, char step)
{
    int count = 0;
    for (; *script; script++)
        count += *script == step;
    return count;
}

static bool score_is_right(const Match *match, const char *script)
{
    const int red = match->players[0].team;
    return strchr(script, '(') /* the recording may lack a half */ ||
           (match->teams[red].score == count_of(script, 'R') &&
            match->teams[!red].score == count_of(script, 'B'));
}

/* The script in which just those rounds are meant to count that we think do. */
static char *script_as_read(const Match *match, const char *script)
{
    char *twin = g_strdup(script);
    const Round *round = match->rounds;
    for (char *step = strchr(twin, ')') ? strchr(twin, ')') : twin; *step; step++) {
        if (!strchr("rRbBk", *step))
            continue;
        while (round->played.winner == SIDE_NONE)
            round++;
        if (*step != 'k')
            *step = round->kind == ROUND_LIVE ? g_ascii_toupper(*step) : g_ascii_tolower(*step);
        round++;
    }
    return twin;
}

static bool gives_the_same_recording(const Match *match, const char *script)
{
    g_autoptr(Timeline) other = script_timeline(script);
    for (size_t i = 0; i < match->round_count; i++)
        if (other->rounds[i].score_t != match->rounds[i].played.score_t ||
            other->rounds[i].score_ct != match->rounds[i].played.score_ct)
            return false;
    return !strstr(script, "_R") && !strstr(script, "_B"); /* no server plays a live round at a casual pace */
}

static Verdict judge(const char *script)
{
    const Match *match = script_match(script, NULL);
    bool misread = false;
    for (size_t i = 0; i < match->round_count; i++) {
        const Round *round = &match->rounds[i];
        if (round->played.winner == SIDE_NONE || (round->kind == ROUND_LIVE) == script_meant_to_count(i))
            continue;
        if (!round->doubtful)
            return VERDICT_WRONG;
        misread = true;
    }
    g_autofree char *twin = script_as_read(match, script);
    if (misread)
        return match->doubts[0] && gives_the_same_recording(match, twin) ? VERDICT_AMBIGUOUS : VERDICT_WRONG;
    if (!score_is_right(match, script))
        return VERDICT_WRONG;
    return match->doubts[0] ? VERDICT_RIGHT_BUT_DOUBTED : VERDICT_RIGHT;
}

Test(generated, nearly_all_matches_are_read_rightly_or_doubted_with_reason)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2027);
    g_autoptr(GString) wrong = g_string_new("");
    int counts[VERDICT_COUNT] = {0};
    for (int i = 0; i < MATCHES; i++) {
        g_autofree char *script = generate_match(random);
        const Verdict verdict = judge(script);
        counts[verdict]++;
        if (verdict == VERDICT_WRONG)
            g_string_append_printf(wrong, "\n%s", script);
    }
    cr_log_info("%d right, %d right but doubted, %d ambiguous, %d wrong", counts[VERDICT_RIGHT],
                counts[VERDICT_RIGHT_BUT_DOUBTED], counts[VERDICT_AMBIGUOUS], counts[VERDICT_WRONG]);
    cr_expect_leq(counts[VERDICT_WRONG], MATCHES / 100, "misread:%s", wrong->str);
    /* Doubting everything would pass the line above. */
    cr_expect_leq(counts[VERDICT_AMBIGUOUS], MATCHES * 3 / 100);
    cr_expect_geq(counts[VERDICT_RIGHT], MATCHES * 85 / 100);
}
