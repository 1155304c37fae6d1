/* The sample's figures, worked out again from the log that its server wrote, with none of our analysis. */
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 33, MOST_KILLS = 64 };
enum { TIME, EVENT, ACTOR, VICTIM, DETAIL, HEADSHOT };

typedef struct {
    char name[64];
    bool terrorist;
    int kills, deaths, headshots, opening_kills, opening_deaths, trade_kills, traded_deaths, plants, defuses;
} Logged;

typedef struct {
    double time;
    long killer, victim;
} LoggedKill;

typedef struct {
    Logged players[SLOTS];
    LoggedKill round[MOST_KILLS];
    int kills_in_round;
} Log;

static void log_kill(Log *log, LoggedKill kill, bool headshot)
{
    Logged *killer = &log->players[kill.killer], *victim = &log->players[kill.victim];
    victim->deaths++;
    if (kill.killer == 0 || killer->terrorist == victim->terrorist)
        return;
    killer->kills++;
    killer->headshots += headshot;
    killer->opening_kills += log->kills_in_round == 0;
    victim->opening_deaths += log->kills_in_round == 0;
    bool trade = false;
    for (const LoggedKill *earlier = log->round; earlier < log->round + log->kills_in_round; earlier++)
        if (earlier->killer == kill.victim && kill.time - earlier->time <= 5) {
            log->players[earlier->victim].traded_deaths++;
            trade = true;
        }
    killer->trade_kills += trade;
    log->round[log->kills_in_round++] = kill;
}

static void log_line(Log *log, char **cells)
{
    const long actor = strtol(cells[ACTOR], NULL, 10);
    Logged *player = &log->players[actor];
    const char *event = cells[EVENT], *detail = g_strstrip(g_strdelimit(cells[DETAIL], "\"", ' '));
    if (g_str_equal(event, "connect"))
        g_strlcpy(player->name, detail, sizeof player->name);
    if (g_str_equal(event, "team_change"))
        player->terrorist = g_str_equal(detail, "T");
    if (g_str_equal(event, "round_start"))
        log->kills_in_round = 0;
    if (g_str_equal(event, "kill"))
        log_kill(log, (LoggedKill){g_ascii_strtod(cells[TIME], NULL), actor, strtol(cells[VICTIM], NULL, 10)},
                 cells[HEADSHOT][0] == '1');
    player->plants += g_str_equal(event, "bomb_planted");
    player->defuses += g_str_equal(event, "bomb_defused");
}

static void read_log(Log *log)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(repository_path("samples/match.events.csv"), &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines + 1; *line && **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        log_line(log, cells);
    }
}

static void expect_row(const json_t *row, const Logged *logged)
{
    const struct {
        const char *key;
        int value;
    } figures[] = {{"kills", logged->kills},
                   {"deaths", logged->deaths},
                   {"headshots", logged->headshots},
                   {"opening_kills", logged->opening_kills},
                   {"opening_deaths", logged->opening_deaths},
                   {"trade_kills", logged->trade_kills},
                   {"traded_deaths", logged->traded_deaths},
                   {"plants", logged->plants},
                   {"defuses", logged->defuses},
                   {logged->terrorist ? "kills_t" : "kills_ct", logged->kills}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const json_t *value = json_object_get(row, figures[i].key);
        cr_expect(json_is_integer(value) && json_integer_value(value) == figures[i].value, "%s of %s",
                  figures[i].key, logged->name);
    }
}

Test(server_log, the_samples_figures_agree_with_it)
{
    Log log = {0};
    read_log(&log);
    json_auto_t *rows = json_loads(RUN_OK("export", sample_demo(), "stats", "--json").out, 0, NULL);
    int compared = 0, trades = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        for (const Logged *logged = log.players; logged < log.players + SLOTS; logged++)
            if (g_str_equal(logged->name,
                            json_string_value(json_object_get(json_array_get(rows, i), "name")))) {
                expect_row(json_array_get(rows, i), logged);
                compared++;
                trades += logged->trade_kills;
            }
    cr_expect_eq(compared, 10);
    cr_expect_eq(json_array_size(rows), 10);
    cr_expect_gt(trades, 0);
}
