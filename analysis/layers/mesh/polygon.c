#include "analysis/layers/mesh/polygon.h"

#define LEAST_UPWARD_NORMAL_Z 0.03F

/* Compilers leave corners a hair off the height that the mapper meant. */
#define ON_PLANE_UNITS 0.01F

bool face_looks_up(const Face *face)
{
    return face->corner_count && face->normal.z >= LEAST_UPWARD_NORMAL_Z;
}

void polygon_of_face(Polygon *polygon, const Face *face, Vec3 origin)
{
    polygon->count = face->corner_count;
    for (int i = 0; i < face->corner_count; i++)
        polygon->corners[i] = vec3_add(face->corners[i], origin);
}

Box polygon_box(const Polygon *polygon)
{
    Box box = BOX_EMPTY;
    for (int i = 0; i < polygon->count; i++)
        box = box_extend(box, polygon->corners[i]);
    return box;
}

Vec3 polygon_centre(const Polygon *polygon)
{
    Vec3 sum = {0};
    for (int i = 0; i < polygon->count; i++)
        sum = vec3_add(sum, polygon->corners[i]);
    return vec3_scale(sum, 1.0F / (float)polygon->count);
}

float polygon_area(const Polygon *polygon)
{
    float twice = 0;
    for (int i = 2; i < polygon->count; i++) {
        const Vec3 a = vec3_sub(polygon->corners[i - 1], polygon->corners[0]);
        const Vec3 b = vec3_sub(polygon->corners[i], polygon->corners[0]);
        twice += a.x * b.y - a.y * b.x;
    }
    return fabsf(twice) / 2;
}

bool polygon_row(const Polygon *polygon, float y, float *left, float *right)
{
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        const Vec3 a = polygon->corners[previous], b = polygon->corners[i];
        if ((a.y <= y) == (b.y <= y))
            continue;
        const float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        *left = lesser(*left, x);
        *right = greater(*right, x);
    }
    return *left <= *right;
}

static void append(Polygon *polygon, Vec3 corner)
{
    if (polygon->count < POLYGON_MAX_CORNERS)
        polygon->corners[polygon->count++] = corner;
}

void polygon_cut(Polygon *polygon, Axis axis, float value, Polygon *below)
{
    const Box box = polygon_box(polygon);
    below->count = 0;
    if (along_axis(box.min, axis) >= value - ON_PLANE_UNITS)
        return;
    const Polygon whole = *polygon;
    polygon->count = 0;
    if (along_axis(box.max, axis) <= value + ON_PLANE_UNITS) {
        *below = whole;
        return;
    }
    for (int i = 0; i < whole.count; i++) {
        const Vec3 a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        const float from = along_axis(a, axis) - value, to = along_axis(b, axis) - value;
        append(from < 0 ? below : polygon, a);
        if ((from < 0) != (to < 0)) {
            const Vec3 crossing = vec3_lerp(a, b, from / (from - to));
            append(below, crossing);
            append(polygon, crossing);
        }
    }
}

int polygon_cut_box(Polygon *polygon, Box box, Polygon outside[BOX_SIDE_COUNT])
{
    int count = 0;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        polygon_cut(polygon, axis, along_axis(box.min, axis), &outside[count]);
        count += outside[count].count > 0;
        outside[count] = *polygon;
        polygon_cut(&outside[count], axis, along_axis(box.max, axis), polygon);
        count += outside[count].count > 0;
    }
    return count;
}
