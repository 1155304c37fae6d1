#include "library/library_private.h"

#include "analysis/moments/identity.h"
#include "demo/builder.h"
#include "library/entry.h"
#include "tests/support/depot.h"

#include <criterion/criterion.h>

static Library library;

/* A team is "TAG:players", or ":players" without a tag. A letter is a player's name, and in upper case he has
 * a Steam ID too. '?' is one who chose no name. */
static void add_team(LibraryDemo *demo, int team, const char *text)
{
    const char *colon = strchr(text, ':');
    const bool has_name = colon > text;
    g_autofree char *tag = g_strndup(text, (size_t)(colon - text));
    demo->teams[team] = (LibraryTeam){has_name ? g_intern_string(tag) : "Team 1", has_name, 0, NO_CLUB};
    for (const char *letter = colon + 1; *letter; letter++) {
        const char *name = g_intern_string((char[]){g_ascii_tolower(*letter), '\0'});
        demo->players[demo->player_count++] =
            (LibraryPlayer){name,
                            name,
                            *letter == '?' ? NULL : name,
                            g_intern_string((char[]){*name, '\n', '\0'}),
                            g_ascii_isupper(*letter) ? (uint64_t)*letter : 0,
                            team,
                            0};
    }
}

static const LibraryDemo *add_demo(const char *first, const char *second)
{
    if (!library.matches)
        library = (Library){.matches = g_ptr_array_new_with_free_func(entry_free_demo),
                            .human_names = g_ptr_array_new(),
                            .club_names = g_ptr_array_new()};
    LibraryDemo *demo = g_new(LibraryDemo, 1);
    *demo =
        (LibraryDemo){.path = "a.dem", .date = "", .maps = "de_depot\n", .players = g_new(LibraryPlayer, 10)};
    add_team(demo, 0, first);
    add_team(demo, 1, second);
    g_ptr_array_add(library.matches, demo);
    return demo;
}

Test(people, a_team_is_known_by_its_tag_and_else_by_most_of_its_players)
{
    const LibraryDemo *untagged = add_demo(":abcxy", ":dekpq"), *tagged = add_demo("Red:ABCDE", "Blue:fghij");
    const LibraryDemo *renamed = add_demo("Green:fghij", "Ruby:ABCDZ"),
                      *reserves = add_demo("RED:rstuv", ":?????");
    const LibraryDemo *nameless = add_demo(":?????", ":lmnow");
    library_identify(&library);
    const int red = tagged->teams[0].club;
    cr_expect(untagged->teams[0].club == red && renamed->teams[1].club == red &&
              reserves->teams[0].club == red);
    cr_expect_neq(untagged->teams[1].club, red);
    cr_expect_neq(renamed->teams[0].club, tagged->teams[1].club, "names alone do not overrule a tag");
    cr_expect_neq(nameless->teams[0].club, reserves->teams[1].club);
    int found = NO_CLUB;
    cr_expect(library_find_club(&library, "rub", &found, NULL) && found == red);
    g_autoptr(GPtrArray) demos = library_club_demos(&library, red, "de_depot");
    cr_expect_eq(demos->len, 4);
}

Test(people, a_player_is_known_by_his_steam_id_and_else_by_his_name)
{
    const LibraryDemo *online = add_demo(":AB", ":C"), *lan = add_demo(":ab", ":cC"),
                      *later = add_demo(":AZ", ":");
    later->players[0].identity = "renamed";
    later->players[1].identity = "b";
    later->players[1].aliases = "b\n";
    library_identify(&library);
    cr_expect(later->players[0].human == online->players[0].human &&
              lan->players[0].human == online->players[0].human);
    cr_expect_neq(later->players[1].human, online->players[1].human, "a namesake with another ID");
    cr_expect_neq(lan->players[1].human, online->players[1].human, "he could be either");
    cr_expect_neq(lan->players[2].human, lan->players[3].human);
    int found = -1;
    cr_expect(library_find_human(&library, "A", &found, NULL) && found == online->players[0].human);
    cr_expect(!library_find_human(&library, "b", &found, NULL));
}

Test(people, unreadable_names_and_shared_ids_tell_nobody_for_another)
{
    Timeline *timeline = depot_timeline(DEMO_HLTV);
    static const char *const BYTES[] = {"\xc0\xed\xff", "\xce\xeb\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(BYTES); i++) {
        const PersonId id = depot_add_player(timeline, "\uFFFD\uFFFD\uFFFD", SIDE_T, ON_SITE_A, 9);
        timeline->people[id].statuses[0].name_bytes = BYTES[i];
        timeline->people[id].steam_id = 7;
    }
    depot_add_player(timeline, "(1)Player", SIDE_CT, ON_SITE_B, 9);
    g_autoptr(Replay) replay = depot_replay(timeline, 9);
    g_autoptr(GArray) list = identities_find(replay->match);
    const PlayerIdentity *who = &g_array_index(list, PlayerIdentity, 0);
    cr_expect(who[0].steam_id == 0 && who[1].steam_id == 0);
    cr_expect_str_neq(who[0].name, who[1].name);
    cr_expect(g_utf8_validate(who[0].name, -1, NULL) && !who[0].is_nameless && who[2].is_nameless);
}
