#include "analysis/scene/edit_list.h"

#include "analysis/match/match.h"

/* Keeps a span of a whole number of frames from gaining one by rounding. */
#define FRAME_TOLERANCE 1e-6

typedef struct {
    double first_frame;
    Span span;
    double clock_start; /* on the clock that the video runs by */
} Edit;

struct EditList {
    const Match *match;
    Playback playback;
    Edit *edits;
    size_t edit_count;
    int64_t frame_count;
};

static double on_clock(const EditList *list, double time)
{
    return list->playback.recording_clock ? timeline_to_recording_time(list->match->timeline, time) : time;
}

/* How many of an edit's frames come before `time`. */
static int64_t frames_before(const EditList *list, const Edit *edit, double time)
{
    const double frames =
        (on_clock(list, time) - edit->clock_start) / list->playback.speed * list->playback.fps;
    return (int64_t)fmax(ceil(frames - FRAME_TOLERANCE), 0);
}

EditList *edit_list_new(const Match *match, const Span *spans, size_t count, Playback playback)
{
    EditList *list = g_new(EditList, 1);
    *list =
        (EditList){.match = match, .playback = playback, .edits = g_new(Edit, count), .edit_count = count};
    for (size_t i = 0; i < count; i++) {
        list->edits[i] = (Edit){(double)list->frame_count, spans[i], on_clock(list, spans[i].from)};
        list->frame_count += MAX(frames_before(list, &list->edits[i], spans[i].to), 1);
    }
    return list;
}

void edit_list_free(EditList *list)
{
    if (list)
        g_free(list->edits);
    g_free(list);
}

int64_t edit_list_frame_count(const EditList *list)
{
    return list->frame_count;
}

size_t edit_list_span_of(const EditList *list, int64_t frame)
{
    return MAX(COUNT_UNTIL(list->edits, list->edit_count, first_frame, (double)frame), 1) - 1;
}

double edit_list_time_of(const EditList *list, int64_t frame)
{
    const Edit *edit = &list->edits[edit_list_span_of(list, frame)];
    const double clock =
        edit->clock_start + ((double)frame - edit->first_frame) * list->playback.speed / list->playback.fps;
    const double time =
        list->playback.recording_clock ? timeline_from_recording_time(list->match->timeline, clock) : clock;
    return fmax(time, edit->span.from);
}

/* Gives the score as the round begins, so that the list of chapters does not tell how it ends. */
static char *chapter_title(const Match *match, const Round *round)
{
    if (round->kind != ROUND_LIVE)
        return g_strdup_printf("Not live (%s)", round_kind_name(round->kind));
    if (round->score[0] < 0 || round->score[1] < 0)
        return g_strdup_printf("Round %d", round->number);
    return g_strdup_printf("Round %d: %s %d–%d %s", round->number, match_team_title(match, 0),
                           round->score[0], round->score[1], match_team_title(match, 1));
}

static void chapter_clear(Chapter *chapter)
{
    g_free(chapter->title);
}

GArray *chapters_new(void)
{
    GArray *chapters = g_array_new(FALSE, FALSE, sizeof(Chapter));
    g_array_set_clear_func(chapters, (GDestroyNotify)chapter_clear);
    return chapters;
}

static bool continues(const Round *last, const Round *round)
{
    return last == round || (last && round->kind != ROUND_LIVE && round->kind == last->kind);
}

GArray *edit_list_chapters(const EditList *list)
{
    GArray *chapters = chapters_new();
    const Round *last = NULL;
    for (size_t e = 0; e < list->edit_count; e++) {
        const Edit *edit = &list->edits[e];
        for (size_t i = 0; i < list->match->round_count; i++) {
            const Round *round = &list->match->rounds[i];
            const int64_t first = frames_before(list, edit, fmax(round->played.start, edit->span.from));
            if (first >= frames_before(list, edit, fmin(round->played.close, edit->span.to)) ||
                continues(last, round))
                continue;
            const Chapter chapter = {(int64_t)edit->first_frame + first, chapter_title(list->match, round)};
            g_array_append_val(chapters, chapter);
            last = round;
        }
    }
    return chapters;
}
