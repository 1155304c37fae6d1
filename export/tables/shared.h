/* What several tables have in common. */
#pragma once

#include "export/table.h"

/* Where a row comes from. */
typedef struct {
    const char *demo, *map;
} Provenance;

extern const Column DEMO_COLUMNS[], MAP_COLUMNS[];
Provenance provenance_of(const TableSource *source, int part);

#define PROVENANCE_GROUPS(Row, member)               \
    {DEMO_COLUMNS, .offset = offsetof(Row, member)}, \
    {                                                \
        MAP_COLUMNS, .offset = offsetof(Row, member) \
    }

typedef struct {
    double time;
    Cell round, round_time;
    Provenance provenance;
} MomentCells;

extern const Column MOMENT_COLUMNS[], ROUND_TIME_COLUMNS[];
MomentCells moment_at(const TableSource *source, double time);

/* For a row with a member `moment`. The first tables have other columns between the two. */
#define MOMENT_GROUP(Row)                               \
    {                                                   \
        MOMENT_COLUMNS, .offset = offsetof(Row, moment) \
    }
#define SETTING_GROUPS(Row) \
    {ROUND_TIME_COLUMNS, .offset = offsetof(Row, moment)}, PROVENANCE_GROUPS(Row, moment.provenance)

/* A span leaves out its end, but the recording's last moment belongs to it. */
bool moment_is_selected(const TableSource *source, double time);

/* Whether the perspective knows all about this person. False for NOBODY unless it is everybody's. */
bool is_own(const TableSource *source, PersonId person, double time);

/* NULL for NOBODY. */
const char *key_of(const TableSource *source, PersonId person);

/* One who has a part in what a row tells. Zeroed, he is unknown. */
typedef struct {
    Cell index;
    const char *name, *key, *side, *team;
    Cell x, y, z, yaw, pitch, layer;
    const char *place;
} Party;

/* Each takes his part as its stem, such as "victim". */
extern const Column PARTY_COLUMNS[], PARTY_SIDE_COLUMNS[], PARTY_POSITION_COLUMNS[], PARTY_PLACE_COLUMNS[],
    PARTY_AIM_COLUMNS[];

#define PARTY_GROUP(columns, Row, member)               \
    {                                                   \
        columns, offsetof(Row, member), .stem = #member \
    }
#define PARTY_GROUPS(Row, member) \
    PARTY_GROUP(PARTY_COLUMNS, Row, member), PARTY_GROUP(PARTY_SIDE_COLUMNS, Row, member)

/* Has no position unless he is the perspective's own. */
Party party_at(const TableSource *source, PersonId person, double time);

void party_put(Party *party, Vec3 origin);
Cell party_distance(const Party *one, const Party *other);

#define UNKNOWN_POSITION ((Vec3){NAN, NAN, NAN})

/* "T" or "CT"; else NULL. */
const char *playing_side_name(Side side);

static inline Cell amount_cell(Amount amount)
{
    return cell_if(amount.basis != BASIS_UNKNOWN, amount.value);
}

static inline Cell finding_cell(Finding finding)
{
    return cell_if(finding.basis != BASIS_UNKNOWN, finding.is_so);
}

/* NULL for BASIS_UNKNOWN. */
const char *known_basis_name(Basis basis);

/* Of Holdings.primary: the weapon's name, "none", or NULL if unknown. */
const char *primary_name(Amount primary);

/* Rounds halves up, where a file's writer would round them to the even digit. */
static inline double to_thousandths(double number)
{
    return round(number * 1000) / 1000;
}
