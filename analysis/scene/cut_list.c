#include "analysis/scene/cut_list.h"

#include "analysis/match/match.h"

/* Keeps a span of a whole number of frames from gaining one by rounding. */
#define FRAME_TOLERANCE 1e-6

typedef struct {
    double first_frame;
    Span span;
    double clock_start; /* on the clock that the video runs by */
} Cut;

struct CutList {
    const Match *match;
    Playback playback;
    Cut *cuts;
    size_t cut_count;
    int64_t frame_count;
};

static double on_clock(const CutList *list, double time)
{
    return list->playback.recording_clock ? timeline_to_recording_time(list->match->timeline, time) : time;
}

/* How many of a cut's frames come before `time`. */
static int64_t frames_before(const CutList *list, const Cut *cut, double time)
{
    const double frames =
        (on_clock(list, time) - cut->clock_start) / list->playback.speed * list->playback.fps;
    return (int64_t)fmax(ceil(frames - FRAME_TOLERANCE), 0);
}

CutList *cut_list_new(const Match *match, const Span *spans, size_t count, Playback playback)
{
    CutList *list = g_new(CutList, 1);
    *list = (CutList){.match = match, .playback = playback, .cuts = g_new(Cut, count), .cut_count = count};
    for (size_t i = 0; i < count; i++) {
        list->cuts[i] = (Cut){(double)list->frame_count, spans[i], on_clock(list, spans[i].from)};
        list->frame_count += MAX(frames_before(list, &list->cuts[i], spans[i].to), 1);
    }
    return list;
}

void cut_list_free(CutList *list)
{
    if (list)
        g_free(list->cuts);
    g_free(list);
}

int64_t cut_list_frame_count(const CutList *list)
{
    return list->frame_count;
}

double cut_list_time_of(const CutList *list, int64_t frame)
{
    const Cut *cut =
        &list->cuts[MAX(COUNT_UNTIL(list->cuts, list->cut_count, first_frame, (double)frame), 1) - 1];
    const double clock =
        cut->clock_start + ((double)frame - cut->first_frame) * list->playback.speed / list->playback.fps;
    const double time =
        list->playback.recording_clock ? timeline_from_recording_time(list->match->timeline, clock) : clock;
    return fmax(time, cut->span.from);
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

static bool continues(const Round *last, const Round *round)
{
    return last == round || (last && round->kind != ROUND_LIVE && round->kind == last->kind);
}

GArray *cut_list_chapters(const CutList *list)
{
    GArray *chapters = g_array_new(FALSE, FALSE, sizeof(Chapter));
    g_array_set_clear_func(chapters, (GDestroyNotify)chapter_clear);
    const Round *last = NULL;
    for (const Cut *cut = list->cuts; cut < list->cuts + list->cut_count; cut++) {
        for (size_t i = 0; i < list->match->round_count; i++) {
            const Round *round = &list->match->rounds[i];
            const int64_t first = frames_before(list, cut, fmax(round->played.start, cut->span.from));
            if (first >= frames_before(list, cut, fmin(round->played.close, cut->span.to)) ||
                continues(last, round))
                continue;
            const Chapter chapter = {(int64_t)cut->first_frame + first, chapter_title(list->match, round)};
            g_array_append_val(chapters, chapter);
            last = round;
        }
    }
    return chapters;
}
