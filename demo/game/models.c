#include "demo/game/models.h"

#include <string.h>

Side model_side(const char *name)
{
    static const char *const TERRORISTS[] = {"terror", "leet", "arctic", "guerilla", "militia", NULL};
    static const char *const COUNTER_TERRORISTS[] = {"urban", "gsg9", "sas", "gign", "vip", "spetsnaz", NULL};
    return g_strv_contains(TERRORISTS, name)           ? SIDE_T
           : g_strv_contains(COUNTER_TERRORISTS, name) ? SIDE_CT
                                                       : SIDE_NONE;
}

/* Finds the weapon in "p_mp5", "p_shield_usp" or "p_ak47_gold". */
static Weapon weapon_shown(const char *name)
{
    g_auto(GStrv) words = g_strsplit(name, "_", 0);
    Weapon weapon = WEAPON_UNKNOWN;
    for (char **word = words; *word && !weapon; word++)
        weapon = strcmp(*word, "mp5") == 0 ? WEAPON_MP5NAVY : weapon_named(*word);
    return weapon;
}

ModelMeaning model_named(const char *name, bool is_counter_strike)
{
    guint64 brush = 0;
    if (name[0] == '*' && g_ascii_string_to_unsigned(name + 1, 10, 1, G_MAXINT16, &brush, NULL))
        return (ModelMeaning){.kind = MODEL_BRUSH, .brush = (int)brush};
    if (!is_counter_strike)
        return (ModelMeaning){.kind = MODEL_OTHER};
    ModelMeaning model = {.weapon = weapon_shown(name), .side = model_side(name)};
    if (strstr(name, "hostage") || strcmp(name, "scientist") == 0)
        model.kind = MODEL_HOSTAGE;
    else if (g_str_has_prefix(name, "w_backpack"))
        model.kind = MODEL_DROPPED_BOMB;
    else if (g_str_has_prefix(name, "w_c4"))
        model.kind = MODEL_PLANTED_BOMB;
    return model;
}

Weapon weapon_fired_by(const char *event)
{
    if (g_str_has_prefix(event, "elite_"))
        return WEAPON_ELITE;
    const Weapon weapon = strcmp(event, "mp5n") == 0 ? WEAPON_MP5NAVY : weapon_named(event);
    return weapon == WEAPON_KNIFE ? WEAPON_UNKNOWN : weapon;
}
