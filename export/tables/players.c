#include "analysis/combat/combat.h"
#include "analysis/scene/roster.h"
#include "base/error.h"
#include "export/tables/shared.h"

enum { BLIND_DECIMALS = 2 };

typedef struct {
    TimeCells when;
    int index;
    const char *name, *side, *weapon, *key, *primary, *money_basis;
    Cell alive, health, yaw, pitch, ducking, has_bomb;
    Whereabouts where;
    Cell money, armour, helmet, kit, equipment_value, blind;
    Vec3 origin;
} Sample;

static const Column COLUMNS[] = {
    {"index", "The player's slot on the server", AS_INTEGER(Sample, index)},
    {"name", "His name at that time", AS_TEXT(Sample, name)},
    {"team", "His side: `T` or `CT`", AS_TEXT(Sample, side)},
    {"alive", "He is alive", AS_FLAG(Sample, alive)},
    {"health", "His health", AS_INTEGER(Sample, health)},
    {"x", "His position", AS_NUMBER(Sample, origin.x, UNIT_DECIMALS)},
    {"y", NULL, AS_NUMBER(Sample, origin.y, UNIT_DECIMALS)},
    {"z", NULL, AS_NUMBER(Sample, origin.z, UNIT_DECIMALS)},
    {"yaw", "Where he looks on the map, in degrees: 0 is towards +x, and 90 is towards +y",
     AS_NUMBER(Sample, yaw, DEGREE_DECIMALS)},
    {"pitch", "How far he looks down, in degrees. It is negative when he looks up.",
     AS_NUMBER(Sample, pitch, DEGREE_DECIMALS)},
    {"ducking", "He is crouching", AS_FLAG(Sample, ducking)},
    {"has_bomb", "He carries the bomb", AS_FLAG(Sample, has_bomb)},
    {"weapon", "The weapon in his hands, such as `ak47` or `mp5navy`", AS_TEXT(Sample, weapon)},
    {"layer", "The floor that he is on. The lowest is 0.", AS_INTEGER(Sample, where.layer)},
    {"place", "The [place](places.md) where he is", AS_TEXT(Sample, where.place)},
    {0},
};

static const Column LATER_COLUMNS[] = {
    {"player", "His player key", AS_TEXT(Sample, key)},
    {"money", "His money, in dollars", AS_INTEGER(Sample, money), ESTIMATE},
    {"money_basis", "How `money` is known: `recorded` or `estimated`", AS_TEXT(Sample, money_basis)},
    {"armour", "His armour points", AS_INTEGER(Sample, armour), ESTIMATE},
    {"helmet", "He has a helmet", AS_FLAG(Sample, helmet), ESTIMATE},
    {"kit", "He has a defuse kit", AS_FLAG(Sample, kit)},
    {"primary", "The main gun that he owns, even if it is not in his hands, or `none`",
     AS_TEXT(Sample, primary), ESTIMATE},
    {"equipment_value", "What his guns, armour, kit and grenades cost together",
     AS_INTEGER(Sample, equipment_value), ESTIMATE},
    {"blind", "The seconds until he sees fully again after a flashbang",
     AS_NUMBER(Sample, blind, BLIND_DECIMALS), ESTIMATE},
    {0},
};

static void add_estimates(Sample *sample, const Replay *replay, PersonId person)
{
    const Holdings has = economy_of_person(replay_economy(replay), person, sample->when.time);
    const FlashEffect dazzle = blindness_at(replay_combat(replay)->blindness, person, sample->when.time);
    sample->money = amount_cell(has.money);
    sample->money_basis = known_basis_name(has.money.basis);
    sample->armour = amount_cell(has.armour);
    sample->helmet = amount_cell(has.helmet);
    sample->kit = amount_cell(has.kit);
    sample->primary = primary_name(has.primary);
    sample->equipment_value = amount_cell(has.equipment_value);
    sample->blind = cell_if(dazzle.basis != BASIS_UNKNOWN, dazzle.seconds_left);
}

static void add_pose(Sample *sample, const Stage *stage, const Pose *pose)
{
    const bool aims = !(pose->flags & POSE_FIX);
    sample->origin = pose->origin;
    sample->yaw = cell_if(aims, angle_between(0, pose->yaw));
    sample->pitch = cell_if(aims, pose->pitch);
    sample->ducking = cell_if(aims, (pose->flags & POSE_DUCKING) != 0);
    sample->where = whereabouts_at(stage, pose_feet(pose));
}

static void add_sample(const TableSource *source, Rows *rows, PersonId id, const Status *status,
                       TimeCells when)
{
    const Person *person = &source->replay->timeline->people[id];
    Pose pose = {0};
    const bool placed = status->alive && track_pose_at(&person->track, when.time, &pose);
    const bool bomb_known =
        placed || status->has_bomb || status->side == SIDE_CT || (!status->alive && !status->life_unknown);
    Sample sample = {.when = when,
                     .index = person->index,
                     .name = status->name,
                     .key = key_of(source, id),
                     .side = playing_side_name(status->side),
                     .alive = cell_if(!status->life_unknown, status->alive),
                     .health = cell_if(status->health != HEALTH_UNKNOWN, status->health),
                     .origin = UNKNOWN_POSITION,
                     .has_bomb = cell_if(bomb_known, status->has_bomb),
                     .weapon = weapon_name(status->weapon)};
    if (placed)
        add_pose(&sample, source->replay->stages ? source->replay->stages[person->part] : NULL, &pose);
    add_estimates(&sample, source->replay, id);
    rows_add(rows, &sample);
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return (*(const Person *const *)a)->index - (*(const Person *const *)b)->index;
}

static void add_span(const TableSource *source, Rows *rows, const Roster *roster, const GPtrArray *people,
                     Span span)
{
    const double rate_hz = source->rate_hz;
    for (int64_t tick = (int64_t)ceil(span.from * rate_hz);
         (double)tick / rate_hz < span.to && !cancelled(NULL); tick++) {
        const TimeCells when = time_cells_at(source, (double)tick / rate_hz);
        for (guint i = 0; i < people->len; i++) {
            const Person *person = people->pdata[i];
            const PersonId id = (PersonId)(person - source->replay->timeline->people);
            const Status *status = roster_listed_status(roster, id, when.time);
            if (status && is_own(source, id, when.time))
                add_sample(source, rows, id, status, when);
        }
    }
}

static void list_samples(const TableSource *source, Rows *rows)
{
    const Timeline *timeline = source->replay->timeline;
    g_autoptr(GPtrArray) people = g_ptr_array_new();
    for (size_t i = 0; i < timeline->person_count; i++)
        g_ptr_array_add(people, &timeline->people[i]);
    g_ptr_array_sort(people, compare_indices);
    Roster *roster = roster_new(source->replay, NULL);
    for (size_t i = 0; i < source->spans->count; i++)
        add_span(source, rows, roster, people, source->spans->spans[i]);
    roster_free(roster);
}

const Table PLAYERS_TABLE = {
    .name = "players",
    .description =
        "Where each player is and what he has, several times a second. `--rate` says how many times. The "
        "same\n"
        "moments are taken whichever rounds you choose, so two exports of the same play have the same rows.\n"
        "As in a video, a [coach](picture.md) is left out of the rounds that count.",
    .groups = (const ColumnGroup[]){TIME_GROUP(Sample),
                                    {.columns = COLUMNS},
                                    ROUND_TIME_AND_DEMO_GROUPS(Sample),
                                    {.columns = LATER_COLUMNS},
                                    {0}},
    .uses_maps = true,
    .list_rows = list_samples,
};
