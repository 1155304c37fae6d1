#include "analysis/selection/route.h"

#include "tests/support/depot.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

static size_t check_routes_in(const char *folder)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(GDir) listing = g_dir_open(repository_path(folder), 0, NULL);
    size_t count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing)); count++) {
        g_autofree char *path = g_build_filename(repository_path(folder), name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) route = route_load(path, &error);
        cr_assert(route, "%s", error->message);
        cr_expect(route_expects_anything(route), "%s", name);
        g_autofree char *difference = NULL;
        cr_expect_eq(route_replay(route, stage, &difference), 0, "%s, %s", name, difference);
    }
    return count;
}

Test(route, typed_routes_follow_the_rules)
{
    cr_expect_gt(check_routes_in("tests/routes/typed"), 0);
}

Test(route, recorded_routes_still_hold)
{
    cr_expect_gt(check_routes_in("tests/routes/recorded"), 0);
}

static GArray *parse(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return route_parse("r.csv", bytes, error);
}

Test(route, a_spreadsheets_copy_reads_as_the_clean_one)
{
    static const char *const COPIES[] = {
        "time,source,x,y,z,on_ground,layer,reason\n0.5,3,-1.25,2,204,1,2,initial\n",
        "\xEF\xBB\xBFTIME,Source,X,Y,Z,On "
        "Ground,Layer,Reason\r\n0.5,3,-1.25,2,204,TRUE,2,Initial\r\n,,,,,,,\r\n",
        "sep=;\nMy "
        "route;;\n\n;z;y;x;time;source;on_ground;reason;layer\n;;;\n;204,000;2;-1,25;0,5;3;1;initial;2",
        "time\tsource\tx\ty\tz\ton_ground\tlayer\treason\r# a comment\r 0.5 "
        "\t3.0\t-1.25\t+2\t2.04E+02\t1\t2\tinitial\r",
        "\"time\",source,x,y,z,on_ground,note,layer,reason\n\"0,5\",3,\"-1,25\",2,204,yes,\"a "
        "\"\"b\"\",\nc\",2,initial,,\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(COPIES); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) route = parse(COPIES[i], &error);
        cr_assert(route && route->len == 1, "copy %zu: %s", i, error ? error->message : "");
        const RouteStep *step = &g_array_index(route, RouteStep, 0);
        cr_expect(step->seen.time == 0.5 && step->seen.source == 3 && step->seen.on_ground, "copy %zu", i);
        cr_expect(vec3_distance(step->seen.feet, (Vec3){-1.25F, 2, 204}) == 0, "copy %zu", i);
        cr_expect(step->has_layer && step->layer == 2 && step->has_reason &&
                  step->reason == SELECTION_INITIAL);
    }
}

Test(route, a_doubtful_row_is_named_with_its_line)
{
    static const char *const CASES[][2] = {
        {"0,1,\"1,024\",0,0,1,,", "thousands"},
        {"#N/A,1,0,0,0,1,,", "#N/A"},
        {"\"0,5\",1,1.024,0,0,1,,", "thousands"},
        {"0,1,abc,0,0,1,,", "x is \"abc\""},
        {",1,0,0,0,1,,", "time"},
        {"0,1.5,0,0,0,1,,", "source"},
        {"0,1,0,0,0,2,,", "on_ground"},
        {"0,1,0,0", "on_ground"},
        {"0,1,0,0,0,1,top,", "layer"},
        {"0,1,0,0,0,1,,because", "reason"},
        {"0,5,1,0,0,0,1,2,initial", "more cells"},
        {"0,1,\"0,0,0,1,,", "quote"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strconcat("time,source,x,y,z,on_ground,layer,reason\r\n\r\n", CASES[i][0], NULL);
        g_autoptr(GError) error = NULL;
        cr_assert_null(parse(text, &error), "%s", CASES[i][0]);
        cr_expect(g_str_has_prefix(error->message, "r.csv:3: ") && strstr(error->message, CASES[i][1]), "%s",
                  error->message);
    }
}

Test(route, a_header_must_be_whole_and_have_rows_under_it)
{
    cr_expect_null(parse("time,source,x,y,on_ground\n0,1,0,0,1\n", NULL));
    cr_expect_null(parse("time,source,x,y,z,z,on_ground\n0,1,0,0,0,0,1\n", NULL));
    cr_expect_null(parse("time,source,x,y,z,on_ground\n", NULL));
}

Test(route, random_text_gives_steps_or_an_error)
{
    static const char ALPHABET[] = "0011,,,,;\"\n\r .-e#";
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new("time,source,x,y,z,on_ground\n");
        for (int left = g_rand_int_range(random, 0, 30); left > 0; left--)
            g_string_append_c(text, ALPHABET[g_rand_int_range(random, 0, sizeof ALPHABET - 1)]);
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) route = parse(text->str, &error);
        cr_assert(route ? route->len > 0 && !error : error != NULL);
    }
}
