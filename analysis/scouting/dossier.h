/* One team's rounds from many demos, map by map. It keeps a few kilobytes of each round, so a demo can be
 * closed as soon as it has been read. */
#pragma once

#include "analysis/replay.h"
#include "analysis/scouting/facts.h"

typedef struct {
    const Stage *stage;
    GPtrArray *rounds; /* of ScoutedRound, borrowed */
} ScoutedMap;

/* One map of one demo. */
typedef struct {
    char *demo, *date; /* the date may be NULL */
    char *opponent;    /* NULL if nothing names it */
    const Stage *stage;
    uint32_t map_crc;      /* as the demo has it */
    int map;               /* an index into Dossier.maps */
    int won, lost;         /* of all its live rounds */
    int broken;            /* rounds left out, as the demo lacks a part of them */
    bool is_pov, in_doubt; /* in doubt: it is not clear which rounds counted */
} ScoutedMatch;

typedef struct {
    int id;           /* the same in every demo */
    const char *name; /* interned, in a dossier */
} ScoutedPlayer;

typedef struct {
    char *team;
    GArray *maps;        /* of ScoutedMap, in the order in which they first came */
    GArray *matches;     /* of ScoutedMatch */
    GArray *players;     /* of ScoutedPlayer */
    GPtrArray *rounds;   /* of ScoutedRound */
    GPtrArray *warnings; /* of char *, for the user */

} Dossier;

Dossier *dossier_new(const char *team);
void dossier_free(Dossier *dossier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dossier, dossier_free)

/* What one recording adds to a dossier. */
typedef struct DemoNotes DemoNotes;

/* Of one team of the replay's match, on that map or with NULL on all. The notes, and later the dossier,
 * borrow the replay's maps and nothing else of it. */
DemoNotes *demo_notes_new(const Replay *replay, int team, const char *map);
void demo_notes_free(DemoNotes *notes);

/* Whether the recording has no round that counts on the wanted map. */
bool demo_notes_are_empty(const DemoNotes *notes);

/* Of ScoutedMatch, without labels and `map`. */
const GArray *demo_notes_matches(const DemoNotes *notes);

/* What the report calls a recording and those who play in it. */
typedef struct {
    const char *demo, *date;
    const char *opponent;         /* NULL if nothing names it */
    const ScoutedPlayer *players; /* as Match.players */
} DemoLabels;

/* Frees the notes. The order of these calls is the order of the report. */
void dossier_add(Dossier *dossier, DemoNotes *notes, const DemoLabels *labels);

/* A new array of one side's rounds on the map, with one buy or with BUY_UNKNOWN any. */
GPtrArray *scouted_map_rounds(const ScoutedMap *map, Side side, Buy buy);
