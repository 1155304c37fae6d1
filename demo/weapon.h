/* The weapons, numbered as Counter-Strike numbers them. */
#pragma once

typedef enum {
    WEAPON_UNKNOWN,
    WEAPON_P228,
    WEAPON_SCOUT = 3,
    WEAPON_HEGRENADE,
    WEAPON_XM1014,
    WEAPON_C4,
    WEAPON_MAC10,
    WEAPON_AUG,
    WEAPON_SMOKEGRENADE,
    WEAPON_ELITE,
    WEAPON_FIVESEVEN,
    WEAPON_UMP45,
    WEAPON_SG550,
    WEAPON_GALIL,
    WEAPON_FAMAS,
    WEAPON_USP,
    WEAPON_GLOCK18,
    WEAPON_AWP,
    WEAPON_MP5NAVY,
    WEAPON_M249,
    WEAPON_M3,
    WEAPON_M4A1,
    WEAPON_TMP,
    WEAPON_G3SG1,
    WEAPON_FLASHBANG,
    WEAPON_DEAGLE,
    WEAPON_SG552,
    WEAPON_AK47,
    WEAPON_KNIFE,
    WEAPON_P90,
    WEAPON_COUNT,
} Weapon;

typedef enum {
    CLASS_UNKNOWN,
    CLASS_KNIFE,
    CLASS_PISTOL,
    CLASS_SHOTGUN,
    CLASS_SMG,
    CLASS_RIFLE,
    CLASS_SNIPER,
    CLASS_MACHINE_GUN,
    CLASS_GRENADE,
    CLASS_BOMB,
} WeaponClass;

/* "mp5navy"; NULL if unknown. */
const char *weapon_name(Weapon weapon);

/* "MP5"; NULL if unknown. */
const char *weapon_title(Weapon weapon);

WeaponClass weapon_class(Weapon weapon);

/* The inverse of weapon_name. */
Weapon weapon_named(const char *name);
