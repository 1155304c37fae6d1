#include "demo/cut.h"

#include <string.h>

#define KEEP_BEGUN(items, count, field, time) ((count) = COUNT_UNTIL(items, count, field, time))
#define MAKE_OWN(items, count) ((items) = copy_of((items), (count) * sizeof *(items)))

/* Not NULL, as no list of a timeline is. */
static void *copy_of(const void *items, size_t size)
{
    return memcpy(g_malloc(size + 1), items, size);
}

static void leave_open(Span *span, double time)
{
    if (span->to > time)
        span->to = INFINITY;
}

static void forget_if_later(const Timeline *view, PersonId *person)
{
    if (*person >= (PersonId)view->person_count)
        *person = NOBODY;
}

static void cut_moments(Timeline *view, double time)
{
    KEEP_BEGUN(view->events, view->event_count, time, time);
    KEEP_BEGUN(view->shots, view->shot_count, time, time);
    KEEP_BEGUN(view->injuries, view->injury_count, time, time);
    KEEP_BEGUN(view->sounds, view->sound_count, time, time);
    KEEP_BEGUN(view->readouts, view->readout_count, time, time);
    KEEP_BEGUN(view->whiteouts, view->whiteout_count, time, time);
    KEEP_BEGUN(view->loose_weapons, view->loose_weapon_count, span.from, time);
    KEEP_BEGUN(view->bomb, view->bomb_count, time, time);
    KEEP_BEGUN(view->observer, view->observer_count, time, time);
    KEEP_BEGUN(view->picks, view->pick_count, time, time);
    KEEP_BEGUN(view->texts, view->text_count, time, time);
}

/* Hindsight dates people back, and may name a defuser or a watched player who came later. Ids must stay, so
 * the list is only shortened. */
static size_t count_people(const Timeline *view, double time)
{
    const PersonId watched = view->observer_count ? view->observer[view->observer_count - 1].target : NOBODY;
    const PersonId named = MAX(watched, timeline_bomb_at(view, time)->person);
    PersonId last = (PersonId)view->person_count - 1;
    while (last > named && view->people[last].present.from > time)
        last--;
    return last == NOBODY ? 0 : (size_t)last + 1;
}

static void cut_people(Timeline *view, double time)
{
    view->person_count = count_people(view, time);
    MAKE_OWN(view->people, view->person_count);
    for (size_t i = 0; i < view->person_count; i++) {
        Person *person = &view->people[i];
        leave_open(&person->present, time);
        KEEP_BEGUN(person->statuses, person->status_count, time, time);
        person->status_count = MAX(person->status_count, 1);
    }
}

static void cut_parts(Timeline *view, double time)
{
    KEEP_BEGUN(view->parts, view->part_count, span.from, time);
    MAKE_OWN(view->parts, view->part_count);
    for (size_t i = 0; i < view->part_count; i++) {
        Part *part = &view->parts[i];
        part->span.to = MIN(part->span.to, time);
        forget_if_later(view, &part->recorder);
    }
}

static void undo_revisions(Timeline *view, double time)
{
    for (; view->revision_count && view->revisions[view->revision_count - 1].time > time;
         view->revision_count--) {
        const RoundRevision *revision = &view->revisions[view->revision_count - 1];
        if (revision->round >= view->round_count)
            continue;
        ServerRound *round = &view->rounds[revision->round];
        const double close = round->close;
        *round = revision->before;
        round->close = close;
    }
}

static void cut_rounds(Timeline *view, double time)
{
    KEEP_BEGUN(view->rounds, view->round_count, start, time);
    MAKE_OWN(view->rounds, view->round_count);
    undo_revisions(view, time);
    for (size_t i = 0; i < view->round_count; i++) {
        ServerRound *round = &view->rounds[i];
        round->close = MIN(round->close, time);
        if (round->freeze_end > time)
            round->freeze_end = round->clock_zero = NAN;
        if (round->end > time) {
            round->end = NAN;
            round->winner = SIDE_NONE;
            round->reason = REASON_UNKNOWN;
        }
    }
}

static void cut_spans(Timeline *view, double time)
{
    KEEP_BEGUN(view->grenades, view->grenade_count, flight.from, time);
    MAKE_OWN(view->grenades, view->grenade_count);
    for (size_t i = 0; i < view->grenade_count; i++)
        leave_open(&view->grenades[i].flight, time);

    KEEP_BEGUN(view->smokes, view->smoke_count, span.from, time);
    MAKE_OWN(view->smokes, view->smoke_count);
    for (size_t i = 0; i < view->smoke_count; i++) {
        leave_open(&view->smokes[i].span, time);
        forget_if_later(view, &view->smokes[i].thrower);
    }

    KEEP_BEGUN(view->hostages, view->hostage_count, span.from, time);
    MAKE_OWN(view->hostages, view->hostage_count);
    for (size_t i = 0; i < view->hostage_count; i++)
        leave_open(&view->hostages[i].span, time);

    KEEP_BEGUN(view->skips, view->skip_count, from, time);
    MAKE_OWN(view->skips, view->skip_count);
    for (size_t i = 0; i < view->skip_count; i++)
        leave_open(&view->skips[i], time);
}

TimelineCut *timeline_cut(const Timeline *whole, double time)
{
    TimelineCut *cut = g_new(TimelineCut, 1);
    Timeline *view = &cut->timeline;
    *view = *whole;
    view->duration = MAX(time, 0);
    cut_moments(view, time);
    cut_people(view, time);
    cut_parts(view, time);
    cut_rounds(view, time);
    cut_spans(view, time);
    return cut;
}

void timeline_cut_free(TimelineCut *cut)
{
    if (!cut)
        return;
    const Timeline *view = &cut->timeline;
    void *const own[] = {view->people, view->parts,    view->rounds, view->grenades,
                         view->smokes, view->hostages, view->skips};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_free(own[i]);
    g_free(cut);
}
