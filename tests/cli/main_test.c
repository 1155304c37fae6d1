#include "tests/support/program.h"

#include <criterion/criterion.h>

#define LONG_RENDER "\"$DEMRADAR\" render \"$SAMPLES/match.dem\" --size 640x360 --all -o a.mp4"

static void assert_wrong_usage(Outcome outcome, const char *cause)
{
    cr_assert_eq(outcome.status, 2, "%s", outcome.err);
    cr_assert_not_null(strstr(outcome.err, cause), "%s", outcome.err);
}

Test(program, the_version_is_three_numbers)
{
    cr_assert(g_regex_match_simple("^demradar \\d+\\.\\d+\\.\\d+$", RUN_OK("--version").out, 0, 0));
}

Test(program, wrong_usage_exits_with_2_and_names_the_cause)
{
    assert_wrong_usage(RUN("rendr"), "rendr");
    assert_wrong_usage(RUN("info"), "Something is missing");
    assert_wrong_usage(RUN("info", "a.dem", "--jsno"), "--jsno");
    assert_wrong_usage(RUN("render", "a.dem", "--size", "9000x9000"), "8192");
    assert_wrong_usage(RUN("render", "a.dem", "--map-mode", "3d"), "textured, flat, overview");
    assert_wrong_usage(RUN("render", "a.dem", "--c4-timer", "35,5"), "decimal point");
    assert_wrong_usage(RUN("render", "a.dem", "--c4-timer", "nan"), "--c4-timer");
    assert_wrong_usage(RUN("render", "a.dem", "--start-score", "9"), "9:6");
}

Test(program, a_slip_of_the_hand_gets_a_guess_at_what_was_meant)
{
    assert_wrong_usage(RUN("redner"), "Did you mean \"render\"?");
    assert_wrong_usage(RUN("help", "Info"), "Did you mean \"info\"?");
    assert_wrong_usage(RUN("xyz"), "There is no command \"xyz\".\n");
    assert_wrong_usage(RUN("a.dem"), "Write a command before a.dem");
    assert_wrong_usage(RUN("--game", "x", "render"), "The first word must be a command");
    assert_wrong_usage(RUN("render", "a.dem", "--colors=t=ff0000"), "Did you mean --colours?");
    assert_wrong_usage(RUN("render", "a.dem", "-game", "x"), "Did you mean --game?");
    assert_wrong_usage(RUN("render", "a.dem", "--out", "x"), "Did you mean --output?");
    assert_wrong_usage(RUN("info", "a.dem", "--zoom", "2"), "It is an option of render, frame, live.");
    assert_wrong_usage(RUN("render", sample_demo(), "out.mp4"), "write -o before");
    assert_wrong_usage(RUN("info", ""), "is empty");
    assert_wrong_usage(RUN("review", "list.csv"), "write --clips before");
    cr_expect(strstr(RUN_OK("export", sample_demo(), "rounds", "-o", "a.xlsx").err, "Use the ending .csv"));
    assert_wrong_usage(RUN("layers", "my", "match.dem"), "\"match.dem\" is one word too many");
}

Test(program, a_forgotten_o_is_refused_before_any_work_even_if_the_file_exists)
{
    scratch_write("out.png", "old", -1);
    assert_wrong_usage(RUN("frame", sample_demo(), "out.png", "--at", "20", "--force"), "write -o before");
    cr_expect(!scratch_has("match.png") && g_str_equal(scratch_read("out.png"), "old"));
    run_shell("cp \"$SAMPLES/match.dem\" demo.png");
    RUN_OK("find", sample_demo(), "demo.png");
    const Outcome wildcard = RUN("find", sample_demo(), "demo.png", "out.png");
    cr_expect(wildcard.status == 1 && *wildcard.out, "%s", wildcard.err);
}

Test(program, an_option_is_not_taken_for_a_value_and_a_flag_takes_none)
{
    scratch_write("mine.txt", "mine", -1);
    assert_wrong_usage(RUN("info", sample_demo(), "-o", "mine.txt", "--force=no"), "takes no value");
    assert_wrong_usage(RUN("info", sample_demo(), "-o", "--force"), "-o needs a value");
    assert_wrong_usage(RUN("info", sample_demo(), "-o", "--rounds=1"), "-o needs a value");
    assert_wrong_usage(RUN("info", sample_demo(), "--team-names", "-o=a,b"), "--team-names needs a value");
    assert_wrong_usage(RUN("info", sample_demo(), "--rounds"), "--rounds needs a value");
    cr_expect(g_str_equal(scratch_read("mine.txt"), "mine") && !scratch_has("--force"));
    cr_expect(strstr(RUN_OK("info", sample_demo(), "--team-names", "-=A=-,B", "-o", "-").out, "-=A=-"));
}

Test(program, a_failure_exits_with_1_and_sends_no_escape_to_the_terminal)
{
    const Outcome outcome = RUN("info", "--", "-no\x1b[2Jsuch.dem");
    cr_assert_eq(outcome.status, 1);
    cr_assert(strstr(outcome.err, "such.dem") && !strchr(outcome.err, '\x1b'), "%s", outcome.err);
}

Test(program, options_take_any_script_in_any_locale)
{
    const Outcome outcome =
        run_shell("LC_ALL=C \"$DEMRADAR\" info \"$SAMPLES/match.dem\" --team-names Север,南");
    cr_assert(strstr(outcome.out, "Север") && strstr(outcome.out, "南"), "%s", outcome.err);
}

Test(program, force_does_not_replace_the_demo)
{
    const Outcome outcome =
        run_shell("cp \"$SAMPLES/match.dem\" .; \"$DEMRADAR\" export match.dem events -o match.dem "
                  "--force || cmp match.dem \"$SAMPLES/match.dem\"");
    cr_assert(outcome.status == 0 && strstr(outcome.err, "is an input"), "%s", outcome.err);
}

Test(program, ctrl_c_leaves_no_partial_video)
{
    const Outcome outcome = run_shell("set -m; " LONG_RENDER " & "
                                      "while [ -z \"$(ls -A)\" ] && kill -0 $!; do sleep 0.02; done; "
                                      "kill -INT $!; ps=$!; set +m; wait $ps; echo $?; ls -A");
    cr_assert_str_eq(outcome.out, "130\n", "%s%s", outcome.out, outcome.err);
}

Test(program, a_full_disk_leaves_no_partial_video)
{
    const Outcome outcome = run_shell("ulimit -f 20; " LONG_RENDER "; echo $?; ls -A");
    cr_assert_str_eq(outcome.out, "1\n");
    cr_assert_not_null(strstr(outcome.err, "a.mp4 could not be written"), "%s", outcome.err);
}

Test(program, completion_offers_commands_options_and_choices)
{
    const Outcome outcome =
        run_shell("eval \"$(\"$DEMRADAR\" --completion)\"; "
                  "tab() { COMP_WORDS=(demradar \"$@\"); _demradar demradar \"${COMP_WORDS[@]: -1}\" "
                  "\"${COMP_WORDS[@]: -2:1}\"; echo \"${COMPREPLY[*]}\"; }; "
                  "tab re; tab frame a.dem --map-m; tab render --map-mode ''; tab export a.dem ev");
    cr_assert_str_eq(outcome.out, "render review\n--map-mode\ntextured flat overview\nevents\n", "%s",
                     outcome.out);
}
