/* The tables of a whole match, held against each other. */
#include "export/player_keys.h"
#include "export/report.h"
#include "tests/analysis/match/script.h"
#include "tests/support/program.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

static Replay *open_league(bool with_map)
{
    const char *const demos[] = {repository_path("samples/league.dem.xz"), NULL};
    return replay_open(demos, &(ReplayOptions){.without_maps = !with_map}, NULL);
}

static json_t *rows_from(Perspective perspective, const Replay *replay, const Table *table)
{
    g_autoptr(Spans) spans = spans_select(replay->match, &(SpanOptions){0}, NULL);
    json_t *rows = report_table(table, &(TableSource){replay, spans, perspective, .rate_hz = 0.2});
    cr_assert_gt(json_array_size(rows), 0, "%s", table->name);
    return rows;
}

static json_t *rows_of(const Replay *replay, const Table *table)
{
    return rows_from((Perspective){0}, replay, table);
}

static const char *text(const json_t *row, const char *key)
{
    cr_assert(json_object_get(row, key), "%s", key);
    return json_is_null(json_object_get(row, key)) ? "" : json_string_value(json_object_get(row, key));
}

static double number(const json_t *row, const char *key)
{
    const json_t *value = json_object_get(row, key);
    cr_assert(value, "%s", key);
    return json_is_true(value) ? 1 : json_number_value(value);
}

/* Over the rows in which `key` is `wanted`, and with a `relation` those that have it. NULL counts rows. */
static double sum(const json_t *rows, const char *column, const char *key, const char *wanted,
                  const char *relation)
{
    double total = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (g_str_equal(text(row, key), wanted) &&
            (!relation || g_str_equal(text(row, "relation"), relation)))
            total += column ? number(row, column) : 1;
    }
    return total;
}

Test(tables, each_has_its_keys_and_no_name_twice)
{
    for (const Table *const *table = ALL_TABLES; *table; table++) {
        g_autoptr(GArray) columns = table_columns(*table);
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < columns->len; i++) {
            const Column *column = &g_array_index(columns, Column, i);
            cr_expect(column->description && g_hash_table_add(names, (gpointer)column->name), "%s",
                      column->name);
        }
        cr_expect(g_hash_table_contains(names, "demo") && g_hash_table_contains(names, "map"));
        cr_expect_eq(g_hash_table_contains(names, "time"), g_hash_table_contains(names, "round_time"));
    }
}

Test(tables, joined_by_player_key_they_add_up_to_stats)
{
    static const struct {
        const char *figure;
        const Table *table;
        const char *column, *key, *relation;
    } SUMS[] = {
        {"kills", &KILLS_TABLE, "counts", "killer_player", NULL},
        {"trade_kills", &KILLS_TABLE, "trade", "killer_player", NULL},
        {"traded_deaths", &KILLS_TABLE, "traded", "victim_player", NULL},
        {"opening_kills", &KILLS_TABLE, "opening", "killer_player", NULL},
        {"assists", &KILLS_TABLE, NULL, "assister_player", NULL},
        {"flash_assists", &KILLS_TABLE, NULL, "flasher_player", NULL},
        {"damage", &DAMAGE_TABLE, "health_lost", "attacker_player", "enemy"},
        {"team_damage", &DAMAGE_TABLE, "health_lost", "attacker_player", "teammate"},
        {"enemies_flashed", &BLINDS_TABLE, NULL, "thrower_player", "enemy"},
        {"teammates_flashed", &BLINDS_TABLE, NULL, "thrower_player", "teammate"},
        {"grenades", &GRENADES_TABLE, NULL, "thrower_player", NULL},
        {"he_damage", &GRENADES_TABLE, "damage", "thrower_player", NULL},
        {"enemies_flashed", &GRENADES_TABLE, "enemies_flashed", "thrower_player", NULL},
        {"shots", &SHOTS_TABLE, NULL, "shooter_player", NULL},
        {"hits", &SHOTS_TABLE, "hit", "shooter_player", NULL},
        {"rounds", &PLAYER_ROUNDS_TABLE, NULL, "player", NULL},
        {"damage", &PLAYER_ROUNDS_TABLE, "damage", "player", NULL},
        {"damage_taken", &PLAYER_ROUNDS_TABLE, "damage_taken", "player", NULL},
        {"deaths", &PLAYER_ROUNDS_TABLE, "deaths", "player", NULL},
    };
    g_autoptr(Replay) replay = open_league(true);
    json_auto_t *stats = rows_of(replay, &STATS_TABLE);
    for (size_t s = 0; s < G_N_ELEMENTS(SUMS); s++) {
        json_auto_t *rows = rows_of(replay, SUMS[s].table);
        for (size_t i = 0; i < json_array_size(stats); i++) {
            const json_t *player = json_array_get(stats, i);
            const double added =
                sum(rows, SUMS[s].column, SUMS[s].key, text(player, "player"), SUMS[s].relation);
            cr_expect_eq(added, number(player, SUMS[s].figure), "%s of %s in %s: %g", SUMS[s].figure,
                         text(player, "name"), SUMS[s].table->name, added);
        }
    }
}

Test(tables, the_players_money_adds_up_to_their_sides)
{
    g_autoptr(Replay) replay = open_league(false);
    json_auto_t *rounds = rows_of(replay, &ROUNDS_TABLE), *players = rows_of(replay, &PLAYER_ROUNDS_TABLE);
    cr_expect_eq(number(json_array_get(rounds, 0), "start_money_t"), 5 * MONEY_AT_START);
    cr_expect_eq(sum(players, "spent", "side", "CT", NULL), sum(rounds, "spent_ct", "demo", "league", NULL));
    cr_expect_eq(sum(players, "equipment_value", "side", "T", NULL),
                 sum(rounds, "equipment_value_t", "demo", "league", NULL));
}

Test(tables, a_rounds_first_kill_meets_five_a_side_at_its_round_time)
{
    g_autoptr(Replay) replay = open_league(false);
    json_auto_t *rounds = rows_of(replay, &ROUNDS_TABLE), *kills = rows_of(replay, &KILLS_TABLE);
    const json_t *kill = json_array_get(kills, 0), *round = json_array_get(rounds, 0);
    cr_expect(number(kill, "t_alive") == 5 && number(kill, "ct_alive") == 5 && number(kill, "opening") == 1);
    cr_expect_float_eq(number(kill, "round_time"),
                       number(round, "opening_time") - number(round, "freeze_end"), 0.002);
    cr_expect_str_eq(text(kill, "victim_player"), text(round, "opening_victim_player"));
}

Test(tables, without_the_map_blindness_is_unknown_and_damage_is_not)
{
    g_autoptr(Replay) replay = open_league(false);
    json_auto_t *stats = rows_of(replay, &STATS_TABLE);
    for (size_t i = 0; i < json_array_size(stats); i++) {
        const json_t *player = json_array_get(stats, i);
        cr_expect(json_is_null(json_object_get(player, "enemies_flashed")) &&
                  json_is_null(json_object_get(player, "flash_assists_t")));
        cr_expect_float_eq(number(player, "adr"), number(player, "damage") / 10, 0.051);
        cr_expect_gt(number(player, "adr"), 0);
    }
}

/* Wherever `whose` names NORTH or one of its players, these columns must be empty. */
static void expect_hidden(const Replay *replay, const Table *table, const char *whose, const char *columns)
{
    const Perspective south = {.kind = PERSPECTIVE_TEAM, .team = 0};
    json_auto_t *rows = rows_from(south, replay, table);
    g_auto(GStrv) names = g_strsplit(columns, " ", -1);
    for (size_t i = 0; i < json_array_size(rows); i++)
        for (char **name = names; *name && g_str_has_prefix(text(json_array_get(rows, i), whose), "NORTH");
             name++)
            cr_assert(json_is_null(json_object_get(json_array_get(rows, i), *name)), "%s in %s", *name,
                      table->name);
}

Test(tables, a_perspective_holds_nothing_of_the_enemys_money_gear_health_or_positions)
{
    g_autoptr(Replay) replay = open_league(true);
    cr_assert_str_eq(match_team_title(replay->match, 0), "SOUTH");
    expect_hidden(replay, &PLAYERS_TABLE, "name", "time");
    expect_hidden(replay, &STATS_TABLE, "name", "name");
    expect_hidden(replay, &PLAYER_ROUNDS_TABLE, "name", "name");
    expect_hidden(replay, &SHOTS_TABLE, "shooter", "time");
    expect_hidden(replay, &GRENADES_TABLE, "thrower", "time");
    expect_hidden(replay, &BLINDS_TABLE, "victim", "time");
    expect_hidden(replay, &DAMAGE_TABLE, "victim", "time");
    expect_hidden(replay, &DAMAGE_TABLE, "attacker", "attacker_x attacker_z distance");
    expect_hidden(replay, &KILLS_TABLE, "killer",
                  "killer_x killer_place killer_layer killer_health distance");
    expect_hidden(replay, &KILLS_TABLE, "victim", "victim_x victim_place victim_layer victim_blind distance");
    expect_hidden(replay, &EVENTS_TABLE, "target", "x y z");
    expect_hidden(replay, &ROUNDS_TABLE, "team_t",
                  "buy_t tactic_t start_money_t spent_t equipment_value_t loss_bonus_t site");
    expect_hidden(replay, &ROUNDS_TABLE, "team_ct", "buy_ct start_money_ct spent_ct equipment_value_ct");
}

Test(tables, a_player_key_is_a_steam_id_of_his_own_or_else_a_name_of_his_own)
{
    g_autoptr(Timeline) timeline = script_timeline("r");
    timeline->people[0].steam_id = 76561197960265728 + 2 * 1234 + 1;
    timeline->people[1].steam_id = timeline->people[2].steam_id = 76561197960265730;
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    match->players[1].name = match->players[2].name = match->players[3].name = "Player";
    match->players[4].name = "STEAM_0:1:1234";
    g_auto(GStrv) keys = player_keys_new(match);
    g_autofree char *first = g_strjoin(",", keys[0], keys[1], keys[2], keys[3], keys[4], NULL);
    cr_expect_str_eq(first, "STEAM_0:1:1234,Player,Player #2,Player #3,STEAM_0:1:1234 #2");
}

Test(tables, players_has_no_rows_for_a_coach_whom_the_video_leaves_out)
{
    g_autoptr(Skirmish) s = skirmish_new();
    const PersonId coach = skirmish_join(s, "Coach", SIDE_T);
    skirmish_kill(s, 0.5, coach, coach);
    s->live = "1";
    skirmish_finish_without_map(s, SIDE_NONE);
    cr_assert_null(skirmish_player(s, coach, 5));
    json_auto_t *rows = rows_of(&s->replay, &PLAYERS_TABLE);
    cr_expect_eq(sum(rows, NULL, "name", "Coach", NULL), 0);
}
