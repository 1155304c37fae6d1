/* The match so far in figures, for scoreboards and the cards of a break. It takes a while to add up. */
#pragma once

#include "analysis/scene/figures.h"

typedef struct {
    PersonId person; /* his latest connection */
    const char *name;
    int team, kills, deaths;
    Figure assists, adr, kast; /* the last in per cent; unknown for an enemy of the perspective */
} SheetPlayer;

typedef struct {
    int number, half;
    int t_team, winner; /* teams */
    RoundReason reason;
    Figure equipment_values[TEAM_COUNT];
} SheetRound;

/* These count the live rounds of the scene's match, and are for a moment when the latest of them is decided.
 */

/* A new array of SheetPlayer: team by team, most kills first. */
GArray *scene_sheet_players(const Scene *scene);

/* A new array of SheetRound: those that a team has won. */
GArray *scene_sheet_rounds(const Scene *scene);

/* When the figures last changed: two scenes that agree in this have the same. */
double scene_score_sheet_time(const Scene *scene);

typedef enum { SHEET_AT_HALF_TIME, SHEET_AT_END } SheetMoment;

/* The last moment of the first half or of the last round won, in the match that is on at `time`, or was last.
 */
bool scene_source_sheet_moment(const SceneSource *source, SheetMoment which, double time, double *moment,
                               GError **error);
