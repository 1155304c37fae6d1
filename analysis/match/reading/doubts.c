#include "analysis/match/reading/reading.h"

#include "analysis/match/round_list.h"

/* "round 5" or "rounds 5-7,9": those that the rival counts and we do not, or the reverse. NULL if none. */
static char *disputed_rounds(const Match *match, const Rival *rival, bool counted_by_rival)
{
    g_autofree bool *disputed = g_new0(bool, match->round_count);
    size_t count = 0;
    for (size_t i = 0; i < match->round_count; i++) {
        const bool counted = match->rounds[i].kind == ROUND_LIVE;
        disputed[i] = rival->counts[i] == counted_by_rival && counted != counted_by_rival;
        count += disputed[i];
    }
    g_autofree char *list = round_list_format(disputed, match->round_count);
    return count ? g_strdup_printf("%s %s", count == 1 ? "round" : "rounds", list) : NULL;
}

static char *describe(const Match *match, const Rival *rival)
{
    g_autofree char *added = disputed_rounds(match, rival, true),
                    *dropped = disputed_rounds(match, rival, false);
    GString *sentence = g_string_new("");
    if (added && dropped)
        g_string_printf(sentence, "Played %s may count in place of %s", added, dropped);
    else
        g_string_printf(sentence, "Played %s may %s", added ? added : dropped,
                        added ? "count too" : "not count");
    if (rival->last) {
        const bool first_is_t = rival->last->t_team == 0;
        g_string_append_printf(sentence, ", which would make the score %s %d, %s %d",
                               match_team_title(match, 0), first_is_t ? rival->final_t : rival->final_ct,
                               match_team_title(match, 1), first_is_t ? rival->final_ct : rival->final_t);
    }
    return g_string_free(g_string_append_c(sentence, '.'), false);
}

/* Returns whether this puts any further round in doubt. */
static bool mark_disputed(Match *match, const Rival *rival)
{
    bool any = false;
    for (size_t i = 0; i < match->round_count; i++) {
        Round *round = &match->rounds[i];
        if (!round->doubtful && rival->counts[i] != (round->kind == ROUND_LIVE))
            any = round->doubtful = true;
    }
    return any;
}

void reading_note_doubts(Match *match, const GArray *rivals)
{
    g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
    for (guint i = 0; i < rivals->len && match->has_sides; i++) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        g_autofree char *sentence = mark_disputed(match, rival) ? describe(match, rival) : NULL;
        if (sentence)
            g_strv_builder_add(doubts, sentence);
    }
    match->doubts = g_strv_builder_end(doubts);
}
