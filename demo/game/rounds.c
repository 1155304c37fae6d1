/* Rounds as the server played them. Plugins rewrite or swallow the text and the sound that end a round, so a
 * rising score ends one too. */
#include "demo/game/state.h"

#define ROUND_CLOCK_MIN_SECONDS 30 /* a shorter clock at a round's start counts the freeze time */
#define CLOCK_SLACK_SECONDS 2.0
#define NEXT_ROUND_SECONDS 5.5

enum { RESTRICTION_FROZEN = 2 };

static ServerRound *current_round(const Game *game)
{
    return game->level.is_counter_strike ? &game->timeline->rounds[game->timeline->round_count - 1] : NULL;
}

double rounds_start_time(const Game *game)
{
    return current_round(game) ? current_round(game)->start : current_part(game)->span.from;
}

static void open_round(Game *game, bool start_seen)
{
    Rounds *rounds = &game->level.rounds;
    const ServerRound round = {.start = game->now,
                               .freeze_end = NAN,
                               .end = NAN,
                               .close = INFINITY,
                               .clock_zero = NAN,
                               .part = (int)game->timeline->part_count - 1,
                               .score_t = rounds->score_t,
                               .score_ct = rounds->score_ct,
                               .start_seen = start_seen,
                               .after_restart = !isnan(rounds->restart_at)};
    APPEND(game->timeline->rounds, game->timeline->round_count, round);
    rounds->restart_at = rounds->clock_zero = NAN;
    rounds->may_be_unfrozen = rounds->recorder_frozen = false;
}

void rounds_begin(Game *game)
{
    game->level.rounds =
        (Rounds){.score_t = NONE, .score_ct = NONE, .settled_t = NONE, .settled_ct = NONE, .restart_at = NAN};
    if (game->level.is_counter_strike)
        open_round(game, false);
}

static void unfreeze(Game *game, ServerRound *round, double time)
{
    round->freeze_end = time;
    timeline_add_event(game->timeline, time, EVENT_FREEZE_END, NOBODY, NOBODY);
}

static bool all_dead(const Game *game, Side side)
{
    for (const Slot *slot = game->level.slots; slot <= &game->level.slots[PLAYERS_MAX]; slot++)
        if (slot->person != NOBODY && slot->side == side && slot->status.alive)
            return false;
    return true;
}

static RoundReason infer_reason(const Game *game, const ServerRound *round)
{
    const BombState bomb = game->level.bomb.status.state;
    if (round->winner == SIDE_T && bomb == BOMB_EXPLODED)
        return REASON_BOMB_EXPLODED;
    if (round->winner == SIDE_CT && bomb == BOMB_DEFUSED)
        return REASON_BOMB_DEFUSED;
    if (all_dead(game, round->winner == SIDE_T ? SIDE_CT : SIDE_T))
        return REASON_ELIMINATION;
    return fabs(round->end - round->clock_zero) <= CLOCK_SLACK_SECONDS ? REASON_TIME : REASON_UNKNOWN;
}

static void hear_score(Game *game, const ServerRound *round)
{
    Rounds *rounds = &game->level.rounds;
    const int t_gain = rounds->score_t - rounds->settled_t, ct_gain = rounds->score_ct - rounds->settled_ct;
    if (rounds->settled_t != NONE && rounds->settled_ct != NONE && abs(t_gain) + abs(ct_gain) == 1 &&
        t_gain + ct_gain == 1 && game->now - round->start > LAG_SECONDS)
        rounds_hear_winner(game, t_gain ? SIDE_T : SIDE_CT);
    rounds->settled_t = rounds->score_t;
    rounds->settled_ct = rounds->score_ct;
}

static void settle_end(Game *game, ServerRound *round)
{
    Rounds *rounds = &game->level.rounds;
    hear_score(game, round);
    if (rounds->decided && isnan(round->end)) {
        round->end = game->now;
        round->winner = rounds->winner;
        add_event(game, EVENT_ROUND_END, NOBODY, NOBODY)->detail =
            round->winner ? side_name(round->winner) : NULL;
    }
    /* The signs of one ending can be spread over a few packets. */
    if (game->now - round->end <= LAG_SECONDS) {
        if (rounds->reason && rounds->winner == round->winner)
            round->reason = rounds->reason;
        else if (!round->reason)
            round->reason = infer_reason(game, round);
    }
    rounds->decided = false;
    rounds->winner = SIDE_NONE;
    rounds->reason = REASON_UNKNOWN;
}

static void close_round(Game *game, ServerRound *round)
{
    const Rounds *rounds = &game->level.rounds;
    /* After a restart, that clock may be the old round's. */
    if (isnan(round->freeze_end) && rounds->may_be_unfrozen &&
        (!round->after_restart || !isnan(round->end))) {
        unfreeze(game, round, round->start);
        round->clock_zero = rounds->clock_zero;
    }
    if (isnan(round->end) && !isnan(rounds->restart_at)) {
        round->end = rounds->restart_at;
        round->reason = REASON_RESTART;
    }
    round->close = game->now;
}

void rounds_end(Game *game)
{
    if (current_round(game))
        close_round(game, current_round(game));
}

static void next_round(Game *game, bool start_seen)
{
    ServerRound *round = current_round(game);
    close_round(game, round);
    if (round->start == game->now)
        game->timeline->round_count--;
    open_round(game, start_seen);
    objects_reset(game);
    grenades_clear_smoke(game);
    bomb_reset(game);
    for (Slot *slot = game->level.slots; slot <= &game->level.slots[PLAYERS_MAX]; slot++)
        slot->jumped = true;
}

void rounds_hear_start(Game *game)
{
    ServerRound *round = current_round(game);
    if (!round || (round->start_seen && game->now - round->start <= LAG_SECONDS))
        return;
    bomb_settle(game); /* after a skip, one packet can end a round and start the next */
    settle_end(game, round);
    next_round(game, true);
    add_event(game, EVENT_ROUND_START, NOBODY, NOBODY);
}

void rounds_note_loss(Game *game)
{
    if (current_round(game) && game->now - current_round(game)->end > NEXT_ROUND_SECONDS)
        next_round(game, false);
}

bool rounds_expect_start(const Game *game, const Packet *packet)
{
    for (size_t i = 0; i < packet->notice_count; i++)
        if (strcmp(packet->notices[i].name, NEW_ROUND_EVENT) == 0)
            return true;
    const ServerRound *round = current_round(game);
    return !round || !isnan(round->end) || !isnan(game->level.rounds.restart_at) ||
           game->now - round->start <= LAG_SECONDS || !round->start_seen;
}

void rounds_hear_winner(Game *game, Side winner)
{
    Rounds *rounds = &game->level.rounds;
    if (!rounds->decided)
        rounds->winner = winner;
    rounds->decided = true;
}

void rounds_hear_text(Game *game, const char *token)
{
    static const struct {
        const char *token;
        Side winner;
        RoundReason reason;
    } ENDINGS[] = {
        {"Terrorists_Win", SIDE_T, REASON_ELIMINATION},
        {"Target_Bombed", SIDE_T, REASON_BOMB_EXPLODED},
        {"Hostages_Not_Rescued", SIDE_T, REASON_TIME},
        {"VIP_Assassinated", SIDE_T, REASON_VIP_KILLED},
        {"VIP_Not_Escaped", SIDE_T, REASON_TIME},
        {"Terrorists_Escaped", SIDE_T, REASON_ESCAPE},
        {"CTs_Win", SIDE_CT, REASON_ELIMINATION},
        {"Bomb_Defused", SIDE_CT, REASON_BOMB_DEFUSED},
        {"Target_Saved", SIDE_CT, REASON_TIME},
        {"All_Hostages_Rescued", SIDE_CT, REASON_HOSTAGES_RESCUED},
        {"VIP_Escaped", SIDE_CT, REASON_ESCAPE},
        {"CTs_PreventEscape", SIDE_CT, REASON_ESCAPE_PREVENTED},
        {"Escaping_Terrorists_Neutralized", SIDE_CT, REASON_ESCAPE_PREVENTED},
        {"Terrorists_Not_Escaped", SIDE_CT, REASON_TIME},
        {"Round_Draw", SIDE_NONE, REASON_DRAW},
    };
    Rounds *rounds = &game->level.rounds;
    if (strcmp(token, "Game_Commencing") == 0 || strcmp(token, "Game_will_restart_in") == 0) {
        rounds->restart_at = game->now;
        add_event(game, EVENT_RESTART, NOBODY, NOBODY);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        if (strcmp(token, ENDINGS[i].token) == 0) {
            rounds->decided = true;
            rounds->winner = ENDINGS[i].winner;
            rounds->reason = ENDINGS[i].reason;
        }
    }
}

/* The clock is sent when the freeze time ends. It is also sent to whoever spawns or starts recording, and
 * then holds what is left of the freeze time, of this round, or of the one that a restart cut off. */
void rounds_hear_clock(Game *game, int seconds)
{
    Rounds *rounds = &game->level.rounds;
    ServerRound *round = current_round(game);
    const double zero = game->now + seconds, gain = zero - rounds->clock_zero;
    const bool is_first = isnan(rounds->clock_zero), is_long = seconds >= ROUND_CLOCK_MIN_SECONDS;
    const bool at_start = game->now - round->start <= (round->start_seen ? LAG_SECONDS : OPENING_SECONDS);
    if (!isnan(round->freeze_end)) {
        if (is_long && (isnan(round->clock_zero) || game->now - round->freeze_end <= LAG_SECONDS))
            round->clock_zero = zero;
        return;
    }
    rounds->clock_zero = zero;
    const bool is_new =
        game->wire->is_hltv || (is_first ? round->start_seen && is_long : gain > CLOCK_SLACK_SECONDS);
    if (at_start ? is_long && gain > CLOCK_SLACK_SECONDS : is_new && !game->level.bomb.placed) {
        unfreeze(game, round, game->now);
        round->clock_zero = zero;
    } else if (!round->start_seen) {
        round->clock_zero = seconds > 0 && isnan(round->clock_zero) ? zero : round->clock_zero;
    } else if (at_start) {
        rounds->may_be_unfrozen = is_long;
    }
}

/* Where a plugin hides the clock, a playing recorder still feels the freeze time end. */
static void feel_freeze(Game *game, ServerRound *round, const ClientData *client)
{
    Rounds *rounds = &game->level.rounds;
    const bool playing =
        client->observer_mode == 0 && game->level.slots[game->wire->server.own_entity].status.alive;
    const bool frozen = playing && client->restrictions & RESTRICTION_FROZEN;
    if (playing && !frozen && isnan(round->freeze_end)) {
        if (rounds->recorder_frozen) {
            unfreeze(game, round, game->now);
            round->clock_zero = NAN;
        } else if (round->start_seen && fabs(game->now - round->start - LAG_SECONDS) < LAG_SECONDS / 2) {
            unfreeze(game, round, round->start);
            round->clock_zero = rounds->may_be_unfrozen ? rounds->clock_zero : NAN;
        }
    }
    rounds->recorder_frozen = frozen;
}

/* A score wiped at a round's start is a restart, even if its announcement was swallowed. */
static void settle_start(Game *game, ServerRound *round)
{
    const Rounds *rounds = &game->level.rounds;
    round->score_t = rounds->score_t;
    round->score_ct = rounds->score_ct;
    ServerRound *before = round->start_seen && round > game->timeline->rounds && round[-1].part == round->part
                              ? round - 1
                              : NULL;
    if (!before || round->after_restart || round->score_t != 0 || round->score_ct != 0 ||
        (before->score_t + before->score_ct <= 0 && !before->winner))
        return;
    round->after_restart = true;
    timeline_add_event(game->timeline, round->start, EVENT_RESTART, NOBODY, NOBODY);
    if (isnan(before->end)) {
        before->end = before->close;
        before->reason = REASON_RESTART;
    }
}

void rounds_settle(Game *game, const Packet *packet)
{
    ServerRound *round = current_round(game);
    if (!round)
        return;
    settle_end(game, round);
    if (isnan(round->end) &&
        (game->now - round->start <= LAG_SECONDS || round->score_t == NONE || round->score_ct == NONE))
        settle_start(game, round);
    if (packet->client)
        feel_freeze(game, round, packet->client);
}
