#include "tests/analysis/match/script.h"

#include "demo/builder.h"

#include <stdlib.h>

#define AFTERMATH_SECONDS 5.0
#define RESTART_SECONDS 3.0

typedef struct {
    Timeline *timeline;
    double now;
    PersonId first; /* of this part's people */
    Side red;
    int score[SIDE_CT + 1];
    bool restarted;
} Writer;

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
                    .weapon = WEAPON_USP};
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

static ServerRound *add_round(Writer *writer, double seconds)
{
    Timeline *timeline = writer->timeline;
    for (int slot = 0; slot < 2 * SQUAD_SIZE; slot++)
        timeline_set_status(timeline, writer->first + slot, status_of(writer, slot));
    APPEND(timeline->rounds, timeline->round_count,
           (ServerRound){.start = writer->now,
                         .freeze_end =
                             seconds > SCRIPT_FREEZE_SECONDS ? writer->now + SCRIPT_FREEZE_SECONDS : NAN,
                         .end = NAN,
                         .close = writer->now + seconds,
                         .part = (int)timeline->part_count - 1,
                         .score_t = writer->score[SIDE_T],
                         .score_ct = writer->score[SIDE_CT],
                         .start_seen = true,
                         .after_restart = writer->restarted});
    writer->restarted = false;
    writer->now += seconds;
    return &timeline->rounds[timeline->round_count - 1];
}

static void play_round(Writer *writer, Side winner, Weapon weapon)
{
    ServerRound *round = add_round(writer, SCRIPT_FREEZE_SECONDS + SCRIPT_PLAY_SECONDS + AFTERMATH_SECONDS);
    round->end = round->freeze_end + SCRIPT_PLAY_SECONDS;
    round->winner = winner;
    round->reason = winner == SIDE_NONE ? REASON_DRAW : REASON_ELIMINATION;
    writer->score[winner]++;
    for (int slot = 0; weapon == WEAPON_KNIFE && slot < SQUAD_SIZE; slot++)
        timeline_add_event(writer->timeline, round->end, EVENT_KILL, writer->first,
                           writer->first + SQUAD_SIZE + slot)
            ->weapon = weapon;
}

static void restart(Writer *writer)
{
    if (writer->restarted || writer->timeline->round_count == 0)
        add_round(writer, RESTART_SECONDS);
    ServerRound *last = &writer->timeline->rounds[writer->timeline->round_count - 1];
    if (isnan(last->end) && last->close == writer->now)
        last->reason = REASON_RESTART;
    writer->score[SIDE_T] = writer->score[SIDE_CT] = 0;
    writer->restarted = true;
}

static void perform(Writer *writer, char step)
{
    switch (step) {
    case 'r': play_round(writer, writer->red, WEAPON_UNKNOWN); break;
    case 'b': play_round(writer, side_opposite(writer->red), WEAPON_UNKNOWN); break;
    case 'k': play_round(writer, writer->red, WEAPON_KNIFE); break;
    case 'd': play_round(writer, SIDE_NONE, WEAPON_UNKNOWN); break;
    case '.': add_round(writer, SCRIPT_PLAY_SECONDS); break;
    case '!': restart(writer); break;
    case '~': writer->red = side_opposite(writer->red); break;
    case '?': writer->score[writer->red]++; break;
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
    Writer writer = {.timeline = timeline_new(), .red = SIDE_T};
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
