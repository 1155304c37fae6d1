/* Convex polygons in the world. */
#pragma once

#include "map/bsp.h"

/* Each cut adds a corner at most. */
enum { POLYGON_MAX_CORNERS = FACE_MAX_CORNERS + 16 };

typedef struct {
    int count;
    Vec3 corners[POLYGON_MAX_CORNERS];
} Polygon;

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } Axis;

static inline float along_axis(Vec3 p, Axis axis)
{
    return axis == AXIS_X ? p.x : axis == AXIS_Y ? p.y : p.z;
}

/* Whether a top view shows the face at all. */
bool face_looks_up(const Face *face);

void polygon_of_face(Polygon *polygon, const Face *face, Vec3 origin);
Box polygon_box(const Polygon *polygon);
Vec3 polygon_centre(const Polygon *polygon);

/* Seen from above. */
float polygon_area(const Polygon *polygon);

/* The height over a spot of the plane through `point`; the normal must not be level. */
static inline float plane_height(Vec3 point, Vec3 normal, Vec2 spot)
{
    return point.z - ((spot.x - point.x) * normal.x + (spot.y - point.y) * normal.y) / normal.z;
}

/* Where the line at `y` runs within the polygon; false if it does not. */
bool polygon_row(const Polygon *polygon, float y, float *left, float *right);

/* Moves the part that lies below `value` into `below`. Either part may end up without corners. */
void polygon_cut(Polygon *polygon, Axis axis, float value, Polygon *below);

enum { BOX_SIDE_COUNT = 6 };

/* Keeps the part inside the box, and returns how many parts it moved to `outside`. */
int polygon_cut_box(Polygon *polygon, Box box, Polygon outside[BOX_SIDE_COUNT]);
