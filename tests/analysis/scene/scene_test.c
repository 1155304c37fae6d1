#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

static SceneSource *sample_source(void)
{
    return scene_source_new(sample_replay(), &(SceneOptions){0}, NULL, NULL);
}

static size_t count_effects(const Scene *scene, EffectKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->effect_count; i++)
        count += scene->effects[i].kind == kind;
    return count;
}

Test(scene, the_clock_counts_down_the_freeze_and_then_the_round)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_scene(s, 0.25)->phase, PHASE_FREEZE);
    cr_assert_eq(s->scene.clock, 0.75);
    cr_assert_eq(skirmish_scene(s, 6)->phase, PHASE_PLAY);
    cr_assert_eq(s->scene.clock, 100);
}

Test(scene, a_kill_draws_a_line_and_stays_in_the_feed_for_a_while)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, (Span){0, 20}, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, (Span){0, 5}, CAR_PARK_EAST, 0);
    skirmish_kill(s, 5, s->tom, s->cal);
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_scene(s, 4.99)->kill_count + s->scene.effect_count, 0);
    cr_assert_eq(count_effects(skirmish_scene(s, 6), EFFECT_KILL_LINE), 1);
    cr_assert_eq(s->scene.effects[0].to.position.x, 300);
    cr_assert_str_eq(s->scene.kills[0].killer, "Tom");
    cr_assert_eq(skirmish_scene(s, 11.9)->kill_count, 1);
    cr_assert_eq(s->scene.effect_count, 0);
    cr_assert_eq(skirmish_scene(s, 12.1)->kill_count, 0);
}

Test(scene, killing_a_teammate_is_a_death_but_no_kill)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_kill(s, 5, s->tom, s->tia);
    skirmish_kill(s, 6, s->tom, s->cal);
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_player(s, s->tom, 7)->kills, 1);
    cr_assert_eq(skirmish_player(s, s->tia, 7)->deaths, 1);
}

Test(scene, a_substitute_takes_the_number_that_fell_free)
{
    g_autoptr(Skirmish) s = skirmish_new();
    s->timeline->people[s->tom].present.to = 10;
    const PersonId sub =
        timeline_add_person(s->timeline, 9, (Status){.time = 12, .name = "Sub", .side = SIDE_T});
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_player(s, sub, 15)->number, 1);
    cr_assert_eq(skirmish_player(s, s->tia, 15)->number, 2);
    cr_assert_eq(skirmish_player(s, s->cal, 15)->number, 6);
}

Test(scene, the_sample_ends_three_to_two_with_every_death_counted)
{
    g_autoptr(SceneSource) source = sample_source();
    g_autofree Scene *scene = g_new(Scene, 1);
    scene_at(source, 287.89 - 16.18 + 1, scene);
    cr_assert_eq(scene->phase, PHASE_OVER);
    cr_assert_eq(scene->score[scene->t_team], 3);
    cr_assert_eq(scene->score[!scene->t_team], 2);
    int deaths = 0;
    for (size_t i = 0; i < scene->player_count; i++)
        deaths += scene->players[i].deaths;
    cr_assert_eq(deaths, 38);
}

Test(scene, the_first_defuse_of_the_sample_is_at_b_and_runs_out_as_the_round_ends)
{
    g_autoptr(SceneSource) source = sample_source();
    g_autofree Scene *scene = g_new(Scene, 1);
    scene_at(source, 77.94 - 16.18 - 1, scene);
    cr_assert_eq(scene->bomb.state, BOMB_DEFUSING);
    cr_assert_eq(scene->bomb.site, 'B');
    cr_assert_float_eq(scene->bomb.defuse_left, 1, 0.25);
}

Test(scene, after_a_jump_of_unknown_length_clock_and_fuse_are_unknown_and_its_kill_has_no_place)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->cal, (Span){0, 5}, CAR_PARK_EAST, 0);
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){5, 5.05});
    skirmish_kill(s, 5.05, s->tom, s->cal);
    skirmish_set_bomb(s, 10, BOMB_PLANTED, s->tom, IN_BASEMENT);
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){15, 15.05});
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_scene(s, 4)->clock, 102);
    cr_assert(isnan(skirmish_scene(s, 9)->clock));
    cr_assert_eq(skirmish_player(s, s->cal, 6)->marker, MARKER_NONE);
    cr_assert_eq(skirmish_scene(s, 14)->clock, 31);
    cr_assert(isnan(skirmish_scene(s, 16)->bomb.fuse_left));
}

Test(scene, a_later_timed_skip_does_not_bring_a_lost_clock_back)
{
    g_autoptr(Skirmish) s = skirmish_new();
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){2, 4});
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){6, 6.05});
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){10, 14});
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_eq(skirmish_scene(s, 5)->clock, 101);
    cr_assert(isnan(skirmish_scene(s, 20)->clock));
}

Test(scene, nobody_is_the_vip_on_a_map_that_is_known_to_have_none)
{
    g_autoptr(Skirmish) on_depot = skirmish_new(), without_map = skirmish_new();
    skirmish_change(on_depot, on_depot->cal, 2)->is_vip = true;
    skirmish_change(without_map, without_map->cal, 2)->is_vip = true;
    skirmish_finish(on_depot, SIDE_NONE);
    skirmish_finish_without_map(without_map, SIDE_NONE);
    cr_expect_not(skirmish_player(on_depot, on_depot->cal, 5)->is_vip);
    cr_expect(skirmish_player(without_map, without_map->cal, 5)->is_vip);
}

Test(scene, kills_and_deaths_are_the_rounds_in_the_warm_up_and_the_matchs_from_then_on)
{
    g_autoptr(Skirmish) s = skirmish_new();
    for (int round = 0; round < 3; round++) {
        skirmish_change(s, s->cal, round * 10)->alive = true;
        skirmish_kill(s, round * 10 + 5, s->tom, s->cal);
        if (round < 2)
            skirmish_start_round(s, round * 10 + 10);
    }
    s->live = "2";
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_expect_eq(skirmish_player(s, s->tom, 6)->kills, 1);
    cr_expect_eq(skirmish_player(s, s->tom, 11)->kills, 0);
    cr_expect_eq(skirmish_player(s, s->tom, 21)->kills, 1);
    cr_expect_eq(skirmish_player(s, s->cal, 21)->deaths, 1);
    cr_expect_eq(skirmish_player(s, s->tom, 26)->kills, 1);
}

Test(scene, a_slain_coach_takes_no_card_no_number_and_no_line_in_the_feed)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_kill(s, 0.5, s->tom, s->tom);
    s->live = "1";
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_expect_null(skirmish_player(s, s->tom, 2));
    cr_expect_eq(skirmish_player(s, s->tia, 2)->number, 1);
    cr_expect_eq(skirmish_scene(s, 2)->kill_count, 0);
    cr_expect_eq(scene_source_side_size(s->source), 1);
}
