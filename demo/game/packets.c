/* Takes one packet in the order in which things happened, which is not the order of its bytes. A packet holds
 * all since the one before: a tenth of a second from a slow server, ten seconds after a proxy's skip. And a
 * proxy puts the engine's messages before the game's, whichever came first. */
#include "demo/game/state.h"

/* Events belong to a round by their time, so its last ones are dated this long before the next begins. */
#define ROUND_MARGIN_SECONDS 0.01

static void learn_models(Game *game)
{
    Level *level = &game->level;
    for (uint32_t i = 0; i < RESOURCES_MAX; i++) {
        /* Only a hostage asks for his voice to be loaded. */
        level->has_hostages |=
            level->is_counter_strike && strcmp(wire_resource(game->wire, RESOURCE_SOUND, i), "hos1") == 0;
        if (game->wire->server.resources[RESOURCE_MODEL][i])
            level->models[i] =
                model_named(wire_resource(game->wire, RESOURCE_MODEL, i), level->is_counter_strike);
    }
    level->has_models = true;
}

static void hear_event(Game *game, const Notice *event)
{
    const Weapon weapon = weapon_fired_by(event->name);
    if (weapon && game->level.is_counter_strike)
        players_hear_shot(game, event, weapon);
    else
        grenades_hear(game, event);
}

static void hear_sound(Game *game, const Notice *sound)
{
    if (g_str_has_prefix(sound->name, "c4_"))
        bomb_hear_sound(game, sound);
    else if (g_str_has_prefix(sound->name, "bust"))
        objects_hear_break(game, sound->entity);
    else if (g_str_has_prefix(sound->name, "flashbang-"))
        grenades_hear(game, sound);
    else
        sounds_hear(game, sound);
}

static void hear(Game *game, const Notice *notice)
{
    switch (notice->kind) {
    case NOTICE_USER_INFO: slots_hear(game, notice); break;
    case NOTICE_USER_MESSAGE: user_message_hear(game, notice); break;
    case NOTICE_EVENT: hear_event(game, notice); break;
    case NOTICE_SOUND: hear_sound(game, notice); break;
    case NOTICE_EXPLOSION: grenades_hear(game, notice); break;
    case NOTICE_DIRECTOR: viewpoint_hear_director(game, notice->body); break;
    case NOTICE_PRINT: text_hear(game, NOBODY, notice->name); break;
    }
}

static bool starts_round(const Notice *notice)
{
    return notice->kind == NOTICE_EVENT
               ? strcmp(notice->name, "decal_reset") == 0
               : notice->kind == NOTICE_USER_MESSAGE && user_message_starts_round(notice);
}

/* How many notices there are up to and including the last sign of a round's start; 0 if there is none. */
static size_t count_until_start(const Packet *packet)
{
    size_t count = packet->notice_count;
    while (count > 0 && !starts_round(&packet->notices[count - 1]))
        count--;
    return count;
}

/* The signs of a start come last of all that a start sends, so the rest of it is told from play by kind. */
static bool tells_of_play(const Notice *notice)
{
    switch (notice->kind) {
    case NOTICE_USER_MESSAGE: return user_message_tells_of_play(notice);
    case NOTICE_SOUND: return sound_tells_of_play(notice);
    default: return notice->kind == NOTICE_EVENT || notice->kind == NOTICE_EXPLOSION;
    }
}

/* Comes before the snapshot, which already shows the next round. */
static void finish_round(Game *game, const Packet *packet, size_t until_start)
{
    const double now = game->now;
    game->now = (float)MAX(now - ROUND_MARGIN_SECONDS, (game->played_until + now) / 2);
    for (size_t i = 0; i < until_start; i++)
        if (tells_of_play(&packet->notices[i]))
            hear(game, &packet->notices[i]);
    players_settle(game, &(Packet){0});
    bomb_settle(game);
    rounds_settle_end(game);
    revisions_note(game);
    game->now = now;
}

void packets_play(Game *game, const Packet *packet)
{
    clock_settle(game);
    if (!game->level.has_models && game->wire->server.has_resources)
        learn_models(game);
    const size_t until_start = rounds_may_start(game) ? count_until_start(packet) : 0;
    if (until_start)
        finish_round(game, packet, until_start);
    if (packet->client)
        game->level.client = *packet->client;
    if (packet->snapshot) {
        game->snapshot_count++;
        clock_see(game, packet, until_start > 0);
        objects_see(game, packet);
    }
    if (until_start)
        rounds_start(game);
    slots_hear_arrivals(game, packet);
    for (size_t i = 0; i < packet->notice_count; i++)
        if (i >= until_start || !tells_of_play(&packet->notices[i]))
            hear(game, &packet->notices[i]);
    slots_settle(game);
    viewpoint_settle(game, packet);
    players_settle(game, packet);
    bomb_settle(game);
    rounds_settle(game, packet);
    revisions_note(game);
    game->played_until = game->now;
}
