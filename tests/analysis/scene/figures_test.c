#include "analysis/scene/figures.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

Test(figures, no_enemy_has_gear_but_what_he_is_seen_to_hold)
{
    const SceneOptions options = {.perspective = {.kind = PERSPECTIVE_SIDE, .side = SIDE_CT}};
    g_autoptr(SceneSource) source = scene_source_new(league_replay(), &options, NULL, NULL);
    g_autofree Scene *scene = g_new(Scene, 1);
    for (int second = 0; second < 770; second++) {
        scene_at(source, second, scene);
        cr_assert_eq(scene_buy(scene, SIDE_T).equipment_value.basis, BASIS_UNKNOWN);
        for (const ScenePlayer *p = scene->players; p < scene->players + scene->player_count; p++) {
            const Gear gear = scene_gear(scene, p);
            const bool tells =
                gear.money.basis || gear.armour.basis || gear.helmet.basis || gear.main_gun != p->weapon;
            cr_assert_not(p->side == SIDE_T && tells, "%s at %d s", p->name, second);
        }
    }
}
