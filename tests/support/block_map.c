#include "tests/support/block_map.h"

#include "analysis/layers/mesh/polygon.h"
#include "map/bsp/lumps.h"

#include <criterion/criterion.h>

enum { SOLID_LEAF = 0, FREE_LEAF = 1, FACE_SIDE_UNITS = 128, MAX_SOLIDS = 32 };

typedef struct {
    GByteArray *lumps[LUMP_COUNT];
    int plane_count, face_count;
} Compiler;

typedef struct {
    Box boxes[MAX_SOLIDS];
    int count;
} Solids;

#define PUT(bytes, type, ...) \
    g_byte_array_append(bytes, (const guint8 *)(const type[]){__VA_ARGS__}, sizeof(const type[]){__VA_ARGS__})

static int add_plane(Compiler *compiler, Axis axis, float distance)
{
    PUT(compiler->lumps[LUMP_PLANES], float, axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z, distance, 0);
    return compiler->plane_count++;
}

static Box with_side(Box box, Axis axis, bool upper, float value)
{
    Vec3 *corner = upper ? &box.max : &box.min;
    *(axis == AXIS_X ? &corner->x : axis == AXIS_Y ? &corner->y : &corner->z) = value;
    return box;
}

static int16_t add_tree(Compiler *compiler, Lump lump, const Solids *solids, Box space);

static int16_t add_node(Compiler *compiler, Lump lump, const Solids *solids, Box space, Axis axis, float at)
{
    const int16_t front = add_tree(compiler, lump, solids, with_side(space, axis, false, at));
    const int16_t back = add_tree(compiler, lump, solids, with_side(space, axis, true, at));
    GByteArray *nodes = compiler->lumps[lump];
    const guint start = nodes->len;
    PUT(nodes, int32_t, add_plane(compiler, axis, at));
    PUT(nodes, int16_t, front, back);
    if (lump == LUMP_NODES)
        PUT(nodes, int32_t, 0, 0, 0, 0);
    return (int16_t)(start / (nodes->len - start));
}

/* Splits the space at any side of a solid that runs through it, until it is all solid or all free. */
static int16_t add_tree(Compiler *compiler, Lump lump, const Solids *solids, Box space)
{
    for (const Box *solid = solids->boxes; solid < solids->boxes + solids->count; solid++) {
        if (!box_meets(box_grow(*solid, -0.01F), space))
            continue;
        for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++)
            for (int upper = 0; upper < 2; upper++) {
                const float at = along_axis(upper ? solid->max : solid->min, axis);
                if (at > along_axis(space.min, axis) && at < along_axis(space.max, axis))
                    return add_node(compiler, lump, solids, space, axis, at);
            }
        return lump == LUMP_NODES ? -1 - SOLID_LEAF : LEAF_SOLID;
    }
    return lump == LUMP_NODES ? -1 - FREE_LEAF : LEAF_FREE;
}

static int32_t add_hull(Compiler *compiler, Solids solids, float half_height)
{
    const Vec3 half = {half_height > 0 ? PLAYER_HALF_WIDTH : 0, half_height > 0 ? PLAYER_HALF_WIDTH : 0,
                       half_height};
    for (Box *box = solids.boxes; box < solids.boxes + solids.count; box++)
        *box = (Box){vec3_sub(box->min, half), vec3_add(box->max, half)};
    return add_tree(compiler, half_height > 0 ? LUMP_CLIPNODES : LUMP_NODES, &solids,
                    box_grow((Box){0}, 2 * HALL_UNITS));
}

static void add_face(Compiler *compiler, float left, float bottom, float right, float top, float z)
{
    const int first = 4 * compiler->face_count++;
    PUT(compiler->lumps[LUMP_VERTICES], float, left, bottom, z, left, top, z, right, top, z, right, bottom,
        z);
    for (int i = 0; i < 4; i++) {
        PUT(compiler->lumps[LUMP_EDGES], uint16_t, (uint16_t)(first + i), (uint16_t)(first + (i + 1) % 4));
        PUT(compiler->lumps[LUMP_SURFEDGES], int32_t, first + i);
    }
    PUT(compiler->lumps[LUMP_FACES], int32_t, add_plane(compiler, AXIS_Z, z), first, 4, -1, -1);
}

static void add_top(Compiler *compiler, Box box)
{
    for (int y = (int)box.min.y; y < (int)box.max.y; y += FACE_SIDE_UNITS)
        for (int x = (int)box.min.x; x < (int)box.max.x; x += FACE_SIDE_UNITS)
            add_face(compiler, (float)x, (float)y, lesser((float)(x + FACE_SIDE_UNITS), box.max.x),
                     lesser((float)(y + FACE_SIDE_UNITS), box.max.y), box.max.z);
}

/* The first `visible_count` solids get a face on top. */
static void add_model(Compiler *compiler, const Solids *solids, int visible_count, Box box)
{
    const int first_face = compiler->face_count;
    for (int i = 0; i < visible_count; i++)
        add_top(compiler, solids->boxes[i]);
    const int32_t point = add_hull(compiler, *solids, 0),
                  standing = add_hull(compiler, *solids, STANDING_HALF_HEIGHT);
    const int32_t crouching = add_hull(compiler, *solids, CROUCHING_HALF_HEIGHT);
    PUT(compiler->lumps[LUMP_MODELS], Vec3, box.min, box.max, {0, 0, 0});
    PUT(compiler->lumps[LUMP_MODELS], int32_t, point, standing, standing, crouching, 0, first_face,
        compiler->face_count - first_face);
}

static bool has_volume(Box box)
{
    return box.max.z > box.min.z;
}

static void add_world(Compiler *compiler, const BlockMap *map)
{
    const Box hall = {{0, 0, 0}, {HALL_UNITS, HALL_UNITS, HALL_UNITS}},
              all = box_grow((Box){0}, 3 * HALL_UNITS);
    Solids solids = {{{{0, 0, -HALL_UNITS}, {HALL_UNITS, HALL_UNITS, 0}}}, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(map->blocks) && has_volume(map->blocks[i]); i++)
        solids.boxes[solids.count++] = map->blocks[i];
    const int visible_count = solids.count;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        solids.boxes[solids.count++] = with_side(all, axis, true, 0);
        solids.boxes[solids.count++] = with_side(all, axis, false, HALL_UNITS);
    }
    add_model(compiler, &solids, visible_count, hall);
}

static void add_fixed_lumps(Compiler *compiler, const char *entities)
{
    g_autofree char *text =
        g_strconcat("{\"classname\" \"worldspawn\" \"wad\" \"C:\\maps\\Test.WAD;/b/other.wad;test.wad;\"}\n",
                    entities, NULL);
    g_byte_array_append(compiler->lumps[LUMP_ENTITIES], (const guint8 *)text, (guint)strlen(text) + 1);
    PUT(compiler->lumps[LUMP_TEXTURES], int32_t, 1, 8);
    g_byte_array_append(compiler->lumps[LUMP_TEXTURES], (const guint8[TEXTURE_NAME_BYTES]){"Floor"},
                        TEXTURE_NAME_BYTES);
    PUT(compiler->lumps[LUMP_TEXTURES], int32_t, 16, 16, 0, 0, 0, 0);
    PUT(compiler->lumps[LUMP_TEXINFO], float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0);
    PUT(compiler->lumps[LUMP_LEAVES], int32_t, LEAF_SOLID, 0, 0, 0, 0, 0, 0, LEAF_FREE, 0, 0, 0, 0, 0, 0);
}

GByteArray *block_map_compile(const BlockMap *map)
{
    Compiler compiler = {0};
    for (int i = 0; i < LUMP_COUNT; i++)
        compiler.lumps[i] = g_byte_array_new();
    add_fixed_lumps(&compiler, map->entities);
    add_world(&compiler, map);
    for (size_t i = 0; i < G_N_ELEMENTS(map->models) && has_volume(map->models[i]); i++)
        add_model(&compiler, &(Solids){{map->models[i]}, 1}, 1, map->models[i]);

    GByteArray *file = g_byte_array_new();
    PUT(file, int32_t, 30);
    for (guint i = 0, offset = 4 + 8 * LUMP_COUNT; i < LUMP_COUNT; offset += compiler.lumps[i++]->len)
        PUT(file, uint32_t, offset, compiler.lumps[i]->len);
    for (int i = 0; i < LUMP_COUNT; i++) {
        g_byte_array_append(file, compiler.lumps[i]->data, compiler.lumps[i]->len);
        g_byte_array_unref(compiler.lumps[i]);
    }
    return file;
}

Bsp *block_map_parse(GByteArray *bytes)
{
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    Bsp *bsp = bsp_parse(file, NULL);
    cr_assert_not_null(bsp);
    return bsp;
}

Bsp *block_map_bsp(const BlockMap *map)
{
    return block_map_parse(block_map_compile(map));
}

uint8_t *block_map_lump(GByteArray *bytes, int lump)
{
    Reader header = reader_over(bytes->data + 4 + 8 * lump, 4);
    return bytes->data + read_u32(&header);
}
