/* Works out the game from a file's packets, and writes it into a Timeline. */
#pragma once

#include "demo/demo.h"
#include "demo/wire/wire.h"

typedef struct Game Game;

/* Borrows its arguments. The file's parts follow those that the timeline already has. */
Game *game_new(Timeline *timeline, const Wire *wire, const DemoOptions *options, const char *path);

/* Ends the last part. */
void game_finish(Game *game);

void game_take(Game *game, const Frame *frame, const Packet *packet);

void game_note_bad_packet(Game *game);

/* Frames are missing before the next packet. */
void game_note_damage(Game *game);

/* Makes the duration, and the last part and round, reach to the latest packet. */
void game_show_progress(Game *game);

/* Without hindsight, nothing at or before this time is changed. */
double game_settled(const Game *game);

/* The timeline's time of the latest packet. */
double game_time(const Game *game);

/* At least the memory that names and text take. */
size_t game_text_bytes(const Game *game);
