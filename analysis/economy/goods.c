#include "analysis/economy/goods.h"

static const Goods GOODS[WEAPON_COUNT] = {
    [WEAPON_GLOCK18] = {400, CALIBRE_9MM, DEMAND_RARE, SIDE_NONE},
    [WEAPON_USP] = {500, CALIBRE_45, DEMAND_COMMON, SIDE_NONE},
    [WEAPON_P228] = {600, CALIBRE_357, DEMAND_COMMON, SIDE_NONE},
    [WEAPON_DEAGLE] = {650, CALIBRE_50, DEMAND_USUAL, SIDE_NONE},
    [WEAPON_FIVESEVEN] = {750, CALIBRE_57, DEMAND_RARE, SIDE_CT},
    [WEAPON_ELITE] = {800, CALIBRE_9MM, DEMAND_RARE, SIDE_T},
    [WEAPON_M3] = {1700, CALIBRE_BUCKSHOT, DEMAND_RARE, SIDE_NONE},
    [WEAPON_XM1014] = {3000, CALIBRE_BUCKSHOT, DEMAND_RARE, SIDE_NONE},
    [WEAPON_TMP] = {1250, CALIBRE_9MM, DEMAND_RARE, SIDE_CT},
    [WEAPON_MAC10] = {1400, CALIBRE_45, DEMAND_RARE, SIDE_T},
    [WEAPON_MP5NAVY] = {1500, CALIBRE_9MM, DEMAND_COMMON, SIDE_NONE},
    [WEAPON_UMP45] = {1700, CALIBRE_45, DEMAND_RARE, SIDE_NONE},
    [WEAPON_P90] = {2350, CALIBRE_57, DEMAND_RARE, SIDE_NONE},
    [WEAPON_GALIL] = {2000, CALIBRE_556, DEMAND_COMMON, SIDE_T},
    [WEAPON_FAMAS] = {2250, CALIBRE_556, DEMAND_COMMON, SIDE_CT},
    [WEAPON_AK47] = {2500, CALIBRE_762, DEMAND_USUAL, SIDE_T},
    [WEAPON_M4A1] = {3100, CALIBRE_556, DEMAND_USUAL, SIDE_CT},
    [WEAPON_SG552] = {3500, CALIBRE_556, DEMAND_RARE, SIDE_T},
    [WEAPON_AUG] = {3500, CALIBRE_556, DEMAND_RARE, SIDE_CT},
    [WEAPON_M249] = {5750, CALIBRE_556_BOX, DEMAND_RARE, SIDE_NONE},
    [WEAPON_SCOUT] = {2750, CALIBRE_762, DEMAND_RARE, SIDE_NONE},
    [WEAPON_SG550] = {4200, CALIBRE_556, DEMAND_RARE, SIDE_CT},
    [WEAPON_AWP] = {4750, CALIBRE_338, DEMAND_COMMON, SIDE_NONE},
    [WEAPON_G3SG1] = {5000, CALIBRE_762, DEMAND_RARE, SIDE_T},
    [WEAPON_FLASHBANG] = {200, CALIBRE_NONE, DEMAND_USUAL, SIDE_NONE},
    [WEAPON_HEGRENADE] = {300, CALIBRE_NONE, DEMAND_USUAL, SIDE_NONE},
    [WEAPON_SMOKEGRENADE] = {300, CALIBRE_NONE, DEMAND_COMMON, SIDE_NONE},
};

static const Ammunition AMMUNITION[CALIBRE_COUNT] = {
    [CALIBRE_NONE] = {0, 1, 0},   [CALIBRE_9MM] = {20, 30, 4},     [CALIBRE_45] = {25, 12, 9},
    [CALIBRE_50] = {40, 7, 5},    [CALIBRE_357] = {50, 13, 4},     [CALIBRE_57] = {50, 50, 2},
    [CALIBRE_556] = {60, 30, 3},  [CALIBRE_556_BOX] = {60, 30, 7}, [CALIBRE_762] = {80, 30, 3},
    [CALIBRE_338] = {125, 10, 3}, [CALIBRE_BUCKSHOT] = {65, 8, 4},
};

const Goods *goods_of(Weapon weapon)
{
    return &GOODS[(unsigned)weapon < WEAPON_COUNT ? weapon : WEAPON_UNKNOWN];
}

const Ammunition *goods_ammunition(Weapon gun)
{
    return &AMMUNITION[goods_of(gun)->calibre];
}

GunKind goods_gun_kind(Weapon weapon)
{
    if (goods_of(weapon)->calibre == CALIBRE_NONE)
        return NOT_A_GUN;
    return weapon_class(weapon) == CLASS_PISTOL ? GUN_PISTOL : GUN_PRIMARY;
}

bool goods_sold_to(Weapon weapon, Side side)
{
    const Goods *goods = goods_of(weapon);
    return goods->price > 0 && (goods->only_side == SIDE_NONE || goods->only_side == side);
}

Weapon goods_issued_pistol(Side side)
{
    return side == SIDE_CT ? WEAPON_USP : WEAPON_GLOCK18;
}

Weapon goods_usual_rifle(Side side)
{
    return side == SIDE_CT ? WEAPON_M4A1 : WEAPON_AK47;
}
