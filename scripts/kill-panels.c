/* Prints the share of kills whose killer and victim are both drawn in full in one panel, at 1080p.
 *
 *     make build/kill-panels && build/kill-panels GAME_FOLDER DEMO... */
#include "tests/support/kill_panels.h"

#include <stdio.h>

static const struct {
    const char *name;
    ViewKind view;
    bool from_map_alone;
} CASES[] = {
    {"floors", VIEW_FLOORS, false}, {"live floors", VIEW_FLOORS, true}, {"action", VIEW_ACTION, false}};

static void print_count(KillCount count)
{
    printf("\t%d/%d %.1f%%", count.together, count.kills, 100.0 * count.together / MAX(count.kills, 1));
}

int main(int argc, char **argv)
{
    KillCount totals[G_N_ELEMENTS(CASES)] = {0};
    printf("demo");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        printf("\t%s", CASES[i].name);
    for (int demo = 2; demo < argc; demo++) {
        g_autoptr(GError) error = NULL;
        const ReplayOptions options = {.game_folders = (const char *[]){argv[1], NULL}};
        g_autoptr(Replay) replay = replay_open((const char *[]){argv[demo], NULL}, &options, &error);
        if (!replay) {
            g_printerr("\n%s\n", error->message);
            return 1;
        }
        printf("\n%s", argv[demo]);
        for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
            const KillCount count = count_kills_in_one_panel(replay, CASES[i].view, CASES[i].from_map_alone);
            totals[i] = (KillCount){totals[i].kills + count.kills, totals[i].together + count.together};
            print_count(count);
        }
    }
    printf("\nall");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        print_count(totals[i]);
    printf("\n");
    return 0;
}
