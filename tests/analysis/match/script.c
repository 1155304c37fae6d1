#include "tests/analysis/match/script.h"

#include "demo/builder.h"

#include <stdlib.h>

#define AFTERMATH_SECONDS 5.0
#define RESTART_SECONDS 3.0

#define CLOCK_SECONDS 105.0
#define CASUAL_CLOCK_SECONDS 540.0

typedef struct {
    bool pistols, rich, casual, respawns;
} Manner;

typedef struct {
    Timeline *timeline;
    double now;
    PersonId first; /* of this part's people */
    Side red;
    int score[SIDE_CT + 1];
    int red_total, blue_total;
    bool restarted, keeps_total, unrecorded;
    Manner next;
} Writer;

static GByteArray *meant_to_count;

static Status status_of(const Writer *writer, int slot)
{
    static const char *const names[] = {"Red | Ann",  "Red | Bob",    "Red | Cy",   "Red | Dee",
                                        "Red | Ева",  "[Blue] Fay",   "[Blue] Gus", "[Blue] Hal",
                                        "[Blue] Ida", "[Blue] Annika"};
    const Side side = slot < SQUAD_SIZE ? writer->red : side_opposite(writer->red);
    return (Status){.time = writer->now,
                    .name = names[slot],
                    .side = side,
                    .alive = true,
                    .health = 100,
                    .weapon = writer->next.pistols && !writer->next.rich ? WEAPON_USP : WEAPON_AK47};
}

static void begin_part(Writer *writer, const char *map)
{
    if (writer->timeline->part_count)
        timeline_end_part(writer->timeline, writer->now++);
    timeline_add_part(writer->timeline, map, "cstrike", writer->now)->starts_file = true;
    writer->first = (PersonId)writer->timeline->person_count;
    for (int slot = 0; slot < 2 * SQUAD_SIZE; slot++)
        timeline_add_person(writer->timeline, slot + 1, status_of(writer, slot));
}

static void set_statuses(Writer *writer, double delay, bool alive)
{
    for (int slot = 0; slot < 2 * SQUAD_SIZE; slot++) {
        Status status = status_of(writer, slot);
        status.time += delay;
        status.alive = alive;
        timeline_set_status(writer->timeline, writer->first + slot, status);
    }
}

static ServerRound *add_round(Writer *writer, double seconds, bool counts)
{
    Timeline *timeline = writer->timeline;
    set_statuses(writer, 0, true);
    const double freeze = writer->next.casual ? 0 : SCRIPT_FREEZE_SECONDS;
    const double freeze_end = seconds > freeze ? writer->now + freeze : NAN;
    if (writer->next.respawns) {
        set_statuses(writer, seconds / 2, false);
        set_statuses(writer, seconds / 2 + 1, true);
    }
    APPEND(
        timeline->rounds, timeline->round_count,
        (ServerRound){.start = writer->now,
                      .freeze_end = freeze_end,
                      .clock_zero = freeze_end + (writer->next.casual ? CASUAL_CLOCK_SECONDS : CLOCK_SECONDS),
                      .end = NAN,
                      .close = writer->now + seconds,
                      .part = (int)timeline->part_count - 1,
                      .score_t = writer->score[SIDE_T],
                      .score_ct = writer->score[SIDE_CT],
                      .start_seen = true,
                      .after_restart = writer->restarted});
    g_byte_array_append(meant_to_count, &(guint8){counts}, 1);
    writer->restarted = false;
    writer->now += seconds;
    return &timeline->rounds[timeline->round_count - 1];
}

static void record_round(Writer *writer, Side winner, char step)
{
    ServerRound *round = add_round(writer, SCRIPT_FREEZE_SECONDS + SCRIPT_PLAY_SECONDS + AFTERMATH_SECONDS,
                                   g_ascii_isupper(step));
    round->end = round->close - AFTERMATH_SECONDS;
    round->winner = winner;
    round->reason = winner == SIDE_NONE ? REASON_DRAW : REASON_ELIMINATION;
    for (int slot = 0; step == 'k' && slot < SQUAD_SIZE; slot++)
        timeline_add_event(writer->timeline, round->end, EVENT_KILL, writer->first,
                           writer->first + SQUAD_SIZE + slot)
            ->weapon = WEAPON_KNIFE;
}

static void play_round(Writer *writer, Side winner, char step)
{
    if (writer->keeps_total && writer->restarted) {
        writer->score[writer->red] = writer->red_total;
        writer->score[side_opposite(writer->red)] = writer->blue_total;
    }
    if (!writer->unrecorded)
        record_round(writer, winner, step);
    writer->score[winner]++;
    writer->red_total += step == 'R';
    writer->blue_total += step == 'B';
    writer->restarted = false;
    writer->next = (Manner){0};
}

static void cut_off_round(Writer *writer)
{
    if (!writer->unrecorded)
        add_round(writer, SCRIPT_PLAY_SECONDS, false);
    writer->next = (Manner){0};
}

static void restart(Writer *writer)
{
    Timeline *timeline = writer->timeline;
    if (!writer->unrecorded) {
        if (writer->restarted || timeline->round_count == 0)
            add_round(writer, RESTART_SECONDS, false);
        ServerRound *last = &timeline->rounds[timeline->round_count - 1];
        if (isnan(last->end) && last->close == writer->now)
            last->reason = REASON_RESTART;
    }
    writer->score[SIDE_T] = writer->score[SIDE_CT] = 0;
    writer->restarted = writer->next.pistols = true;
}

static void swap_sides(Writer *writer)
{
    writer->red = side_opposite(writer->red);
    writer->next.pistols = true;
}

static void say(Writer *writer, const char *text)
{
    if (!writer->unrecorded)
        APPEND(writer->timeline->texts, writer->timeline->text_count,
               (ServerText){writer->now, NOBODY, text});
}

static void resume_recording(Writer *writer)
{
    writer->unrecorded = writer->restarted = false;
    if (writer->timeline->round_count)
        APPEND(writer->timeline->skips, writer->timeline->skip_count, (Span){writer->now - 1, writer->now});
}

static void perform(Writer *writer, char step)
{
    switch (step) {
    case 'r':
    case 'R':
    case 'k': play_round(writer, writer->red, step); break;
    case 'b':
    case 'B': play_round(writer, side_opposite(writer->red), step); break;
    case 'd': play_round(writer, SIDE_NONE, step); break;
    case '.': cut_off_round(writer); break;
    case '!': restart(writer); break;
    case '~': swap_sides(writer); break;
    case '(': writer->unrecorded = true; break;
    case ')': resume_recording(writer); break;
    case '?':
        writer->score[writer->red]++;
        resume_recording(writer);
        writer->next = (Manner){0};
        break;
    case '=': writer->keeps_total = true; break;
    case 'L': say(writer, "=== LIVE ==="); break;
    case 'H': say(writer, "Half time"); break;
    case '$': writer->next.rich = true; break;
    case '_': writer->next.casual = true; break;
    case '*': writer->next.respawns = true; break;
    case '|': begin_part(writer, "de_one"); break;
    case '/':
        begin_part(writer, "de_two");
        writer->score[SIDE_T] = writer->score[SIDE_CT] = 0;
        break;
    default: break;
    }
}

Timeline *script_timeline(const char *script)
{
    Writer writer = {.timeline = timeline_new(), .red = SIDE_T, .next.pistols = true};
    g_clear_pointer(&meant_to_count, g_byte_array_unref);
    meant_to_count = g_byte_array_new();
    begin_part(&writer, "de_one");
    for (const char *at = script; *at; at++) {
        long count = 1;
        if (g_ascii_isdigit(*at)) {
            char *step = NULL;
            count = strtol(at, &step, 10);
            at = step;
        }
        while (count-- > 0)
            perform(&writer, *at);
    }
    timeline_end_part(writer.timeline, writer.now);
    return writer.timeline;
}

bool script_meant_to_count(size_t round)
{
    return meant_to_count->data[round];
}

const Match *script_match(const char *script, const MatchOptions *options)
{
    static Timeline *timeline;
    static Match *match;
    g_clear_pointer(&match, match_free);
    g_clear_pointer(&timeline, timeline_free);
    timeline = script_timeline(script);
    match = match_new(timeline, options ? options : &(MatchOptions){0});
    return match;
}

const char *script_result(const char *script)
{
    static char result[64];
    const Match *match = script_match(script, NULL);
    const int red = match->players[0].team == 1;
    int live = 0;
    for (size_t i = 0; i < match->round_count; i++)
        live += match->rounds[i].kind == ROUND_LIVE;
    g_snprintf(result, sizeof result, "%d live %d:%d", live, match->teams[red].score,
               match->teams[1 - red].score);
    return result;
}
