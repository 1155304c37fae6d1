#include "analysis/stats/tactics.h"

#include "map/bsp.h"
#include "map/places.h"

#include <string.h>

#define STEP_SECONDS 0.5
/* A teammate who is out of view is reported about once a second, and only if he moves. */
#define FIX_MAX_AGE_SECONDS 3.0
#define SET_UP_SECONDS 20.0
#define SET_UP_MIN_SECONDS 10.0
#define FAST_MAX_SECONDS 30.0
#define SLOW_MIN_SECONDS 55.0
/* Those who arrive this long after an attack were no part of it. */
#define ATTACK_SECONDS 20.0
#define APPROACH_UNITS 500.0F
#define GUARD_UNITS 900.0F
enum { SPLIT_MIN_PLAYERS = 2, MOST_GROUPS = 32 };

typedef struct {
    const Stage *stage;
    GPtrArray *people; /* of const Person */
    Span play;
    double first_kill;
    const Event *plant;
} Squad;

/* Players counted by a label, in order of first mention. */
typedef struct {
    const char *labels[MOST_GROUPS];
    int sizes[MOST_GROUPS];
    int count;
} Groups;

static void groups_add(Groups *groups, const char *label)
{
    int i = 0;
    while (label && i < groups->count && !g_str_equal(groups->labels[i], label))
        i++;
    if (!label || i == MOST_GROUPS)
        return;
    groups->labels[i] = label;
    groups->sizes[i]++;
    groups->count = MAX(groups->count, i + 1);
}

/* Takes out the largest group; NULL if none has this size. */
static const char *groups_take(Groups *groups, int least, int *size)
{
    int best = 0;
    for (int i = 1; i < groups->count; i++)
        best = groups->sizes[i] > groups->sizes[best] ? i : best;
    *size = groups->sizes[best];
    groups->sizes[best] = 0;
    return *size >= least ? groups->labels[best] : NULL;
}

static bool feet_at(const Person *person, double time, Vec3 *feet)
{
    const Status *status = person_status_at(person, time);
    const size_t passed = track_count_until(&person->track, time);
    if (!status || !status->alive || !passed ||
        time - person->track.poses[passed - 1].time > FIX_MAX_AGE_SECONDS)
        return false;
    *feet = pose_feet(&person->track.poses[passed - 1]);
    return true;
}

static float distance_to(const Zone *site, Vec3 feet)
{
    Vec3 way = vec3_sub(box_centre(site->bounds), feet);
    way.z = HEIGHT_WEIGHT * (CLAMP(feet.z, site->bounds.min.z, site->bounds.max.z) - feet.z);
    return sqrtf(vec3_dot(way, way));
}

/* Interned. */
static const char *site_label(const Stage *stage, const Zone *site)
{
    int number = 0;
    for (const Zone *zone = stage->zones; zone <= site; zone++)
        number += zone->kind == ZONE_BOMB_SITE;
    g_autofree char *label = site->letter ? g_strndup(&site->letter, 1) : g_strdup_printf("Site %d", number);
    return g_intern_string(label);
}

char *tactic_site_at(const Stage *stage, Vec3 position)
{
    const Zone *site = stage_site_near(stage, position);
    return site ? g_strdup(site_label(stage, site)) : NULL;
}

static const Zone *nearest_site(const Stage *stage, Vec3 feet)
{
    const Zone *nearest = NULL;
    for (size_t i = 0; i < stage->zone_count; i++) {
        const Zone *zone = &stage->zones[i];
        if (zone->kind == ZONE_BOMB_SITE &&
            (!nearest || distance_to(zone, feet) < distance_to(nearest, feet)))
            nearest = zone;
    }
    return nearest;
}

/* What tactics call a spot. A places file says exactly what belongs to a site. The nav mesh's names are
 * coarse, so with them the distance from the site counts too. */
typedef struct {
    const char *name; /* NULL if the spot has none */
    bool is_site, is_exact;
} Callout;

static Callout callout_at(const Stage *stage, Vec3 feet)
{
    const Place *place = places_at(stage->map->places, feet);
    if (place_site(place))
        return (Callout){place->part_of, .is_site = true, .is_exact = true};
    /* A file that marks no site leaves them to be found by distance. */
    if (place)
        return (Callout){place->part_of ? place->part_of : place->name,
                         .is_exact = stage->map->places->marks_sites};
    const char *name = map_place_at(stage->map, feet);
    return (Callout){name, .is_site = name && g_ascii_strncasecmp(name, "Bombsite", strlen("Bombsite")) == 0};
}

/* A site's label or a place's name; NULL if it is neither. */
static const char *named_post_at(const Stage *stage, Vec3 feet)
{
    const Callout callout = callout_at(stage, feet);
    const Zone *site = callout.is_exact ? NULL : nearest_site(stage, feet);
    if (site && (callout.is_site || distance_to(site, feet) < (callout.name ? APPROACH_UNITS : GUARD_UNITS)))
        return site_label(stage, site);
    return callout.name;
}

static const char *post_at(const Stage *stage, Vec3 feet)
{
    const char *post = named_post_at(stage, feet);
    return post || !nearest_site(stage, feet) ? post : "elsewhere";
}

/* Site A first and the other sites last, as callers list a defence from one end of the map to the other. */
static int by_post(gconstpointer left, gconstpointer right)
{
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    const int rank_a = a[1] ? 1 : a[0] == 'A' ? 0 : 2, rank_b = b[1] ? 1 : b[0] == 'A' ? 0 : 2;
    return rank_a != rank_b ? rank_a - rank_b : strcmp(a, b);
}

static char *describe_set_up(const Squad *squad)
{
    const double earliest = fmin(squad->play.from + SET_UP_MIN_SECONDS, squad->play.to);
    const double time = CLAMP(squad->first_kill - STEP_SECONDS, earliest, squad->play.from + SET_UP_SECONDS);
    g_autoptr(GPtrArray) posts = g_ptr_array_new();
    guint unseen = 0;
    for (guint i = 0; i < squad->people->len; i++) {
        const Status *status = person_status_at(squad->people->pdata[i], time);
        Vec3 feet;
        const char *post = feet_at(squad->people->pdata[i], time, &feet) ? post_at(squad->stage, feet) : NULL;
        if (post)
            g_ptr_array_add(posts, (gpointer)post);
        unseen += !post && status && status->alive;
    }
    if (posts->len <= unseen)
        return NULL;
    g_ptr_array_sort(posts, by_post);
    Groups groups = {0};
    for (guint i = 0; i < posts->len; i++)
        groups_add(&groups, posts->pdata[i]);
    GString *text = g_string_new("");
    for (int i = 0; i < groups.count; i++)
        g_string_append_printf(text, "%s%d %s", i ? ", " : "", groups.sizes[i], groups.labels[i]);
    if (unseen)
        g_string_append_printf(text, ", %u unknown", unseen);
    return g_string_free(text, false);
}

/* Being near is not enough: a floor or a wall may lie between, and then the place has a name of its own. */
static bool stands_at(const Stage *stage, const Zone *site, Vec3 feet)
{
    const Callout callout = callout_at(stage, feet);
    if (callout.is_exact && site->letter)
        return callout.is_site && callout.name[0] == site->letter;
    if (stage_site_near(stage, feet) != site || !stage_zone_touches(stage, site, stage_layer_at(stage, feet)))
        return false;
    return !callout.name || callout.is_site ||
           box_contains(box_grow(site->bounds, STANDING_HALF_HEIGHT), feet);
}

/* When he first stood at the site; INFINITY if never. */
static double arrival_at(const Squad *squad, const Person *person, const Zone *site)
{
    for (int step = 0; step * STEP_SECONDS < squad->play.to - squad->play.from; step++) {
        const double time = squad->play.from + step * STEP_SECONDS;
        Vec3 feet;
        if (feet_at(person, time, &feet) && stands_at(squad->stage, site, feet))
            return time;
    }
    return INFINITY;
}

/* Where the bomb was planted, else the site that most players reached. Of two with as many, they passed
 * through the first. */
static const Zone *find_target(const Squad *squad)
{
    const Stage *stage = squad->stage;
    if (squad->plant && squad->plant->has_position)
        return nearest_site(stage, squad->plant->position);
    const Zone *target = NULL;
    int most = 0;
    double latest = INFINITY;
    for (size_t z = 0; z < stage->zone_count; z++) {
        const Zone *zone = &stage->zones[z];
        int arrived = 0;
        double last = -INFINITY;
        for (guint i = 0; zone->kind == ZONE_BOMB_SITE && i < squad->people->len; i++) {
            const double arrival = arrival_at(squad, squad->people->pdata[i], zone);
            if (isfinite(arrival)) {
                arrived++;
                last = fmax(last, arrival);
            }
        }
        if (arrived > most || (arrived == most && last > latest)) {
            latest = last;
            most = arrived;
            target = zone;
        }
    }
    return target;
}

static const char *compass_point(Vec3 way)
{
    if (fabsf(way.x) > fabsf(way.y))
        return way.x > 0 ? "east" : "west";
    return way.y > 0 ? "north" : "south";
}

/* The nav mesh names a third of many a map after the spawns. */
static bool names_a_way(Callout callout)
{
    return callout.name && !callout.is_site &&
           (callout.is_exact || !g_str_has_suffix(callout.name, "TSpawn"));
}

/* The last named place on his way in, or on a map without names the side from which he came. */
static const char *approach_of(const Squad *squad, const Person *person, const Zone *site, double arrival)
{
    const char *direction = NULL;
    for (int step = 0; step * STEP_SECONDS < arrival - squad->play.from; step++) {
        Vec3 feet;
        if (!feet_at(person, arrival - step * STEP_SECONDS, &feet))
            continue;
        const Callout callout = callout_at(squad->stage, feet);
        if (!callout.is_exact && distance_to(site, feet) < APPROACH_UNITS)
            continue;
        if (names_a_way(callout))
            return callout.name;
        direction = direction ? direction : compass_point(vec3_sub(feet, box_centre(site->bounds)));
    }
    return direction;
}

/* One player at a site is a lurker. The attack is on when a second joins him or the bomb is planted. */
static double attack_time(const Squad *squad, const double *arrivals)
{
    double first = INFINITY, second = INFINITY;
    for (guint i = 0; i < squad->people->len; i++) {
        second = fmin(second, fmax(first, arrivals[i]));
        first = fmin(first, arrivals[i]);
    }
    second = squad->plant ? fmin(second, squad->plant->time) : second;
    return isfinite(second) ? second : first;
}

static char *describe_attack_on(const Squad *squad, const Zone *site)
{
    g_autofree double *arrivals = g_new(double, squad->people->len);
    for (guint i = 0; i < squad->people->len; i++)
        arrivals[i] = arrival_at(squad, squad->people->pdata[i], site);
    const double attack = attack_time(squad, arrivals);
    Groups ways = {0};
    for (guint i = 0; i < squad->people->len; i++)
        if (arrivals[i] <= attack + ATTACK_SECONDS)
            groups_add(&ways, approach_of(squad, squad->people->pdata[i], site, arrivals[i]));
    int size = 0;
    const char *main_way = groups_take(&ways, 1, &size),
               *second = groups_take(&ways, SPLIT_MIN_PLAYERS, &size);
    GString *text = g_string_new(site_label(squad->stage, site));
    if (second)
        g_string_append_printf(text, " split via %s and %s", main_way, second);
    else if (main_way)
        g_string_append_printf(text, " via %s", main_way);
    const double seconds = attack - squad->play.from;
    g_string_append(text, seconds <= FAST_MAX_SECONDS   ? ", fast"
                          : seconds >= SLOW_MIN_SECONDS ? ", slow"
                                                        : "");
    return g_string_free(text, false);
}

/* An attack that reached no site is named for where most of its players were last alive, even if that is
 * next to one. */
static char *describe_stopped_attack(const Squad *squad)
{
    Groups places = {0};
    guint seen = 0;
    for (guint i = 0; i < squad->people->len; i++) {
        const Track *track = &((const Person *)squad->people->pdata[i])->track;
        const size_t passed = track_count_until(track, squad->play.to);
        if (!passed || track->poses[passed - 1].time < squad->play.from)
            continue;
        seen++;
        const Vec3 feet = pose_feet(&track->poses[passed - 1]);
        const Callout callout = callout_at(squad->stage, feet);
        groups_add(&places,
                   callout.name && !callout.is_site ? callout.name : named_post_at(squad->stage, feet));
    }
    if (seen * 2 <= squad->people->len)
        return NULL;
    int size = 0;
    const char *place = groups_take(&places, 1, &size);
    return place ? g_strdup_printf("Stopped at %s", place) : g_strdup("No site reached");
}

static Squad gather(const Replay *replay, const Round *round, Side side)
{
    const Timeline *timeline = replay->timeline;
    Squad squad = {.stage = replay->stages[round->played.part],
                   .people = g_ptr_array_new(),
                   .play = {round_play_start(round), round_play_end(round)},
                   .first_kill = round_play_end(round)};
    for (size_t id = 0; id < timeline->person_count; id++) {
        const Status *status = person_status_at(&timeline->people[id], squad.play.from + STEP_SECONDS);
        if (status && status->alive && status->side == side)
            g_ptr_array_add(squad.people, &timeline->people[id]);
    }
    size_t count = 0;
    const Event *events = match_events_in(replay->match, round, &count);
    for (size_t i = 0; i < count && events[i].time <= squad.play.to; i++) {
        if (match_kill_counts(replay->match, &events[i]))
            squad.first_kill = fmin(squad.first_kill, events[i].time);
        if (events[i].kind == EVENT_BOMB_PLANTED)
            squad.plant = &events[i];
    }
    return squad;
}

char *tactic_describe(const Replay *replay, const Round *round, Side side)
{
    if (!replay->stages || isnan(round->played.freeze_end))
        return NULL;
    const Squad squad = gather(replay, round, side);
    g_autoptr(GPtrArray) people = squad.people;
    if (people->len == 0)
        return NULL;
    const bool has_sites = nearest_site(squad.stage, (Vec3){0}) != NULL;
    if (side == SIDE_CT || !has_sites)
        return describe_set_up(&squad);
    const Zone *target = find_target(&squad);
    if (target)
        return describe_attack_on(&squad, target);
    return isnan(round->played.end) ? NULL : describe_stopped_attack(&squad);
}
