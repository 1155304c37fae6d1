/* Writes small demos from scratch. Its delta tables differ from the stock ones in order and width.
 *
 * Messages gather until writer_play puts them into its first packet, after the snapshot. */
#pragma once

#include "demo/timeline.h"
#include "tests/demo/encode.h"

enum { THINGS_MAX = 2048, WRITER_RECORDER = 1 };
#define WRITER_START_SECONDS 100.0F

/* An entity; it is in the snapshots while it has a model and is not hidden. */
typedef struct {
    const char *model, *weapon; /* such as "w_c4" and "p_ak47"; writer.c lists the names it knows */
    Vec3 origin, velocity;
    float yaw;
    int move_type, solid, owner, body, sequence;
    bool hidden;
} Thing;

enum { THING_FIELDS = 12 };

typedef struct {
    DemoKind kind;
    float server_time, frame_time, step; /* seconds; a step is 0.1 at first */
    Thing things[THINGS_MAX];
    int observer_mode, observer_target, restrictions, health; /* the recorder's own data */
    bool event_switch;                                        /* the first of every event */

    GByteArray *file, *messages;
    uint32_t sequence;
    bool has_base;
    float sent[THINGS_MAX][THING_FIELDS];
} Writer;

Writer *writer_new(DemoKind kind, const char *game);

/* Closes the file with a directory, and frees the writer. */
GBytes *writer_finish(Writer *writer);

void writer_play(Writer *writer, float seconds);
/* A map whose name begins with "cs_" loads the hostages' voice. */
void writer_change_map(Writer *writer, const char *game, const char *map);

void writer_user_info(Writer *writer, int entity, int user_id, const char *info);
/* `format` is that of put_values. */
void writer_message(Writer *writer, const char *name, const char *format, ...);
void writer_event(Writer *writer, const char *name, int entity, int stage, Vec3 origin, Vec3 angles);
void writer_sound(Writer *writer, const char *name, int entity, Vec3 origin);
void writer_he_blast(Writer *writer, Vec3 origin);

/* Connects a living player, with a body at (100 * entity, 0, 36). */
Thing *writer_player(Writer *writer, int entity, const char *name, Side side);
void writer_leave(Writer *writer, int entity);
void writer_round_start(Writer *writer);
void writer_kill(Writer *writer, int killer, int victim);

/* A short round with a little of everything. */
GBytes *writer_example(DemoKind kind);
