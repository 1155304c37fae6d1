#include "tests/support/program.h"

#include <criterion/criterion.h>

static const char *const commands[] = {"render", "frame", "info",    "export",
                                       "layers", "route", "heatmap", "review"};

#define LONG_RENDER "\"$DEMRADAR\" render \"$SAMPLES/match.dem\" --size 640x360 --all -o a.mp4"

static void assert_wrong_usage(Outcome outcome, const char *cause)
{
    cr_assert_eq(outcome.status, 2, "%s", outcome.err);
    cr_assert_not_null(strstr(outcome.err, cause), "%s", outcome.err);
}

Test(program, every_command_has_help_with_examples_and_is_in_the_manual)
{
    const char *manual = RUN_OK("--manual").out;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *call = g_strconcat("demradar ", commands[i], NULL);
        const char *examples = strstr(RUN_OK(commands[i], "--help").out, "Examples:");
        cr_assert(examples && strstr(examples, call) && strstr(manual, call), "%s", call);
    }
    cr_assert(g_regex_match_simple("^demradar \\d+\\.\\d+\\.\\d+$", RUN_OK("--version").out, 0, 0));
}

Test(program, wrong_usage_exits_with_2_and_names_the_cause)
{
    assert_wrong_usage(RUN("rendr"), "rendr");
    assert_wrong_usage(RUN("info"), "too few");
    assert_wrong_usage(RUN("info", "a.dem", "--jsno"), "--jsno");
    assert_wrong_usage(RUN("render", "a.dem", "--size", "9000x9000"), "8192");
    assert_wrong_usage(RUN("render", "a.dem", "--map-mode", "3d"), "textured, flat, overview");
    assert_wrong_usage(RUN("render", "a.dem", "--c4-timer", "35,5"), "decimal point");
    assert_wrong_usage(RUN("render", "a.dem", "--c4-timer", "nan"), "--c4-timer");
    assert_wrong_usage(RUN("render", "a.dem", "--start-score", "9"), "9:6");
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
    cr_assert_not_null(strstr(outcome.err, "cannot write a.mp4"), "%s", outcome.err);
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
