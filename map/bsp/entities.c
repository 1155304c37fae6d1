#include "map/bsp.h"
#include "map/tokens.h"

/* The game itself holds 2,048 at most. */
enum { MAX_ENTITIES = 16384, MAX_DAMAGED_BLOCKS = 64 };

const char *entity_value(const Entity *entity, const char *key)
{
    const char *value = NULL;
    for (char **pair = entity->pairs; *pair; pair += 2)
        if (g_ascii_strcasecmp(pair[0], key) == 0)
            value = pair[1];
    return value;
}

/* As lenient as the game: what is not a number is 0. */
static float next_number(const char **text)
{
    char *end;
    const double number = g_ascii_strtod(*text, &end);
    *text = end;
    return fabs(number) <= G_MAXINT32 / 2.0 ? (float)number : 0;
}

float entity_number(const Entity *entity, const char *key, float fallback)
{
    const char *text = entity_value(entity, key);
    return text ? next_number(&text) : fallback;
}

static Vec3 entity_vector(const Entity *entity, const char *key)
{
    const char *text = entity_value(entity, key);
    if (!text)
        return (Vec3){0};
    const float x = next_number(&text), y = next_number(&text), z = next_number(&text);
    return (Vec3){x, y, z};
}

bool entity_is(const Entity *entity, const char *classname)
{
    return strcmp(entity->classname, classname) == 0;
}

bool entity_is_spawn(const Entity *entity)
{
    return entity_is(entity, "info_player_start") || entity_is(entity, "info_player_deathmatch") ||
           entity_is(entity, "info_vip_start");
}

bool entity_is_hostage(const Entity *entity)
{
    return entity_is(entity, "hostage_entity") || entity_is(entity, "monster_scientist");
}

bool entity_has_flag(const Entity *entity, unsigned spawnflag)
{
    return (unsigned)(int)entity_number(entity, "spawnflags", 0) & spawnflag;
}

Vec3 entity_direction(const Entity *entity)
{
    enum { YAW_UP = -1, YAW_DOWN = -2 };
    const Vec3 angles = entity_vector(entity, "angles");
    const float yaw_degrees = entity_number(entity, "angle", angles.y);
    if (yaw_degrees == YAW_UP || yaw_degrees == YAW_DOWN)
        return (Vec3){0, 0, yaw_degrees == YAW_UP ? 1.0F : -1.0F};
    return vec3_from_angles(yaw_degrees, angles.x);
}

const Entity *entity_target(const Bsp *bsp, const Entity *entity)
{
    const char *target = entity_value(entity, "target");
    return target && *target ? g_hash_table_lookup(bsp->named_entities, target) : NULL;
}

/* From after the opening brace. NULL if the block is damaged. */
static char **read_pairs(Tokens *tokens)
{
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    for (Token key = tokens_next(tokens); key.kind != TOKEN_CLOSE; key = tokens_next(tokens)) {
        const Token value = tokens_next(tokens);
        if (key.kind != TOKEN_WORD || value.kind != TOKEN_WORD || memchr(key.text, '\n', key.length))
            return NULL;
        g_autofree char *key_text = token_dup(key), *value_text = token_dup(value);
        g_strv_builder_add_many(pairs, key_text, value_text, NULL);
    }
    return g_strv_builder_end(pairs);
}

static Entity entity_of(const Bsp *bsp, char **pairs)
{
    Entity entity = {.pairs = pairs, .model = NO_MODEL};
    const char *classname = entity_value(&entity, "classname"), *model = entity_value(&entity, "model");
    entity.classname = classname ? classname : "";
    entity.origin = entity_vector(&entity, "origin");
    if (!within_map(entity.origin))
        entity.origin = (Vec3){0};

    guint64 index;
    if (model && model[0] == '*' && bsp->model_count > 1 &&
        g_ascii_string_to_unsigned(model + 1, 10, 1, bsp->model_count - 1, &index, NULL)) {
        entity.model = (int)index;
        entity.box = bsp->models[index].box;
    }
    entity.box = box_move(entity.box, entity.origin);
    return entity;
}

/* Edited maps are played with a quote lost here or there. Goes on at the next line that opens a block. */
static void skip_damaged_block(Tokens *tokens)
{
    const char *next = g_strstr_len(tokens->at, tokens->end - tokens->at, "\n{");
    tokens->at = next ? next : tokens->end;
}

bool entities_parse(Bsp *bsp, const char *text, size_t size)
{
    GArray *entities = g_array_new(true, false, sizeof(Entity)); /* terminated, so never NULL */
    Tokens tokens = tokens_over(text, size);
    size_t damaged_count = 0;
    while (entities->len < MAX_ENTITIES && damaged_count < MAX_DAMAGED_BLOCKS) {
        const Token token = tokens_next(&tokens);
        if (token.kind == TOKEN_END)
            break;
        Tokens block = tokens;
        char **pairs = token.kind == TOKEN_OPEN ? read_pairs(&block) : NULL;
        if (pairs) {
            const Entity entity = entity_of(bsp, pairs);
            g_array_append_val(entities, entity);
            tokens = block;
        } else {
            skip_damaged_block(&tokens);
            damaged_count++;
        }
    }
    bsp->entity_count = entities->len;
    bsp->entities = (Entity *)g_array_free(entities, false);

    bsp->named_entities = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = bsp->entity_count; i-- > 0;) {
        const char *name = entity_value(&bsp->entities[i], "targetname");
        if (name)
            g_hash_table_insert(bsp->named_entities, (char *)name, &bsp->entities[i]);
    }
    return damaged_count == 0;
}
