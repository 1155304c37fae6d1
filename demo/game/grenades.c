/* Flights, blasts and smoke. A blast needs no flight: its grenade may be out of view, or left out of a full
 * snapshot. */
#include "demo/game/state.h"

#define BLAST_REACH_UNITS 160.0F /* from where its grenade was last seen */
#define HE_SPRITE_RISE_UNITS 20.0F
#define SAME_CLOUD_UNITS 8.0F
#define SMOKE_PUFF_SECONDS 1.25 /* a cloud is renewed every second */
#define SMOKE_LIFE_SECONDS 22.25
#define LOST_PUFFS_SECONDS 2.0
#define SMOKE_LIFE_MAX_SECONDS 30.0
#define THROW_MIN_UNITS 16.0F

enum { HE_SPRITE_SCALE = 25, SMOKE_DETONATES = 1, SMOKE_LINGERS = 4, RECENT_MAX = 256 };

Grenade *grenades_launch(Game *game, const EntityState *entity, Weapon kind)
{
    const Grenade grenade = {.flight = {game->now, game->now},
                             .kind = weapon_class(kind) == CLASS_GRENADE ? kind : WEAPON_UNKNOWN,
                             .thrower = slots_person(game, entity->owner)};
    return g_memdup2(&grenade, sizeof grenade);
}

Grenade *grenades_of(const Game *game, const Object *object)
{
    return object->unlisted ? object->unlisted : &game->timeline->grenades[object->item];
}

void grenades_drop_unlisted(Object *object)
{
    if (!object->unlisted)
        return;
    g_free(object->unlisted->path.poses);
    g_clear_pointer(&object->unlisted, g_free);
}

static Vec3 last_seen(const Grenade *grenade)
{
    return grenade->path.poses[grenade->path.count - 1].origin;
}

static bool is_listed(const Object *object)
{
    return object->kind == MODEL_GRENADE && !object->unlisted;
}

/* By when they were first seen, and then by entity number. */
static size_t place_in_list(const Game *game, const Object *object)
{
    const Timeline *timeline = game->timeline;
    const double from = object->unlisted->flight.from;
    size_t place = COUNT_UNTIL(timeline->grenades, timeline->grenade_count, flight.from, from);
    for (const Object *other = object + 1; other < game->level.objects + ENTITIES_MAX; other++)
        if (is_listed(other) && grenades_of(game, other)->flight.from == from)
            place = MIN(place, other->item);
    return place;
}

static void list(Game *game, Object *object)
{
    Timeline *timeline = game->timeline;
    const size_t place = place_in_list(game, object);
    if (place < timeline->grenade_count)
        for (Object *other = game->level.objects; other < game->level.objects + ENTITIES_MAX; other++)
            other->item += is_listed(other) && other->item >= place;
    INSERT(timeline->grenades, timeline->grenade_count, place, *object->unlisted);
    object->item = place;
    g_clear_pointer(&object->unlisted, g_free);
}

/* Leaves out what only bounces like a grenade, and spent canisters that come into view. */
void grenades_list_if_thrown(Game *game, Object *object)
{
    Grenade *grenade = object->unlisted;
    if (!grenade)
        return;
    object->has_flown |= vec3_distance(grenade->path.poses[0].origin, last_seen(grenade)) >= THROW_MIN_UNITS;
    if (!grenade->kind || !object->has_flown)
        return;
    if (!may_revise(game, grenade->flight.from))
        grenade->flight.from = game->now;
    list(game, object);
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
        const Grenade *grenade = grenades_of(game, object);
        const float distance = vec3_distance(last_seen(grenade), blast);
        if ((grenade->kind == kind || !grenade->kind) && game->now - grenade->flight.to <= LAG_SECONDS &&
            distance < lesser(least, reach_of(game, grenade))) {
            nearest = object;
            least = distance;
        }
    }
    return nearest;
}

static void end_flight(Game *game, Object *object, Weapon kind, Vec3 blast)
{
    Grenade *grenade = grenades_of(game, object);
    object->over = true;
    if (!may_revise(game, grenade->flight.to))
        return;
    grenade->kind = kind;
    grenade->flight.to = game->now;
    grenade->path.poses[grenade->path.count - 1].flags &= ~POSE_LAST;
    track_add(&grenade->path, (Pose){.time = (float)game->now,
                                     .origin = object->visible ? last_seen(grenade) : blast,
                                     .flags = POSE_LAST});
    grenades_list_if_thrown(game, object);
}

/* Returns the thrower. */
static PersonId detonate(Game *game, EventKind event, Weapon kind, Vec3 blast)
{
    Object *object = flight_ending_at(game, kind, blast);
    if (object)
        end_flight(game, object, kind, blast);
    const PersonId thrower = object ? grenades_of(game, object)->thrower : NOBODY;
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

/* Whether a detonation or a puff at a cloud's place belongs to that cloud. */
static bool takes_in(const Game *game, const Smoke *cloud, bool is_detonation)
{
    if (is_detonation)
        return game->now - cloud->span.from <= REVISION_SECONDS && may_revise(game, cloud->span.from);
    return may_revise(game, cloud->span.to);
}

/* Puffs get lost. Hindsight bridges the gap afterwards; without it, a young cloud outlasts a gap. */
static double expected_end(const Game *game, const Smoke *cloud)
{
    const double puff_end = game->now + SMOKE_PUFF_SECONDS, life_end = cloud->span.from + SMOKE_LIFE_SECONDS;
    return has_hindsight(game) ? puff_end : CLAMP(life_end, puff_end, puff_end + LOST_PUFFS_SECONDS);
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
    if (!cloud || !takes_in(game, cloud, is_news)) {
        const PersonId thrower = cloud ? cloud->thrower : NOBODY;
        APPEND(game->timeline->smokes, game->timeline->smoke_count,
               (Smoke){{game->now, game->now}, thrower, centre});
        cloud = &game->timeline->smokes[game->timeline->smoke_count - 1];
    }
    cloud->span.to = (float)expected_end(game, cloud);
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
