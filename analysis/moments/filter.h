/* Which moments are wanted. Searches, heatmaps and overlays are all judged here; docs/library.md has the
 * rules. What is unknown of a moment passes no filter that asks about it. */
#pragma once

#include "analysis/match/round_list.h"
#include "analysis/moments/moment.h"

typedef struct Match Match;

enum { ROUND_RANGES_MAX = 64 };

/* Zeroed, it keeps every round. Text is as typed, and NULL for any. */
typedef struct {
    MomentKind kind;
    const char *player, *victim, *team;
    Side side;
    Weapon weapon;
    bool headshot;
    int least_kills;

    const char *map, *place, *player_place, *site;

    int buy; /* a Buy */
    RoundOutcome outcome;
    bool has_alive, after_plant, has_between;
    int alive, enemies;
    Span between; /* seconds since freeze time ended, both included */

    /* Set by filter_choose_rounds. */
    RoundRange rounds[ROUND_RANGES_MAX];
    int round_range_count;
    bool pistol_rounds;
} MomentFilter;

/* Keeps only the rounds of a list such as "3,5-7,pistol". */
bool filter_choose_rounds(MomentFilter *filter, const char *list, GError **error);

enum { ANYONE = -2 };

/* Whom a filter's names stand for in one match: indexes into its players and teams, or ANYONE. */
typedef struct {
    int player, victim, team;
} FilterSubjects;

/* Fails if the match lacks one of them. */
bool filter_find_subjects(const MomentFilter *filter, const Match *match, FilterSubjects *subjects,
                          GError **error);

/* Whether it asks for what moment_of_presence gives only in full. */
bool filter_needs_full_moments(const MomentFilter *filter);

/* Judges all but the kind. */
bool filter_keeps(const MomentFilter *filter, FilterSubjects subjects, const Moment *moment,
                  const char *const *texts);

/* Appends those that it keeps to `kept` (of Moment). A round is kept once, from when it first fits. */
void filter_select(const MomentFilter *filter, FilterSubjects subjects, const MomentList *list, GArray *kept);

#define FILTER_DIVIDER " · "

/* What it asks besides the kind, the player, the team, the side and the map, as " · 3v2 · after the plant".
 * Newly allocated. */
char *filter_describe(const MomentFilter *filter);
