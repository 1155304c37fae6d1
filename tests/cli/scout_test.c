#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

static const char *league(void)
{
    return repository_path("samples/league.dem.xz");
}

static json_t *data_of(const char *page)
{
    const char *mark = "id=\"data\">", *data = strstr(scratch_read(page), mark);
    cr_assert(data);
    return json_loads(data + strlen(mark), JSON_DISABLE_EOF_CHECK, NULL);
}

Test(scout, two_matches_on_one_map_add_up_and_a_copy_does_not)
{
    cr_assert_eq(run_shell("cp \"$SAMPLES/match.dem\" copy.dem").status, 0);
    RUN_OK("scout", league(), sample_demo(), "copy.dem", "--team", "north", "--index", "index");
    json_auto_t *report = data_of("north.scout.html");
    json_t *maps = json_object_get(report, "maps");
    cr_expect_str_eq(json_string_value(json_object_get(report, "team")), "NORTH");
    cr_expect_eq(json_array_size(json_object_get(report, "matches")), 2);
    cr_expect_eq(json_array_size(json_object_get(report, "players")), 6,
                 "four play both, beside Lisa and Лиса");
    cr_expect_eq(json_array_size(maps), 1);
    cr_expect_eq(json_array_size(json_object_get(json_array_get(maps, 0), "rounds")), 15);
    RUN_OK("scout", league(), sample_demo(), "--team", "north", "--index", "index", "--threads", "1", "-o",
           "1.html");
    cr_expect(g_str_equal(scratch_read("1.html"), scratch_read("north.scout.html")));
}

static json_t *maps_scouted(const char *first, const char *second)
{
    RUN_OK("scout", first, second, "--team", "NORTH", "--index", "index", "--force", "-o", "out.html");
    json_auto_t *report = data_of("out.html");
    return json_incref(json_object_get(report, "maps"));
}

Test(scout, one_map_is_one_section_whichever_folders_have_a_copy_of_it)
{
    run_shell("mkdir a b; cp \"$SAMPLES/match.dem\" a; cp \"$SAMPLES/league.dem.xz\" b; "
              "cp -r \"$SAMPLES/cstrike\" a; cp -r \"$SAMPLES/cstrike\" b");
    json_auto_t *in_both = maps_scouted("a", "b");
    cr_assert_eq(json_array_size(in_both), 1);
    cr_expect_eq(json_array_size(json_object_get(json_array_get(in_both, 0), "rounds")), 15);
    run_shell("rm -r b/cstrike");
    json_auto_t *in_first = maps_scouted("a", "b");
    run_shell("mv a/cstrike b");
    json_auto_t *in_second = maps_scouted("a", "b");
    cr_expect(json_equal(in_first, in_both) && json_equal(in_second, in_both));
}

Test(scout, a_missing_team_or_map_is_named_and_nothing_is_written)
{
    cr_expect_eq(RUN("scout", sample_demo(), "-o", "out.html").status, 2);
    const Outcome team = RUN("scout", sample_demo(), "--team", "EAST", "--index", "index", "-o", "out.html");
    cr_expect(team.status != 0 && strstr(team.err, "NORTH") && strstr(team.err, "SOUTH"), "%s", team.err);
    const Outcome map = RUN("scout", sample_demo(), "--team", "NORTH", "--map", "de_nuke", "--index", "index",
                            "-o", "out.html");
    cr_expect(map.status == 1 && strstr(map.err, "NORTH on de_nuke"), "%s", map.err);
    cr_expect_not(scratch_has("out.html"));
}

Test(scout, an_existing_file_is_kept)
{
    scratch_write("out.html", "mine", -1);
    cr_expect_eq(RUN("scout", sample_demo(), "--team", "NORTH", "--index", "index", "-o", "out.html").status,
                 1);
    cr_expect_str_eq(scratch_read("out.html"), "mine");
}

Test(scout, a_bad_demo_is_named_and_the_rest_are_reported_on)
{
    scratch_write("bad.dem", "no demo", -1);
    const Outcome outcome =
        RUN("scout", "bad.dem", sample_demo(), "--team", "NORTH", "--index", "index", "-o", "out.html");
    cr_expect(outcome.status == 1 && strstr(outcome.err, "bad.dem"), "%s", outcome.err);
    cr_expect(scratch_has("out.html"));
}

Test(scout, a_round_that_is_cut_off_is_left_out_and_counted)
{
    cr_assert_eq(
        run_shell("head -c $(($(wc -c <\"$SAMPLES/match.dem\") / 2)) \"$SAMPLES/match.dem\" >half.dem")
            .status,
        0);
    RUN_OK("scout", "half.dem", "--team", "NORTH", "--index", "index", "-o", "out.html");
    json_auto_t *report = data_of("out.html");
    int won = 0, lost = 0, broken = 0;
    json_t *rounds = NULL;
    cr_assert_eq(json_unpack(report, "{s:[{s:i, s:i, s:i}], s:[{s:o}]}", "matches", "won", &won, "lost",
                             &lost, "broken", &broken, "maps", "rounds", &rounds),
                 0);
    cr_expect(won == 1 && lost == 1 && broken == 1 && json_array_size(rounds) == 2);
}
