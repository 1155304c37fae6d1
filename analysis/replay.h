/* A recording with its match and its maps: what every command starts from. Read-only once open. */
#pragma once

#include "analysis/economy/economy.h"
#include "analysis/match/match.h"
#include "analysis/stage.h"
#include "base/digest.h"

typedef struct Combat Combat; /* analysis/combat/combat.h */

typedef struct Replay {
    Timeline *timeline;
    Match *match;
    Stage **stages;      /* one for each part; parts on one map share theirs */
    GPtrArray *warnings; /* of char *, for the user */
    bool is_live;        /* it ends at the present, and has no hindsight: see live_replay.h */

    EconomyOptions economy_options;
    Combat *_Atomic combat; /* see replay_combat */
    Economy *_Atomic economy;
} Replay;

typedef struct {
    const char *const *game_folders; /* NULL-terminated, or NULL */
    /* NULL-terminated demos around which maps are looked for, until one gives a BSP. NULL for the demo that
     * is read. */
    const char *const *maps_near;
    const char *corrections_path, *name_encoding;
    MatchOptions match;
    EconomyOptions economy;
    bool without_maps;  /* leaves `stages` NULL */
    Digest *digest;     /* takes the demos' unpacked bytes; may be NULL */
    GPtrArray *lookups; /* takes what the game folders are searched for, as in map/lookups.h; may be NULL */

    /* May be NULL. Called once the demos are read and `digest` is complete, to change how they are judged. */
    void (*before_judging)(MatchOptions *match, void *context);
    void *context;
} ReplayOptions;

/* Reads the NULL-terminated demos as one recording, while a worker prepares the map. */
Replay *replay_open(const char *const *demo_paths, const ReplayOptions *options, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Worked out on the first call, from any thread. Blindness and kills through walls need the maps. A live
 * replay's may reach a little past the moment that it was sought for, so ask them about a time. */
const Combat *replay_combat(const Replay *replay);
const Economy *replay_economy(const Replay *replay);

/* Frees the combat and the economy, as replay_free does. */
void replay_clear_estimates(Replay *replay);

/* Adds copies of `warnings`, which may be NULL. */
void warnings_copy(GPtrArray *to, const GPtrArray *warnings);

/* Adds what the user should know of the reading of a demo. */
void warnings_add_timeline(GPtrArray *to, const Timeline *timeline);

/* The map of one part, in the version that the players stand on. */
Stage *replay_load_stage(const Timeline *timeline, int part, const ReplayOptions *options);

/* When the round of this moment began, or without one its part. */
double replay_beginning_at(const Replay *replay, double time);

/* The time for which scenes can be had: all of it, or of a live one the present stretch with a run-up. */
Span replay_window(const Replay *replay);

const Stage *replay_stage_at(const Replay *replay, double time);

/* A digest of the game files that these lookups find today for these demos; newly allocated. */
char *replay_digest_game_files(const char *const *demo_paths, const char *const *game_folders,
                               const GPtrArray *lookups);
