/* What the commands say of the rounds that count, and how the user overrules them. */
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

static const char *league(void)
{
    return repository_path("samples/league.dem.xz");
}

Test(match_command, info_numbers_every_played_round)
{
    json_auto_t *info = json_loads(RUN_OK("info", league(), "--all", "--json").out, 0, NULL);
    const json_t *rounds = json_object_get(info, "rounds"), *doubts = json_object_get(info, "doubts");
    cr_expect(json_is_array(doubts) && json_array_size(doubts) == 0);
    cr_assert_eq(json_array_size(rounds), 20);
    for (size_t i = 0; i < json_array_size(rounds); i++)
        cr_expect_eq(json_integer_value(json_object_get(json_array_get(rounds, i), "played")),
                     (json_int_t)i + 1);
    const char *text = RUN_OK("info", league(), "--all").out;
    cr_expect(g_regex_match_simple("\\n +3 +knife +0:22 .*\\n(.*\\n){3} +7 +1 +1:22 ", text, 0, 0), "%s",
              text);
}

Test(match_command, live_says_which_rounds_count)
{
    cr_expect(strstr(RUN_OK("info", league()).out, "SOUTH  4 : 6  NORTH"));
    cr_expect(strstr(RUN_OK("info", league(), "--live", "7-12,16-20").out, "SOUTH  4 : 7  NORTH"));
    const Outcome wrong = RUN("info", league(), "--live", "7-11,16-21");
    cr_expect(wrong.status == 2 && strstr(wrong.err, "no played round 21"), "%s", wrong.err);
}

Test(match_command, names_in_another_encoding_get_a_warning_that_says_what_to_do)
{
    const Outcome outcome = run_shell(
        "LC_ALL=C sed 's/Juno/\\xcb\\xe8\\xf1\\xe0/g' \"$SAMPLES/match.dem\" | \"$DEMRADAR\" info -");
    cr_expect(outcome.status == 0 && strstr(outcome.err, "--name-encoding CP1251"), "%s", outcome.err);
}
