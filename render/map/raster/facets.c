#include "render/map/raster/facets.h"

#define LOWER_LAYER_BRIGHTNESS 0.6F

enum { RANKS_PER_LAYER = 2 };

/* The active layer comes first, then the nearest in height, the lower on a tie. */
static int composed_rank(const Layers *layers, int active, int layer)
{
    const float from = layers_get(layers, active)->height;
    const float own = layer == active ? -1 : fabsf(layers_get(layers, layer)->height - from);
    int rank = 0;
    for (int other = 0; other < layers_count(layers); other++) {
        const float distance = fabsf(layers_get(layers, other)->height - from);
        rank += other != active && (distance > own || (distance == own && other > layer));
    }
    return rank;
}

static int *rank_layers(const Layers *layers, MapPicture picture)
{
    int *ranks = g_new0(int, layers ? layers_count(layers) : 1);
    for (int layer = 0; layers && layer < layers_count(layers); layer++) {
        if (picture.kind == PICTURE_RANKED)
            ranks[layer] = picture.ranks[layer];
        else if (picture.kind == PICTURE_COMPOSED)
            ranks[layer] = composed_rank(layers, picture.layer, layer);
        else if (picture.kind == PICTURE_LAYER && layer != picture.layer)
            ranks[layer] = NOT_DRAWN;
    }
    return ranks;
}

void facets_outline(const Facets *facets, const Surface *surface, Polygon *polygon)
{
    const cairo_matrix_t *m = &facets->window.to_pixels;
    mesh_polygon(facets->mesh, surface, polygon);
    for (Vec3 *p = polygon->corners; p < polygon->corners + polygon->count; p++)
        *p = (Vec3){(float)(m->xx * p->x + m->xy * p->y + m->x0),
                    (float)(m->yx * p->x + m->yy * p->y + m->y0), p->z};
}

/* Of `along.axis` · p + `along.shift`, for the points p of a plane. */
static Gradient gradient_of(TextureAxis along, Vec3 point, Vec3 normal, const cairo_matrix_t *to_world)
{
    const double per_x = along.axis.x - (double)along.axis.z * normal.x / normal.z;
    const double per_y = along.axis.y - (double)along.axis.z * normal.y / normal.z;
    const double at_point = (double)vec3_dot(along.axis, point) + along.shift;
    return (Gradient){(float)(at_point + per_x * (to_world->x0 - point.x) + per_y * (to_world->y0 - point.y)),
                      (float)(per_x * to_world->xx + per_y * to_world->yx),
                      (float)(per_x * to_world->xy + per_y * to_world->yy)};
}

/* Textures are fixed to the model, wherever its entity puts it. */
static TextureAxis moved_axis(TextureAxis along, Vec3 origin)
{
    return (TextureAxis){along.axis, along.shift - vec3_dot(along.axis, origin)};
}

static bool is_see_through(const Surface *surface)
{
    const Brush *brush = surface->brush;
    return brush->opacity < 1 || face_is_liquid(surface->face, brush) ||
           (brush->cut_out && surface->face->texture->kind == TEXTURE_HOLED);
}

/* False if it lies outside the window. */
static bool project(const Facets *facets, const Surface *surface, const cairo_matrix_t *to_world,
                    Facet *facet)
{
    Polygon polygon;
    facets_outline(facets, surface, &polygon);
    const Box box = polygon_box(&polygon);
    const Box window = {{0, 0, -INFINITY},
                        {(float)facets->window.width, (float)facets->window.height, INFINITY}};
    if (!box_meets(box, box_grow(window, EDGE_MAX_PIXELS)))
        return false;
    const Face *face = surface->face;
    const Vec3 point = g_array_index(facets->mesh->corners, Vec3, surface->first_corner);
    *facet =
        (Facet){.surface = surface,
                .top = box.min.y,
                .bottom = box.max.y,
                .z = gradient_of((TextureAxis){{0, 0, 1}, 0}, point, face->normal, to_world),
                .s = gradient_of(moved_axis(face->s, surface->brush->origin), point, face->normal, to_world),
                .t = gradient_of(moved_axis(face->t, surface->brush->origin), point, face->normal, to_world),
                .see_through = is_see_through(surface),
                .liquid = face_is_liquid(face, surface->brush)};
    return true;
}

static void add_facets(Facets *facets, const int *ranks, MapPicture picture, bool see_through)
{
    cairo_matrix_t to_world = facets->window.to_pixels;
    if (cairo_matrix_invert(&to_world) != CAIRO_STATUS_SUCCESS)
        return;
    for (guint i = 0; i < facets->mesh->surfaces->len; i++) {
        const Surface *surface = &g_array_index(facets->mesh->surfaces, Surface, i);
        Facet *facet = &facets->facets[facets->end];
        if (ranks[surface->layer] == NOT_DRAWN || is_see_through(surface) != see_through ||
            !project(facets, surface, &to_world, facet))
            continue;
        const bool yields = surface->role == SURFACE_PERCH || surface->role == SURFACE_GUEST;
        const bool dimmed = picture.kind == PICTURE_RANKED
                                ? ranks[surface->layer] < ranks[picture.layer]
                                : picture.kind == PICTURE_COMPOSED && surface->layer < picture.layer;
        facet->rank = ranks[surface->layer] * RANKS_PER_LAYER + !yields;
        facet->brightness = dimmed ? LOWER_LAYER_BRIGHTNESS : 1;
        facets->end++;
    }
}

Facets facets_new(const Mesh *mesh, const Layers *layers, MapPicture picture, const MapWindow *window)
{
    const cairo_matrix_t *m = &window->to_pixels;
    g_autofree int *ranks = rank_layers(layers, picture);
    Facets facets = {.mesh = mesh,
                     .window = *window,
                     .pixels_per_unit = (float)sqrt(fabs(m->xx * m->yy - m->xy * m->yx)),
                     .facets = g_new0(Facet, mesh->surfaces->len + 1),
                     .outlines_dimmed = picture.kind == PICTURE_RANKED,
                     .end = NO_FACET + 1};
    add_facets(&facets, ranks, picture, false);
    facets.first_see_through = facets.end;
    add_facets(&facets, ranks, picture, true);
    return facets;
}

void facets_clear(Facets *facets)
{
    g_free(facets->facets);
}
