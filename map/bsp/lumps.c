#include "map/bsp/lumps.h"

static const size_t RECORD_BYTES[LUMP_COUNT] = {
    [LUMP_PLANES] = 20,   [LUMP_VERTICES] = 12, [LUMP_NODES] = 24, [LUMP_TEXINFO] = 40,  [LUMP_FACES] = 20,
    [LUMP_CLIPNODES] = 8, [LUMP_LEAVES] = 28,   [LUMP_EDGES] = 4,  [LUMP_SURFEDGES] = 4, [LUMP_MODELS] = 64,
};

size_t lump_count(const Lumps *lumps, Lump lump)
{
    return lumps->of[lump].size / RECORD_BYTES[lump];
}

Reader lump_record(const Lumps *lumps, Lump lump, size_t index)
{
    return reader_slice(&lumps->of[lump], index * RECORD_BYTES[lump], RECORD_BYTES[lump]);
}

bool lump_plane(const Lumps *lumps, size_t index, Vec3 *normal, float *distance)
{
    Reader record = lump_record(lumps, LUMP_PLANES, index);
    *normal = read_vec3(&record);
    *distance = read_f32(&record);
    return fabsf(vec3_dot(*normal, *normal) - 1) < 0.01F && fabsf(*distance) <= 4 * MAP_EXTENT_UNITS;
}
