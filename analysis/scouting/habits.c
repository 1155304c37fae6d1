#include "analysis/scouting/habits.h"

#include "analysis/stage.h"

#define SAME_SPOT_UNITS 250.0F
#define SAME_RELEASE_UNITS 200.0F
#define SAME_LANDING_UNITS 300.0F

static bool passes(const Deed *deed, DeedFilter filter)
{
    return (filter.kinds & DEED_BIT(deed->kind)) &&
           (filter.player == WHOLE_TEAM || deed->player == filter.player);
}

static float apart(Spot a, Spot b)
{
    Vec3 way = vec3_sub(a.position, b.position);
    way.z *= HEIGHT_WEIGHT;
    return sqrtf(vec3_dot(way, way));
}

/* What is like a deed has the same key, and must lie near it too if `by_distance`. */
typedef struct {
    const char *label;
    int number;
    bool by_distance;
} DeedKey;

/* False if the deed lacks what they are compared by. */
static bool key_of(const Deed *deed, Likeness likeness, DeedKey *key)
{
    *key = (DeedKey){0};
    switch (likeness) {
    case ALIKE_ALL: return true;
    case ALIKE_BY_LABEL: key->label = deed->label; return true;
    case ALIKE_BY_PLACE: *key = (DeedKey){deed->label, 0, !deed->label}; return deed->has_spot;
    case ALIKE_BY_PLAYER: key->number = deed->player; return deed->player != WHOLE_TEAM;
    case ALIKE_BY_LANDING:
        *key = (DeedKey){deed->target_place, (int)deed->weapon, !deed->target_place};
        return true;
    case ALIKE_BY_THROW: *key = (DeedKey){NULL, (int)deed->weapon, true}; return deed->has_spot;
    }
    return false;
}

static bool lie_near(const Deed *a, const Deed *b, Likeness likeness)
{
    if (likeness == ALIKE_BY_PLACE)
        return apart(a->spot, b->spot) <= SAME_SPOT_UNITS;
    return apart(a->target, b->target) <= SAME_LANDING_UNITS &&
           (likeness == ALIKE_BY_LANDING || apart(a->spot, b->spot) <= SAME_RELEASE_UNITS);
}

static float unlikeness(const Deed *a, const Deed *b)
{
    return (a->has_spot && b->has_spot ? apart(a->spot, b->spot) : 0) +
           (a->has_target && b->has_target ? apart(a->target, b->target) : 0);
}

/* A real deed and not an average, which could lie in a wall or be a throw that misses. */
static const Deed *find_typical(const GPtrArray *deeds)
{
    const Deed *typical = deeds->pdata[0];
    float least = INFINITY;
    for (guint i = 0; i < deeds->len; i++) {
        const Deed *deed = deeds->pdata[i];
        float sum = deed->has_spot ? 0 : INFINITY;
        for (guint j = 0; j < deeds->len && sum < least; j++)
            sum += unlikeness(deed, deeds->pdata[j]);
        if (sum < least) {
            least = sum;
            typical = deed;
        }
    }
    return typical;
}

static int by_value(gconstpointer left, gconstpointer right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Takes over `deeds`. */
static Habit *habit_new(const char *label, GPtrArray *deeds, guint out_of)
{
    Habit *habit = g_new(Habit, 1);
    *habit = (Habit){.label = label, .deeds = deeds, .typical = find_typical(deeds), .out_of = (int)out_of};
    g_autoptr(GArray) firsts = g_array_new(false, false, sizeof(float));
    const ScoutedRound *round = NULL;
    for (guint i = 0; i < deeds->len; i++) {
        const Deed *deed = deeds->pdata[i];
        if (deed->round == round) {
            float *first = &g_array_index(firsts, float, firsts->len - 1);
            *first = lesser(*first, deed->seconds);
            continue;
        }
        round = deed->round;
        habit->rounds++;
        habit->won += round->won;
        g_array_append_val(firsts, deed->seconds);
    }
    g_array_sort(firsts, by_value);
    habit->earliest_seconds = g_array_index(firsts, float, 0);
    habit->median_seconds = (g_array_index(firsts, float, (firsts->len - 1) / 2) +
                             g_array_index(firsts, float, firsts->len / 2)) /
                            2;
    return habit;
}

void habit_free(Habit *habit)
{
    if (!habit)
        return;
    g_ptr_array_unref(habit->deeds);
    g_free(habit);
}

/* The deed with most neighbours takes them, and so on with the rest. Unlike linking neighbours to neighbours,
 * this keeps a trail of throws along a corridor from becoming one throw. */
static void add_clusters(GPtrArray *habits, const GPtrArray *deeds, Likeness likeness, guint out_of)
{
    const guint count = deeds->len;
    g_autofree int *neighbours = g_new0(int, count); /* 0 once it is taken */
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < count; j++)
            neighbours[i] += i == j || lie_near(deeds->pdata[i], deeds->pdata[j], likeness);
    for (guint left = count; left > 0;) {
        guint centre = 0;
        for (guint i = 1; i < count; i++)
            centre = neighbours[i] > neighbours[centre] ? i : centre;
        GPtrArray *cluster = g_ptr_array_new();
        for (guint i = 0; i < count; i++) {
            if (neighbours[i] && (i == centre || lie_near(deeds->pdata[centre], deeds->pdata[i], likeness))) {
                g_ptr_array_add(cluster, deeds->pdata[i]);
                neighbours[i] = 0;
            }
        }
        for (guint i = 0; i < count; i++)
            for (guint j = 0; neighbours[i] && j < cluster->len; j++)
                neighbours[i] -= lie_near(deeds->pdata[i], cluster->pdata[j], likeness);
        left -= cluster->len;
        g_ptr_array_add(habits, habit_new(NULL, cluster, out_of));
    }
}

typedef struct {
    DeedKey key;
    GPtrArray *deeds;
} Pile;

static void pile_up(GArray *piles, DeedKey key, const Deed *deed)
{
    guint i = 0;
    while (i < piles->len && (g_array_index(piles, Pile, i).key.label != key.label ||
                              g_array_index(piles, Pile, i).key.number != key.number))
        i++;
    if (i == piles->len) {
        const Pile pile = {key, g_ptr_array_new()};
        g_array_append_val(piles, pile);
    }
    g_ptr_array_add(g_array_index(piles, Pile, i).deeds, (gpointer)deed);
}

static int commonest_first(gconstpointer left, gconstpointer right)
{
    return (*(const Habit *const *)right)->rounds - (*(const Habit *const *)left)->rounds;
}

GPtrArray *habits_find(const GPtrArray *rounds, DeedFilter filter, Likeness likeness)
{
    g_autoptr(GArray) piles = g_array_new(false, false, sizeof(Pile));
    for (guint i = 0; i < rounds->len; i++) {
        const GArray *deeds = ((const ScoutedRound *)rounds->pdata[i])->deeds;
        for (guint j = 0; j < deeds->len; j++) {
            const Deed *deed = &g_array_index(deeds, Deed, j);
            DeedKey key;
            if (passes(deed, filter) && key_of(deed, likeness, &key))
                pile_up(piles, key, deed);
        }
    }
    GPtrArray *habits = g_ptr_array_new_with_free_func((GDestroyNotify)habit_free);
    for (guint i = 0; i < piles->len; i++) {
        const Pile *pile = &g_array_index(piles, Pile, i);
        g_autoptr(GPtrArray) deeds = pile->deeds;
        if (pile->key.by_distance)
            add_clusters(habits, deeds, likeness, rounds->len);
        else
            g_ptr_array_add(habits, habit_new(pile->key.label, g_steal_pointer(&deeds), rounds->len));
    }
    g_ptr_array_sort(habits, commonest_first);
    return habits;
}

Habit *habit_of_all(const GPtrArray *rounds, DeedFilter filter)
{
    g_autoptr(GPtrArray) habits = habits_find(rounds, filter, ALIKE_ALL);
    return habits->len ? g_ptr_array_steal_index(habits, 0) : NULL;
}

GPtrArray *rounds_with(const GPtrArray *rounds, DeedFilter filter)
{
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < rounds->len; i++) {
        const GArray *deeds = ((const ScoutedRound *)rounds->pdata[i])->deeds;
        guint j = 0;
        while (j < deeds->len && !passes(&g_array_index(deeds, Deed, j), filter))
            j++;
        if (j < deeds->len)
            g_ptr_array_add(kept, rounds->pdata[i]);
    }
    return kept;
}

GPtrArray *rounds_of(const Habit *habit)
{
    GPtrArray *rounds = g_ptr_array_new();
    for (guint i = 0; i < habit->deeds->len; i++) {
        const ScoutedRound *round = ((const Deed *)habit->deeds->pdata[i])->round;
        if (rounds->len == 0 || rounds->pdata[rounds->len - 1] != round)
            g_ptr_array_add(rounds, (gpointer)round);
    }
    return rounds;
}

GPtrArray *rounds_followed(const GPtrArray *rounds)
{
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < rounds->len; i++)
        if (((const ScoutedRound *)rounds->pdata[i])->is_followed)
            g_ptr_array_add(kept, rounds->pdata[i]);
    return kept;
}
