#include "analysis/economy/cues.h"

#include "demo/builder.h"

/* What confirms a purchase is judged after its sound, even if it came a packet before it. */
#define CONFIRMATION_DELAY_SECONDS (SIGN_DELAY_SECONDS + 0.05)

/* Any of the timeline's lists: each item begins with its time. */
typedef struct {
    CueKind kind;
    const void *items;
    size_t item_size, count;
    double delay;
} List;

#define LIST(kind, items, count, delay) ((List){(kind), (items), sizeof *(items), (count), (delay)})

static void take(GArray *cues, List list, PersonId person, size_t *taken, double until)
{
    for (; *taken < list.count; ++*taken) {
        const double time =
            *(const double *)((const char *)list.items + *taken * list.item_size) + list.delay;
        if (time > until)
            return;
        const Cue cue = {time, list.kind, person, *taken};
        g_array_append_val(cues, cue);
    }
}

static int compare_cues(const void *first, const void *second)
{
    const Cue *a = first, *b = second;
    return a->time != b->time ? compare_times(&a->time, &b->time) : (int)a->kind - (int)b->kind;
}

GArray *cues_take(CueCursor *cursor, const Timeline *timeline, double until)
{
    const List lists[] = {
        LIST(CUE_EVENT, timeline->events, timeline->event_count, 0),
        LIST(CUE_HIT_SOUND, timeline->sounds, timeline->sound_count, 0),
        LIST(CUE_INJURY, timeline->injuries, timeline->injury_count, 0),
        LIST(CUE_LOOSE_WEAPON, timeline->loose_weapons, timeline->loose_weapon_count, 0),
        LIST(CUE_ROUND, timeline->rounds, timeline->round_count, 0),
        LIST(CUE_READOUT, timeline->readouts, timeline->readout_count, 0),
        LIST(CUE_LATE_SOUND, timeline->sounds, timeline->sound_count, SIGN_DELAY_SECONDS),
        LIST(CUE_LATE_GRENADE, timeline->grenades, timeline->grenade_count, CONFIRMATION_DELAY_SECONDS),
        LIST(CUE_LATE_READOUT, timeline->readouts, timeline->readout_count, CONFIRMATION_DELAY_SECONDS),
        LIST(CUE_LATE_ROUND, timeline->rounds, timeline->round_count, CONFIRMATION_DELAY_SECONDS),
    };
    GArray *cues = g_array_new(false, false, sizeof(Cue));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        take(cues, lists[i], NOBODY, &cursor->taken[lists[i].kind], until);
    while (cursor->person_count < timeline->person_count)
        APPEND(cursor->people, cursor->person_count, (StatusCursor){0});
    for (PersonId id = 0; id < (PersonId)timeline->person_count; id++) {
        const Person *person = &timeline->people[id];
        take(cues, LIST(CUE_STATUS, person->statuses, person->status_count, 0), id,
             &cursor->people[id].prompt, until);
        take(cues, LIST(CUE_LATE_STATUS, person->statuses, person->status_count, CONFIRMATION_DELAY_SECONDS),
             id, &cursor->people[id].late, until);
    }
    g_array_sort(cues, compare_cues); /* stable */
    return cues;
}

void cue_cursor_clear(CueCursor *cursor)
{
    g_free(cursor->people);
}
