/* What the game sells, and for how much. */
#pragma once

#include "demo/timeline.h"

enum { PRICE_VEST = 650, PRICE_HELMET = 350, PRICE_KIT = 200, PRICE_NIGHT_VISION = 1250, ARMOUR_FULL = 100 };

/* A player carries one gun of each kind. */
typedef enum { GUN_PRIMARY, GUN_PISTOL, GUN_KIND_COUNT, NOT_A_GUN = GUN_KIND_COUNT } GunKind;

typedef enum {
    CALIBRE_NONE,
    CALIBRE_9MM,
    CALIBRE_45,
    CALIBRE_50,
    CALIBRE_357,
    CALIBRE_57,
    CALIBRE_556,
    CALIBRE_556_BOX,
    CALIBRE_762,
    CALIBRE_338,
    CALIBRE_BUCKSHOT,
    CALIBRE_COUNT,
} Calibre;

typedef struct {
    int pack_price, pack_rounds;
    int packs_max; /* that fill an empty reserve */
} Ammunition;

typedef enum { DEMAND_RARE, DEMAND_COMMON, DEMAND_USUAL } Demand;

typedef struct {
    int price;
    Calibre calibre;
    Demand demand;  /* in matches between people */
    Side only_side; /* SIDE_NONE if both can buy it */
} Goods;

const Goods *goods_of(Weapon weapon);
const Ammunition *goods_ammunition(Weapon gun);
GunKind goods_gun_kind(Weapon weapon);
bool goods_sold_to(Weapon weapon, Side side);

/* The pistol that comes with a new life, and the rifle that a side mostly buys. */
Weapon goods_issued_pistol(Side side);
Weapon goods_usual_rifle(Side side);
