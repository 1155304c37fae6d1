#include "map/bsp/lumps.h"

enum { MAX_FACES = 1 << 17, MAX_CORNERS = 1 << 21, NO_LIGHT_STYLE = 255, TEXINFO_UNLIT = 1 };

/* Keeps texture coordinates well within an int. */
#define MAX_TEXELS_PER_UNIT 1000.0F
#define MAX_TEXTURE_SHIFT 1e7F

static bool read_corners(const Lumps *lumps, size_t first_edge, int count, Vec3 *corners)
{
    for (int i = 0; i < count; i++) {
        Reader surfedge = lump_record(lumps, LUMP_SURFEDGES, first_edge + (size_t)i);
        const int64_t signed_edge = read_i32(&surfedge);
        Reader edge = lump_record(lumps, LUMP_EDGES, (size_t)ABS(signed_edge));
        const uint16_t start = read_u16(&edge), end = read_u16(&edge);
        Reader vertex = lump_record(lumps, LUMP_VERTICES, signed_edge >= 0 ? start : end);
        corners[i] = read_vec3(&vertex);
        if (surfedge.overrun || edge.overrun || vertex.overrun || !within_map(corners[i]))
            return false;
    }
    return true;
}

static TextureAxis read_axis(Reader *texinfo)
{
    const Vec3 axis = read_vec3(texinfo);
    const float shift = read_f32(texinfo);
    const bool sane =
        vec3_distance(axis, (Vec3){0}) <= MAX_TEXELS_PER_UNIT && fabsf(shift) <= MAX_TEXTURE_SHIFT;
    return sane ? (TextureAxis){axis, shift} : (TextureAxis){0};
}

/* The compilers work in double and round to float; any other way gives some lightmaps the wrong width. */
static void light_extent(const Face *face, TextureAxis along, int *first, int *count)
{
    float least = INFINITY, most = -INFINITY;
    for (const Vec3 *p = face->corners; p < face->corners + face->corner_count; p++) {
        const float texel = (float)((double)p->x * along.axis.x + (double)p->y * along.axis.y +
                                    (double)p->z * along.axis.z + along.shift);
        least = lesser(least, texel);
        most = greater(most, texel);
    }
    *first = (int)floorf(least / LIGHT_SAMPLE_TEXELS);
    *count = (int)ceilf(most / LIGHT_SAMPLE_TEXELS) - *first + 1;
}

static Lightmap read_lightmap(const Lumps *lumps, const Face *face, size_t offset)
{
    Lightmap light;
    light_extent(face, face->s, &light.first_s, &light.width);
    light_extent(face, face->t, &light.first_t, &light.height);
    const Reader rgb =
        reader_slice(&lumps->of[LUMP_LIGHTING], offset, (size_t)light.width * (size_t)light.height * 3);
    light.rgb = rgb.overrun ? NULL : rgb.data;
    return light;
}

static Face read_face(const Bsp *bsp, const Lumps *lumps, Reader record, Vec3 *corners)
{
    const uint16_t plane = read_u16(&record), behind = read_u16(&record);
    const uint32_t first_edge = read_u32(&record);
    const uint16_t corner_count = read_u16(&record);
    Reader texinfo = lump_record(lumps, LUMP_TEXINFO, read_u16(&record));
    const uint8_t first_style = (uint8_t)read_u32(&record);
    const int32_t light_at = read_i32(&record);

    Face face = {.corners = corners};
    face.s = read_axis(&texinfo);
    face.t = read_axis(&texinfo);
    const uint32_t texture = read_u32(&texinfo), flags = read_u32(&texinfo);
    face.texture =
        &bsp->textures[texinfo.overrun ? bsp->texture_count - 1 : MIN(texture, bsp->texture_count - 1)];

    float distance;
    if (corner_count < 3 || corner_count > FACE_MAX_CORNERS ||
        !lump_plane(lumps, plane, &face.normal, &distance) ||
        !read_corners(lumps, first_edge, corner_count, corners))
        return (Face){.corners = corners, .texture = face.texture};
    face.corner_count = corner_count;
    face.normal = vec3_scale(face.normal, behind ? -1.0F : 1.0F);
    if (light_at >= 0 && first_style != NO_LIGHT_STYLE && !(flags & TEXINFO_UNLIT) &&
        face.texture->kind != TEXTURE_LIQUID)
        face.light = read_lightmap(lumps, &face, (size_t)light_at);
    return face;
}

size_t faces_read(Bsp *bsp, const Lumps *lumps)
{
    /* Each face has surfedges of its own, so there are no more corners than those. */
    const size_t corner_limit = MIN(lump_count(lumps, LUMP_SURFEDGES), MAX_CORNERS);
    const size_t count = MIN(lump_count(lumps, LUMP_FACES), MAX_FACES);
    bsp->corners = g_new(Vec3, corner_limit + FACE_MAX_CORNERS);
    bsp->faces = g_new(Face, count);
    size_t corners_used = 0, usable = 0;
    while (bsp->face_count < count && corners_used <= corner_limit) {
        const Reader record = lump_record(lumps, LUMP_FACES, bsp->face_count);
        const Face face = read_face(bsp, lumps, record, bsp->corners + corners_used);
        bsp->faces[bsp->face_count++] = face;
        corners_used += (size_t)face.corner_count;
        usable += face.corner_count > 0;
    }
    if (usable < lump_count(lumps, LUMP_FACES))
        bsp->damage = "faces";
    return usable;
}
