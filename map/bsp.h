/* A GoldSrc map (BSP version 30), checked and unpacked: every index in here is in range, and no tree has a
 * loop. Read-only once its WADs are added. */
#pragma once

#include "map/bsp/entities.h"
#include "map/bsp/texture.h"
#include "map/bsp/tree.h"

/* No coordinate of a usable face or model lies further out. */
#define MAP_EXTENT_UNITS 32768.0F

enum { FACE_MAX_CORNERS = 128, LIGHT_SAMPLE_TEXELS = 16 };

typedef struct {
    Vec3 axis;
    float shift;
} TextureAxis;

typedef struct {
    const uint8_t *rgb; /* row by row; NULL if the face is not lit */
    int first_s, first_t, width, height;
} Lightmap;

/* Convex, and clockwise seen from the front. A damaged face has no corners. */
typedef struct {
    const Vec3 *corners; /* before the entity's origin is added */
    int corner_count;
    Vec3 normal;
    TextureAxis s, t;
    const Texture *texture;
    Lightmap light;
} Face;

typedef struct {
    Box box;
    Tree point, standing, crouching; /* without nodes where the file's tree is damaged */
    const Face *faces;
    size_t face_count;
} Model;

typedef struct Bsp Bsp;
typedef struct Occluders Occluders;

struct Bsp {
    uint32_t crc; /* as a demo holds it */
    Entity *entities;
    Model *models;  /* at least one: the world */
    Brush *brushes; /* the world first, then each entity that has a model */
    Face *faces;
    Texture *textures; /* the last one stands in for those that the file does not describe */
    size_t entity_count, model_count, brush_count, face_count, texture_count;
    const char *damage; /* names a part that is damaged and was done without; NULL if there is none */

    GHashTable *named_entities;
    Vec3 *corners;
    Node *nodes, *clipnodes;
    Occluders *occluders;
    GPtrArray *files; /* of GBytes *, which textures and lightmaps point into */
};

static inline bool within_map(Vec3 p)
{
    return fabsf(p.x) <= MAP_EXTENT_UNITS && fabsf(p.y) <= MAP_EXTENT_UNITS && fabsf(p.z) <= MAP_EXTENT_UNITS;
}

static inline bool bsp_has_collision(const Bsp *bsp)
{
    return bsp->models[0].crouching.root >= 0;
}

/* Keeps a reference to `bytes`. The error does not name the file. */
Bsp *bsp_parse(GBytes *bytes, GError **error);
void bsp_free(Bsp *bsp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bsp, bsp_free)

/* The file names, such as "halflife.wad", of the WADs that the map lists. Free with g_strfreev. */
char **bsp_wad_names(const Bsp *bsp);

/* Takes the textures that are still missing from a WAD, and keeps a reference to it. */
bool bsp_add_wad(Bsp *bsp, GBytes *wad, GError **error);

/* How many textures that could be drawn have no pixels. At 0, no further WAD is needed. */
size_t bsp_missing_textures(const Bsp *bsp);
