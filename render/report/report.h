/* A match's rounds and figures as JSON: the one source of `info`, `export` and the review page. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"

#include <jansson.h>

#define REPORT_ROUND_COLUMNS                                                                   \
    "number,live,kind,partial,half,pistol,map,start,freeze_end,end,winner,winner_team,reason," \
    "team_t,team_ct,score_t,score_ct,buy_t,buy_ct,tactic_t,tactic_ct,plant_time,site,"         \
    "opening_time,opening_killer,opening_victim,opening_side,opening_weapon,opening_place,"    \
    "clutch_player,clutch_side,clutch_enemies,clutch_won"

/* An object with those keys. What the perspective's team could not know of its enemy is null. */
json_t *report_round(const Replay *replay, const Round *round, Perspective perspective);

/* The side of which that round's report says nothing; SIDE_NONE for everybody's perspective. */
Side report_hidden_side(const Match *match, const Round *round, Perspective perspective);

/* The keys of a player's figures, separated by commas. Newly allocated. */
char *report_stat_columns(void);

/* A list with an object for each player. A perspective keeps only the play of its own side. */
json_t *report_stats(const Match *match, const Spans *spans, Perspective perspective);

/* The whole recording: what `info --json` prints. `spans` is NULL if it holds no play. */
json_t *report_summary(const Replay *replay, const Spans *spans);
