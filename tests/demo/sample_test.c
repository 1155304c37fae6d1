/* The reader against what the game server logged while the sample was recorded. */
#include "base/unpack.h"
#include "tests/demo/fixtures.h"
#include "tests/support/program.h"

#define LAG_SECONDS 0.15

enum { TIME, EVENT, ACTOR, TARGET, DETAIL, HEADSHOT, X, WINNER = X + 3 };
enum {
    INDEX = 1,
    NAME,
    TEAM,
    ALIVE,
    HEALTH,
    ORIGIN,
    YAW = ORIGIN + 3,
    DUCKING = YAW + 2,
    HAS_BOMB = DUCKING + 2,
    WEAPON
};

static Timeline *sample;

static void read_sample(void)
{
    sample = demo_read((const char *[]){sample_demo(), NULL}, NULL, NULL);
    cr_assert(sample && sample->bad_packets == 0 && sample->warnings->len == 0 && !sample->truncated);
}

static void free_sample(void)
{
    timeline_free(sample);
}

TestSuite(sample, .init = read_sample, .fini = free_sample);

static double time_of(char **row)
{
    return g_ascii_strtod(row[TIME], NULL) - sample->parts[0].server_time_start;
}

static Vec3 position_of(char **cells)
{
    return (Vec3){strtof(cells[0], NULL), strtof(cells[1], NULL), strtof(cells[2], NULL)};
}

static int number_in(const char *cell)
{
    return (int)strtol(cell, NULL, 10);
}

/* The rows (of char **) that the recording covers. No cell holds a comma. */
static GPtrArray *read_log(const char *path)
{
    g_autoptr(GBytes) bytes = unpack_all(repository_path(path), G_MAXINT, NULL);
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    char *rest = NULL;
    for (char *line = strtok_r(text->str, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        g_auto(GStrv) row = g_strsplit(line, ",", 0);
        for (char **cell = row; *cell; cell++)
            g_strstrip(g_strdelimit(*cell, "\"", ' '));
        if (time_of(row) > 0 && time_of(row) < sample->duration)
            g_ptr_array_add(rows, g_steal_pointer(&row));
    }
    return rows;
}

static int index_of(PersonId id)
{
    return id == NOBODY ? 0 : sample->people[id].index;
}

static void expect_as_logged(const Event *event, char **row)
{
    cr_expect(fabs(event->time - time_of(row)) < LAG_SECONDS, "%s at %s", row[EVENT], row[TIME]);
    cr_expect_eq(index_of(event->actor), number_in(row[ACTOR]), "actor of %s at %s", row[EVENT], row[TIME]);
    if (*row[X])
        cr_expect(event->has_position && vec3_distance(event->position, position_of(row + X)) < 24,
                  "place of %s at %s", row[EVENT], row[TIME]);
    if (event->kind == EVENT_ROUND_END)
        cr_expect_str_eq(event->detail, row[WINNER]);
    if (event->kind == EVENT_KILL) {
        cr_expect(index_of(event->target) == number_in(row[TARGET]) &&
                  event->headshot == number_in(row[HEADSHOT]));
        cr_expect_str_eq(event->detail, row[DETAIL]);
    }
}

Test(sample, has_the_logged_events_and_no_others)
{
    g_autoptr(GPtrArray) rows = read_log("samples/match.events.csv");
    for (EventKind kind = EVENT_ROUND_START; kind <= EVENT_SKIP; kind++) {
        size_t logged = 0;
        for (guint i = 0; i < rows->len; i++)
            if (strcmp(((char **)rows->pdata[i])[EVENT], event_kind_name(kind)) == 0)
                expect_as_logged(nth_event(sample, kind, logged++), rows->pdata[i]);
        cr_expect_eq(count_events(sample, kind), logged, "%s", event_kind_name(kind));
    }
    cr_expect_eq(count_events(sample, EVENT_KILL), SAMPLE_KILLS);
}

Test(sample, names_each_logged_defuser_and_his_kit)
{
    g_autoptr(GPtrArray) rows = read_log("samples/match.events.csv");
    int defuses = 0;
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        if (strcmp(row[EVENT], "defuse_start") != 0)
            continue;
        const BombStatus *bomb = timeline_bomb_at(sample, time_of(row) + LAG_SECONDS);
        cr_assert(bomb->state == BOMB_DEFUSING && index_of(bomb->person) == number_in(row[ACTOR]));
        cr_expect_eq(person_status_at(&sample->people[bomb->person], bomb->time)->has_kit,
                     strcmp(row[DETAIL], "kit") == 0);
        defuses++;
    }
    cr_expect_eq(defuses, 4);
}

static bool agrees_at(char **row, double time)
{
    const Status *status = status_named(sample, row[NAME], time);
    if (!number_in(row[ALIVE]))
        return !status->alive;
    return status->alive && strcmp(side_name(status->side), row[TEAM]) == 0 &&
           (status->health == HEALTH_UNKNOWN ? time < 3
                                             : abs(status->health - number_in(row[HEALTH])) <= 1) &&
           status->has_bomb == number_in(row[HAS_BOMB]) && status->weapon == weapon_named(row[WEAPON]);
}

Test(sample, has_everybody_where_and_how_the_log_has_him)
{
    g_autoptr(GPtrArray) rows = read_log("samples/match.players.csv.gz");
    double alive = 0, placed = 0, aimed = 0, ducked = 0, described = 0;
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        described += agrees_at(row, time_of(row)) || agrees_at(row, time_of(row) + LAG_SECONDS / 2);
        Pose pose;
        alive += number_in(row[ALIVE]);
        if (!number_in(row[ALIVE]) ||
            !track_pose_at(&person_named(sample, row[NAME])->track, time_of(row), &pose))
            continue;
        placed += vec3_distance(pose.origin, position_of(row + ORIGIN)) < 8;
        aimed += fabsf(angle_between(pose.yaw, strtof(row[YAW], NULL))) < 20;
        ducked += (pose.flags & POSE_DUCKING) == number_in(row[DUCKING]);
    }
    cr_assert_gt(alive, 5000);
    cr_expect_gt(described / rows->len, 0.995);
    cr_expect_gt(placed / alive, 0.99);
    cr_expect_gt(aimed / alive, 0.97);
    cr_expect_gt(ducked / alive, 0.99);
}

Test(sample, joined_to_itself_runs_on_one_clock)
{
    g_autoptr(Timeline) joined = demo_read((const char *[]){sample_demo(), sample_demo(), NULL}, NULL, NULL);
    cr_assert(joined->part_count == 2 && joined->parts[1].starts_file);
    cr_expect_eq(joined->person_count, 2 * sample->person_count);
    EXPECT_NEAR(nth_event(joined, EVENT_KILL, SAMPLE_KILLS)->time,
                sample->duration + nth_event(sample, EVENT_KILL, 0)->time);
}
