/* The whole of the live radar but its server, on a made-up clock. */
#include "base/unpack.h"
#include "demo/demo.h"
#include "tests/support/program.h"
#include "web/overlay/broadcast.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <jansson.h>

#define STEP_SECONDS 0.1
enum { BLOCK_BYTES = 4096 };

static SceneSource *open_scenes(BroadcastHost *host G_GNUC_UNUSED, const Replay *replay,
                                const SceneSource *earlier, GPtrArray *warnings)
{
    return scene_source_new(replay, &(SceneOptions){.earlier = earlier}, warnings, NULL);
}

/* A proxy that records the sample into a folder, and the radar that follows it. */
static struct {
    BroadcastHost host;
    ReplayOptions replay;
    const char *games[2];
    Look look;
    LivePicture *picture;
    Broadcast *broadcast;
    GBytes *demo;
    DemoReader *written; /* says how much play the file holds */
    size_t written_bytes;
    const char *file;
    double now, game;
    json_t *state;
} studio = {.host = {open_scenes}};

static double written_seconds(void)
{
    return demo_reader_timeline(studio.written)->duration;
}

static void write_until(double game)
{
    const Reader all = reader_over(g_bytes_get_data(studio.demo, NULL), g_bytes_get_size(studio.demo));
    FILE *file = g_fopen(scratch_path(studio.file), "ab");
    for (studio.game = game; written_seconds() < game && studio.written_bytes < all.size;) {
        const Reader block =
            reader_slice(&all, studio.written_bytes, MIN(BLOCK_BYTES, all.size - studio.written_bytes));
        cr_assert(fwrite(block.data, 1, block.size, file) == block.size &&
                  demo_reader_feed(studio.written, block, NULL));
        studio.written_bytes += block.size;
    }
    fclose(file);
}

static void begin_file(const char *name, double game)
{
    g_clear_pointer(&studio.written, demo_reader_free);
    studio.written = demo_reader_new(name, &(DemoOptions){.without_hindsight = true}, NULL);
    studio.written_bytes = 0;
    studio.file = name;
    scratch_write(name, "", 0);
    write_until(game);
}

static void go_on_air(const char *source, double delay_seconds, bool rehearse)
{
    studio.demo = unpack_all(sample_demo(), DEMO_BYTES_MAX, NULL);
    studio.games[0] = repository_path("samples");
    studio.replay.game_folders = studio.games;
    studio.look = (Look){.width = 480,
                         .height = 270,
                         .view = VIEW_FLOORS,
                         .map_mode = MAP_FLAT,
                         .zoom = 1,
                         .theme = DEFAULT_THEME};
    studio.picture = live_picture_new(studio.look.width, studio.look.height);
    const BroadcastOptions options = {source, rehearse, delay_seconds, &studio.replay, &studio.look};
    studio.broadcast = broadcast_new(&options, &studio.host, studio.picture, NULL);
}

static void go_off_air(void)
{
    broadcast_free(studio.broadcast);
    live_picture_free(studio.picture);
    g_clear_pointer(&studio.written, demo_reader_free);
    g_bytes_unref(studio.demo);
    json_decref(studio.state);
}

TestSuite(broadcast, .fini = go_off_air);

static void step(double seconds)
{
    broadcast_step(studio.broadcast, studio.now += seconds);
    g_autoptr(GBytes) text = live_picture_state(studio.picture);
    json_decref(studio.state);
    studio.state = json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
}

static void watch(double seconds, bool recording)
{
    for (int steps = 0; steps < seconds / STEP_SECONDS; steps++) {
        if (recording)
            write_until(studio.game + STEP_SECONDS);
        step(STEP_SECONDS);
    }
}

static double shown_time(void)
{
    const json_t *time = json_object_get(studio.state, "time");
    return json_is_null(time) ? NAN : json_number_value(time);
}

static const char *waiting(void)
{
    const char *text = json_string_value(json_object_get(studio.state, "waiting"));
    return text ? text : "";
}

static void expect_lag(double least, double most)
{
    const double lag = written_seconds() - shown_time();
    cr_expect(lag >= least && lag <= most, "%g s behind", lag);
}

Test(broadcast, it_waits_catches_up_and_rides_out_a_stall_and_a_replaced_file)
{
    go_on_air(scratch_path("live.dem"), 0, false);
    watch(1, false);
    cr_expect(isnan(shown_time()) && g_str_equal(waiting(), "Waiting for a recording"));
    begin_file("live.dem", 150);
    watch(0.1, true);
    expect_lag(0, 1);
    cr_expect_eq(json_array_size(json_object_get(studio.state, "players")), 10);
    watch(3, false);
    cr_expect_str_eq(waiting(), "Waiting for the recording");
    write_until(studio.game + 3);
    watch(1, true);
    cr_expect_str_empty(waiting());
    expect_lag(0, 1);
    begin_file("live.dem", 20);
    watch(2, true);
    expect_lag(0, 1);
    write_until(INFINITY);
    watch(3, false);
    cr_expect_str_eq(waiting(), "The recording has ended");
}

Test(broadcast, a_delay_plays_out_one_map_and_holds_back_the_next)
{
    scratch_write("hltv/empty.dem", "", 0);
    go_on_air(scratch_path("hltv"), 8, false);
    begin_file("hltv/first.dem", 100);
    watch(3, true);
    expect_lag(8, 9.5);
    const double end_of_first = written_seconds();
    begin_file("hltv/second.dem", 0);
    watch(6, true);
    cr_expect(shown_time() > end_of_first - 4 && shown_time() < end_of_first - 2, "%g", shown_time());
    watch(6, true);
    expect_lag(8, 9.5);
}

Test(broadcast, a_file_that_is_no_demo_is_passed_over)
{
    g_autofree char *text = g_strnfill(2000, 'x');
    scratch_write("hltv/notes.dem", text, -1);
    go_on_air(scratch_path("hltv"), 0, false);
    watch(2, false);
    cr_expect(isnan(shown_time()));
    begin_file("hltv/match.dem", 30);
    watch(2, true);
    expect_lag(0, 1);
}

/* Names, the score and the strip change as the match is read anew, and no sprite may outlast that. */
Test(broadcast, a_picture_that_has_run_for_long_equals_one_just_started)
{
    const char *league = repository_path("samples/league.dem.xz");
    go_on_air(league, 0, true);
    step(0);
    for (int seconds = 0; seconds < 380; seconds += 4)
        step(4);
    g_autoptr(GBytes) old = live_picture_png(studio.picture);
    cr_expect_eq(json_integer_value(json_object_get(studio.state, "round")), 6);
    go_off_air();
    studio.state = NULL;
    studio.now = 0;
    go_on_air(league, 0, true);
    step(0);
    step(380);
    g_autoptr(GBytes) fresh = live_picture_png(studio.picture);
    cr_expect(g_bytes_equal(old, fresh));
}
