/* A made-up server of five against five, which writes what a proxy would record. Each step takes time. */
#pragma once

#include "analysis/economy/economy.h"
#include "demo/builder.h"

/* The first five begin as Terrorists. */
enum { TOM, TIA, TED, TIM, TOD, CAL, CAT, CID, CYD, COL, PLAYERS };

typedef struct {
    Timeline *timeline;
    double now;
    double freeze_seconds;
    EconomyOptions options;
    Economy *live, *hindsight; /* the second only after server_finish */
    Match *match;
} GameServer;

/* The recording begins in mid-round, on a bomb map. */
GameServer *server_new(EconomyOptions options);
void server_free(GameServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameServer, server_free)

/* Ends the recording, and makes the match and the economy in hindsight. */
void server_finish(GameServer *server);

/* His holdings as a live radar has them, a moment from now. */
Holdings server_ask(GameServer *server, PersonId person);

PersonId server_connect(GameServer *server, const char *name, Side side);
Status *server_change(GameServer *server, PersonId person);

/* These three start a round, and stop in its freeze time. */
void server_restart(GameServer *server);
void server_next_round(GameServer *server);
void server_win(GameServer *server, Side winner, RoundReason reason);

void server_end_freeze(GameServer *server);
void server_end_round(GameServer *server, Side winner, RoundReason reason);
void server_kill(GameServer *server, PersonId killer, PersonId victim);

/* Moves everyone to the other side, one after another. */
void server_swap(GameServer *server, double seconds_each);

void server_sound(GameServer *server, PersonId person, SoundKind kind, int times);
void server_hold(GameServer *server, PersonId person, Weapon weapon);

/* With the sound, he switches to it. */
void server_get(GameServer *server, PersonId person, Weapon weapon);

/* It lies at the receiver's feet until he takes it. */
void server_hand_over(GameServer *server, PersonId giver, PersonId receiver, Weapon weapon);
void server_drop(GameServer *server, PersonId person, Weapon weapon);
void server_tell(GameServer *server, PersonId person, ReadoutKind kind, int value);
Vec3 server_place_of(PersonId person);
