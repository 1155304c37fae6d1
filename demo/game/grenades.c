/* Flights, blasts and smoke. A blast needs no flight: its grenade may be out of view, or left out of a full
 * snapshot. */
#include "demo/game/state.h"

#define BLAST_REACH_UNITS 160.0F /* from where its grenade was last seen */
#define HE_SPRITE_RISE_UNITS 20.0F
#define SAME_CLOUD_UNITS 8.0F
#define SMOKE_PUFF_SECONDS 1.25 /* a cloud is renewed every second */
#define SMOKE_LIFE_MAX_SECONDS 30.0
#define THROW_MIN_UNITS 16.0F

enum { HE_SPRITE_SCALE = 25, SMOKE_DETONATES = 1, SMOKE_LINGERS = 4, RECENT_MAX = 256 };

size_t grenades_launch(Game *game, const Entity *entity, Weapon kind)
{
    const Grenade grenade = {.flight = {game->now, game->now},
                             .kind = weapon_class(kind) == CLASS_GRENADE ? kind : WEAPON_UNKNOWN,
                             .thrower = roster_person(game, entity->owner)};
    APPEND(game->timeline->grenades, game->timeline->grenade_count, grenade);
    return game->timeline->grenade_count - 1;
}

static Vec3 last_seen(const Grenade *grenade)
{
    return grenade->path.poses[grenade->path.count - 1].origin;
}

/* At a low snapshot rate, it flies a long way after the last that shows it. */
static float reach_of(const Game *game, const Grenade *grenade)
{
    const Pose *last = &grenade->path.poses[grenade->path.count - 1];
    const float speed = last->flags & POSE_CUT
                            ? 0
                            : vec3_distance(last[-1].origin, last->origin) / (last->time - last[-1].time);
    return BLAST_REACH_UNITS + speed * (float)(game->now - grenade->flight.to);
}

static Object *flight_ending_at(Game *game, Weapon kind, Vec3 blast)
{
    Object *nearest = NULL;
    float least = INFINITY;
    for (Object *object = game->level.objects; object < game->level.objects + ENTITIES_MAX; object++) {
        if (object->kind != MODEL_GRENADE || object->over)
            continue;
        const Grenade *grenade = &game->timeline->grenades[object->item];
        const float distance = vec3_distance(last_seen(grenade), blast);
        if ((grenade->kind == kind || !grenade->kind) && game->now - grenade->flight.to <= LAG_SECONDS &&
            distance < lesser(least, reach_of(game, grenade))) {
            nearest = object;
            least = distance;
        }
    }
    return nearest;
}

/* Returns the thrower. */
static PersonId detonate(Game *game, EventKind event, Weapon kind, Vec3 blast)
{
    Object *object = flight_ending_at(game, kind, blast);
    Grenade *grenade = object ? &game->timeline->grenades[object->item] : NULL;
    if (grenade) {
        object->over = true;
        grenade->kind = kind;
        grenade->flight.to = game->now;
        grenade->path.poses[grenade->path.count - 1].flags &= ~POSE_LAST;
        track_add(&grenade->path, (Pose){.time = (float)game->now,
                                         .origin = object->visible ? last_seen(grenade) : blast,
                                         .flags = POSE_LAST});
    }
    const PersonId thrower = grenade ? grenade->thrower : NOBODY;
    place_event(add_event(game, event, thrower, NOBODY), blast);
    return thrower;
}

static Smoke *cloud_at(const Game *game, Vec3 centre)
{
    const Timeline *timeline = game->timeline;
    const double since = MAX(rounds_start_time(game), game->now - SMOKE_LIFE_MAX_SECONDS);
    const size_t oldest = timeline->smoke_count - MIN(timeline->smoke_count, RECENT_MAX);
    for (size_t i = timeline->smoke_count; i-- > oldest && timeline->smokes[i].span.from >= since;)
        if (vec3_distance(timeline->smokes[i].centre, centre) <= SAME_CLOUD_UNITS)
            return &timeline->smokes[i];
    return NULL;
}

static bool has_just_detonated(const Game *game, Vec3 centre)
{
    const Timeline *timeline = game->timeline;
    const size_t oldest = timeline->event_count - MIN(timeline->event_count, RECENT_MAX);
    for (const Event *event = timeline->events + oldest; event < timeline->events + timeline->event_count;
         event++)
        if (event->kind == EVENT_SMOKE_DETONATE && game->now - event->time <= LAG_SECONDS &&
            vec3_distance(event->position, centre) <= SAME_CLOUD_UNITS)
            return true;
    return false;
}

/* A detonation can be told twice, and after its first puff. A puff can come after the start of the round that
 * cleared its cloud. */
static void hear_smoke(Game *game, const Notice *event)
{
    const bool detonates = event->value == SMOKE_DETONATES;
    const Vec3 centre = detonates ? event->origin : event->angles;
    if ((!detonates && event->value != SMOKE_LINGERS) || !vec3_is_finite(centre))
        return;
    const ServerRound *round = rounds_current(game);
    if (!detonates && round && round->start_seen && game->now - round->start <= LAG_SECONDS)
        return;
    const bool is_news = detonates && !has_just_detonated(game, centre);
    Smoke *cloud = cloud_at(game, centre);
    if (!cloud || (is_news && game->now - cloud->span.from > REVISION_SECONDS)) {
        APPEND(game->timeline->smokes, game->timeline->smoke_count,
               (Smoke){{game->now, game->now}, NOBODY, centre});
        cloud = &game->timeline->smokes[game->timeline->smoke_count - 1];
    }
    cloud->span.to = (float)(game->now + SMOKE_PUFF_SECONDS);
    if (is_news)
        cloud->thrower = detonate(game, EVENT_SMOKE_DETONATE, WEAPON_SMOKEGRENADE, centre);
}

/* Takes any event or explosion, and the sound of a flash. Anti-cheat plugins scatter false flashes over the
 * map; those come from entity 0. */
void grenades_hear(Game *game, const Notice *notice)
{
    if (notice->kind == NOTICE_EVENT && strcmp(notice->name, "createsmoke") == 0)
        hear_smoke(game, notice);
    else if (notice->kind == NOTICE_SOUND && notice->entity)
        detonate(game, EVENT_FLASH_DETONATE, WEAPON_FLASHBANG, notice->origin);
    else if (notice->kind == NOTICE_EXPLOSION && strcmp(notice->name, "fexplo") == 0 &&
             notice->value == HE_SPRITE_SCALE)
        detonate(game, EVENT_HE_DETONATE, WEAPON_HEGRENADE,
                 vec3_sub(notice->origin, (Vec3){0, 0, HE_SPRITE_RISE_UNITS}));
}

void grenades_clear_smoke(Game *game)
{
    const Timeline *timeline = game->timeline;
    const size_t oldest = timeline->smoke_count - MIN(timeline->smoke_count, RECENT_MAX);
    for (size_t i = oldest; i < timeline->smoke_count; i++)
        timeline->smokes[i].span.to = MIN(timeline->smokes[i].span.to, game->now);
}

static bool flew(const Grenade *grenade)
{
    for (size_t i = 1; i < grenade->path.count; i++)
        if (vec3_distance(grenade->path.poses[0].origin, grenade->path.poses[i].origin) >= THROW_MIN_UNITS)
            return true;
    return false;
}

/* Drops what only bounced like a grenade, and spent canisters that came into view. */
void grenades_end(Game *game)
{
    Timeline *timeline = game->timeline;
    size_t kept = game->level.first_grenade;
    for (size_t i = kept; i < timeline->grenade_count; i++) {
        if (timeline->grenades[i].kind && flew(&timeline->grenades[i]))
            timeline->grenades[kept++] = timeline->grenades[i];
        else
            g_free(timeline->grenades[i].path.poses);
    }
    timeline->grenade_count = kept;
    grenades_clear_smoke(game);
}
