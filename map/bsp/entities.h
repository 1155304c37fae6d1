/* A map's entities: their keys, and what those with a brush model do. */
#pragma once

#include "base/vec.h"

#include <glib.h>

typedef struct Bsp Bsp;

enum { NO_MODEL = -1 };

typedef struct {
    char **pairs;          /* key, value, key, value, ..., NULL */
    const char *classname; /* "" if it has none */
    Vec3 origin;
    int model; /* a valid index into Bsp.models, or NO_MODEL */
    Box box;   /* its model's box moved by its origin; without a model, just the origin */
} Entity;

typedef enum {
    SOLID_NEVER,
    SOLID_AT_TIMES, /* it moves, breaks or is switched off */
    SOLID_ALWAYS,
} Solidity;

/* A model as it stands when the map starts. */
typedef struct {
    const Entity *entity; /* NULL for the world */
    int model;
    Vec3 origin;
    Box box;
    Solidity solidity;
    float opacity; /* 0 if it is invisible */
    bool cut_out;  /* its textures have holes, as a grate does */
    bool liquid;
} Brush;

/* NULL if the key is absent. Keys match in any letter case, and the last of a repeated key counts. */
const char *entity_value(const Entity *entity, const char *key);
float entity_number(const Entity *entity, const char *key, float fallback);
bool entity_is(const Entity *entity, const char *classname);
bool entity_has_flag(const Entity *entity, unsigned spawnflag);

/* The unit vector along which a door slides or a push acts. */
Vec3 entity_direction(const Entity *entity);

/* The first entity that this one's "target" names; NULL if none. */
const Entity *entity_target(const Bsp *bsp, const Entity *entity);

bool entity_is_spawn(const Entity *entity);
bool entity_is_hostage(const Entity *entity);
bool entity_is_train(const Entity *entity);

/* Where a train's origin is while it stands at this stop of its path. */
Vec3 train_origin_at(const Bsp *bsp, const Entity *train, const Entity *stop);

/* For the BSP reader: fill Bsp.entities, then Bsp.brushes, once the models are there. False if the text is
 * damaged; the entities that are whole are kept. */
bool entities_parse(Bsp *bsp, const char *text, size_t size);
void brushes_place(Bsp *bsp);
