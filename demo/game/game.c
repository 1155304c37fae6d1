#include "demo/game/state.h"

/* Keeps the last moment of one part apart from the first of the next. */
#define PART_GAP_SECONDS 0.01

Game *game_new(Timeline *timeline, const Wire *wire, const DemoOptions *options, const char *path)
{
    Game *game = g_new0(Game, 1);
    game->timeline = timeline;
    game->wire = wire;
    game->options = options;
    game->path = timeline_intern(timeline, path);
    game->first_part = timeline->part_count;
    game->settled = timeline->part_count ? timeline->duration : -INFINITY;
    game->clock.recording_time = timeline_to_recording_time(timeline, timeline->duration);
    slots_reset(game);
    return game;
}

static void end_part(Game *game)
{
    if (!game->level.begun)
        return;
    stamps_flush(game);
    players_break_tracks(game);
    track_end(&game->timeline->camera);
    objects_end(game);
    grenades_clear_smoke(game);
    rounds_end(game);
    timeline_end_part(game->timeline, game->now);
    game->settled = game->now;
}

void game_finish(Game *game)
{
    end_part(game);
    g_free(game);
}

static void begin_part(Game *game, Stamp stamp)
{
    Timeline *timeline = game->timeline;
    const Server *server = &game->wire->server;
    game->now = 0;
    if (timeline->part_count)
        current_part(game)->span.to = game->now = (float)(timeline->duration + PART_GAP_SECONDS);
    g_autofree char *map = g_utf8_make_valid(server->map, -1), *folder = g_utf8_make_valid(server->game, -1);
    Part *part = timeline_add_part(timeline, map, folder, game->now);
    part->demo_path = game->path;
    part->map_crc = server->map_crc;
    part->server_time_start = stamp.server;
    part->starts_file = timeline->part_count - 1 == game->first_part;
    if (!game->wire->is_hltv)
        timeline->kind = DEMO_POV;
    if (game->options->on_part)
        game->options->on_part(part, game->options->context);
    game->level.begun = true;
    game->level.is_counter_strike = g_ascii_strncasecmp(folder, "cstrike", strlen("cstrike")) == 0 ||
                                    g_ascii_strcasecmp(folder, "czero") == 0;
    game->played_until = game->now;
    clock_begin(game, stamp);
    slots_begin(game);
    rounds_begin(game);
    bomb_reset(game);
}

void game_take(Game *game, const Frame *frame, const Packet *packet)
{
    if (game->server_count != game->wire->server_count) {
        game->server_count = game->wire->server_count;
        end_part(game);
        memset(&game->level, 0, sizeof game->level);
        slots_reset(game);
    }
    const Stamp stamp = {game->wire->server.time, frame->time};
    const bool is_stamped = frame->type == FRAME_PACKET && packet->has_time && game->server_count;
    if (is_stamped && !game->level.begun)
        begin_part(game, stamp);
    if (game->level.begun) {
        stamps_take(game, packet, is_stamped ? &stamp : NULL);
        return;
    }
    /* The loading section can be many minutes old, so only who is connected is taken from it. */
    for (size_t i = 0; i < packet->notice_count; i++)
        if (packet->notices[i].kind == NOTICE_USER_INFO)
            slots_hear(game, &packet->notices[i]);
}

void game_note_bad_packet(Game *game)
{
    stamps_flush(game);
    game->timeline->bad_packets++;
    /* It may have held a death, so those in view are judged by their looks again. */
    for (Slot *slot = game->level.slots; slot <= &game->level.slots[PLAYERS_MAX]; slot++)
        if (slot->seen && slot->life == LIFE_ALIVE)
            slot->life = LIFE_UNTOLD;
}

void game_note_damage(Game *game)
{
    stamps_flush(game);
    game->clock.damaged = true;
}

void game_show_progress(Game *game)
{
    if (!game->level.begun)
        return;
    game->timeline->duration = current_part(game)->span.to = game->now;
    if (rounds_current(game))
        rounds_current(game)->close = game->now;
}

double game_settled(const Game *game)
{
    return game->settled;
}

double game_time(const Game *game)
{
    return game->now;
}

size_t game_text_bytes(const Game *game)
{
    return game->text_bytes;
}
