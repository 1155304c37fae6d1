#include "analysis/scene/roster.h"

#include "analysis/stats/stats.h"

enum { MATCH_SIDE_SIZE = 5 };

/* A player's totals from `time` on. */
typedef struct {
    double time;
    int kills, deaths;         /* in rounds that count */
    int any_kills, any_deaths; /* in all */
} Tally;

struct Roster {
    const Replay *replay;
    int side_size;
    bool *coaches;           /* by PersonId */
    int *numbers;            /* by PersonId */
    GPtrArray *tallies;      /* by player, GArrays of Tally */
    GHashTable *short_names; /* by the address of a name in the timeline */
};

/* A coach joins a side, is slain as each round begins, and so plays none of the rounds that count. */
static bool is_coach(const Match *match, PersonId person)
{
    bool sat_out = false;
    for (size_t i = 0; i < match->round_count; i++) {
        const Round *round = &match->rounds[i];
        if (round->kind != ROUND_LIVE)
            continue;
        if (match_side_in(match, round, match->player_of[person]) != SIDE_NONE)
            return false;
        const Status *status = person_status_at(&match->timeline->people[person], round_play_start(round));
        if (!status || !side_is_playing(status->side))
            continue;
        const bool is_dead = !status->alive && !status->life_unknown;
        sat_out |= is_dead || match_late_coach(match, round, status->side) == person;
    }
    return sat_out;
}

static void find_coaches(Roster *roster)
{
    const Match *match = roster->replay->match;
    roster->coaches = g_new0(bool, match->timeline->person_count);
    for (PersonId person = 0; person < (PersonId)match->timeline->person_count; person++)
        roster->coaches[person] = match->has_sides && is_coach(match, person);
}

bool roster_leaves_out(const Roster *roster, PersonId person, double time)
{
    if (!roster->coaches[person])
        return false;
    const Round *round = match_round_at(roster->replay->match, time);
    return round && round->kind == ROUND_LIVE;
}

const Status *roster_listed_status(const Roster *roster, PersonId person, double time)
{
    const Status *status = person_status_at(&roster->replay->timeline->people[person], time);
    return match_is_playing(roster->replay->match, status) && !roster_leaves_out(roster, person, time)
               ? status
               : NULL;
}

/* From when he first plays until he last does; empty if he never does. */
static Span playing_span(const Roster *roster, const Person *person)
{
    Span span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < person->status_count; i++) {
        if (!match_is_playing(roster->replay->match, &person->statuses[i]))
            continue;
        span.from = fmin(span.from, person->statuses[i].time);
        span.to = i + 1 < person->status_count ? person->statuses[i + 1].time : person->present.to;
    }
    return span;
}

static int side_size_at(const Roster *roster, double time)
{
    const Timeline *timeline = roster->replay->timeline;
    int counts[SIDE_SPECTATOR + 1] = {0};
    for (size_t i = 0; i < timeline->person_count; i++) {
        const Status *status = person_status_at(&timeline->people[i], time);
        if (match_is_playing(roster->replay->match, status) && !roster->coaches[i])
            counts[status->side]++;
    }
    return roster->replay->match->has_sides ? MAX(counts[SIDE_T], counts[SIDE_CT])
                                            : (counts[SIDE_NONE] + counts[SIDE_T] + counts[SIDE_CT] + 1) / 2;
}

/* Warm-ups and half-time swaps crowd a side for a moment, so only live rounds are counted if there are any.
 */
static int find_side_size(const Roster *roster)
{
    const Match *match = roster->replay->match;
    const Timeline *timeline = roster->replay->timeline;
    int size = 0;
    for (size_t i = 0; i < match->round_count; i++) {
        const ServerRound *round = &match->rounds[i].played;
        if (match->rounds[i].kind == ROUND_LIVE)
            size = MAX(size, side_size_at(roster, (round->start + fmin(round->end, round->close)) / 2));
    }
    const bool from_rounds = size > 0;
    for (size_t i = 0; !from_rounds && i < timeline->person_count; i++) {
        const Span span = playing_span(roster, &timeline->people[i]);
        if (span.from < span.to)
            size = MAX(size, side_size_at(roster, (span.from + span.to) / 2));
    }
    return size;
}

static bool number_is_taken(const Roster *roster, const Span *spans, size_t person, int number)
{
    for (size_t other = 0; other < roster->replay->timeline->person_count; other++)
        if (roster->numbers[other] == number && spans[other].from < spans[person].to &&
            spans[person].from < spans[other].to)
            return true;
    return false;
}

static int free_number(const Roster *roster, const Span *spans, size_t person)
{
    const Match *match = roster->replay->match;
    const int range = MAX(roster->side_size, MATCH_SIDE_SIZE);
    const int team = match->has_sides ? match->players[match->player_of[person]].team : NO_TEAM;
    int number = team == 1 ? range + 1 : 1;
    while (number_is_taken(roster, spans, person, number))
        number += team == 0 && number == range ? range + 1 : 1;
    return number;
}

/* A person never changes his number, and a substitute gets the one that has become free. Coaches come last.
 */
static void assign_numbers(Roster *roster)
{
    const Timeline *timeline = roster->replay->timeline;
    g_autofree Span *spans = g_new0(Span, timeline->person_count);
    roster->numbers = g_new0(int, timeline->person_count);
    for (int coaches = 0; coaches <= 1; coaches++)
        for (size_t i = 0; i < timeline->person_count; i++)
            if (roster->coaches[i] == coaches) {
                spans[i] = playing_span(roster, &timeline->people[i]);
                roster->numbers[i] = free_number(roster, spans, i);
            }
}

static bool round_counts(const Round *round)
{
    return !round || round->kind == ROUND_LIVE;
}

static Tally tally_at(const Roster *roster, PersonId person, double time)
{
    const GArray *list = roster->tallies->pdata[roster->replay->match->player_of[person]];
    const Tally *tallies = (const Tally *)list->data;
    const size_t past = COUNT_UNTIL(tallies, list->len, time, time);
    return past ? tallies[past - 1] : (Tally){0};
}

static void add_to_tally(Roster *roster, PersonId person, double time, int kills, int deaths)
{
    const bool counts = round_counts(match_round_at(roster->replay->match, time));
    const Tally last = tally_at(roster, person, time);
    const Tally next = {time, last.kills + kills * counts, last.deaths + deaths * counts,
                        last.any_kills + kills, last.any_deaths + deaths};
    g_array_append_val(roster->tallies->pdata[roster->replay->match->player_of[person]], next);
}

static void count_kills(Roster *roster)
{
    const Timeline *timeline = roster->replay->timeline;
    roster->tallies = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < roster->replay->match->player_count; i++)
        g_ptr_array_add(roster->tallies, g_array_new(FALSE, FALSE, sizeof(Tally)));
    for (size_t i = 0; i < timeline->event_count; i++) {
        const Event *kill = &timeline->events[i];
        if (kill->kind != EVENT_KILL || kill->target == NOBODY)
            continue;
        if (stats_death_counts(roster->replay->match, kill))
            add_to_tally(roster, kill->target, kill->time, 0, 1);
        if (match_kill_counts(roster->replay->match, kill))
            add_to_tally(roster, kill->actor, kill->time, 1, 0);
    }
}

static void name_people(Roster *roster, const char *const *aliases)
{
    const Match *match = roster->replay->match;
    const Timeline *timeline = roster->replay->timeline;
    roster->short_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (size_t i = 0; i < timeline->person_count; i++) {
        const char *alias = aliases ? aliases[match->player_of[i]] : NULL;
        for (size_t j = 0; j < timeline->people[i].status_count; j++) {
            const char *name = timeline->people[i].statuses[j].name;
            if (!g_hash_table_contains(roster->short_names, name))
                g_hash_table_insert(roster->short_names, (char *)name,
                                    alias ? g_strdup(alias) : match_short_name(match, name));
        }
    }
}

Roster *roster_new(const Replay *replay, const char *const *aliases)
{
    Roster *roster = g_new0(Roster, 1);
    roster->replay = replay;
    find_coaches(roster);
    roster->side_size = find_side_size(roster);
    assign_numbers(roster);
    count_kills(roster);
    name_people(roster, aliases);
    return roster;
}

void roster_free(Roster *roster)
{
    g_free(roster->coaches);
    g_free(roster->numbers);
    g_ptr_array_unref(roster->tallies);
    g_hash_table_unref(roster->short_names);
    g_free(roster);
}

int roster_side_size(const Roster *roster)
{
    return roster->side_size;
}

const char *roster_short_name(const Roster *roster, const Status *status)
{
    return g_hash_table_lookup(roster->short_names, status->name);
}

/* Once the match has begun, its kills and deaths are shown, also in a break and after its end. Before that,
 * only the present round's are. */
static bool shows_match_figures(const Match *match, const Round *round, double match_start)
{
    while (!round_counts(round) && round > match->rounds && round[-1].played.start >= match_start)
        round--;
    return round_counts(round);
}

void roster_describe(const Roster *roster, const Scene *scene, const Status *status, ScenePlayer *player)
{
    const Tally now = tally_at(roster, player->person, scene->time);
    const Round *round = match_round_at(roster->replay->match, scene->time);
    const Tally before = round ? tally_at(roster, player->person, round->played.start) : now;
    const double match_start = match_map_start(roster->replay->match, scene->time);
    const Tally earlier = tally_at(roster, player->person, match_start);
    const bool in_match = shows_match_figures(roster->replay->match, round, match_start);
    player->number = roster->numbers[player->person];
    player->name = roster_short_name(roster, status);
    player->round_kills = now.any_kills - before.any_kills;
    player->kills = in_match ? now.kills - earlier.kills : player->round_kills;
    player->deaths = in_match ? now.deaths - earlier.deaths : now.any_deaths - before.any_deaths;
}
