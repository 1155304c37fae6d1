/* A whole match from a real server: against the server's own log, and read while it grows. */
#include "analysis/combat/combat.h"
#include "analysis/replay.h"
#include "base/sheet.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

enum { TIME, EVENT, ACTOR, VICTIM, DETAIL, AMOUNT, HOLD };
enum { SLOTS = 33, ROUNDS = 10 };
#define SAME_TIME_SECONDS 0.3

static Replay *league(void)
{
    const ReplayOptions options = {.game_folders = (const char *[]){repository_path("samples"), NULL}};
    Replay *replay =
        replay_open((const char *[]){repository_path("samples/league.dem.xz"), NULL}, &options, NULL);
    cr_assert(replay && replay->stages[0]->map->bsp);
    return replay;
}

static Sheet *server_log(void)
{
    static const char *const columns[] = {"time", "event", "a", "b", "detail", "amount", "hold", NULL};
    g_autoptr(GMappedFile) file =
        g_mapped_file_new(repository_path("samples/league.events.csv"), false, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return sheet_parse("log", bytes, columns, 2, NULL);
}

static double cell(const Sheet *log, int column)
{
    double number = NAN;
    cr_assert(sheet_number(log, column, &number, NULL));
    return number;
}

static bool next_logged(Sheet *log, const Timeline *timeline, const char *event)
{
    while (sheet_next(log, NULL)) {
        const double time = cell(log, TIME) - timeline->parts[0].server_time_start;
        if (g_str_equal(sheet_text(log, EVENT), event) && time > 0 && time < timeline->duration)
            return true;
    }
    return false;
}

static bool is_logged(const Sheet *log, const Timeline *timeline, double time, PersonId actor,
                      PersonId victim)
{
    return fabs(time + timeline->parts[0].server_time_start - cell(log, TIME)) <= SAME_TIME_SECONDS &&
           actor != NOBODY && timeline->people[actor].index == cell(log, ACTOR) &&
           timeline->people[victim].index == cell(log, VICTIM);
}

Test(league_combat, damage_goes_to_those_whom_the_server_logged)
{
    g_autoptr(Replay) replay = league();
    const Timeline *timeline = replay->timeline;
    g_autoptr(Combat) combat = combat_new(timeline);
    combat_advance(combat, replay->stages, INFINITY);
    g_autoptr(Sheet) log = server_log();
    g_autofree bool *matched = g_new0(bool, combat->damage->wound_count);
    double logged = 0, credited = 0, by_slot[SLOTS] = {0};
    while (next_logged(log, timeline, "hurt")) {
        if (cell(log, ACTOR) == cell(log, VICTIM) || g_str_equal(sheet_text(log, DETAIL), "c4"))
            continue;
        logged += cell(log, AMOUNT);
        by_slot[(int)cell(log, ACTOR)] += cell(log, AMOUNT);
        for (size_t i = 0; i < combat->damage->wound_count; i++) {
            const Wound *wound = &combat->damage->wounds[i];
            if (!matched[i] && is_logged(log, timeline, wound->time, wound->attacker, wound->victim)) {
                matched[i] = true;
                credited += MIN(wound->health_lost, cell(log, AMOUNT));
                break;
            }
        }
    }
    cr_expect(logged > 5000 && credited >= 0.97 * logged, "%.0f of %.0f", credited, logged);
    for (PersonId person = 0; person < (PersonId)timeline->person_count; person++) {
        const DamageTotals totals = damage_totals(combat->damage, person, (Span){0, INFINITY});
        const double error =
            totals.to_enemies + totals.to_teammates - by_slot[timeline->people[person].index];
        cr_expect_leq(fabs(error) / ROUNDS, 4, "person %d is off by %.0f", person, error);
    }
}

Test(league_combat, blindings_are_those_that_the_server_logged)
{
    g_autoptr(Replay) replay = league();
    g_autoptr(Combat) combat = combat_new(replay->timeline);
    combat_advance(combat, replay->stages, INFINITY);
    g_autoptr(Sheet) log = server_log();
    const size_t count = combat->blindness->blinding_count;
    size_t logged = 0, found = 0;
    for (; next_logged(log, replay->timeline, "blind"); logged++) {
        bool is_found = false;
        for (const Blinding *blinding = combat->blindness->blindings;
             blinding < combat->blindness->blindings + count; blinding++)
            is_found |=
                is_logged(log, replay->timeline, blinding->time, blinding->thrower, blinding->victim) &&
                fabs(blinding->hold - cell(log, HOLD)) <= 0.3;
        found += is_found;
    }
    cr_expect(logged > 30 && 10 * found >= 9 * MAX(logged, count), "%zu of %zu logged, %zu claimed", found,
              logged, count);
}

/* Shows no more of `whole` than had been recorded by then. `view` has people of its own. */
static void show_until(Timeline *view, const Timeline *whole, double time)
{
#define SHOW(items, count, field) view->count = COUNT_UNTIL(whole->items, whole->count, field, time)
    SHOW(people, person_count, present.from);
    SHOW(events, event_count, time);
    SHOW(rounds, round_count, start);
    SHOW(shots, shot_count, time);
    SHOW(injuries, injury_count, time);
    SHOW(sounds, sound_count, time);
    SHOW(smokes, smoke_count, span.from);
    SHOW(skips, skip_count, to);
    for (size_t i = 0; i < view->person_count; i++) {
        SHOW(people[i].statuses, people[i].status_count, time);
        view->people[i].track.count = track_count_until(&whole->people[i].track, time);
    }
}

static bool same_finding(Finding a, Finding b)
{
    return a.is_so == b.is_so && a.basis == b.basis;
}

static void expect_same(const Combat *live, const Combat *once)
{
    cr_assert(live->damage->wound_count == once->damage->wound_count &&
              live->blindness->blinding_count == once->blindness->blinding_count &&
              live->kills->kill_count == once->kills->kill_count && once->kills->kill_count > 50);
    for (size_t i = 0; i < once->damage->wound_count; i++) {
        const Wound *a = &live->damage->wounds[i], *b = &once->damage->wounds[i];
        cr_assert(a->attacker == b->attacker && a->basis == b->basis && a->cause == b->cause &&
                      a->shot == b->shot && a->struck == b->struck,
                  "wound %zu", i);
    }
    for (size_t i = 0; i < once->blindness->blinding_count; i++) {
        const Blinding *a = &live->blindness->blindings[i], *b = &once->blindness->blindings[i];
        cr_assert(a->victim == b->victim && a->flash == b->flash && a->hold == b->hold && a->fade == b->fade,
                  "blinding %zu", i);
    }
    for (size_t i = 0; i < once->kills->kill_count; i++) {
        const Kill *a = &live->kills->kills[i], *b = &once->kills->kills[i];
        cr_assert(a->assist.person == b->assist.person && a->flash_assist.person == b->flash_assist.person &&
                      same_finding(a->through_wall, b->through_wall) &&
                      same_finding(a->through_smoke, b->through_smoke) &&
                      same_finding(a->killer_blind, b->killer_blind),
                  "kill %zu", i);
    }
}

Test(league_combat, advancing_in_random_steps_over_a_growing_timeline_equals_advancing_once)
{
    g_autoptr(Replay) replay = league();
    const Timeline *whole = replay->timeline;
    g_autoptr(Combat) once = combat_new(whole);
    combat_advance(once, replay->stages, INFINITY);
    g_autofree Person *people = g_memdup2(whole->people, whole->person_count * sizeof(Person));
    for (guint32 seed = 1; seed <= 3; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Timeline view = *whole;
        view.people = people;
        g_autoptr(Combat) live = combat_new(&view);
        double until = 0;
        while (until <= whole->duration) {
            until += g_rand_double(random) * pow(10, (int)seed - 2);
            show_until(&view, whole, until + COMBAT_LOOKAHEAD_SECONDS);
            combat_advance(live, replay->stages, until);
        }
        expect_same(live, once);
    }
}
