#include "web/review/scene_samples.h"

#include "analysis/replay.h"
#include "analysis/selection/follow.h"
#include "export/json_values.h"
#include "web/review/doors.h"
#include "web/review/series.h"

/* Fields that change often come first, where they cost least. */
#define PLAYER_FIELDS                                                                                    \
    "x y yaw z lookUp glides opacity marker layer floor covered eyes aims passage health weapon number " \
    "name side "                                                                                         \
    "alive dead bomb kit vip defusing kills deaths"
#define HOSTAGE_FIELDS "x y layer covered present"
#define STATE_FIELDS \
    "clock phase score0 score1 missing bomb bombPlaced x y layer covered site defuseLeft defuseLength tTeam"

typedef struct {
    Series series;
    Selection selection; /* the floor that the page shows while it follows him */
} Actor;

typedef struct {
    const SceneSource *source;
    const LayerCover *cover;
    size_t row;
    GHashTable *players;      /* PersonId to Actor */
    GHashTable *name_numbers; /* to their place in `names`, plus one */
    GHashTable *effects_seen; /* by a text that tells effects apart, to their JSON */
    Series hostages[SCENE_MAX_HOSTAGES], state;
    DoorLog doors;
    GPtrArray *kills_seen; /* the Event of each entry in `kills` */
    json_t *names, *effects, *kills;
} Recorder;

static int32_t tenths(double seconds)
{
    return series_round(seconds * 10);
}

static bool is_covered(const Recorder *recorder, Spot spot)
{
    return recorder->cover && layer_cover_hides(recorder->cover, spot);
}

static int32_t name_number(Recorder *recorder, const char *name)
{
    if (!g_hash_table_contains(recorder->name_numbers, name)) {
        json_array_append_new(recorder->names, json_string(name));
        g_hash_table_insert(recorder->name_numbers, (gpointer)name,
                            GSIZE_TO_POINTER(json_array_size(recorder->names)));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(recorder->name_numbers, name));
}

/* Whether he came here from the sample before by moving, so that the page may draw the way between. */
static bool glides(const Recorder *recorder, const Scene *before, const Scene *scene,
                   const ScenePlayer *player)
{
    const ScenePlayer *earlier = before ? scene_player(before, player->person) : NULL;
    if (!earlier || earlier->marker != MARKER_LIVE || player->marker != MARKER_LIVE)
        return false;
    const Track *track = &scene_source_replay(recorder->source)->timeline->people[player->person].track;
    const size_t end = track_count_until(track, scene->time);
    for (size_t i = track_count_until(track, before->time); i < end; i++)
        if (track->poses[i].flags & POSE_CUT)
            return false;
    return true;
}

/* It hears only of positions that the scene shows, so an unseen enemy moves nothing. */
static int floor_to_follow(const Replay *replay, const Scene *scene, const ScenePlayer *player, bool glided,
                           Selection *selection)
{
    const Person *person = &replay->timeline->people[player->person];
    const Stage *stage = replay->stages[scene->part];
    Pose pose;
    if (player->marker != MARKER_LIVE || !track_pose_at(&person->track, scene->time, &pose))
        return player->spot.layer;
    selection_update(selection, stage,
                     (Observation){.time = scene->time,
                                   .source = person->index,
                                   .feet = player->spot.position,
                                   .on_ground = pose_is_on_ground(stage, &pose),
                                   .cut = !glided});
    return selection->layer;
}

static void record_player(Recorder *recorder, const Scene *before, const Scene *scene,
                          const ScenePlayer *player)
{
    Actor *actor = g_hash_table_lookup(recorder->players, GINT_TO_POINTER(player->person));
    if (!actor) {
        actor = g_memdup2(&(Actor){.selection = SELECTION_START}, sizeof(Actor));
        g_hash_table_insert(recorder->players, GINT_TO_POINTER(player->person), actor);
    }
    const bool glided = glides(recorder, before, scene, player);
    const Vec3 feet = player->spot.position;
    const int32_t fields[SERIES_MOST_FIELDS] = {
        series_round(feet.x),
        series_round(feet.y),
        series_round(player->yaw),
        series_round(feet.z),
        series_round(greater(-player->pitch, 0)),
        glided,
        series_round(player->opacity * 100),
        player->marker,
        player->spot.layer,
        floor_to_follow(scene_source_replay(recorder->source), scene, player, glided, &actor->selection),
        player->marker != MARKER_NONE && is_covered(recorder, player->spot),
        series_round(player->eye_height),
        player->has_aim,
        player->in_passage,
        player->health,
        player->weapon,
        player->number,
        name_number(recorder, player->name),
        player->side,
        player->alive,
        !player->alive && !player->life_unknown,
        player->has_bomb,
        player->has_kit,
        player->is_vip,
        player->defusing,
        player->kills,
        player->deaths};
    series_set(&actor->series, recorder->row, fields);
}

static void record_hostage(Recorder *recorder, Spot spot, Series *series)
{
    const int32_t fields[SERIES_MOST_FIELDS] = {series_round(spot.position.x), series_round(spot.position.y),
                                                spot.layer, is_covered(recorder, spot), true};
    series_set(series, recorder->row, fields);
}

static void record_state(Recorder *recorder, const Scene *scene)
{
    const SceneBomb *bomb = &scene->bomb;
    const int32_t fields[SERIES_MOST_FIELDS] = {tenths(scene->clock),
                                                scene->phase,
                                                scene->score[0],
                                                scene->score[1],
                                                scene->play_missing,
                                                bomb->state,
                                                bomb->has_spot,
                                                series_round(bomb->spot.position.x),
                                                series_round(bomb->spot.position.y),
                                                bomb->spot.layer,
                                                bomb->has_spot && is_covered(recorder, bomb->spot),
                                                bomb->site,
                                                tenths(bomb->defuse_left),
                                                tenths(bomb->defuse_seconds),
                                                scene->t_team};
    series_set(&recorder->state, recorder->row, fields);
}

/* The page gets each effect once, with its whole life; a grenade gains a point of its path with each sample.
 */
static void record_effect(Recorder *recorder, const SceneEffect *effect, double time)
{
    const Vec3 at = effect->at.position, to = effect->to.position;
    const bool flies = effect->kind == EFFECT_GRENADE;
    char *key = flies ? g_strdup_printf("%p", (const void *)effect->path)
                      : g_strdup_printf("%d %a %d %d %d", effect->kind, effect->life.from, series_round(at.x),
                                        series_round(at.y), series_round(to.x));
    json_t *row = g_hash_table_lookup(recorder->effects_seen, key);
    if (!row) {
        row = json_pack("[i,o,o,i,i,i,i,i,i,i,i,i]", effect->kind, number_value(effect->life.from),
                        number_value(effect->life.to), effect->side, effect->weapon, series_round(at.x),
                        series_round(at.y), effect->at.layer, is_covered(recorder, effect->at),
                        series_round(to.x), series_round(to.y), series_round(effect->radius));
        json_array_append_new(recorder->effects, row);
    }
    g_hash_table_insert(recorder->effects_seen, key, row);
    if (flies)
        json_array_append_new(row, json_pack("[o,i,i,i,i]", number_value(time), series_round(at.x),
                                             series_round(at.y), effect->at.layer,
                                             is_covered(recorder, effect->at)));
}

static void add_kill(Recorder *recorder, const SceneKill *kill)
{
    g_ptr_array_add(recorder->kills_seen, GSIZE_TO_POINTER(kill->id));
    json_array_append_new(recorder->kills,
                          json_pack("{s:o, s:s?, s:s, s:i, s:i, s:i, s:b}", "time", number_value(kill->time),
                                    "killer", kill->killer, "victim", kill->victim, "killerSide",
                                    kill->killer_side, "victimSide", kill->victim_side, "weapon",
                                    kill->weapon, "headshot", kill->headshot));
}

/* Each line of the feed is there until the sample after the last that has it. */
static void record_kill(Recorder *recorder, const SceneKill *kill, double time)
{
    guint place = recorder->kills_seen->len;
    while (place > 0 && GPOINTER_TO_SIZE(recorder->kills_seen->pdata[place - 1]) >= kill->id)
        place--;
    if (place == recorder->kills_seen->len)
        add_kill(recorder, kill);
    json_object_set_new(json_array_get(recorder->kills, place), "until",
                        number_value(time + 1.0 / SAMPLES_PER_SECOND));
}

static void record_scene(Recorder *recorder, const Scene *before, const Scene *scene)
{
    for (size_t i = 0; i < scene->player_count; i++)
        record_player(recorder, before, scene, &scene->players[i]);
    for (size_t i = 0; i < scene->hostage_count; i++)
        record_hostage(recorder, scene->hostages[i], &recorder->hostages[i]);
    for (size_t i = 0; i < scene->effect_count; i++)
        record_effect(recorder, &scene->effects[i], scene->time);
    for (size_t i = 0; i < scene->kill_count; i++)
        record_kill(recorder, &scene->kills[i], scene->time);
    record_state(recorder, scene);
    door_log_add(&recorder->doors, scene, recorder->row);
    recorder->row++;
}

static json_t *finish(Recorder *recorder)
{
    const Match *match = scene_source_replay(recorder->source)->match;
    json_t *players = json_array(), *hostages = json_array();
    for (PersonId id = 0; id < (PersonId)match->timeline->person_count; id++) {
        Actor *actor = g_hash_table_lookup(recorder->players, GINT_TO_POINTER(id));
        if (actor)
            json_array_append_new(players, json_pack("{s:i, s:o}", "id", match->player_of[id], "series",
                                                     series_finish(&actor->series, recorder->row)));
    }
    for (size_t i = 0; i < SCENE_MAX_HOSTAGES && recorder->hostages[i].rows; i++)
        json_array_append_new(hostages, series_finish(&recorder->hostages[i], recorder->row));
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "rows", (json_int_t)recorder->row, "players",
                     players, "hostages", hostages, "state", series_finish(&recorder->state, recorder->row),
                     "names", recorder->names, "effects", recorder->effects, "kills", recorder->kills,
                     "doors", door_log_finish(&recorder->doors));
}

json_t *scene_samples_record(const SceneSource *source, const LayerCover *cover, Span span)
{
    g_autoptr(GHashTable) players = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) name_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) effects_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) kills_seen = g_ptr_array_new();
    Recorder recorder = {.source = source,
                         .kills_seen = kills_seen,
                         .cover = cover,
                         .players = players,
                         .name_numbers = name_numbers,
                         .effects_seen = effects_seen,
                         .names = json_array(),
                         .effects = json_array(),
                         .kills = json_array()};
    g_autofree Scene *scenes = g_new(Scene, 2);
    const size_t rows = (size_t)ceil((span.to - span.from) * SAMPLES_PER_SECOND) + 1;
    for (size_t row = 0; row < rows; row++) {
        const double time = fmin(span.from + (double)row / SAMPLES_PER_SECOND, nextafter(span.to, 0));
        scene_at(source, time, &scenes[row % 2]);
        record_scene(&recorder, row ? &scenes[(row - 1) % 2] : NULL, &scenes[row % 2]);
    }
    return finish(&recorder);
}

json_t *scene_samples_legend(void)
{
    static const struct {
        const char *group, *name;
        int value;
    } values[] = {
        {"side", "t", SIDE_T},
        {"side", "ct", SIDE_CT},
        {"marker", "none", MARKER_NONE},
        {"marker", "live", MARKER_LIVE},
        {"marker", "frozen", MARKER_FROZEN},
        {"marker", "lost", MARKER_LOST},
        {"marker", "dead", MARKER_DEAD},
        {"phase", "freeze", PHASE_FREEZE},
        {"phase", "planted", PHASE_PLANTED},
        {"phase", "over", PHASE_OVER},
        {"bomb", "dropped", BOMB_DROPPED},
        {"bomb", "planted", BOMB_PLANTED},
        {"bomb", "defusing", BOMB_DEFUSING},
        {"bomb", "defused", BOMB_DEFUSED},
        {"effect", "smoke", EFFECT_SMOKE},
        {"effect", "grenade", EFFECT_GRENADE},
        {"effect", "he", EFFECT_HE},
        {"effect", "flash", EFFECT_FLASH},
        {"effect", "blast", EFFECT_BLAST},
        {"effect", "shot", EFFECT_SHOT},
        {"effect", "killLine", EFFECT_KILL_LINE},
    };
    json_t *legend =
        json_pack("{s:i, s:f, s:s, s:s, s:s, s:s}", "rate", SAMPLES_PER_SECOND, "coneHalfDegrees",
                  CONE_HALF_DEGREES, "playerFields", PLAYER_FIELDS, "hostageFields", HOSTAGE_FIELDS,
                  "stateFields", STATE_FIELDS, "doorFields", DOOR_FIELDS);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        if (!json_object_get(legend, values[i].group))
            json_object_set_new(legend, values[i].group, json_object());
        json_object_set_new(json_object_get(legend, values[i].group), values[i].name,
                            json_integer(values[i].value));
    }
    return legend;
}
