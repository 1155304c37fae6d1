#include "analysis/scene/cut_list.h"

#include "analysis/match/match.h"

/* Keeps a span of a whole number of frames from gaining one by rounding. */
#define FRAME_TOLERANCE 1e-6

typedef struct {
    double first_frame;
    Span span;
    double clock_start; /* on the clock that the video runs by */
} Cut;

struct Reel {
    const Match *match;
    Pace pace;
    Cut *cuts;
    size_t cut_count;
    int64_t frame_count;
};

static double on_clock(const Reel *reel, double time)
{
    return reel->pace.recording_clock ? timeline_to_recording_time(reel->match->timeline, time) : time;
}

/* How many of a cut's frames come before `time`. */
static int64_t frames_before(const Reel *reel, const Cut *cut, double time)
{
    const double frames = (on_clock(reel, time) - cut->clock_start) / reel->pace.speed * reel->pace.fps;
    return (int64_t)fmax(ceil(frames - FRAME_TOLERANCE), 0);
}

Reel *reel_new(const Match *match, const Span *spans, size_t count, Pace pace)
{
    Reel *reel = g_new(Reel, 1);
    *reel = (Reel){.match = match, .pace = pace, .cuts = g_new(Cut, count), .cut_count = count};
    for (size_t i = 0; i < count; i++) {
        reel->cuts[i] = (Cut){(double)reel->frame_count, spans[i], on_clock(reel, spans[i].from)};
        reel->frame_count += MAX(frames_before(reel, &reel->cuts[i], spans[i].to), 1);
    }
    return reel;
}

void reel_free(Reel *reel)
{
    if (reel)
        g_free(reel->cuts);
    g_free(reel);
}

int64_t reel_frame_count(const Reel *reel)
{
    return reel->frame_count;
}

double reel_time_of(const Reel *reel, int64_t frame)
{
    const Cut *cut =
        &reel->cuts[MAX(COUNT_UNTIL(reel->cuts, reel->cut_count, first_frame, (double)frame), 1) - 1];
    const double clock =
        cut->clock_start + ((double)frame - cut->first_frame) * reel->pace.speed / reel->pace.fps;
    const double time =
        reel->pace.recording_clock ? timeline_from_recording_time(reel->match->timeline, clock) : clock;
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

GArray *reel_chapters(const Reel *reel)
{
    GArray *chapters = g_array_new(FALSE, FALSE, sizeof(Chapter));
    g_array_set_clear_func(chapters, (GDestroyNotify)chapter_clear);
    const Round *last = NULL;
    for (const Cut *cut = reel->cuts; cut < reel->cuts + reel->cut_count; cut++) {
        for (size_t i = 0; i < reel->match->round_count; i++) {
            const Round *round = &reel->match->rounds[i];
            const int64_t first = frames_before(reel, cut, fmax(round->played.start, cut->span.from));
            if (first >= frames_before(reel, cut, fmin(round->played.close, cut->span.to)) ||
                continues(last, round))
                continue;
            const Chapter chapter = {(int64_t)cut->first_frame + first, chapter_title(reel->match, round)};
            g_array_append_val(chapters, chapter);
            last = round;
        }
    }
    return chapters;
}
