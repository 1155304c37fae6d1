/* Pieces of a game, in the messages that a server sends for them. */
#include "tests/demo/writer.h"

Thing *writer_player(Writer *writer, int entity, const char *name, Side side)
{
    g_autofree char *info = g_strdup_printf("\\name\\%s\\*sid\\0", name);
    writer_user_info(writer, entity, entity, info);
    writer_message(writer, "TeamInfo", "bs", entity, side == SIDE_T ? "TERRORIST" : "CT");
    writer_message(writer, "ScoreAttrib", "bb", entity, 0);
    writer->things[entity] =
        (Thing){.model = "player", .origin = {100 * entity, 0, 36}, .move_type = 3, .solid = 3};
    return &writer->things[entity];
}

void writer_leave(Writer *writer, int entity)
{
    writer_user_info(writer, entity, entity, "");
    writer_message(writer, "TeamInfo", "bs", entity, "UNASSIGNED");
    writer->things[entity].model = NULL;
}

void writer_round_start(Writer *writer)
{
    writer_event(writer, "decal_reset", 0, 0, (Vec3){0}, (Vec3){0});
    if (writer->kind == DEMO_HLTV) {
        writer_message(writer, "HLTV", "bb", 0, 228);
        writer_message(writer, "HLTV", "bb", 0, 0);
    }
}

void writer_kill(Writer *writer, int killer, int victim)
{
    writer_message(writer, "DeathMsg", "bbbs", killer, victim, 0, "ak47");
    writer_message(writer, "ScoreAttrib", "bb", victim, 1);
    writer->things[victim].sequence = 101;
    writer->things[victim].solid = 0;
}

static void throw_and_talk(Writer *writer)
{
    const Vec3 spot = {200, 50, 0};
    writer->things[60] = (Thing){
        .model = "w_smokegrenade", .velocity = {400, 100, 0}, .move_type = 10, .solid = 2, .owner = 2};
    writer_play(writer, 0.5F);
    writer_event(writer, "createsmoke", 0, 1, spot, (Vec3){0});
    writer_event(writer, "createsmoke", 0, 4, spot, spot);
    writer_event(writer, "ak47", 2, 0, spot, (Vec3){0});
    writer_sound(writer, "flashbang-1", 61, spot);
    writer_he_blast(writer, spot);
    writer_message(writer, "SayText", "bsss", 2, "#Cstrike_Chat_All", "", "hello");
    writer_message(writer, "Radar", "bp", 3, spot);
    writer_message(writer, "HealthInfo", "bl", 2, 50);
    put_values(writer->messages, "bbbwwl", 51, 9, 2, 2, 3, 5);
    writer->things[50].model = writer->things[40].model = NULL;
    writer_message(writer, "SendAudio", "bs", 0, "%!MRAD_rescued");
    writer_play(writer, 0.2F);
}

GBytes *writer_example(DemoKind kind)
{
    const Vec3 site = {200, 20, 0};
    Writer *writer = writer_new(kind, "cstrike");
    writer_player(writer, 1, "Ann", SIDE_T)->body = 1;
    writer_player(writer, 2, "Bob", SIDE_CT)->weapon = "p_ak47";
    writer_player(writer, 3, "Cy", SIDE_T)->hidden = kind == DEMO_POV;
    writer->things[40] = (Thing){.model = "*1", .velocity = {0, 0, 50}};
    writer->things[50] = (Thing){.model = "hostage", .solid = 3};
    writer_message(writer, "TeamScore", "sw", "CT", 0);
    writer_message(writer, "TeamScore", "sw", "TERRORIST", 0);
    writer_play(writer, 0.2F);
    writer_round_start(writer);
    writer_play(writer, 0.6F);
    writer_message(writer, "RoundTime", "w", 105);
    throw_and_talk(writer);
    writer_message(writer, "BombDrop", "pb", site, 1);
    writer_kill(writer, 2, 1);
    writer->observer_mode = 4;
    writer->observer_target = 2;
    writer_sound(writer, "c4_disarm", 70, site);
    writer_play(writer, 0.2F);
    writer_message(writer, "TextMsg", "bs", 4, "#Bomb_Defused");
    writer_leave(writer, 3);
    writer_play(writer, 0.1F);
    writer_change_map(writer, "cstrike", "de_other");
    writer_play(writer, 0.1F);
    return writer_finish(writer);
}
