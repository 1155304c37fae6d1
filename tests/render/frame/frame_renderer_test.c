#include "render/frame/frame_renderer.h"
#include "tests/support/pixels.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

static Look small_look(ViewKind view)
{
    return (Look){.width = 480,
                  .height = 270,
                  .view = view,
                  .map_mode = MAP_FLAT,
                  .smoothing = true,
                  .marks_followed = true,
                  .zoom = 1,
                  .trail_seconds = 1,
                  .theme = DEFAULT_THEME};
}

static void check_frames_equal_stills(const SceneSource *source, const Look *look)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(FrameRenderer) renderer = frame_renderer_new(source, look, warnings);
    /* A fight, a plant, a round's end and the next round's start. */
    g_autoptr(EditList) edits = edit_list_new(sample_replay()->match, (Span[]){{17, 20}, {29, 34}, {61, 68}},
                                              3, (Playback){.fps = 8, .speed = 1});
    const EditListFrames frames = frame_renderer_play(renderer, edits);
    FramePainter *painter = frames.source.painter_new(&frames.source);
    for (int64_t frame = 0; frame < frames.source.frame_count; frame++) {
        cairo_surface_t *image = painter->paint(painter, frame).image;
        if (frame % 17 != 16)
            continue;
        cairo_surface_t *still = frame_renderer_still(renderer, edit_list_time_of(edits, frame));
        cr_assert_eq(pixels_differing(image, still), 0, "view %d at %g s", look->view,
                     edit_list_time_of(edits, frame));
        cairo_surface_destroy(still);
    }
    painter->free(painter);
}

Test(frame_renderer, a_frame_painted_by_damage_equals_a_full_repaint_in_every_view)
{
    g_autoptr(SceneSource) source = scene_source_new(sample_replay(), &(SceneOptions){0}, NULL, NULL);
    for (ViewKind view = VIEW_FULL; view <= VIEW_ACTION; view++) {
        Look look = small_look(view);
        look.transparent = look.turns_with_view = view == VIEW_FOLLOW;
        check_frames_equal_stills(source, &look);
    }
}

static Vec3 somewhere(GRand *random, Vec3 middle)
{
    return vec3_add(middle, (Vec3){(float)g_rand_double_range(random, -60, 60),
                                   (float)g_rand_double_range(random, -60, 60), 0});
}

/* Cal is seen at first. Then he does all that could give him away, where nobody looks. */
static void let_cal_sneak(Skirmish *s, GRand *random)
{
    Timeline *timeline = s->timeline;
    const Vec3 haunts[] = {IN_BASEMENT, {-280, 320, 204}, {-1168, -984, 0}};
    const Vec3 haunt = haunts[g_rand_int_range(random, 0, 3)], spot = somewhere(random, haunt);
    skirmish_stand(s, s->cal, (Span){0, 2}, CAR_PARK_EAST, 0);
    skirmish_walk(s, s->cal, (Span){2.5, 30}, spot, somewhere(random, haunt),
                  (float)g_rand_int_range(random, 0, 360));
    timeline_set_status(timeline, s->cal,
                        (Status){.time = 3,
                                 .name = "Cal",
                                 .side = SIDE_CT,
                                 .alive = true,
                                 .has_kit = g_rand_boolean(random),
                                 .health = (int16_t)g_rand_int_range(random, 1, 100),
                                 .weapon = (Weapon)g_rand_int_range(random, WEAPON_SCOUT, WEAPON_COUNT)});
    APPEND(timeline->shots, timeline->shot_count, (Shot){4.95, s->cal, WEAPON_AWP, spot, 10, 0, false});
    APPEND(timeline->smokes, timeline->smoke_count, (Smoke){{3, 20}, s->cal, spot});
    Grenade grenade = {{4, 6}, WEAPON_HEGRENADE, s->cal, {0}};
    track_add(&grenade.path, (Pose){.time = 4, .origin = spot});
    track_add(&grenade.path, (Pose){.time = 6, .origin = haunt});
    APPEND(timeline->grenades, timeline->grenade_count, grenade);
    skirmish_set_bomb(s, 1, BOMB_PLANTED, s->tom, IN_BASEMENT);
    if (g_rand_boolean(random))
        skirmish_set_bomb(s, 4, BOMB_DEFUSING, s->cal, IN_BASEMENT);
    APPEND(timeline->picks, timeline->pick_count,
           (DirectorPick){g_rand_double_range(random, 1, 4), s->cal, NOBODY, 5});
    skirmish_kill(s, 4.5, s->cal, s->tia);
    skirmish_detonate(s, 4.8, EVENT_FLASH_DETONATE, s->cal, spot);
}

typedef void Finish(Skirmish *skirmish, Side side);

static cairo_surface_t *picture_while_cal_sneaks(guint32 seed, ViewKind view, Finish *finish, Side side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->tia, (Span){0, 4.5}, (Vec3){1184, 912, 128}, 0);
    let_cal_sneak(s, random);
    finish(s, side);
    const Look look = small_look(view);
    g_autoptr(FrameRenderer) renderer = frame_renderer_new(s->source, &look, s->warnings);
    return frame_renderer_still(renderer, 5);
}

static size_t pixels_moved_by_cal(guint32 seed, ViewKind view, Finish *finish, Side side)
{
    cairo_surface_t *a = picture_while_cal_sneaks(seed, view, finish, side),
                    *b = picture_while_cal_sneaks(seed + 100, view, finish, side);
    const size_t differing = pixels_differing(a, b);
    cairo_surface_destroy(a);
    cairo_surface_destroy(b);
    return differing;
}

Test(frame_renderer, an_unseen_enemy_changes_no_pixel_of_a_teams_perspective)
{
    for (guint32 seed = 0; seed < 12; seed++)
        cr_assert_eq(pixels_moved_by_cal(seed, (ViewKind)(seed % 4), skirmish_finish, SIDE_T), 0, "seed %u",
                     seed);
    cr_assert_eq(pixels_moved_by_cal(0, VIEW_FULL, skirmish_finish_without_map, SIDE_T), 0,
                 "nor of a map drawn from paths");
    cr_assert_gt(pixels_moved_by_cal(0, VIEW_FULL, skirmish_finish, SIDE_NONE), 100,
                 "everybody's perspective does show him");
}

Test(frame_renderer, a_transparent_picture_is_clear_around_the_map_and_solid_on_it)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_finish(s, SIDE_NONE);
    Look look = small_look(VIEW_FOLLOW);
    look.transparent = true;
    look.hud = HUD_NONE;
    g_autoptr(FrameRenderer) renderer = frame_renderer_new(s->source, &look, s->warnings);
    cairo_surface_t *image = frame_renderer_still(renderer, 5);
    cr_assert_eq(pixel_at(image, 120, 12), 0, "the corner of the round radar's square");
    cr_assert_eq(pixel_at(image, 240, 135) >> 24, 0xff);
    cairo_surface_destroy(image);
}
