#include "map/folders.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

static GameFolders *game_at(const char *folder, const char *mod)
{
    return folders_new((const char *const[]){scratch_path(folder), NULL}, NULL, mod);
}

static void expect_found(const GameFolders *game, const char *name, const char *expected)
{
    g_autofree char *path = folders_find(game, name);
    cr_expect_str_eq(path ? path : "nothing", expected ? scratch_path(expected) : "nothing", "%s gave %s",
                     name, path);
}

Test(folders, either_the_installation_or_its_mod_folder_may_be_named_and_letter_case_is_ignored)
{
    scratch_write("hl/CStrike/Maps/DE_X.BSP", "", 0);
    scratch_write("hl/cstrike_downloads/maps/de_x.bsp", "", 0);
    scratch_write("hl/valve/a.wad", "", 0);
    static const char *const FOLDERS[] = {"hl", "hl/CStrike", "hl/CStrike/"};
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autoptr(GameFolders) game = game_at(FOLDERS[i], NULL);
        g_autoptr(GPtrArray) copies = folders_find_all(game, "maps/de_x.bsp");
        cr_expect_eq(copies->len, 2);
        expect_found(game, "maps\\de_x.bsp", "hl/CStrike/Maps/DE_X.BSP");
        expect_found(game, "A.WAD", "hl/valve/a.wad");
    }
}

Test(folders, the_demos_own_mod_comes_first)
{
    scratch_write("hl/cstrike/maps/m.bsp", "", 0);
    scratch_write("hl/czero/maps/m.bsp", "", 0);
    g_autoptr(GameFolders) game = game_at("hl", "czero");
    expect_found(game, "maps/m.bsp", "hl/czero/maps/m.bsp");
}

Test(folders, custom_language_and_hd_folders_come_before_the_mod_s_however_it_was_found)
{
    static const char *const ORDER[] = {"Cstrike_Addon",     "cstrike_russian", "cstrike_hd", "cstrike",
                                        "cstrike_downloads", "valve_addon",     "valve"};
    g_unsetenv("DEMRADAR_GAME");
    scratch_write("hl/cstrike_backup/maps/m.bsp", "", 0);
    const char *paths[G_N_ELEMENTS(ORDER)];
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        g_autofree char *name = g_strdup_printf("hl/%s/maps/m.bsp", ORDER[i]);
        paths[i] = scratch_write(name, "", 0);
    }
    GameFolders *const games[] = {game_at("hl", NULL), game_at("hl/cstrike", NULL),
                                  folders_new(NULL, scratch_path("hl/cstrike/a.dem"), NULL)};
    for (size_t n = 0; n < G_N_ELEMENTS(games); n++) {
        g_autoptr(GameFolders) game = games[n];
        g_autoptr(GPtrArray) copies = folders_find_all(game, "maps/m.bsp");
        cr_assert_eq(copies->len, G_N_ELEMENTS(ORDER));
        for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++)
            cr_expect_str_eq(copies->pdata[i], paths[i]);
    }
}

Test(folders, no_name_leads_outside)
{
    const char *outside = scratch_write("secret.wad", "", 0);
    scratch_write("hl/cstrike/maps/m.bsp", "", 0);
    g_autoptr(GameFolders) game = game_at("hl", "..");
    const char *const names[] = {
        "secret.wad", "../../secret.wad", "maps\\..\\..\\..\\secret.wad", outside, "", "maps"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        expect_found(game, names[i], NULL);
}

Test(folders, without_a_choice_it_looks_around_the_demo)
{
    g_unsetenv("DEMRADAR_GAME");
    scratch_write("hl/cstrike/maps/a.bsp", "", 0);
    scratch_write("hl/cstrike/demos/2006/b.bsp", "", 0);
    scratch_write("hl/cstrike/demos/2006/b.txt", "", 0);
    g_autoptr(GameFolders) game = folders_new(NULL, scratch_path("hl/cstrike/demos/2006/final.dem"), NULL);
    expect_found(game, "maps/a.bsp", "hl/cstrike/maps/a.bsp");
    expect_found(game, "maps/b.bsp", "hl/cstrike/demos/2006/b.bsp");
    expect_found(game, "overviews/b.txt", NULL);
}

Test(folders, the_environment_stands_in_for_a_choice)
{
    scratch_write("hl/cstrike/maps/a.bsp", "", 0);
    g_setenv("DEMRADAR_GAME", scratch_path("hl"), TRUE);
    g_autoptr(GameFolders) game = folders_new(NULL, NULL, NULL);
    expect_found(game, "maps/a.bsp", "hl/cstrike/maps/a.bsp");
    g_setenv("DEMRADAR_GAME", scratch_path("nowhere"), TRUE);
    cr_expect(!folders_check(NULL, NULL));
}

Test(folders, steam_libraries_on_other_drives_are_found)
{
    g_autofree char *list =
        g_strdup_printf("\"libraryfolders\" { \"1\" { \"path\" \"%s\" } }", scratch_path("drive"));
    scratch_write("home/.steam/steam/steamapps/libraryfolders.vdf", list, -1);
    scratch_write("drive/steamapps/common/Half-Life/cstrike/maps/de_depot.bsp", "not a map", -1);
    const Outcome outcome = run_shell("HOME=$PWD/home DEMRADAR_GAME= $DEMRADAR layers de_depot");
    cr_expect(strstr(outcome.out, "drive/steamapps/common/Half-Life/cstrike/maps/de_depot.bsp"), "%s",
              outcome.err);
}

Test(folders, steam_s_older_list_of_libraries_is_read_too)
{
    g_autofree char *list = g_strdup_printf(
        "\"LibraryFolders\"\r\n{\r\n\t\"ContentStatsID\"\t\"-5\"\r\n\t\"1\"\t\"%s\\\\b\"\r\n}\r\n",
        scratch_path("a"));
    scratch_write("home/.local/share/Steam/config/libraryfolders.vdf", list, -1);
    scratch_write("a\\b/steamapps/common/Half-Life/cstrike/maps/de_depot.bsp", "not a map", -1);
    const Outcome outcome = run_shell("HOME=$PWD/home DEMRADAR_GAME= $DEMRADAR layers de_depot");
    cr_expect(strstr(outcome.out, "a\\b/steamapps/common/Half-Life/cstrike/maps/de_depot.bsp"), "%s",
              outcome.err);
}
