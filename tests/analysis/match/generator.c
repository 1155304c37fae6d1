#include "tests/analysis/match/generator.h"

#include <string.h>

/* Elsewhere a space comes before a round that is cut off. */
#define FALSE_START_END ". "

typedef enum { START_LIVE_ON_THREE, START_ONE_RESTART, START_BY_PLUGIN } StartHabit;

typedef struct {
    GRand *random;
    GString *script;
    int half_rounds, overtime_rounds;
    StartHabit start;
    bool talks, keeps_total, relaxes_when_idle, plays_out;
    double red_strength;
    int red, blue;
    gsize played_on_from, last_live_end; /* places in the script; the first is 0 if play stopped at the win */
} Server;

static bool chance(const Server *server, double share)
{
    return g_rand_double(server->random) < share;
}

static int from_to(const Server *server, int least, int most)
{
    return g_rand_int_range(server->random, least, most + 1);
}

static void add_steps(const Server *server, const char *steps)
{
    g_string_append(server->script, steps);
}

static void add_void_rounds(const Server *server, int count, const char *manner)
{
    for (; count > 0; count--) {
        add_steps(server, manner);
        add_steps(server, chance(server, 0.5) ? "r" : "b");
    }
}

static void idle(const Server *server, double share, int most)
{
    if (chance(server, share))
        add_void_rounds(server, from_to(server, 1, most), server->relaxes_when_idle ? "$_" : "$");
}

static void go_live(const Server *server, bool overtime)
{
    add_steps(server, server->start == START_ONE_RESTART ? " ! " : " !!! ");
    add_steps(server, server->talks ? "L" : "");
    add_steps(server, overtime ? "$" : "");
}

static void false_starts(const Server *server, bool overtime)
{
    for (int i = 0; i < 2 && chance(server, 0.2); i++) {
        go_live(server, overtime);
        add_void_rounds(server, from_to(server, 0, overtime ? 1 : 3), "");
        add_steps(server, FALSE_START_END);
    }
}

static void play_round(Server *server, bool keep_level)
{
    const bool red_wins = keep_level && server->red != server->blue ? server->red < server->blue
                                                                    : chance(server, server->red_strength);
    ++*(red_wins ? &server->red : &server->blue);
    add_steps(server, red_wins ? "R" : "B");
}

static bool is_won(const Server *server, int goal)
{
    return MAX(server->red, server->blue) >= goal;
}

/* Returns how many of its rounds were left unplayed. */
static int play_half(Server *server, int rounds, int goal, bool overtime)
{
    const int restart_after = !overtime && chance(server, 0.05) ? from_to(server, 3, rounds) : -1;
    const bool close = chance(server, overtime ? 0.1 : 0.3); /* so that many matches go to overtime */
    int played = 0;
    for (; played < rounds && (server->plays_out || !is_won(server, goal)); played++) {
        if (played == restart_after && !is_won(server, goal)) {
            add_steps(server, " .");
            go_live(server, chance(server, 0.5));
        }
        if (is_won(server, goal) && !server->played_on_from)
            server->played_on_from = server->script->len;
        play_round(server, close);
        server->last_live_end = server->script->len;
    }
    add_steps(server, server->talks && server->start != START_ONE_RESTART ? "H" : "");
    return rounds - played;
}

static void take_break(const Server *server, bool swap, bool overtime)
{
    if (server->start == START_BY_PLUGIN) {
        add_steps(server, swap ? " ~ " : " ");
        add_steps(server, overtime ? "$" : "");
        return;
    }
    idle(server, 0.3, overtime ? 1 : 2);
    add_steps(server, swap ? " .~" : " .");
    if (chance(server, 0.2)) {
        add_steps(server, "!");
        idle(server, 1, overtime ? 1 : 3);
    }
    false_starts(server, overtime);
    go_live(server, overtime);
}

static void warm_up(const Server *server)
{
    add_steps(server, chance(server, 0.5) ? "!" : "");
    idle(server, 0.7, chance(server, 0.1) ? 20 : 4);
    if (chance(server, 0.3))
        add_steps(server, chance(server, 0.5) ? " .!k." : " .!!!k~.");
    false_starts(server, false);
    go_live(server, false);
}

static void play_match(Server *server)
{
    int goal = server->half_rounds + 1;
    warm_up(server);
    play_half(server, server->half_rounds, goal, false);
    add_steps(server, server->keeps_total ? "=" : "");
    take_break(server, true, false);
    int unplayed = play_half(server, server->half_rounds, goal, false);
    while (server->red == server->blue) {
        goal += server->overtime_rounds;
        take_break(server, chance(server, 0.3), true);
        play_half(server, server->overtime_rounds, goal, true);
        take_break(server, true, true);
        unplayed = play_half(server, server->overtime_rounds, goal, true);
    }
    /* Rounds that fill the half would count by the rules. */
    if (unplayed != 1)
        idle(server, 0.3, unplayed ? MIN(unplayed - 1, 2) : 2);
    if (chance(server, 0.2)) {
        add_steps(server, " .!");
        idle(server, 0.5, 4);
    }
    add_steps(server, chance(server, 0.5) ? "." : "");
}

/* Just after some round's letter. */
static gssize any_round_end(const Server *server)
{
    gssize at = 0;
    while (!at || !strchr("rbRB", server->script->str[at - 1]))
        at = from_to(server, 1, (int)server->script->len);
    return at;
}

static bool has_live_rounds(const char *steps, gssize length)
{
    return memchr(steps, 'R', (size_t)length) || memchr(steps, 'B', (size_t)length);
}

/* Cut off, a false start is the same as a true one, and a half that was being played out does not count. */
static void stop_early(const Server *server)
{
    GString *script = server->script;
    const gsize stop = (gsize)any_round_end(server);
    const char *after_run = script->str + stop + strspn(script->str + stop, "rb");
    if (g_str_has_prefix(after_run, FALSE_START_END) || !has_live_rounds(script->str, (gssize)stop))
        return;
    for (gsize at = server->played_on_from; at && at < stop && stop < server->last_live_end; at++)
        script->str[at] = g_ascii_tolower(script->str[at]);
    g_string_append(g_string_truncate(script, stop), chance(server, 0.5) ? "." : "");
}

static void record_badly(const Server *server)
{
    GString *script = server->script;
    if (chance(server, 0.15))
        stop_early(server);
    const gssize start = any_round_end(server);
    const bool late =
        chance(server, 0.15) && has_live_rounds(script->str + start, (gssize)script->len - start);
    if (late)
        g_string_prepend(g_string_insert(script, start, ")"), "(");
    const gssize split = any_round_end(server);
    if (chance(server, 0.25) && (!late || split > start + 2))
        g_string_insert(script, split, "|");
}

static int pick_length(const Server *server, int usual, int second, int least, int most)
{
    /* An unusual length needs something that tells the last rounds of a half from idle ones. */
    const bool can_be_told =
        server->relaxes_when_idle || server->keeps_total || server->start == START_BY_PLUGIN;
    if (can_be_told && chance(server, 0.2))
        return from_to(server, least, most);
    return chance(server, 0.7) ? usual : second;
}

char *generate_match(GRand *random)
{
    Server server = {.random = random, .script = g_string_new("")};
    server.start = chance(&server, 0.6) ? START_LIVE_ON_THREE : (StartHabit)from_to(&server, 1, 2);
    server.talks = chance(&server, 0.5);
    server.keeps_total = chance(&server, 0.3);
    server.relaxes_when_idle = chance(&server, 0.4);
    server.plays_out = chance(&server, 0.15);
    server.red_strength = g_rand_double_range(random, 0.3, 0.7);
    server.half_rounds = pick_length(&server, 15, 12, 4, 20);
    server.overtime_rounds = pick_length(&server, 3, 5, 2, 6);
    play_match(&server);
    record_badly(&server);
    return g_string_free(server.script, false);
}
