/* Everything that the radar shows at one moment, in world units. A pure function of time. */
#pragma once

#include "analysis/selection/follow.h"

#define LONGEST_EFFECT_SECONDS 60.0

enum {
    SCENE_MAX_PLAYERS = 32,
    SCENE_MAX_EFFECTS = 160,
    SCENE_MAX_HOSTAGES = 16,
    SCENE_MAX_KILLS = 6,
};

typedef enum {
    MARKER_NONE,
    MARKER_LIVE,
    MARKER_FROZEN, /* just lost: still at his last position */
    MARKER_LOST,   /* a question mark */
    MARKER_DEAD,   /* a cross */
} MarkerKind;

/* A spot in the world, and the floor that it belongs to. */
typedef struct {
    Vec3 position;
    int layer;
} Spot;

typedef struct {
    PersonId person;
    const char *name; /* his alias, or his name without the clan tag */
    Side side;
    int number; /* on his disc: 1 to 5 and 6 to 10 in a match */
    bool alive;
    bool life_unknown; /* then `alive` is false */
    int health;        /* or HEALTH_UNKNOWN */
    Weapon weapon;     /* or WEAPON_UNKNOWN */
    bool has_bomb, has_kit, is_vip, defusing;
    int kills, deaths, round_kills;

    MarkerKind marker;
    float opacity;
    Spot spot; /* his feet */
    float eye_height;
    bool has_aim, in_passage;
    float yaw, pitch;
} ScenePlayer;

typedef enum {
    EFFECT_SMOKE,     /* at `at` */
    EFFECT_GRENADE,   /* in flight at `at`, along `path` */
    EFFECT_HE,        /* a burst at `at` */
    EFFECT_FLASH,     /* likewise */
    EFFECT_BLAST,     /* the bomb's */
    EFFECT_SHOT,      /* from `at` to `to` */
    EFFECT_KILL_LINE, /* from the killer `at` to the victim `to` */
} EffectKind;

typedef struct {
    EffectKind kind;
    Span life; /* `to` may lie in the future */
    Side side; /* of whoever caused it; SIDE_NONE if unknown */
    Weapon weapon;
    Spot at, to;
    float radius;
    const Pose *path; /* the flight so far */
    size_t path_count;
} SceneEffect;

typedef struct {
    BombState state;
    bool has_spot; /* false while carried: see ScenePlayer.has_bomb */
    Spot spot;
    char site;          /* 0 if unknown */
    double fuse_left;   /* seconds; NAN if unknown */
    double defuse_left; /* likewise */
    double defuse_seconds;
} SceneBomb;

typedef struct {
    const Event *event;
    const char *killer, *victim; /* `killer` is NULL for a suicide or the world */
    Side killer_side, victim_side;
} SceneKill;

typedef enum { PHASE_NONE, PHASE_FREEZE, PHASE_PLAY, PHASE_PLANTED, PHASE_OVER } Phase;

typedef struct {
    double time;
    int part;
    const Round *round; /* NULL outside rounds */
    Phase phase;
    double clock;          /* seconds left of the phase (without rounds: since the start); NAN if unknown */
    int score[TEAM_COUNT]; /* -1 if unknown */
    int t_team;
    bool play_missing; /* the recording skips this moment, or just did */
    Followed followed;
    SceneBomb bomb;
    ScenePlayer players[SCENE_MAX_PLAYERS]; /* by number */
    SceneEffect effects[SCENE_MAX_EFFECTS];
    Spot hostages[SCENE_MAX_HOSTAGES];
    SceneKill kills[SCENE_MAX_KILLS]; /* the feed, oldest first */
    size_t player_count, effect_count, hostage_count, kill_count;
} Scene;

/* A replay as told from one perspective: the state machines' results. Read-only once built. */
typedef struct Story Story;

typedef struct {
    Perspective perspective;
    const char *follow;         /* as for follow_new */
    const char *const *aliases; /* by Match player, each a name to show or NULL; may be NULL */
} StoryOptions;

/* Borrows the replay, and adds what the user should know to `warnings`. */
Story *story_new(const Replay *replay, const StoryOptions *options, GPtrArray *warnings, GError **error);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

/* Holds nothing that the story's perspective does not know. */
void scene_at(const Story *story, double time, Scene *scene);

const Replay *story_replay(const Story *story);

/* The paths from which a map may be drawn without giving an enemy away. */
const Timeline *story_paths(const Story *story);

/* The most players on one side at once. */
int story_side_size(const Story *story);

/* Where his feet are, if the perspective knows it at that very moment. */
bool story_known_spot(const Story *story, PersonId person, double time, Spot *spot);

/* When the scene's round began, or without one its part. */
double scene_beginning(const Story *story, const Scene *scene);

/* NULL if he does not play. */
const ScenePlayer *scene_player(const Scene *scene, PersonId person);

/* Whether he is drawn as a disc. */
bool scene_player_is_placed(const ScenePlayer *player);

/* The side whose knowledge the story tells at that time; SIDE_NONE for everybody's. */
Side story_side_at(const Story *story, double time);
