#include "analysis/layers/layers.h"
#include "map/bsp/lumps.h"
#include "tests/support/block_map.h"
#include "tests/support/depot.h"

#include <criterion/criterion.h>

#define DECK(side, z)                       \
    {                                       \
        {512, 512, (z)-16},                 \
        {                                   \
            512 + (side), 512 + (side), (z) \
        }                                   \
    }
#define LADDER_TO(z)      \
    {                     \
        {504, 600, 0},    \
        {                 \
            512, 632, (z) \
        }                 \
    }
#define WITH_LADDER SPAWN_IN_CORNER "{classname func_ladder model *1}"

typedef struct {
    Bsp *bsp;
    Layers *layers;
} Built;

static void built_clear(Built *built)
{
    layers_free(built->layers);
    bsp_free(built->bsp);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)

static Built build_from(Bsp *bsp, const char *correction)
{
    g_autoptr(Corrections) corrections =
        correction ? corrections_parse("test", correction, strlen(correction), NULL) : NULL;
    cr_assert_eq(!corrections, !correction);
    const Built built = {bsp, layers_new(bsp, corrections, NULL)};
    cr_assert_not_null(built.layers);
    return built;
}

static Built build(BlockMap map)
{
    return build_from(block_map_bsp(&map), NULL);
}

static int count_layers(BlockMap map)
{
    g_auto(Built) built = build(map);
    return layers_count(built.layers);
}

static bool is_support(const Layers *layers, Vec3 feet)
{
    Floor floor;
    return layers_floor_under(layers, feet, &floor) && fabsf(floor.z - feet.z) < 1;
}

static bool can_stand(BlockMap map, Vec3 feet)
{
    g_auto(Built) built = build(map);
    return is_support(built.layers, feet);
}

Test(layers, a_deck_is_a_layer_from_the_overlap_threshold_on)
{
    cr_assert_eq(count_layers((BlockMap){{DECK(368, 256)}, {LADDER_TO(256)}, WITH_LADDER}), 2);
    cr_assert_eq(count_layers((BlockMap){{DECK(352, 256)}, {LADDER_TO(256)}, WITH_LADDER}), 1);
}

Test(layers, height_alone_or_a_gap_too_low_for_a_player_makes_no_layer)
{
    cr_assert_eq(
        count_layers((BlockMap){{{{512, 512, 0}, {1536, 1536, 900}}}, {LADDER_TO(900)}, WITH_LADDER}), 1);
    cr_assert_eq(count_layers((BlockMap){{DECK(1024, 48)}, .entities = SPAWN_IN_CORNER}), 1);
    cr_assert_eq(count_layers((BlockMap){{DECK(1024, 56)}, .entities = SPAWN_IN_CORNER}), 2);
}

Test(layers, a_roof_counts_only_with_a_way_onto_it)
{
    static const char *const WAYS_UP[] = {
        WITH_LADDER,
        SPAWN_IN_CORNER "{classname func_plat model *2 height 400}",
        SPAWN_IN_CORNER "{classname trigger_push model *1 angles \"-90 0 0\" speed 400}",
        SPAWN_IN_CORNER "{classname func_water model *3 skin -3}",
        SPAWN_IN_CORNER
        "{classname trigger_teleport model *1 target up}{targetname up origin \"700 700 420\"}",
    };
    BlockMap map = {{DECK(512, 400)},
                    {LADDER_TO(400), {{448, 700, 392}, {512, 764, 400}}, {{256, 256, 0}, {512, 900, 390}}},
                    SPAWN_IN_CORNER};
    cr_assert_eq(count_layers(map), 1);
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS_UP); i++) {
        map.entities = WAYS_UP[i];
        cr_assert_eq(count_layers(map), 2, "%s", WAYS_UP[i]);
    }
}

Test(layers, a_ledge_is_jumped_or_boosted_onto_up_to_a_limit)
{
    cr_assert(can_stand((BlockMap){{DECK(128, 60)}, .entities = SPAWN_IN_CORNER}, (Vec3){576, 576, 60}));
    cr_assert(can_stand((BlockMap){{DECK(128, 130)}, .entities = SPAWN_IN_CORNER}, (Vec3){576, 576, 130}));
    cr_assert_not(
        can_stand((BlockMap){{DECK(128, 150)}, .entities = SPAWN_IN_CORNER}, (Vec3){576, 576, 150}));
}

Test(layers, a_gap_is_leapt_if_it_is_not_too_wide)
{
    BlockMap map = {{DECK(128, 600), {{860, 512, 584}, {1000, 640, 600}}}, {LADDER_TO(600)}, WITH_LADDER};
    cr_assert(can_stand(map, (Vec3){980, 576, 600}));
    map.blocks[1] = box_move(map.blocks[1], (Vec3){200, 0, 0});
    cr_assert_not(can_stand(map, (Vec3){1180, 576, 600}));
}

Test(layers, a_wide_roof_that_takes_a_boost_is_scenery_unless_it_holds_a_goal)
{
    BlockMap map = {{DECK(1024, 130)}, .entities = SPAWN_IN_CORNER};
    cr_assert_not(can_stand(map, (Vec3){1000, 1000, 130}));
    map.entities = SPAWN_IN_CORNER "{classname armoury_entity origin \"1000 1000 140\"}";
    cr_assert_eq(count_layers(map), 2);
}

static bool gets_past_a_wall(float opening_from, float opening_to, const char *entities)
{
    return can_stand((BlockMap){{{{1000, 0, 0}, {1004, opening_from, HALL_UNITS}},
                                 {{1000, opening_to, 0}, {1004, HALL_UNITS, HALL_UNITS}}},
                                {{{1000, opening_from, 0}, {1004, opening_to, HALL_UNITS}}},
                                entities},
                     (Vec3){1500, 500, 0});
}

Test(layers, an_opening_lets_a_player_through_if_he_fits_wherever_the_cells_fall)
{
    for (int from = 500; from < 516; from += 5) {
        cr_assert(gets_past_a_wall((float)from, (float)from + 34, SPAWN_IN_CORNER));
        cr_assert_not(gets_past_a_wall((float)from, (float)from + 30, SPAWN_IN_CORNER));
    }
}

Test(layers, doors_and_breakables_open_but_a_wall_entity_does_not)
{
    cr_assert(gets_past_a_wall(500, 600, SPAWN_IN_CORNER "{classname func_door model *1}"));
    cr_assert(gets_past_a_wall(500, 600, SPAWN_IN_CORNER "{classname func_breakable model *1}"));
    cr_assert_not(gets_past_a_wall(500, 600, SPAWN_IN_CORNER "{classname func_wall model *1}"));
}

Test(layers, a_floor_under_a_deadly_fall_is_no_layer)
{
    BlockMap map = {{DECK(512, 800)},
                    {{{0, 0, 400}, {HALL_UNITS, HALL_UNITS, 416}}},
                    "{classname info_player_start origin \"700 700 840\"}"};
    cr_assert_eq(count_layers(map), 2);
    map.entities =
        "{classname info_player_start origin \"700 700 840\"}{classname trigger_hurt model *1 dmg 500}";
    cr_assert_eq(count_layers(map), 1);
}

Test(layers, without_entry_points_or_collision_data_every_support_is_kept_and_that_is_told)
{
    g_auto(Built) no_entry = build((BlockMap){.blocks = {DECK(512, 400)}});
    cr_assert_eq(layers_count(no_entry.layers), 2);
    cr_assert_str_eq(layers_facts(no_entry.layers)->reachability, "free_space");

    GByteArray *bytes = block_map_compile(&(BlockMap){{DECK(512, 400)}, .entities = SPAWN_IN_CORNER});
    memset(bytes->data + 4 + 8 * LUMP_CLIPNODES, 0, 8);
    g_auto(Built) no_collision = build_from(block_map_parse(bytes), NULL);
    cr_assert_eq(layers_count(no_collision.layers), 2);
    cr_assert_str_eq(layers_facts(no_collision.layers)->reachability, "unavailable");
}

Test(layers, a_tower_has_a_layer_for_each_storey_lowest_first)
{
    BlockMap map = {.models = {LADDER_TO(1920)}, .entities = WITH_LADDER};
    for (int i = 0; i < 15; i++)
        map.blocks[i] = (Box)DECK(400, 128.0F * (float)(i + 1));
    g_auto(Built) built = build(map);
    cr_assert_eq(layers_count(built.layers), 16);
    cr_assert_eq(layers_facts(built.layers)->transition_count, 15);
    for (int i = 0; i < 16; i++)
        cr_assert_eq(layers_layer_at(built.layers, (Vec3){700, 700, 128.0F * (float)i}), i);
    cr_assert_str_eq(layers_get(built.layers, 3)->name, "Upper 3");
}

Test(layers, a_cellar_and_a_roof_share_no_layer_across_the_floor_between_them)
{
    const BlockMap map = {{{{512, 512, 112}, {1024, 1024, 128}},
                           {{512, 512, 240}, {2048, 1024, 256}},
                           {{1536, 512, 368}, {2048, 1024, 384}}},
                          {LADDER_TO(256), {{1528, 600, 256}, {1536, 632, 384}}},
                          WITH_LADDER "{classname func_ladder model *2}"};
    cr_assert_eq(count_layers(map), 4);
}

Test(layers, a_tall_crate_stays_with_its_floor_even_beside_the_deck)
{
    g_auto(Built) built = build(
        (BlockMap){{DECK(512, 170), {{1024, 600, 0}, {1088, 664, 120}}}, {LADDER_TO(170)}, WITH_LADDER});
    cr_assert_eq(layers_layer_at(built.layers, (Vec3){1056, 632, 120}), 0);
    cr_assert_eq(layers_layer_at(built.layers, (Vec3){1030, 900, 170}), 1, "on the deck's rim");
}

Test(layers, a_player_under_a_bridge_of_his_layer_is_in_a_passage)
{
    g_auto(Built) built = build((BlockMap){{DECK(192, 256)}, {LADDER_TO(256)}, WITH_LADDER});
    cr_assert(layers_in_passage(built.layers, (Vec3){600, 600, 0}));
    cr_assert_not(layers_in_passage(built.layers, (Vec3){600, 600, 256}));
    cr_assert_not(layers_in_passage(built.layers, (Vec3){900, 600, 0}));
}

Test(layers, positions_outside_the_map_or_not_finite_have_no_floor_but_still_a_layer)
{
    g_auto(Built) built = build((BlockMap){{DECK(512, 256)}, {LADDER_TO(256)}, WITH_LADDER});
    const Vec3 positions[] = {
        {-9000, 0, 0}, {700, 700, -500}, {NAN, 0, 0}, {700, 700, NAN}, {1e30F, -1e30F, INFINITY}};
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        cr_assert_not(layers_floor_under(built.layers, positions[i], &(Floor){0}));
        cr_assert_eq(layers_layer_at(built.layers, positions[i]), 0);
    }
}

static Built build_corrected_deck(const char *correction)
{
    return build_from(block_map_bsp(&(BlockMap){{DECK(512, 256)}, {LADDER_TO(256)}, WITH_LADDER}),
                      correction);
}

Test(layers, a_correction_that_stacks_floors_is_obeyed_and_reported)
{
    g_auto(Built) built = build_corrected_deck("radar_layers { layer { name Main min_z -4096 max_z 4096 } }");
    cr_assert_eq(layers_count(built.layers), 1);
    cr_assert_eq(layers_facts(built.layers)->conflict_count, 1);
    cr_assert_float_eq(layers_facts(built.layers)->conflicts[0].area, 512 * 512, 1);
}

Test(layers, a_range_includes_its_minimum_only_and_a_region_beats_it)
{
    g_auto(Built) built = build_corrected_deck(
        "radar_layers { layer { name Low min_z 0 max_z 256 } layer { name High min_z 256 max_z 257 }"
        " region { layer High mins \"1536 0 -8\" maxs \"2048 512 8\" } }");
    cr_assert_str_eq(layers_get(built.layers, layers_layer_at(built.layers, (Vec3){700, 700, 256}))->name,
                     "High");
    cr_assert_str_eq(layers_get(built.layers, layers_layer_at(built.layers, (Vec3){700, 700, 0}))->name,
                     "Low");
    cr_assert_str_eq(layers_get(built.layers, layers_layer_at(built.layers, (Vec3){1800, 200, 0}))->name,
                     "High");
}

Test(layers, a_hide_shrinks_the_bounds_but_leaves_the_floors)
{
    g_auto(Built) built =
        build_corrected_deck("radar_layers { hide { mins \"-1 1001 -1\" maxs \"4096 4096 4096\" } }");
    cr_assert_float_eq(layers_bounds(built.layers).max.y, 1001, 0.01);
    cr_assert(is_support(built.layers, (Vec3){700, 1800, 0}));
}

Test(layers, the_depot_has_three_floors_joined_halfway_up_and_no_sealed_room_or_corridor_roof)
{
    g_autoptr(Stage) stage = depot_stage();
    const Layers *layers = stage->layers;
    cr_assert_eq(layers_count(layers), 3);
    cr_assert_eq(layers_layer_at(layers, IN_BASEMENT), BASEMENT);
    cr_assert_eq(layers_layer_at(layers, (Vec3){1184, 912, 128}), GROUND_FLOOR, "the hill");
    cr_assert_eq(layers_layer_at(layers, ON_SITE_A), UPPER_FLOOR);
    cr_assert_not(is_support(layers, (Vec3){-1200, -480, 160}));
    cr_assert_not(is_support(layers, (Vec3){-1360, 1072, 0}));

    const Vec3 stairs_ladder_and_lift[] = {{500, 250, 100}, {-736, 436, 60}, {-336, 528, 150}};
    for (size_t i = 0; i < G_N_ELEMENTS(stairs_ladder_and_lift); i++) {
        const Transition *transition = layers_transition_at(layers, stairs_ladder_and_lift[i]);
        cr_assert(transition && transition->lower == GROUND_FLOOR && transition->upper == UPPER_FLOOR);
        cr_assert_float_eq(transition->height, 102, 5);
    }
    cr_assert_null(layers_transition_at(layers, ON_SITE_B));
}
