#include "demo/builder.h"
#include "tests/analysis/match/script.h"
#include "tests/demo/fixtures.h"

#include <criterion/criterion.h>
#include <string.h>

static void rename_people(Timeline *timeline, PersonId first, const char *pattern)
{
    static const char *const nicks[SQUAD_SIZE] = {"alpha", "beta", "ace", "delta", "echo"};
    for (int i = 0; i < SQUAD_SIZE; i++) {
        g_autoptr(GString) name = g_string_new(pattern);
        g_string_replace(name, "NICK", nicks[i], 1);
        timeline->people[first + i].statuses[0].name = timeline_intern(timeline, name->str);
    }
}

Test(names, clan_tags_name_the_teams_and_leave_short_names)
{
    static const char *const cases[][2] = {
        {"Na`Vi.NICK", "Na`Vi"},     {"SK Gaming | NICK", "SK Gaming"},
        {"[x] NICK", "[x]"},         {"-=Ёж=- NICK", "Ёж"},
        {"NICK <fx>", "<fx>"},       {"mTw/NICK * sponsor", "mTw"},
        {"NICK", "Team 1"},          {"[Blue] NICK", "Team 1"},
        {"NICK of 4Q", "4Q"},        {"NICK from Red Army", "Red Army"},
        {"OST [o] NICK", "OST [o]"}, {"(o) OST | NICK", "(o) OST"},
        {"<[x]> NICK", "[x]"},       {"[Blue] NICK @ home", "home"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Timeline) timeline = script_timeline("r");
        rename_people(timeline, 0, cases[i][0]);
        g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
        g_autofree char *nick = match_short_name(match, match->players[0].name);
        cr_expect_str_eq(match_team_title(match, 0), cases[i][1]);
        cr_expect_str_eq(nick, "alpha");
    }
}

Test(names, default_names_name_no_team_and_stay_whole)
{
    static const char *const patterns[] = {"Player #", "(#)Player", "(#)CS 1.6 Player", "LAN-PC-0#"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(Timeline) timeline = script_timeline("r");
        for (int person = 0; person < SQUAD_SIZE; person++) {
            g_autofree char *name = g_strdelimit(g_strdup(patterns[i]), "#", (char)('1' + person));
            timeline->people[person].statuses[0].name = timeline_intern(timeline, name);
        }
        g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
        g_autofree char *nick = match_short_name(match, match->players[0].name);
        cr_expect_null(match->teams[0].name, "%s", patterns[i]);
        cr_expect_str_eq(match->teams[1].name, "[Blue]");
        cr_expect_str_eq(nick, match->players[0].name);
    }
}

Test(names, names_that_are_not_utf8_are_told_apart_by_their_bytes)
{
    const char *const names[] = {"\xCB\xE8\xF1\xE0", "\xC2\xEE\xEB\xEA"};
    Writer *writer = writer_new(DEMO_HLTV, "cstrike");
    for (int half = 0; half < 2; half++) {
        writer_change_map(writer, "cstrike", "de_depot");
        writer_player(writer, 1, names[half], SIDE_T);
        writer_player(writer, 2, names[1 - half], SIDE_CT);
        writer_play(writer, 1);
    }
    g_autoptr(Timeline) timeline = read_written(writer);
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    cr_assert(timeline->person_count == 4 && match->player_count == 2);
    cr_expect(match->player_of[2] == match->player_of[1] && match->player_of[3] == match->player_of[0]);
}

Test(names, a_tag_that_a_lone_opponent_wears_too_names_no_team)
{
    g_autoptr(Timeline) timeline = timeline_new();
    timeline_add_part(timeline, "de_depot", "cstrike", 0);
    const char *const names[] = {"[BOT] Al", "[BOT] Bo", "[BOT] Cy"};
    for (int i = 0; i < 3; i++)
        timeline_add_person(timeline, i + 1,
                            (Status){.name = names[i], .side = i < 2 ? SIDE_T : SIDE_CT, .alive = true});
    APPEND(timeline->rounds, timeline->round_count, (ServerRound){.end = 50, .close = 60, .winner = SIDE_T});
    timeline_end_part(timeline, 60);
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    cr_expect(match->has_sides);
    cr_expect_null(match->teams[0].name);
}

Test(names, given_team_names_win_over_tags)
{
    const Match *match = script_match("r", &(MatchOptions){.team_names = {"Home", "Away"}});
    g_autofree char *nick = match_short_name(match, "Red | Ann");
    cr_expect_str_eq(match->teams[1].name, "Away");
    cr_expect_str_eq(nick, "Ann");
}

static int player_called(const Match *match, const char *typed, GError **error)
{
    int player = -1;
    match_find_player(match, typed, &player, error);
    return player;
}

Test(names, a_player_is_found_by_name_case_or_part)
{
    const Match *match = script_match("r", NULL);
    cr_expect_eq(player_called(match, "Red | Bob", NULL), 1);
    cr_expect_eq(player_called(match, "ann", NULL), 0);
    cr_expect_eq(player_called(match, "ЕВА", NULL), 4);
    cr_expect_eq(player_called(match, "nik", NULL), 9);
}

Test(names, an_unclear_name_lists_the_candidates)
{
    const Match *match = script_match("r", NULL);
    g_autoptr(GError) ambiguous = NULL, unknown = NULL;
    cr_assert_eq(player_called(match, "An", &ambiguous), -1);
    cr_expect(strstr(ambiguous->message, "\"Red | Ann\", \"[Blue] Annika\""), "%s", ambiguous->message);
    cr_assert_eq(player_called(match, "Zed", &unknown), -1);
    cr_expect(strstr(unknown->message, "Gus"));
}

Test(names, a_teams_perspective_changes_sides_with_it)
{
    const Match *match = script_match("!!! 15r ~ !!! r", NULL);
    Perspective blue, terrorists;
    cr_assert(perspective_parse(match, "blue", &blue, NULL) &&
              perspective_parse(match, "T", &terrorists, NULL));
    cr_expect_eq(perspective_side_at(match, blue, 100), SIDE_CT);
    cr_expect_eq(perspective_side_at(match, blue, match->timeline->duration), SIDE_T);
    cr_expect_eq(perspective_side_at(match, terrorists, match->timeline->duration), SIDE_T);
    cr_expect_not(perspective_parse(match, "green", &blue, NULL));
}

static size_t players_among(const char *first_name, uint64_t first_id, const char *name, uint64_t id,
                            double joins)
{
    g_autoptr(Timeline) timeline = timeline_new();
    timeline_add_part(timeline, "de_one", "cstrike", 0);
    timeline_add_person(timeline, 1, (Status){.name = first_name});
    timeline_add_person(timeline, 2, (Status){.time = joins, .name = name});
    timeline_end_part(timeline, 100);
    timeline->people[0].present.to = 50;
    timeline->people[0].steam_id = first_id;
    timeline->people[1].steam_id = id;
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    return match->player_count;
}

Test(names, a_player_who_reconnects_is_the_same_player)
{
    cr_expect_eq(players_among("Ann", 0, "Ann", 0, 60), 1, "by name on a LAN");
    cr_expect_eq(players_among("Ann", 7, "renamed", 7, 60), 1, "by Steam ID");
    cr_expect_eq(players_among("Ann", 0, "Bob", 0, 60), 2, "an ID of 0 is nobody's");
    cr_expect_eq(players_among("Ann", 7, "Ann", 8, 60), 2, "a namesake");
    cr_expect_eq(players_among("Ann", 7, "Ann", 7, 20), 2, "both at once");
}

Test(names, a_substitute_joins_the_team_across_the_swap)
{
    g_autoptr(Timeline) timeline = script_timeline("!!! 9r6b ~ | . !!! 7r");
    for (size_t i = 0; i < timeline->people[10].status_count; i++)
        timeline->people[10].statuses[i].name = "stand-in";
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    cr_assert_eq(match->player_count, 11);
    cr_expect_eq(match->players[10].team, 0);
    cr_expect_str_eq(match->teams[0].name, "Red");
    cr_expect_eq(match->teams[0].score, 16);
}

Test(names, the_fuse_is_inferred_from_a_blast_unless_it_is_given)
{
    g_autoptr(Timeline) timeline = script_timeline("r");
    g_autoptr(Match) quiet = match_new(timeline, &(MatchOptions){0});
    timeline_add_event(timeline, 9.95, EVENT_BOMB_PLANTED, 0, NOBODY);
    timeline_add_event(timeline, 45, EVENT_BOMB_EXPLODED, NOBODY, NOBODY);
    g_autoptr(Match) inferred = match_new(timeline, &(MatchOptions){0});
    g_autoptr(Match) given = match_new(timeline, &(MatchOptions){.fuse_seconds = 45});
    cr_expect(isnan(quiet->fuse_seconds));
    cr_expect_eq(inferred->fuse_seconds, 35);
    cr_expect_eq(given->fuse_seconds, 45);
}
