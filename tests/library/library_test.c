#include "library/search.h"

#include "base/job.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <sqlite3.h>
#include <string.h>

#define FIND "$DEMRADAR find in --index index --game game --event kill"

static const char *shell(const char *script)
{
    const Outcome outcome = run_shell(script);
    cr_assert_eq(outcome.status, 0, "%s: %s", script, outcome.err);
    return outcome.out;
}

static void lay_out(void)
{
    shell("mkdir in game && cp \"$SAMPLES/match.dem\" in/a-0712242130-de_depot.dem && "
          "cp -r \"$SAMPLES/cstrike\" game/ && mkdir game/cstrike/overviews");
}

TestSuite(library, .init = lay_out);

static int ask_index(const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_stmt *query = NULL;
    sqlite3_open(scratch_path("index"), &db);
    cr_assert_eq(sqlite3_prepare_v2(db, sql, -1, &query, NULL), SQLITE_OK, "%s", sqlite3_errmsg(db));
    const int number = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : -1;
    sqlite3_finalize(query);
    sqlite3_close(db);
    return number;
}

/* Reading a demo again would undo this. */
static void mark_rows(void)
{
    ask_index("UPDATE rounds SET played = -1");
}

static bool is_marked(void)
{
    return ask_index("SELECT max(played) FROM rounds") == -1;
}

Test(library, the_index_holds_the_rows_of_export)
{
    shell(FIND);
    cr_expect_eq(ask_index("SELECT count(*) FROM events WHERE event = 'kill'"), 38);
    cr_expect_eq(ask_index("SELECT count(*) FROM rounds WHERE winner_team = 'SOUTH'"), 3);
    cr_expect_eq(ask_index("SELECT count(*) FROM stats JOIN roster USING (demo_id, player)"), 10);
}

Test(library, copies_repacks_and_half_downloads_count_once_and_a_moved_demo_is_not_read_again)
{
    const char *alone = shell(FIND " | cut -d, -f2-");
    mark_rows();
    shell("mv in/*.dem in/b.dem && cp in/b.dem in/c.dem");
    cr_expect_str_eq(shell(FIND " | cut -d, -f2-"), alone);
    cr_expect(is_marked());
    cr_expect_eq(ask_index("SELECT count(*) FROM files"), 2);
    shell("tar czf in/d.tar.gz in/b.dem && head -c 2000000 in/b.dem >in/a.dem");
    for (int run = 0; run < 2; run++)
        cr_expect_str_eq(shell(FIND " | cut -d, -f2-"), alone);
    shell("rm in/b.dem in/c.dem in/d.tar.gz && " FIND);
    cr_expect_eq(ask_index("SELECT count(DISTINCT demo_id) FROM events"), 1);
}

static guint count_rounds(Library *library)
{
    const MomentFilter filter = {.kind = MOMENT_ROUND};
    g_autoptr(GArray) found = library_search(library, &filter, NULL);
    cr_assert(found && found->len == 1);
    return g_array_index(found, DemoMoments, 0).moments->len;
}

Test(library, a_run_with_other_options_does_not_change_the_answer_of_one_that_is_under_way)
{
    const char *const paths[] = {scratch_path("in"), NULL};
    LibraryOptions options = {.index_path = scratch_path("index"), .release = "test"};
    g_autoptr(Library) whole = library_open(paths, &options, NULL);
    options.replay.match.live = "2-3";
    g_autoptr(Library) corrected = library_open(paths, &options, NULL);
    cr_expect_eq(count_rounds(whole), 5);
    cr_expect_eq(count_rounds(corrected), 2);
}

Test(library, a_changed_demo_map_or_place_file_is_noticed)
{
    const char *first = shell(FIND);
    shell("mv game/cstrike/maps game/away && " FIND);
    cr_expect_eq(ask_index("SELECT has_maps FROM demos"), 0);
    shell("mv game/away game/cstrike/maps");
    cr_expect_str_eq(shell(FIND), first);
    cr_expect_eq(ask_index("SELECT has_maps FROM demos"), 1);
    for (const char *const *name = (const char *const[]){"Here", "Yard", NULL}; *name; name++) {
        g_autofree char *text = g_strdup_printf(
            "radar_places { place { name \"%s\" corners \"-4000 -4000, 4000 4000\" } }\n", *name);
        g_autofree char *words = g_strconcat(" at ", *name, NULL);
        scratch_write("game/cstrike/overviews/de_depot_places.txt", text, -1);
        cr_expect(strstr(shell(FIND), words));
    }
    shell("truncate -s 1000000 in/*.dem");
    cr_expect(!strstr(shell(FIND), ",de_depot,5,"));
}

Test(library, a_damaged_or_outdated_index_is_made_again)
{
    static const char *const HARM[] = {"rm index", ": >index", "truncate -s 9000 index",
                                       "dd if=/dev/zero of=index bs=4096 seek=1 count=60 conv=notrunc",
                                       "dd if=/dev/zero of=index bs=8 count=1 conv=notrunc"};
    static const char *const EDITS[] = {"UPDATE layout SET digest = 'older'", "DROP TABLE roster",
                                        "UPDATE moments SET items = zeroblob(length(items))"};
    const char *right = shell(FIND);
    for (size_t i = 0; i < G_N_ELEMENTS(HARM); i++) {
        shell(HARM[i]);
        cr_expect_str_eq(shell(FIND), right, "%s", HARM[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        mark_rows();
        ask_index(EDITS[i]);
        cr_expect_str_eq(shell(FIND), right, "%s", EDITS[i]);
        cr_expect(!is_marked());
    }
}

Test(library, a_file_that_is_not_our_index_is_left_as_it_is)
{
    for (int is_database = 0; is_database < 2; is_database++) {
        shell("rm -f index");
        if (is_database)
            ask_index("CREATE TABLE demos (opinion)");
        else
            scratch_write("index", "notes", -1);
        shell("cp index before");
        const Outcome refused = run_shell(FIND);
        cr_expect(refused.status == 1 && strstr(refused.err, "did not make"), "%s", refused.err);
        shell("cmp index before");
    }
}

Test(library, runs_at_once_agree)
{
    shell("cp \"$SAMPLES/league.dem.xz\" in/ && for n in 1 2 3; do " FIND " >$n & done; wait; " FIND
          " >alone && cmp 1 alone && cmp 2 alone && cmp 3 alone");
    cr_expect_eq(ask_index("SELECT count(*) FROM rounds"), 15);
}

Test(library, a_bad_demo_is_named_each_time_and_the_rest_go_on)
{
    const char *right = shell(FIND);
    scratch_write("in/bad.dem", "nonsense", -1);
    for (int run = 0; run < 2; run++) {
        const Outcome outcome = run_shell(FIND);
        cr_expect(outcome.status == 1 && strstr(outcome.err, "bad.dem"));
        cr_expect_str_eq(outcome.out, right);
    }
}

typedef struct {
    const char *live;
    int told, rounds;
} Caller;

static char *live_rounds(const char *content, void *caller)
{
    cr_expect_eq(strlen(content), 32);
    return g_strdup(((Caller *)caller)->live);
}

static void on_demo(const LibraryDemo *demo, void *context)
{
    Caller *caller = context;
    caller->told++;
    caller->rounds = demo->rounds;
}

Test(library, a_caller_hears_of_each_demo_and_says_which_rounds_count)
{
    const char *const paths[] = {scratch_path("in"), NULL};
    static const Caller STEPS[] = {{NULL, 1, 5}, {"3-4", 1, 2}, {"3-4", 1, 2}, {NULL, 1, 5}};
    for (const Caller *step = STEPS; step < STEPS + G_N_ELEMENTS(STEPS); step++) {
        Caller caller = {.live = step->live};
        const LibraryOptions options = {.index_path = scratch_path("index"),
                                        .release = "test",
                                        .live_rounds = live_rounds,
                                        .on_demo = on_demo,
                                        .context = &caller};
        g_autoptr(Library) library = library_open(paths, &options, NULL);
        cr_expect(caller.told == step->told && caller.rounds == step->rounds);
        g_autoptr(GArray) found = library_search(library, &(MomentFilter){0}, NULL);
        cr_expect_eq((int)g_array_index(found, DemoMoments, 0).moments->len, step->rounds);
        const LibraryDemo *demo = library_matches(library)->pdata[0];
        cr_expect_str_eq(demo->date, "2007-12-24 21:30");
        cr_expect(library_demo_is_on(demo, "DE_DEPOT") && !library_demo_is_on(demo, "de_dep"));
    }
}
