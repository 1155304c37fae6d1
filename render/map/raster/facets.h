/* The surfaces of one picture, ready to be drawn into one window. */
#pragma once

#include "analysis/layers/mesh/mesh.h"
#include "render/map/art.h"

/* A value that varies evenly over the image. */
typedef struct {
    float at_origin, per_x, per_y;
} Gradient;

typedef struct {
    const Surface *surface;
    int rank;          /* the higher wins a spot; within a rank, what lies on top */
    float top, bottom; /* pixels */
    Gradient z, s, t;
    float brightness;
    bool see_through, liquid;
} Facet;

enum { NO_FACET = 0 };

/* No line is drawn further than this from the edge that it marks. */
enum { EDGE_MAX_PIXELS = 3 };

typedef struct {
    const Mesh *mesh;
    MapWindow window;
    float pixels_per_unit;
    Facet *facets;        /* from 1 on; the opaque ones first */
    bool outlines_dimmed; /* a line runs where dimmed ground meets the rest */
    uint32_t end, first_see_through;
} Facets;

static inline float gradient_at(Gradient gradient, float x, float y)
{
    return gradient.at_origin + gradient.per_x * x + gradient.per_y * y;
}

/* Without `layers`, the whole mesh. */
Facets facets_new(const Mesh *mesh, const Layers *layers, MapPicture picture, const MapWindow *window);
void facets_clear(Facets *facets);

/* With x and y in pixels. */
void facets_outline(const Facets *facets, const Surface *surface, Polygon *polygon);
