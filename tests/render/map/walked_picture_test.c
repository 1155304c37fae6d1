#include "render/map/walked_picture.h"

#include "demo/builder.h"
#include "tests/support/depot.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>

static bool is_floor(const WalkedPicture *picture, double x, double y)
{
    const MapWindow window = {{.xx = 1, .yy = 1, .x0 = 0.5 - x, .y0 = 0.5 - y}, 1, 1};
    g_autoptr(cairo_surface_t) image = walked_picture_draw(picture, &window);
    return pixel_at(image, 0, 0) >> 24 == 0xFF;
}

Test(walked_picture, a_path_is_floor_but_a_teleport_and_another_map_are_not)
{
    g_autoptr(Timeline) timeline = depot_timeline(DEMO_HLTV);
    const PersonId ann = depot_add_player(timeline, "Ann", SIDE_T, (Vec3){0}, 0);
    Track *track = &timeline->people[ann].track;
    track_add(track, (Pose){.time = 4, .origin = {1000, 0, 36}});
    track_add(track, (Pose){.time = 5, .origin = {1000, 1000, 36}, .flags = POSE_CUT});
    track_add(track, (Pose){.time = 6, .origin = {1e20F, NAN, 36}});
    g_autoptr(GArray) here = strides_find(timeline, "DE_DEPOT");
    g_autoptr(GArray) elsewhere = strides_find(timeline, "de_dust");
    WalkedPicture *picture = walked_picture_new(here), *other = walked_picture_new(elsewhere);
    cr_expect(is_floor(picture, 500, 20) && is_floor(picture, 1000, 1000));
    cr_expect(!is_floor(picture, 500, 200) && !is_floor(picture, 1000, 500));
    cr_expect(box_contains_xy(walked_picture_bounds(picture), (Vec2){1000, 1000}));
    cr_expect(!is_floor(other, 0, 0) && !box_is_empty(walked_picture_bounds(other)));
    walked_picture_free(picture);
    walked_picture_free(other);
}
