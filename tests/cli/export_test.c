#include "tests/demo/fixtures.h"
#include "tests/support/program.h"

#include <jansson.h>

static const char *save(const char *name, GBytes *demo)
{
    const char *path = scratch_write(name, g_bytes_get_data(demo, NULL), (gssize)g_bytes_get_size(demo));
    g_bytes_unref(demo);
    return path;
}

Test(export, players_are_sampled_at_the_rate_with_their_layer)
{
    const char *csv =
        RUN_OK("export", sample_demo(), "players", "--from", "20", "--to", "21", "--rate", "2").out;
    g_auto(GStrv) lines = g_strsplit(csv, "\n", 0);
    cr_assert_eq(g_strv_length(lines), 1 + 2 * 10 + 1);
    cr_expect(g_str_has_prefix(
        lines[0],
        "time,round,index,name,team,alive,health,x,y,z,yaw,pitch,ducking,has_bomb,weapon,layer,place"));
    cr_expect(g_str_has_prefix(lines[1], "20.000,1,1,SOUTH | Bo,T,0,0,,,,,,,0,,,"), "%s", lines[1]);
    cr_expect(g_regex_match_simple(
                  "^20.500,1,5,SOUTH \\| Renée,T,1,\\d+,(-?[0-9.]+,){5}[01],1,\\w+,[0-2],[A-Z][\\w "
                  "]+,13\\.5\\d+,match,de_depot,",
                  lines[15], 0, 0),
              "%s", lines[15]);
}

static const char *sampled_times(const char *options)
{
    g_autofree char *script = g_strdup_printf("\"$DEMRADAR\" export \"$SAMPLES/match.dem\" players --rate 1 "
                                              "%s | cut -d. -f1 | uniq | tail -n+2 | xargs",
                                              options);
    return run_shell(script).out;
}

Test(export, repeated_spans_and_rounds_add_up)
{
    cr_expect_str_eq(sampled_times("--from 50 --to 52 --from 20 --to 22"), "20 21 50 51\n");
    cr_expect_str_eq(sampled_times("--to 22 --from 20 --to 52 --from 50"), "20 21 50 51\n");
    cr_expect_str_eq(sampled_times("--rounds 1 --rounds 3"), sampled_times("--rounds 1,3"));
    cr_expect_eq(RUN("export", sample_demo(), "events", "--from", "1", "--from", "5", "--to", "9").status, 2);
}

Test(export, a_planter_s_place_is_the_site)
{
    const char *csv = RUN_OK("export", sample_demo(), "players", "--from", "32", "--to", "32.1").out;
    cr_expect(g_regex_match_simple(",5,SOUTH.*,1,c4,1,B Site", csv, 0, 0), "%s", csv);
}

Test(export, events_outside_live_rounds_need_all)
{
    cr_expect_null(strstr(RUN_OK("export", sample_demo(), "events").out, ",restart,"));
    cr_expect(strstr(RUN_OK("export", sample_demo(), "events", "--all").out, ",,restart,,,,,,,,,"));
}

Test(export, a_kill_in_the_last_packet_is_kept_and_what_is_unknown_is_null)
{
    Writer *writer = duel(DEMO_POV, 1);
    writer->things[2].hidden = true;
    writer_play(writer, 1);
    writer_kill(writer, 1, 2);
    writer_play(writer, 0);
    const char *demo = save("duel.dem", writer_finish(writer));
    json_auto_t *events = json_loads(RUN_OK("export", demo, "events", "--all", "--json").out, 0, NULL);
    const json_t *kill = json_array_get(events, json_array_size(events) - 1);
    cr_expect_str_eq(json_string_value(json_object_get(kill, "target")), "Bob");
    cr_expect(json_is_null(json_object_get(kill, "x")));
    cr_expect(strstr(RUN_OK("export", demo, "players", "--all").out, ",2,Bob,CT,1,,,,,,,,0,,,"));
}

Test(export, an_unknown_table_or_a_rate_of_zero_is_wrong_usage)
{
    const Outcome outcome = RUN("export", sample_demo(), "money");
    cr_expect(outcome.status == 2 && strstr(outcome.err, "players"));
    cr_expect_eq(RUN("export", sample_demo(), "players", "--rate", "0").status, 2);
}

Test(export, a_folder_makes_one_table_if_the_output_names_one)
{
    const Outcome outcome = run_shell(
        "mkdir -p demos/cup && cp \"$SAMPLES/match.dem\" demos/cup/final.dem && "
        "cp \"$SAMPLES/match.dem\" demos/twin.dem && cp \"$SAMPLES/league.dem.xz\" demos && "
        "\"$DEMRADAR\" export demos player-rounds -o all.csv && cut -d, -f1,2 all.csv | uniq -c | xargs");
    cr_expect_str_eq(outcome.out, "1 demo,map 50 cup/final,de_depot 100 league,de_depot\n", "%s%s",
                     outcome.out, outcome.err);
    cr_expect_eq(RUN("export", "demos", "events", "-o", "all.csv").status, 1, "it exists");

    scratch_write("demos/bad.dem", "no demo", -1);
    const Outcome lacking = RUN("export", "demos", "damage", "-o", "all.json");
    cr_expect(lacking.status == 1 && strstr(lacking.err, "bad.dem"), "%s", lacking.err);
    json_auto_t *rows = json_loads(scratch_read("all.json"), 0, NULL);
    cr_expect_gt(json_array_size(rows), 400);
}

Test(export, blinds_without_the_map_is_an_error_and_no_empty_table)
{
    const Outcome outcome =
        run_shell("cp \"$SAMPLES/league.dem.xz\" . && \"$DEMRADAR\" export league.dem.xz blinds");
    cr_expect(outcome.status == 1 && !*outcome.out && strstr(outcome.err, "without the map de_depot"), "%s",
              outcome.err);
}

Test(export, a_pov_demo_gives_no_damage_dealt)
{
    Writer *writer = duel(DEMO_POV, 1);
    writer_play(writer, 1);
    writer_kill(writer, 1, 2);
    writer_play(writer, 1);
    const char *demo = save("duel.dem", writer_finish(writer));
    json_auto_t *stats = json_loads(RUN_OK("export", demo, "stats", "--all", "--json").out, 0, NULL);
    const json_t *killer = json_array_get(stats, 0);
    cr_expect_eq(json_integer_value(json_object_get(killer, "kills")), 1);
    cr_expect(json_is_null(json_object_get(killer, "damage")) &&
              json_is_null(json_object_get(killer, "adr")));
}
