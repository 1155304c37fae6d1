#include "analysis/stage/fit.h"

#include "map/overview.h"
#include "map/trace.h"

#define SAMPLE_SPACING_UNITS 96.0F
#define LEVEL_UNITS 0.1F
#define LEAST_STANDING_SHARE 0.85 /* some stand on lifts and on each other */
#define LEAST_SHOWN_SHARE 0.85    /* overviews leave out some rooms */

/* Poses along each path at which he keeps his height, so neither jumps, falls nor climbs. They are spaced by
 * distance, since a long wait in a spawn that two versions share proves nothing. */
static GArray *sample_poses(const Timeline *timeline, int part)
{
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Pose));
    for (size_t id = 0; id < timeline->person_count; id++) {
        const Track *track = &timeline->people[id].track;
        const Pose *last = NULL;
        for (size_t i = 2; timeline->people[id].part == part && i < track->count; i++) {
            const Pose *pose = &track->poses[i];
            const bool level =
                fabsf(pose->origin.z - pose[-1].origin.z) + fabsf(pose->origin.z - pose[-2].origin.z) <
                LEVEL_UNITS;
            if (level && !(pose->flags & (POSE_FIX | POSE_ON_LADDER)) &&
                (!last || vec3_distance(last->origin, pose->origin) >= SAMPLE_SPACING_UNITS)) {
                g_array_append_vals(samples, pose, 1);
                last = pose;
            }
        }
    }
    return samples;
}

bool fit_to_floors(const Bsp *bsp, const Timeline *timeline, int part)
{
    g_autoptr(GArray) samples = sample_poses(timeline, part);
    guint standing = 0;
    for (guint i = 0; i < samples->len; i++) {
        const Pose *pose = &g_array_index(samples, Pose, i);
        standing += trace_on_ground(bsp, pose->origin, pose->flags & POSE_DUCKING);
    }
    return standing > 0 && standing >= LEAST_STANDING_SHARE * samples->len;
}

bool fit_to_overview(const Overview *overview, const Timeline *timeline, int part)
{
    OverviewImage image;
    if (!overview_image_load(overview, &image, NULL))
        return false;
    g_autoptr(GArray) samples = sample_poses(timeline, part);
    guint shown = 0;
    for (guint i = 0; i < samples->len; i++) {
        const Vec2 at = overview_project(overview, vec3_xy(g_array_index(samples, Pose, i).origin));
        shown +=
            at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1 &&
            image
                .pixels[(int)((double)at.y * image.height) * image.width + (int)((double)at.x * image.width)];
    }
    g_free(image.pixels);
    return shown > 0 && shown >= LEAST_SHOWN_SHARE * samples->len;
}
