#include "demo/weapon.h"

#include <string.h>

typedef struct {
    const char *name, *title;
    WeaponClass class;
} WeaponFacts;

static const WeaponFacts WEAPONS[WEAPON_COUNT] = {
    [WEAPON_P228] = {"p228", "P228", CLASS_PISTOL},
    [WEAPON_SCOUT] = {"scout", "Scout", CLASS_SNIPER},
    [WEAPON_HEGRENADE] = {"hegrenade", "HE", CLASS_GRENADE},
    [WEAPON_XM1014] = {"xm1014", "XM1014", CLASS_SHOTGUN},
    [WEAPON_C4] = {"c4", "C4", CLASS_BOMB},
    [WEAPON_MAC10] = {"mac10", "MAC-10", CLASS_SMG},
    [WEAPON_AUG] = {"aug", "AUG", CLASS_RIFLE},
    [WEAPON_SMOKEGRENADE] = {"smokegrenade", "Smoke", CLASS_GRENADE},
    [WEAPON_ELITE] = {"elite", "Elites", CLASS_PISTOL},
    [WEAPON_FIVESEVEN] = {"fiveseven", "Five-seveN", CLASS_PISTOL},
    [WEAPON_UMP45] = {"ump45", "UMP", CLASS_SMG},
    [WEAPON_SG550] = {"sg550", "SG 550", CLASS_SNIPER},
    [WEAPON_GALIL] = {"galil", "Galil", CLASS_RIFLE},
    [WEAPON_FAMAS] = {"famas", "FAMAS", CLASS_RIFLE},
    [WEAPON_USP] = {"usp", "USP", CLASS_PISTOL},
    [WEAPON_GLOCK18] = {"glock18", "Glock", CLASS_PISTOL},
    [WEAPON_AWP] = {"awp", "AWP", CLASS_SNIPER},
    [WEAPON_MP5NAVY] = {"mp5navy", "MP5", CLASS_SMG},
    [WEAPON_M249] = {"m249", "M249", CLASS_MACHINE_GUN},
    [WEAPON_M3] = {"m3", "M3", CLASS_SHOTGUN},
    [WEAPON_M4A1] = {"m4a1", "M4A1", CLASS_RIFLE},
    [WEAPON_TMP] = {"tmp", "TMP", CLASS_SMG},
    [WEAPON_G3SG1] = {"g3sg1", "G3SG1", CLASS_SNIPER},
    [WEAPON_FLASHBANG] = {"flashbang", "Flash", CLASS_GRENADE},
    [WEAPON_DEAGLE] = {"deagle", "Deagle", CLASS_PISTOL},
    [WEAPON_SG552] = {"sg552", "SG 552", CLASS_RIFLE},
    [WEAPON_AK47] = {"ak47", "AK-47", CLASS_RIFLE},
    [WEAPON_KNIFE] = {"knife", "Knife", CLASS_KNIFE},
    [WEAPON_P90] = {"p90", "P90", CLASS_SMG},
};

static const WeaponFacts *facts(Weapon weapon)
{
    return &WEAPONS[(unsigned)weapon < WEAPON_COUNT ? weapon : WEAPON_UNKNOWN];
}

const char *weapon_name(Weapon weapon)
{
    return facts(weapon)->name;
}

const char *weapon_title(Weapon weapon)
{
    return facts(weapon)->title;
}

WeaponClass weapon_class(Weapon weapon)
{
    return facts(weapon)->class;
}

Weapon weapon_named(const char *name)
{
    for (Weapon weapon = WEAPON_UNKNOWN; weapon < WEAPON_COUNT; weapon++)
        if (WEAPONS[weapon].name && strcmp(WEAPONS[weapon].name, name) == 0)
            return weapon;
    return WEAPON_UNKNOWN;
}
