#include "analysis/scouting/scouted_round.h"

#include "analysis/scouting/watch.h"
#include "analysis/stats/duels.h"
#include "analysis/stats/tactics.h"

#include <string.h>

#define SPAWNED_SECONDS 0.5
/* By then the bomb and the guns have been handed to those who are meant to have them. */
#define HANDED_OVER_SECONDS 10.0

bool round_is_whole(const Match *match, const Round *round)
{
    return isfinite(round->played.freeze_end) && isfinite(round->played.end) && round->winner != NO_TEAM &&
           !timeline_skip_in(match->timeline, (Span){round->played.freeze_end, round->played.end});
}

static Precedent precedent_of(const Match *match, const Round *round, int team)
{
    for (const Round *before = round; before-- != match->rounds;) {
        if (before->kind != ROUND_LIVE)
            continue;
        if (before->number != round->number - 1 || before->half != round->half || before->winner == NO_TEAM)
            return AFTER_OTHER;
        if (before->pistol)
            return before->winner == team ? AFTER_PISTOL_WIN : AFTER_PISTOL_LOSS;
        return before->winner == team ? AFTER_OTHER : AFTER_LOSS;
    }
    return AFTER_OTHER;
}

static Amount each(Amount sum, int players)
{
    return players > 0 ? (Amount){sum.value / players, sum.basis} : (Amount){0};
}

static void note_money(const Watch *watch)
{
    ScoutedRound *notes = watch->notes;
    const Match *match = watch->replay->match;
    const SideEconomy economy =
        economy_of_side(replay_economy(watch->replay), match, watch->round, notes->side);
    notes->buy = buy_of(match, watch->round, notes->side);
    notes->enemy_buy = buy_of(match, watch->round, side_opposite(notes->side));
    notes->start_money = each(economy.start_money, economy.players);
    notes->equipment_value = each(economy.equipment_value, economy.players);
    watch_note(watch, DEED_ROUND, NOBODY, NAN)->label = g_intern_string(buy_name(notes->buy));
}

/* An attack's name begins with its site's. NULL if it reached none. */
static const char *site_of_attack(const Stage *stage, const char *attack)
{
    for (size_t i = 0; i < stage->zone_count; i++) {
        const Zone *zone = &stage->zones[i];
        g_autofree char *site = zone->kind == ZONE_BOMB_SITE ? tactic_site_at(stage, zone->middle) : NULL;
        if (site && g_str_has_prefix(attack, site) && (!attack[strlen(site)] || attack[strlen(site)] == ' '))
            return g_intern_string(site);
    }
    return NULL;
}

/* The same attack at another pace is still the same attack. */
static const char *cut_off_pace(char *attack)
{
    char *comma = strrchr(attack, ',');
    if (!comma || !(g_str_equal(comma, ", fast") || g_str_equal(comma, ", slow")))
        return NULL;
    *comma = '\0';
    return g_intern_string(comma + strlen(", "));
}

/* A set-up reads "2 A, 1 Mid, 2 B"; an attack begins with no number. */
static void note_posts(const Watch *watch, const char *set_up)
{
    if (!g_ascii_isdigit(set_up[0]) || g_str_has_suffix(set_up, " unknown"))
        return;
    g_auto(GStrv) posts = g_regex_split_simple(", (?=[0-9]+ )", set_up, G_REGEX_RAW, 0);
    for (char **post = posts; *post; post++) {
        char *name = NULL;
        Deed *deed = watch_note(watch, DEED_POST, NOBODY, NAN);
        deed->heads = (int16_t)g_ascii_strtoll(*post, &name, 10);
        deed->label = g_intern_string(g_strchug(name));
    }
}

static void note_tactic(const Watch *watch)
{
    ScoutedRound *notes = watch->notes;
    g_autofree char *tactic = tactic_describe(watch->replay, watch->round, notes->side);
    if (!tactic)
        return;
    notes->pace = cut_off_pace(tactic);
    notes->tactic = g_intern_string(tactic);
    watch_note(watch, DEED_TACTIC, NOBODY, NAN)->label = notes->tactic;
    note_posts(watch, tactic);
    const char *site = notes->side == SIDE_T ? site_of_attack(watch->stage, tactic) : NULL;
    if (site)
        watch_note(watch, DEED_TARGET, NOBODY, NAN)->label = site;
}

static void note_opening(const Watch *watch)
{
    const Event *kill = duels_opening(watch->replay->match, watch->round);
    if (!kill || kill->time > watch->notes->play.to)
        return;
    const bool won = watch_has_member(watch, kill->actor);
    const PersonId own = won ? kill->actor : kill->target, enemy = won ? kill->target : kill->actor;
    if (!watch_has_member(watch, own))
        return;
    Deed *deed = watch_note(watch, won ? DEED_OPENING_KILL : DEED_OPENING_DEATH, own, kill->time);
    deed->weapon = kill->weapon;
    Pose pose;
    if (watch_pose(watch, own, kill->time, &pose))
        watch_locate(watch, deed, &pose);
    deed->has_target = watch_pose(watch, enemy, kill->time, &pose);
    if (deed->has_target) {
        deed->target = watch_spot(watch, pose_feet(&pose));
        deed->target_place = watch_place(watch, deed->target.position);
    }
}

static void note_plant(const Watch *watch)
{
    const Event *plant = watch->plant;
    if (!plant)
        return;
    Deed *deed = watch_note(watch, DEED_PLANT, watch_has_member(watch, plant->actor) ? plant->actor : NOBODY,
                            plant->time);
    deed->has_spot = plant->has_position;
    if (plant->has_position) {
        g_autofree char *site = tactic_site_at(watch->stage, plant->position);
        deed->spot = watch_spot(watch, plant->position);
        deed->label = g_intern_string(site);
    }
}

/* One that he takes up after the first kill is loot, and no part of their plan. */
static bool brought_awp(const Watch *watch, const Person *person)
{
    const double from = watch->notes->play.from, until = fmax(watch->first_kill, from + HANDED_OVER_SECONDS);
    const size_t passed = COUNT_UNTIL(person->statuses, person->status_count, time, from);
    for (size_t i = passed ? passed - 1 : 0; i < person->status_count && person->statuses[i].time <= until;
         i++)
        if (person->statuses[i].alive && person->statuses[i].weapon == WEAPON_AWP)
            return true;
    return false;
}

static void note_member(const Watch *watch, PersonId id)
{
    const Person *person = &watch->replay->timeline->people[id];
    const Span play = watch->notes->play;
    const Status *leaving = person_status_at(person, fmin(play.from + HANDED_OVER_SECONDS, play.to));
    watch_note(watch, DEED_PLAYED, id, NAN);
    if (brought_awp(watch, person))
        watch_note(watch, DEED_AWP, id, NAN);
    if (leaving && leaving->has_bomb)
        watch_note(watch, DEED_BOMB, id, NAN);
    if (!watch->notes->won && watch->notes->reason != REASON_ELIMINATION &&
        watch_is_alive(watch, id, play.to))
        watch_note(watch, DEED_SAVE, id, play.to);
}

static void find_members(const Watch *watch)
{
    const Timeline *timeline = watch->replay->timeline;
    for (PersonId id = 0; id < (PersonId)timeline->person_count; id++) {
        const Status *status =
            person_status_at(&timeline->people[id], watch->notes->play.from + SPAWNED_SECONDS);
        if (status && (status->alive || status->life_unknown) && status->side == watch->notes->side)
            g_array_append_val(watch->members, id);
    }
}

static void find_turning_points(Watch *watch)
{
    const Match *match = watch->replay->match;
    const Span play = watch->notes->play;
    size_t count = 0;
    const Event *events = match_events_in(match, watch->round, &count);
    watch->first_kill = play.to;
    for (const Event *event = events; event < events + count && event->time <= play.to; event++) {
        if (match_kill_counts(match, event))
            watch->first_kill = fmin(watch->first_kill, event->time);
        if (event->kind == EVENT_BOMB_PLANTED)
            watch->plant = event;
    }
}

ScoutedRound *scouted_round_new(const Replay *replay, const Round *round, int team)
{
    ScoutedRound *notes = g_new(ScoutedRound, 1);
    *notes = (ScoutedRound){.number = round->number,
                            .side = round_side_of(round, team),
                            .play = {round_play_start(round), round_play_end(round)},
                            .clock_seconds = round->played.clock_zero - round_play_start(round),
                            .reason = round->played.reason,
                            .precedent = precedent_of(replay->match, round, team),
                            .won = round->winner == team,
                            .pistol = round->pistol,
                            .deeds = g_array_new(false, false, sizeof(Deed)),
                            .walks = g_array_new(false, false, sizeof(Walk))};
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(PersonId));
    Watch watch = {.replay = replay,
                   .round = round,
                   .stage = replay->stages[round->played.part],
                   .members = members,
                   .notes = notes};
    find_members(&watch);
    find_turning_points(&watch);
    note_money(&watch);
    note_tactic(&watch);
    note_opening(&watch);
    note_plant(&watch);
    for (guint i = 0; i < members->len; i++)
        note_member(&watch, watch_member(&watch, i));
    watch_movement(&watch);
    if (notes->is_followed)
        watch_throws(&watch);
    return notes;
}

void scouted_round_free(ScoutedRound *round)
{
    if (!round)
        return;
    for (guint i = 0; i < round->walks->len; i++)
        g_array_unref(g_array_index(round->walks, Walk, i).spots);
    g_array_unref(round->walks);
    g_array_unref(round->deeds);
    g_free(round);
}
