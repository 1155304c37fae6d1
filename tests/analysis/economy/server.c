#include "tests/analysis/economy/server.h"

#define STEP_SECONDS 0.25
#define LONGEST_SECONDS 10000.0F

Vec3 server_place_of(PersonId person)
{
    return (Vec3){200.0F * (float)person, 0, 36};
}

PersonId server_connect(GameServer *server, const char *name, Side side)
{
    Timeline *timeline = server->timeline;
    const PersonId id = timeline_add_person(timeline, (int)timeline->person_count + 1,
                                            (Status){.time = server->now, .name = name, .side = side});
    track_add(&timeline->people[id].track, (Pose){.time = (float)server->now, .origin = server_place_of(id)});
    track_add(&timeline->people[id].track, (Pose){.time = LONGEST_SECONDS, .origin = server_place_of(id)});
    return id;
}

Status *server_change(GameServer *server, PersonId person)
{
    Person *who = &server->timeline->people[person];
    Status status = who->statuses[who->status_count - 1];
    if (status.time < server->now) {
        status.time = server->now;
        APPEND(who->statuses, who->status_count, status);
    }
    return &who->statuses[who->status_count - 1];
}

static ServerRound *current_round(const GameServer *server)
{
    return &server->timeline->rounds[server->timeline->round_count - 1];
}

static void open_round(GameServer *server, bool start_seen, bool after_restart)
{
    Timeline *timeline = server->timeline;
    ServerRound round = {.start = server->now,
                         .freeze_end = NAN,
                         .end = NAN,
                         .close = INFINITY,
                         .clock_zero = NAN,
                         .start_seen = start_seen,
                         .after_restart = after_restart};
    if (start_seen) {
        ServerRound *before = current_round(server);
        before->close = server->now;
        round.score_t = after_restart ? 0 : before->score_t + (before->winner == SIDE_T);
        round.score_ct = after_restart ? 0 : before->score_ct + (before->winner == SIDE_CT);
    }
    APPEND(timeline->rounds, timeline->round_count, round);
    for (PersonId id = 0; id < (PersonId)timeline->person_count; id++) {
        Status *status = server_change(server, id);
        if (!side_is_playing(status->side) || (status->alive && !after_restart))
            continue;
        status->alive = true;
        status->has_kit = false;
        status->weapon = status->side == SIDE_T ? WEAPON_GLOCK18 : WEAPON_USP;
        for (int item = 0; item < 2 && start_seen; item++)
            APPEND(timeline->sounds, timeline->sound_count,
                   (Sound){server->now, SOUND_GOT_WEAPON, id, server_place_of(id)});
    }
    server_change(server, TOD)->has_bomb = true;
    if (server->freeze_seconds == 0)
        current_round(server)->freeze_end = server->now;
    server->now += 1;
}

GameServer *server_new(EconomyOptions options)
{
    static const char *const NAMES[PLAYERS] = {"Tom", "Tia", "Ted", "Tim", "Tod",
                                               "Cal", "Cat", "Cid", "Cyd", "Col"};
    GameServer *server = g_new(GameServer, 1);
    *server = (GameServer){.timeline = timeline_new(), .freeze_seconds = 15, .options = options};
    timeline_add_part(server->timeline, "de_depot", "cstrike", 0);
    for (PersonId id = 0; id < PLAYERS; id++)
        server_connect(server, NAMES[id], id < CAL ? SIDE_T : SIDE_CT);
    open_round(server, false, false);
    server->live = economy_new(server->timeline, &options);
    return server;
}

void server_free(GameServer *server)
{
    economy_free(server->live);
    economy_free(server->hindsight);
    match_free(server->match);
    timeline_free(server->timeline);
    g_free(server);
}

void server_finish(GameServer *server)
{
    server->now += 30;
    current_round(server)->close = server->now;
    timeline_end_part(server->timeline, server->now);
    economy_advance(server->live, server->now);
    server->match = match_new(server->timeline, &(MatchOptions){0});
    server->hindsight = economy_new_in_hindsight(server->match, &server->options);
}

Holdings server_ask(GameServer *server, PersonId person)
{
    const double time = server->now + STEP_SECONDS;
    economy_advance(server->live, time);
    server->now = time + STEP_SECONDS / 4;
    return economy_of_person(server->live, person, time);
}

void server_restart(GameServer *server)
{
    server->now += 1;
    open_round(server, true, true);
}

void server_next_round(GameServer *server)
{
    server->now += 5;
    open_round(server, true, false);
}

void server_end_freeze(GameServer *server)
{
    ServerRound *round = current_round(server);
    if (!isnan(round->freeze_end))
        return;
    round->freeze_end = server->now = fmax(server->now, round->start + server->freeze_seconds);
    timeline_add_event(server->timeline, server->now, EVENT_FREEZE_END, NOBODY, NOBODY);
    server->now += STEP_SECONDS;
}

void server_end_round(GameServer *server, Side winner, RoundReason reason)
{
    server_end_freeze(server);
    server->now += 30;
    ServerRound *round = current_round(server);
    round->end = server->now;
    round->winner = winner;
    round->reason = reason;
    server->now += STEP_SECONDS;
}

void server_win(GameServer *server, Side winner, RoundReason reason)
{
    server_end_round(server, winner, reason);
    server_next_round(server);
}

void server_kill(GameServer *server, PersonId killer, PersonId victim)
{
    timeline_add_event(server->timeline, server->now, EVENT_KILL, killer, victim)->weapon = WEAPON_DEAGLE;
    Status *status = server_change(server, victim);
    status->alive = status->has_kit = false;
    status->weapon = WEAPON_UNKNOWN;
    server->now += STEP_SECONDS;
}

void server_swap(GameServer *server, double seconds_each)
{
    for (PersonId id = 0; id < PLAYERS; id++) {
        Status *status = server_change(server, id);
        status->side = side_opposite(status->side);
        status->alive = false;
        server->now += seconds_each;
    }
    server->now += STEP_SECONDS;
}

void server_sound(GameServer *server, PersonId person, SoundKind kind, int times)
{
    const Sound sound = {server->now, kind, kind == SOUND_GOT_AMMUNITION ? NOBODY : person,
                         server_place_of(person)};
    for (int i = 0; i < times; i++)
        APPEND(server->timeline->sounds, server->timeline->sound_count, sound);
    server->now += STEP_SECONDS;
}

void server_hold(GameServer *server, PersonId person, Weapon weapon)
{
    server_change(server, person)->weapon = weapon;
    server->now += STEP_SECONDS;
}

void server_get(GameServer *server, PersonId person, Weapon weapon)
{
    server_change(server, person)->weapon = weapon;
    server_sound(server, person, SOUND_GOT_WEAPON, 1);
}

static void lay_down(GameServer *server, PersonId dropper, Weapon weapon, double seconds, Vec3 place)
{
    APPEND(server->timeline->loose_weapons, server->timeline->loose_weapon_count,
           (LooseWeapon){{server->now, server->now + seconds}, weapon, dropper, place});
}

void server_drop(GameServer *server, PersonId person, Weapon weapon)
{
    lay_down(server, person, weapon, 5, server_place_of(person));
}

void server_hand_over(GameServer *server, PersonId giver, PersonId receiver, Weapon weapon)
{
    lay_down(server, giver, weapon, 0.75 * STEP_SECONDS, server_place_of(receiver));
    server_hold(server, giver, WEAPON_KNIFE);
    server_get(server, receiver, weapon);
}

void server_tell(GameServer *server, PersonId person, ReadoutKind kind, int value)
{
    APPEND(server->timeline->readouts, server->timeline->readout_count,
           (Readout){server->now, person, kind, value});
}
