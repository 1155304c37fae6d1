#include "analysis/stage/zones.h"

#include "map/bsp.h"

#define POINT_ZONE_RADIUS_UNITS 256.0F
#define SAME_ZONE_GAP_UNITS 128.0F /* a site is often several brushes, around its crates */
#define SAME_ZONE_RISE_UNITS 48.0F /* but sites may also lie one above the other */
#define SITE_REACH_UNITS 256.0F

enum { MAX_ZONES = 64 };

static Box zone_box(const Entity *entity)
{
    if (entity->model != NO_MODEL)
        return entity->box;
    const Vec3 reach = {POINT_ZONE_RADIUS_UNITS, POINT_ZONE_RADIUS_UNITS, STANDING_HALF_HEIGHT};
    return (Box){vec3_sub(entity->origin, reach), vec3_add(entity->origin, reach)};
}

/* On each axis; 0 where they overlap. */
static Vec3 gap_between(Box a, Box b)
{
    return (Vec3){greater(greater(a.min.x - b.max.x, b.min.x - a.max.x), 0),
                  greater(greater(a.min.y - b.max.y, b.min.y - a.max.y), 0),
                  greater(greater(a.min.z - b.max.z, b.min.z - a.max.z), 0)};
}

static void add_zone(Stage *stage, ZoneKind kind, Box box)
{
    if (!within_map(box.min) || !within_map(box.max) || box_is_empty(box))
        return;
    for (size_t i = 0; i < stage->zone_count; i++) {
        const Zone other = stage->zones[i];
        const Vec3 gap = gap_between(other.bounds, box);
        if (other.kind == kind && greater(gap.x, gap.y) <= SAME_ZONE_GAP_UNITS &&
            gap.z <= SAME_ZONE_RISE_UNITS) {
            /* The two together may reach one that was passed already. */
            box = box_union(box, other.bounds);
            stage->zones[i] = stage->zones[--stage->zone_count];
            i = (size_t)-1;
        }
    }
    if (stage->zone_count < MAX_ZONES)
        stage->zones[stage->zone_count++] =
            (Zone){.kind = kind, .bounds = box, .middle = box_centre(box), .layer = NO_LAYER};
}

static size_t add_zones_of(Stage *stage, ZoneKind kind, const char *classname)
{
    const Bsp *bsp = stage->map->bsp;
    size_t count = 0;
    for (size_t i = 0; i < bsp->entity_count; i++) {
        if (entity_is(&bsp->entities[i], classname)) {
            add_zone(stage, kind, zone_box(&bsp->entities[i]));
            count++;
        }
    }
    return count;
}

static bool is_vip_safety_zone(const Entity *entity)
{
    return entity_is(entity, "func_vip_safetyzone");
}

static bool has_entity(const Bsp *bsp, bool (*is_wanted)(const Entity *))
{
    for (size_t i = 0; i < bsp->entity_count; i++)
        if (is_wanted(&bsp->entities[i]))
            return true;
    return false;
}

Vec3 zone_sample(const Zone *zone, int sample)
{
    const int column = sample % ZONE_SAMPLES_A_SIDE, row = sample / ZONE_SAMPLES_A_SIDE;
    const Vec3 size = vec3_sub(zone->bounds.max, zone->bounds.min);
    return (Vec3){zone->bounds.min.x + size.x * ((float)column + 0.5F) / ZONE_SAMPLES_A_SIDE,
                  zone->bounds.min.y + size.y * ((float)row + 0.5F) / ZONE_SAMPLES_A_SIDE,
                  zone->bounds.max.z};
}

float zone_lowest_feet(const Zone *zone)
{
    return zone->bounds.min.z - 2 * STANDING_HALF_HEIGHT;
}

/* A zone's top often meets the floor above, on which nobody is in it. */
static void count_floors(const Layers *layers, const Zone *zone, Vec3 spot, int *samples)
{
    spot.z = greater(spot.z - STANDING_HALF_HEIGHT, zone->bounds.min.z);
    Floor floor;
    while (spot.z >= zone_lowest_feet(zone) && layers_floor_under(layers, spot, &floor) &&
           floor.z >= zone_lowest_feet(zone)) {
        samples[floor.layer]++;
        spot.z = lesser(spot.z, floor.z) - 2 * STANDING_HALF_HEIGHT;
    }
}

static void place_on_layers(Layers *layers, Zone *zone)
{
    const int count = layers_count(layers);
    g_autofree int *samples = g_new0(int, count);
    for (int sample = 0; sample < ZONE_SAMPLES; sample++)
        count_floors(layers, zone, zone_sample(zone, sample), samples);
    zone->layer = layers_layer_at(layers, box_centre(zone->bounds));
    zone->touched = g_new0(bool, count);
    for (int layer = 0; layer < count; layer++) {
        zone->touched[layer] = samples[layer] > 0;
        if (samples[layer] > samples[zone->layer])
            zone->layer = layer;
    }
    zone->touched[zone->layer] = true;
    layers_height_at(layers, zone->layer, vec3_xy(zone->middle), &zone->middle.z);
    layers_add_landmark(layers, zone->layer, zone->middle);
}

static void mark_spawns(Layers *layers, const Bsp *bsp)
{
    for (const Entity *entity = bsp->entities; entity < bsp->entities + bsp->entity_count; entity++) {
        Floor floor;
        if (entity_is_spawn(entity) && within_map(entity->origin) &&
            layers_floor_under(layers, entity->origin, &floor))
            layers_add_landmark(layers, floor.layer, (Vec3){entity->origin.x, entity->origin.y, floor.z});
    }
}

void zones_find(Stage *stage)
{
    if (!stage->map->bsp)
        return;
    stage->rules_out_vip = !has_entity(stage->map->bsp, is_vip_safety_zone);
    stage->zones = g_new0(Zone, MAX_ZONES);
    add_zones_of(stage, ZONE_BOMB_SITE, "func_bomb_target");
    add_zones_of(stage, ZONE_BOMB_SITE, "info_bomb_target");
    size_t rescue_zones = add_zones_of(stage, ZONE_RESCUE, "func_hostage_rescue");
    rescue_zones += add_zones_of(stage, ZONE_RESCUE, "info_hostage_rescue");
    if (rescue_zones == 0 && has_entity(stage->map->bsp, entity_is_hostage))
        add_zones_of(stage, ZONE_RESCUE, "info_player_start");
    for (size_t i = 0; stage->layers && i < stage->zone_count; i++)
        place_on_layers(stage->layers, &stage->zones[i]);
    if (stage->layers)
        mark_spawns(stage->layers, stage->map->bsp);
}

bool stage_zone_touches(const Stage *stage, const Zone *zone, int layer)
{
    if (!zone->touched || layer == NO_LAYER)
        return true;
    return layer < layers_count(stage->layers) && zone->touched[layer];
}

const Zone *stage_site_near(const Stage *stage, Vec3 position)
{
    const Zone *nearest = NULL;
    float least = SITE_REACH_UNITS;
    for (size_t i = 0; vec3_is_finite(position) && i < stage->zone_count; i++) {
        Vec3 gap = gap_between(stage->zones[i].bounds, (Box){position, position});
        gap.z *= HEIGHT_WEIGHT;
        const float distance = sqrtf(vec3_dot(gap, gap));
        if (stage->zones[i].kind == ZONE_BOMB_SITE && distance < least) {
            nearest = &stage->zones[i];
            least = distance;
        }
    }
    return nearest;
}
