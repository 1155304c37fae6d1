/* What a server tells of hits, flashes, money and armour. */
#include "demo/game/state.h"

enum { VIEW_OWN = 0, VIEW_IN_EYE = 4, FLASH_ALPHA_MIN = 200 };

#define FADE_TICKS_PER_SECOND 4096.0F

static int health_before_hit(const Game *game, const Slot *slot)
{
    const bool just_died = slot->life == LIFE_DEAD && game->now - slot->died_at <= LAG_SECONDS;
    return slot->health == HEALTH_UNKNOWN && just_died ? slot->last_health : slot->health;
}

/* A proxy is told the health that is left after each hit, but not of healing or of a respawn in mid-round. */
void combat_hear_health(Game *game, int entity, int health)
{
    const Slot *slot = game->wire->is_hltv ? slots_get(game, entity) : NULL;
    if (!slot)
        return;
    const int before = health_before_hit(game, slot);
    const bool is_known = health < before;
    const bool is_same_life = before > 0 || !slot->status.alive;
    if ((health == before && is_same_life) || (!is_known && health >= FULL_HEALTH))
        return;
    APPEND(game->timeline->injuries, game->timeline->injury_count,
           (Injury){.time = game->now,
                    .victim = slot->person,
                    .health_lost = (int16_t)(is_known ? before - health : HEALTH_UNKNOWN),
                    .health_left = (int16_t)health});
}

/* The recorder's, before a hit. His own data may show the loss a few packets before the message comes. */
static int own_health(const Game *game, const Slot *slot)
{
    const Timeline *timeline = game->timeline;
    const double since = game->now - REVISION_SECONDS;
    const Injury *last = timeline->injury_count ? &timeline->injuries[timeline->injury_count - 1] : NULL;
    if (last && last->time >= since)
        return last->health_left;
    const Person *person = &timeline->people[slot->person];
    int health = HEALTH_UNKNOWN;
    for (const Status *status = person_last_status(person, since);
         status < person->statuses + person->status_count; status++)
        health = status->alive ? MAX(health, status->health) : health;
    return health;
}

/* The message gives the whole force of a hit, which is more than a dying player has to lose. */
void combat_hear_damage(Game *game, Reader *body)
{
    const uint8_t absorbed = read_u8(body), force = read_u8(body);
    read_u32(body); /* the kinds that have an icon, which no weapon has */
    const Vec3 source = read_position(body);
    const Slot *slot = game->wire->is_hltv ? NULL : slots_get(game, game->wire->server.own_entity);
    if (!slot || body->overrun || force == 0)
        return;
    const int before = own_health(game, slot);
    const int lost = before == HEALTH_UNKNOWN ? force : MIN(force, before);
    if (lost > 0)
        APPEND(game->timeline->injuries, game->timeline->injury_count,
               (Injury){.time = game->now,
                        .victim = slot->person,
                        .health_lost = (int16_t)lost,
                        .health_left = (int16_t)(before == HEALTH_UNKNOWN ? HEALTH_UNKNOWN : before - lost),
                        .absorbed = absorbed,
                        .has_source = is_position(source),
                        .source = source});
}

static PersonId whose_eyes(Game *game)
{
    const ClientData *client = &game->level.client;
    return client->observer_mode == VIEW_OWN      ? slots_person(game, game->wire->server.own_entity)
           : client->observer_mode == VIEW_IN_EYE ? slots_person(game, client->observer_target)
                                                  : NOBODY;
}

/* The game and plugins also fade the screen for other reasons, but not to white. */
void combat_hear_fade(Game *game, Reader *body)
{
    const uint16_t fade = read_u16(body), hold = read_u16(body);
    read_u16(body); /* flags */
    const uint8_t red = read_u8(body), green = read_u8(body), blue = read_u8(body), alpha = read_u8(body);
    if (body->overrun || game->wire->is_hltv || (red & green & blue) != UINT8_MAX || alpha < FLASH_ALPHA_MIN)
        return;
    const Whiteout whiteout = {game->now, whose_eyes(game), (float)hold / FADE_TICKS_PER_SECOND,
                               (float)fade / FADE_TICKS_PER_SECOND, alpha};
    if (whiteout.victim != NOBODY)
        APPEND(game->timeline->whiteouts, game->timeline->whiteout_count, whiteout);
}

/* Servers repeat these every few seconds; only changes are kept. */
void combat_hear_readout(Game *game, int entity, ReadoutKind kind, int32_t value)
{
    Timeline *timeline = game->timeline;
    Slot *slot = entity >= 1 && entity <= PLAYERS_MAX ? &game->level.slots[entity] : NULL;
    if (!slot || slot->person == NOBODY)
        return;
    const Readout readout = {game->now, slot->person, kind, MAX(value, READOUT_HIDDEN)};
    const Readout *last = slot->readouts[kind] ? &timeline->readouts[slot->readouts[kind] - 1] : NULL;
    if (readout.value == (last && last->person == slot->person ? last->value : READOUT_HIDDEN))
        return;
    APPEND(timeline->readouts, timeline->readout_count, readout);
    slot->readouts[kind] = timeline->readout_count;
}
