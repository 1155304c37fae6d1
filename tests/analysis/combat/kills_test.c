#include "tests/analysis/combat/fight.h"

enum { VICTIM, KILLER, HELPER };

/* The killer is west of the victim, who faces him, and the helper south. */
static Fight *ambush(const BlockMap *map)
{
    Fight *fight = fight_new(DEMO_HLTV);
    fight->map.bsp = map ? block_map_bsp(map) : NULL;
    fight_join(fight, SIDE_CT, WEAPON_M4A1, (Vec2){1000, 1000}, 180);
    fight_join(fight, SIDE_T, WEAPON_AK47, (Vec2){500, 1000}, 0);
    fight_join(fight, SIDE_T, WEAPON_AK47, (Vec2){1000, 500}, 90);
    return fight;
}

static Fight *softened_by(int health)
{
    Fight *fight = ambush(NULL);
    for (int second = 1; second <= 2; second++) {
        fight_shoot(fight, second, HELPER);
        fight_hurt(fight, second, VICTIM, second == 1 ? 26 : health - 26);
    }
    return fight;
}

/* Frees the fight. */
static Kill judged(Fight *fight)
{
    fight_judge(fight);
    const Kill *found = kills_find(fight->kills, fight->timeline->event_count - 1);
    cr_assert(found);
    const Kill kill = *found;
    fight_free(fight);
    return kill;
}

static Kill killed_at(double time, Fight *fight)
{
    fight_kill(fight, time, KILLER, VICTIM);
    return judged(fight);
}

Test(kills, an_assist_takes_41_health_of_the_same_life)
{
    cr_expect_eq(killed_at(9, softened_by(41)).assist.person, HELPER);
    const Assist too_little = killed_at(9, softened_by(40)).assist;
    cr_expect(too_little.person == NOBODY && too_little.basis == BASIS_DERIVED);
    Fight *survived = softened_by(60);
    APPEND(survived->timeline->rounds, survived->timeline->round_count, (ServerRound){.start = 5});
    cr_expect_eq(killed_at(9, survived).assist.person, NOBODY);
}

Test(kills, the_killer_does_not_assist_himself_and_nobody_assists_the_world)
{
    const PersonId killers[] = {HELPER, NOBODY};
    for (size_t i = 0; i < G_N_ELEMENTS(killers); i++) {
        Fight *fight = softened_by(60);
        fight_kill(fight, 9, killers[i], VICTIM);
        cr_expect_eq(judged(fight).assist.person, NOBODY);
    }
}

Test(kills, what_the_server_tells_wins)
{
    Fight *denied = softened_by(60);
    fight_kill(denied, 9, KILLER, VICTIM)->told = TOLD_ASSISTER | TOLD_DETAILS | TOLD_THROUGH_WALL;
    const Kill alone = judged(denied);
    cr_expect(alone.assist.person == NOBODY && alone.assist.basis == BASIS_RECORDED);
    cr_expect(alone.through_wall.is_so && !alone.through_smoke.is_so &&
              alone.through_smoke.basis == BASIS_RECORDED);

    Fight *granted = ambush(NULL);
    Event *event = fight_kill(granted, 9, KILLER, VICTIM);
    event->told = TOLD_ASSISTER | TOLD_DETAILS | TOLD_FLASH_ASSIST;
    event->assister = HELPER;
    const Kill flashed = judged(granted);
    cr_expect(flashed.flash_assist.person == HELPER && flashed.assist.person == NOBODY);
}

static Kill killed_after_flash(double time, PersonId thrower)
{
    Fight *fight = ambush(&(BlockMap){0});
    fight_detonate(fight, 1, EVENT_FLASH_DETONATE, thrower, (Vec2){750, 1100});
    return killed_at(time, fight);
}

Test(kills, a_flash_assists_while_the_victim_is_blind_from_it)
{
    const Kill soon = killed_after_flash(3, HELPER), late = killed_after_flash(6, HELPER);
    cr_expect(soon.flash_assist.person == HELPER && soon.killer_blind.is_so);
    cr_expect(late.flash_assist.person == NOBODY && !late.killer_blind.is_so);
    cr_expect_eq(killed_after_flash(3, KILLER).flash_assist.person, NOBODY);
    cr_expect_eq(killed_after_flash(3, VICTIM).flash_assist.person, NOBODY);
}

Test(kills, a_wall_counts_if_it_hides_all_that_may_have_been_hit)
{
    const BlockMap wall = {.blocks = {{{700, 900, 0}, {716, 1100, 200}}}};
    const BlockMap lintel = {.blocks = {{{940, 900, 45}, {956, 1100, 200}}}};
    cr_expect(killed_at(1, ambush(&wall)).through_wall.is_so);
    cr_expect(!killed_at(1, ambush(&lintel)).through_wall.is_so);
    cr_expect_eq(killed_at(1, ambush(NULL)).through_wall.basis, BASIS_UNKNOWN);
    Fight *to_head = ambush(&lintel), *by_grenade = ambush(&wall);
    fight_kill(to_head, 1, KILLER, VICTIM)->headshot = true;
    fight_kill(by_grenade, 1, KILLER, VICTIM)->weapon = WEAPON_HEGRENADE;
    cr_expect(judged(to_head).through_wall.is_so && !judged(by_grenade).through_wall.is_so);
}

static bool goes_through_smoke(double time, float aside)
{
    Fight *fight = ambush(NULL);
    APPEND(fight->timeline->smokes, fight->timeline->smoke_count,
           (Smoke){{1, 20}, HELPER, {750, 1000 + aside, 50}});
    return killed_at(time, fight).through_smoke.is_so;
}

Test(kills, smoke_counts_while_it_stands_and_not_at_its_edge)
{
    cr_expect(goes_through_smoke(5, 50));
    cr_expect(!goes_through_smoke(5, 112) && !goes_through_smoke(25, 0));
}
