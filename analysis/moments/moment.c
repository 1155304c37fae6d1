#include "analysis/moments/moment.h"

const char *moment_kind_name(MomentKind kind)
{
    static const char *const NAMES[MOMENT_KIND_COUNT] = {"round",  "kill",   "death",     "plant",
                                                         "defuse", "clutch", "multikill", "grenade"};
    return NAMES[kind];
}

/* A search may caption every kill of a season, which printf would make several times slower. */
static void add_if_known(GString *caption, const char *lead, const char *text)
{
    if (text && *text) {
        g_string_append(caption, lead);
        g_string_append(caption, text);
    }
}

static void add_weapon(GString *caption, const Moment *moment)
{
    const char *title = weapon_title(moment->weapon);
    add_if_known(caption, " (", title);
    if (title)
        g_string_append(caption, moment->headshot ? " headshot)" : ")");
}

static void add_numbers(GString *caption, const char *lead, const Moment *moment)
{
    if (moment->alive != ALIVE_UNKNOWN)
        g_string_append_printf(caption, "%s%dv%d", lead, moment->alive, moment->enemies);
}

static const char *verb_of(RoundOutcome outcome, bool plural)
{
    static const char *const VERBS[][2] = {[OUTCOME_UNKNOWN] = {" plays", " play"},
                                           [OUTCOME_WON] = {" wins", " win"},
                                           [OUTCOME_LOST] = {" loses", " lose"}};
    return VERBS[outcome][plural];
}

static void caption_round(const Moment *moment, const char *const *texts, GString *caption)
{
    g_string_append(caption, texts[moment->team_name]);
    g_string_append(caption, verb_of(moment->outcome, true));
    add_if_known(caption, " as ", side_name(moment->side));
    if (moment->alive != moment->enemies || moment->after_plant)
        add_numbers(caption, " from ", moment);
    const gsize reason_start = caption->len;
    add_if_known(caption, ": ", round_reason_name(moment->reason));
    g_strdelimit(caption->str + reason_start, "_", ' ');
    add_if_known(caption, ", planted at ", texts[moment->site]);
}

static void caption_deed(const Moment *moment, const char *const *texts, GString *caption)
{
    const char *grenade = weapon_title(moment->weapon);
    switch ((MomentKind)moment->kind) {
    case MOMENT_KILL: add_if_known(caption, " kills ", texts[moment->other_name]); break;
    case MOMENT_DEATH:
        g_string_append(caption, " dies");
        add_if_known(caption, " to ", texts[moment->other_name]);
        break;
    case MOMENT_PLANT: g_string_append(caption, " plants the bomb"); break;
    case MOMENT_DEFUSE: g_string_append(caption, " defuses the bomb"); break;
    case MOMENT_CLUTCH:
        g_string_append(caption, verb_of(moment->outcome, false));
        add_numbers(caption, " a ", moment);
        break;
    case MOMENT_MULTIKILL: g_string_append_printf(caption, " gets %d kills", moment->kills); break;
    case MOMENT_GRENADE:
        add_if_known(caption, ": ", grenade);
        add_if_known(caption, " from ", texts[moment->player_place.name]);
        break;
    default: break;
    }
}

void moment_caption(const Moment *moment, const char *const *texts, GString *caption)
{
    if (moment->kind == MOMENT_ROUND) {
        caption_round(moment, texts, caption);
        return;
    }
    g_string_append(caption, moment->player_name ? texts[moment->player_name] : "Somebody");
    caption_deed(moment, texts, caption);
    const bool names_site = (moment->kind == MOMENT_PLANT || moment->kind == MOMENT_DEFUSE) && moment->site;
    add_if_known(caption,
                 moment->kind == MOMENT_GRENADE ? " to "
                 : moment->kills                ? ", the first at "
                                                : " at ",
                 texts[names_site ? moment->site : moment->place.name]);
    if (moment->kind != MOMENT_GRENADE)
        add_weapon(caption, moment);
}
