/* Delta records. Servers describe their own tables, so fields are bound by name and the rest are skipped. */
#pragma once

#include "demo/wire/bits.h"

typedef struct {
    int32_t number;
    Vec3 origin, angles;
    int32_t model, sequence, gait, move_type, hull, weapon_model, owner, body, solid, effects;
} EntityState;

/* To the bit, as a state that a snapshot did not change. Asked too often for a call of memcmp. */
static inline bool entity_state_same(const EntityState *a, const EntityState *b)
{
    uint32_t differing = 0;
    for (size_t at = 0; at < sizeof *a; at += sizeof differing) {
        uint32_t first, second;
        memcpy(&first, (const uint8_t *)a + at, sizeof first);
        memcpy(&second, (const uint8_t *)b + at, sizeof second);
        differing |= first ^ second;
    }
    return !differing;
}

/* What a server tells only the recorder. */
typedef struct {
    Vec3 origin;
    float health, fov;
    int32_t flags, weapon, observer_mode, observer_target, restrictions;
} ClientData;

typedef struct {
    Vec3 origin, angles;
    int32_t entity, stage, switches[2];
} EventArguments;

typedef enum {
    TABLE_ENTITY, /* these three fill an EntityState */
    TABLE_PLAYER,
    TABLE_CUSTOM,
    TABLE_CLIENT,
    TABLE_EVENT,
    TABLE_WEAPON, /* fills nothing */
    TABLE_COUNT,
} TableKind;

enum { TABLE_FIELDS_MAX = 64 };

typedef enum { FIELD_SKIPPED, FIELD_STRING, FIELD_REAL, FIELD_WHOLE } FieldUse;

typedef struct {
    FieldUse use;
    uint8_t bits, offset;
    bool is_signed;
    double scale;
} DeltaField;

typedef struct {
    DeltaField fields[TABLE_FIELDS_MAX];
    unsigned count;
} DeltaTable;

/* Reads svc_deltadescription into the table that it names. False if it is malformed. */
bool delta_describe(DeltaTable tables[TABLE_COUNT], Reader *reader);

/* Changes the table's kind of record. False if the delta names a field that the table lacks. */
bool delta_apply(const DeltaTable *table, Bits *bits, void *record);
