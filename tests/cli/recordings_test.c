#include "tests/support/program.h"

#include <criterion/criterion.h>

#define SMALL "--game", repository_path("samples"), "--size", "320x180"

static void make_copies(void)
{
    cr_assert_eq(run_shell("mkdir in; cd in; cp \"$SAMPLES/match.dem\" m.dem; gzip -1k m.dem; "
                           "tar cf pack.tar m.dem; head -c 900000 m.dem >half.dem")
                     .status,
                 0);
}

Test(recordings, a_copy_a_repack_and_half_a_download_count_once)
{
    make_copies();
    cr_expect_str_eq(RUN_OK("export", "--join", "in", "stats").out,
                     RUN_OK("export", "in/m.dem", "stats").out);
    const Outcome all = RUN_OK("heatmap", "in", SMALL, "-o", "all.png");
    cr_expect(strstr(all.err, "in/half.dem is left out, because it is a copy of in/m.dem"), "%s", all.err);
    RUN_OK("heatmap", "in/m.dem", SMALL, "-o", "one.png");
    cr_expect_eq(run_shell("cmp all.png one.png").status, 0);
}

Test(recordings, demos_that_only_begin_alike_both_count)
{
    run_shell("cp \"$SAMPLES/match.dem\" a.dem; cp a.dem b.dem; printf x | dd of=b.dem bs=1 seek=3000000 "
              "conv=notrunc");
    cr_expect_str_neq(RUN_OK("export", "--join", "a.dem", "b.dem", "stats").out,
                      RUN_OK("export", "a.dem", "stats").out);
}

Test(recordings, a_bad_demo_is_named_and_the_rest_is_drawn_but_not_joined)
{
    run_shell("mkdir in; cp \"$SAMPLES/match.dem\" in/m.dem; touch in/empty.dem; echo junk >in/junk.dem");
    const Outcome outcomes[] = {RUN("heatmap", "in", SMALL, "-o", "heat.png"),
                                RUN("render", "in", "--overlay", "--side", "t", "--speed", "20", "--fps", "2",
                                    SMALL, "-o", "all.mp4")};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        cr_expect(outcomes[i].status == 1 && strstr(outcomes[i].err, "in/empty.dem is empty") &&
                      strstr(outcomes[i].err, "in/junk.dem: This is not a demo"),
                  "%s", outcomes[i].err);
    cr_expect(scratch_has("heat.png") && scratch_has("all.mp4"));
    const Outcome joined = RUN("info", "--join", "in/m.dem", "in/empty.dem");
    cr_expect(joined.status == 1 && !*joined.out);
}

Test(recordings, an_archive_that_is_cut_after_one_demo_gives_it_and_fails)
{
    const Outcome outcome =
        run_shell("cp \"$SAMPLES/match.dem\" a.dem; cp a.dem b.dem; tar c a.dem b.dem | "
                  "head -c $(($(wc -c <a.dem) + 1100)) >cup.tar; $DEMRADAR export cup.tar stats");
    cr_expect(outcome.status == 1 && strstr(outcome.err, "cup.tar: What follows a.dem"), "%s", outcome.err);
    cr_expect_str_eq(outcome.out, RUN_OK("export", "a.dem", "stats").out);
}

Test(recordings, a_name_means_one_player_in_all_the_demos)
{
    run_shell(
        "cp \"$SAMPLES/match.dem\" a.dem; LC_ALL=C sed 's/| Kite/| Mike/g; s/| Juno/| Kito/g' a.dem >b.dem");
    const Outcome outcomes[] = {RUN("heatmap", "a.dem", "b.dem", "--player", "kit", SMALL, "-o", "two.png"),
                                RUN("frame", "a.dem", "b.dem", "--overlay", "--side", "t", "--player", "kit",
                                    "--at", "5", SMALL, "-o", "two.png")};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        cr_expect(outcomes[i].status == 2 && strstr(outcomes[i].err, "Kite") &&
                      strstr(outcomes[i].err, "Kito"),
                  "%s", outcomes[i].err);
    RUN_OK("heatmap", "a.dem", "b.dem", "--player", "kito", SMALL, "-o", "both.png");
    RUN_OK("heatmap", "b.dem", "--player", "kito", SMALL, "-o", "one.png");
    cr_expect_eq(run_shell("cmp both.png one.png").status, 0);
}

Test(recordings, a_file_that_was_used_in_part_or_only_lacks_a_round_is_not_called_unusable)
{
    const Outcome outcomes[] = {
        run_shell("tar c -C \"$SAMPLES\" match.dem | head -c 2000000 >half.tar; $DEMRADAR find half.tar"),
        RUN("export", sample_demo(), repository_path("samples/league.dem.xz"), "kills", "--rounds", "8", "-o",
            "k.csv")};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        cr_expect(outcomes[i].status == 1 &&
                      strstr(outcomes[i].err, "may not be complete, because of the error above"),
                  "%s", outcomes[i].err);
    cr_expect(strstr(outcomes[0].out, "half.tar") && scratch_has("k.csv"));
}

#define HEATMAP "$DEMRADAR heatmap --game \"$SAMPLES\" --size 320x180 \"$SAMPLES/match.dem\" "
#define LEAGUE "\"$SAMPLES/league.dem.xz\" "

Test(recordings, names_are_found_without_a_cache_folder_and_in_a_demo_from_a_pipe)
{
    const Outcome outcome =
        run_shell("set -e; touch file;" HEATMAP LEAGUE "--player Juno -o usual.png;"
                  "XDG_CACHE_HOME=$PWD/file/cache " HEATMAP LEAGUE "--player Juno -o uncached.png;" HEATMAP
                  "- --player Juno -o piped.png <" LEAGUE ";"
                  "cmp usual.png uncached.png; cmp usual.png piped.png");
    cr_expect_eq(outcome.status, 0, "%s%s", outcome.out, outcome.err);
}

Test(recordings, live_applies_to_each_demo_when_a_team_is_named)
{
    const Outcome outcome =
        run_shell("set -e;" HEATMAP LEAGUE "--live 2-4 --team NORTH -o indexed.png;" HEATMAP
                  "- --live 2-4 --team NORTH -o piped.png <" LEAGUE ";"
                  "cmp indexed.png piped.png");
    cr_expect_eq(outcome.status, 0, "%s%s", outcome.out, outcome.err);
}

Test(recordings, all_demos_are_drawn_on_the_map_that_one_of_their_folders_has)
{
    const Outcome outcome = run_shell(
        "set -e; mkdir a b; cp \"$SAMPLES/match.dem\" a; cp " LEAGUE "b;"
        "draw() { $DEMRADAR heatmap a b --size 320x180 -o heat-$1.png;"
        "  $DEMRADAR frame a b --overlay --side t --at 20 --size 640x360 -o overlay-$1.png; };"
        "cp -r \"$SAMPLES/cstrike\" .; draw both; mv cstrike a; draw a; mv a/cstrike b; draw b;"
        "for kind in heat overlay; do cmp $kind-both.png $kind-a.png; cmp $kind-both.png $kind-b.png; done");
    cr_expect(outcome.status == 0 && !strstr(outcome.err, "de_depot"), "%s%s", outcome.out, outcome.err);
}
