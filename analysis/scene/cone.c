#include "analysis/scene/cone.h"

enum { SECTORS = 12, CORNER_HALVINGS = 2 };

/* Neighbouring rays that differ by this share of the reach have a corner between them. */
#define CORNER_SHARE 0.12F

typedef struct {
    float degrees, share;
    Vec2 end;
} Ray;

static Ray cast(const Obstacles *obstacles, Vec3 eyes, float degrees, float reach)
{
    const float angle = degrees * RADIANS_PER_DEGREE;
    const Vec3 far = vec3_add(eyes, (Vec3){cosf(angle) * reach, sinf(angle) * reach, 0});
    const float share = obstacles_trace(obstacles, eyes, far);
    return (Ray){degrees, share, vec3_xy(vec3_lerp(eyes, far, share))};
}

/* Adds the rays that close in on a corner, in order of their angle. */
static void add_corner(const Obstacles *obstacles, Vec3 eyes, float reach, Ray right, Ray left, Cone *cone)
{
    Vec2 later[CORNER_HALVINGS];
    size_t later_count = 0;
    for (int i = 0; i < CORNER_HALVINGS && fabsf(left.share - right.share) > CORNER_SHARE; i++) {
        const Ray middle = cast(obstacles, eyes, (right.degrees + left.degrees) / 2, reach);
        if (fabsf(middle.share - right.share) > fabsf(middle.share - left.share)) {
            later[later_count++] = middle.end;
            left = middle;
        } else {
            cone->points[cone->count++] = middle.end;
            right = middle;
        }
    }
    while (later_count > 0)
        cone->points[cone->count++] = later[--later_count];
}

void cone_of(const Obstacles *obstacles, const ScenePlayer *player, float reach, Cone *cone)
{
    _Static_assert(SECTORS * (CORNER_HALVINGS + 1) < CONE_MAX_POINTS, "every ray has room");
    const Vec3 eyes = vec3_add(player->spot.position, (Vec3){0, 0, player->eye_height});
    Ray last = {0};
    cone->count = 0;
    for (int i = 0; i <= SECTORS; i++) {
        const Ray ray =
            cast(obstacles, eyes, player->yaw + CONE_HALF_DEGREES * (2.0F * (float)i / SECTORS - 1), reach);
        if (i > 0)
            add_corner(obstacles, eyes, reach, last, ray, cone);
        cone->points[cone->count++] = ray.end;
        last = ray;
    }
}
