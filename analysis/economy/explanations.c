/* The costs are natural logarithms of odds, set from how people buy: 1 is a little less likely, 5 is rare. */
#include "analysis/economy/explanations.h"

#include <stdlib.h>

#define COST_LESS_USUAL 1.0F
#define COST_UNUSUAL 2.5F
#define COST_UNHEARD 5.0F       /* the sign of it was lost */
#define COST_CONTRADICTION 7.0F /* no guess may die, as all of them may be wrong */

/* A small overdraft is an error of the estimate, and a large one a contradiction. */
#define COST_OVERDRAFT_LEAST 2.0F
#define COST_OVERDRAFT_MOST 6.0F
#define DOLLARS_PER_COST 150.0F

enum { FLASHES_MAX = 2 };

static const float COST_OF_DEMAND[] = {[DEMAND_USUAL] = 0, [DEMAND_COMMON] = 1.0F, [DEMAND_RARE] = 2.5F};

static float demand_cost(Weapon weapon)
{
    return COST_OF_DEMAND[goods_of(weapon)->demand];
}

static float misfit_cost(int dollars)
{
    return dollars ? fminf(COST_OVERDRAFT_LEAST + (float)dollars / DOLLARS_PER_COST, COST_OVERDRAFT_MOST) : 0;
}

static void pay(Guess *guess, int price, Bought bought)
{
    guess->cost += misfit_cost(inventory_pay(&guess->has, price));
    guess->has.last_bought = bought;
}

static Bought bought_for(GunKind kind)
{
    return kind == GUN_PRIMARY ? BOUGHT_FOR_PRIMARY : BOUGHT_FOR_PISTOL;
}

static int grenade_kind(Weapon weapon)
{
    int kind = 0;
    while (kind < GRENADE_KIND_COUNT && GRENADES[kind] != weapon)
        kind++;
    return kind;
}

static bool owns(const Inventory *has, Weapon weapon)
{
    return has->guns[goods_gun_kind(weapon)].weapon == weapon;
}

/* Weapons */

static void offer_gun_bought(Guesses *next, Guess guess, Weapon weapon, GunKnowledge knowledge, float cost)
{
    const GunKind kind = goods_gun_kind(weapon);
    const int price = goods_of(weapon)->price;
    inventory_set_gun(&guess.has, weapon, knowledge);
    guess.has.guns[kind].paid = (int16_t)(knowledge == GUN_GUESSED ? price : 0);
    pay(&guess, price, bought_for(kind));
    guesses_offer(next, guess, cost);
}

static void offer_gun_found(Guesses *next, Guess guess, Weapon weapon, GunKnowledge knowledge, float cost)
{
    inventory_set_gun(&guess.has, weapon, knowledge);
    guesses_offer(next, guess, cost);
}

/* A new gun pushes the old one of its kind out of his hands, where it would be seen. */
static float replacing_cost(const Inventory *has, GunKind kind)
{
    return has->guns[kind].weapon == NO_GUN ? 0 : COST_UNUSUAL + COST_LESS_USUAL;
}

/* Many players turn off the switch to a new weapon, and nobody switches from a rifle to a new pistol. A rare
 * gun is taken for a common one until it is seen. */
static void offer_unseen_guns(Guesses *next, Guess guess, const Sign *sign)
{
    for (Weapon weapon = WEAPON_P228; weapon < WEAPON_COUNT; weapon++) {
        const GunKind kind = goods_gun_kind(weapon);
        if (kind == NOT_A_GUN || goods_of(weapon)->demand == DEMAND_RARE ||
            !goods_sold_to(weapon, sign->side) || owns(&guess.has, weapon))
            continue;
        const float unseen = sign->dropped[kind] ? COST_LESS_USUAL : COST_UNUSUAL;
        offer_gun_bought(next, guess, weapon, GUN_GUESSED,
                         sign->buying_cost + unseen + demand_cost(weapon) + replacing_cost(&guess.has, kind));
    }
}

/* A second flash sounds like ammunition. */
static void offer_first_grenades(Guesses *next, Guess guess, const Sign *sign)
{
    float cost = sign->buying_cost + COST_LESS_USUAL;
    for (GunKind kind = 0; kind < GUN_KIND_COUNT; kind++)
        cost += sign->dropped[kind] && guess.has.guns[kind].weapon == NO_GUN ? COST_UNUSUAL : 0;
    for (int kind = 0; kind < GRENADE_KIND_COUNT; kind++) {
        if (guess.has.grenades[kind])
            continue;
        Guess buyer = guess;
        buyer.has.grenades[kind] = 1;
        pay(&buyer, goods_of(GRENADES[kind])->price, BOUGHT_GRENADE);
        guesses_offer(next, buyer, cost + demand_cost(GRENADES[kind]));
    }
}

void explain_weapon_sound(Guesses *next, Guess guess, const Sign *sign)
{
    const bool can_buy = isfinite(sign->buying_cost);
    const float free_cost = can_buy ? COST_CONTRADICTION - 2 * sign->buying_cost : 0;
    for (GunKind kind = 0; kind < GUN_KIND_COUNT; kind++) {
        const Weapon drawn = sign->drawn[kind];
        if (drawn == NO_GUN || owns(&guess.has, drawn))
            continue;
        Guess finder = guess;
        if (goods_sold_to(drawn, sign->side)) {
            offer_gun_bought(next, guess, drawn, GUN_SEEN, sign->buying_cost);
            /* A gun from nowhere in the buy time is as much a sign of more money as an overdraft. */
            if (sign->buying_cost == 0 && guess.has.money_known)
                finder.has.overdrawn = MIN(guess.has.overdrawn + goods_of(drawn)->price, MONEY_MAX);
        }
        offer_gun_found(next, finder, drawn, GUN_SEEN, free_cost);
    }
    if (can_buy) {
        offer_first_grenades(next, guess, sign);
        offer_unseen_guns(next, guess, sign);
    } else if (guess.has.guns[GUN_PRIMARY].weapon == NO_GUN) {
        offer_gun_found(next, guess, goods_usual_rifle(sign->side), GUN_GUESSED, COST_UNUSUAL);
    }
    guesses_offer(next, guess, fmaxf(free_cost - COST_LESS_USUAL, COST_LESS_USUAL));
}

static void offer_revealed(Guesses *next, Guess guess, Weapon weapon, Side side)
{
    const GunKind kind = goods_gun_kind(weapon);
    const Gun guessed = guess.has.guns[kind];
    float cost = guessed.weapon == weapon ? 0 : COST_LESS_USUAL;
    inventory_set_gun(&guess.has, weapon, GUN_REVEALED);
    if (guessed.paid) {
        const int price = goods_of(weapon)->price;
        guess.has.guns[kind].paid = (int16_t)price;
        pay(&guess, price - guessed.paid, guess.has.last_bought);
        cost += goods_sold_to(weapon, side) ? 0 : COST_CONTRADICTION;
    }
    guesses_offer(next, guess, cost);
}

static void explain_holding_gun(Guesses *next, Guess guess, const Sign *sign)
{
    const Gun *gun = &guess.has.guns[goods_gun_kind(sign->weapon)];
    if (gun->knowledge == GUN_GUESSED) {
        offer_revealed(next, guess, sign->weapon, sign->side);
    } else if (gun->weapon == sign->weapon) {
        guesses_offer(next, guess, 0);
    } else if (gun->knowledge == GUN_UNKNOWN) {
        inventory_set_gun(&guess.has, sign->weapon, GUN_SEEN);
        guess.has.has_issued_pistol |= sign->weapon == goods_issued_pistol(sign->side);
        guesses_offer(next, guess, 0);
    } else {
        if (goods_sold_to(sign->weapon, sign->side))
            offer_gun_bought(next, guess, sign->weapon, GUN_SEEN, sign->buying_cost + COST_UNHEARD);
        offer_gun_found(next, guess, sign->weapon, GUN_SEEN, COST_CONTRADICTION);
    }
}

void explain_holding(Guesses *next, Guess guess, const Sign *sign)
{
    if (goods_gun_kind(sign->weapon) != NOT_A_GUN) {
        explain_holding_gun(next, guess, sign);
        return;
    }
    const int kind = grenade_kind(sign->weapon);
    const bool surprises = kind < GRENADE_KIND_COUNT && !guess.has.grenades[kind];
    if (surprises)
        guess.has.grenades[kind] = 1;
    guesses_offer(next, guess, surprises ? COST_UNHEARD : 0);
}

void explain_taking(Guesses *next, Guess guess, const Sign *sign)
{
    const int kind = grenade_kind(sign->weapon);
    if (kind < GRENADE_KIND_COUNT)
        guess.has.grenades[kind] = MAX(guess.has.grenades[kind], 1);
    else if (goods_gun_kind(sign->weapon) != NOT_A_GUN)
        inventory_set_gun(&guess.has, sign->weapon, GUN_SEEN);
    guess.has.has_issued_pistol |= sign->weapon == goods_issued_pistol(sign->side);
    guesses_offer(next, guess, 0);
}

void explain_parting(Guesses *next, Guess guess, const Sign *sign)
{
    const int grenade = grenade_kind(sign->weapon);
    const GunKind kind = goods_gun_kind(sign->weapon);
    if (grenade < GRENADE_KIND_COUNT && guess.has.grenades[grenade])
        guess.has.grenades[grenade]--;
    if (kind != NOT_A_GUN) {
        Gun *gun = &guess.has.guns[kind];
        *gun = (Gun){.knowledge = GUN_SEEN, .calibre = gun->calibre, .packs_wanted = gun->packs_wanted};
    }
    guesses_offer(next, guess, 0);
}

/* Ammunition */

static bool would_buy_pack(const Inventory *has, GunKind kind)
{
    const Gun *gun = &has->guns[kind];
    const bool affordable = !has->money_known || has->money >= goods_ammunition(gun->weapon)->pack_price;
    return gun->weapon != NO_GUN && gun->packs_wanted && affordable;
}

/* One key fills a reserve as far as the money goes, and people press it straight after they buy the gun. */
static float pack_cost(const Inventory *has, GunKind kind)
{
    if (!has->guns[kind].packs_wanted)
        return COST_UNUSUAL + COST_LESS_USUAL;
    if (has->last_bought == bought_for(kind))
        return 0;
    return kind == GUN_PISTOL && would_buy_pack(has, GUN_PRIMARY) ? 2 * COST_LESS_USUAL : COST_LESS_USUAL;
}

static void offer_pack(Guesses *next, Guess guess, GunKind kind)
{
    Gun *gun = &guess.has.guns[kind];
    if (gun->weapon == NO_GUN)
        return;
    const float cost = pack_cost(&guess.has, kind);
    gun->packs_wanted -= gun->packs_wanted > 0;
    pay(&guess, goods_ammunition(gun->weapon)->pack_price, bought_for(kind));
    guesses_offer(next, guess, cost);
}

void explain_ammunition_sound(Guesses *next, Guess guess, const Sign *sign)
{
    (void)sign;
    offer_pack(next, guess, GUN_PRIMARY);
    offer_pack(next, guess, GUN_PISTOL);
    guesses_offer(next, guess, COST_UNHEARD);
    if (guess.has.grenades[GRENADE_FLASH] != FLASHES_MAX - 1)
        return;
    const float cost = guess.has.last_bought == BOUGHT_GRENADE ? 0 : 1.5F * COST_LESS_USUAL;
    guess.has.grenades[GRENADE_FLASH] = FLASHES_MAX;
    pay(&guess, goods_of(WEAPON_FLASHBANG)->price, BOUGHT_GRENADE);
    guesses_offer(next, guess, cost);
}

/* Armour and gear */

static void offer_armour(Guesses *next, Guess guess, int price, bool helmet, float cost)
{
    guess.has.armour = ARMOUR_FULL;
    guess.has.helmet = helmet;
    guess.has.armour_known = guess.has.helmet_known = true;
    pay(&guess, price, BOUGHT_OTHER);
    guesses_offer(next, guess, cost);
}

/* The game charges only for the part that is missing or damaged. Most who can afford the helmet take it. */
static void offer_armour_bought(Guesses *next, Guess guess, float cost)
{
    const bool whole = guess.has.armour >= ARMOUR_FULL;
    if (guess.has.helmet) {
        offer_armour(next, guess, PRICE_VEST, true, cost + (whole ? COST_UNUSUAL : 0));
    } else if (whole) {
        offer_armour(next, guess, PRICE_HELMET, true, cost);
    } else {
        offer_armour(next, guess, PRICE_VEST + PRICE_HELMET, true, cost);
        offer_armour(next, guess, PRICE_VEST, false, cost + 1.5F * COST_LESS_USUAL);
    }
}

void explain_armour_sound(Guesses *next, Guess guess, const Sign *sign)
{
    if (isfinite(sign->buying_cost))
        offer_armour_bought(next, guess, 0);
    else
        offer_armour(next, guess, 0, guess.has.helmet, 0);
}

void explain_night_vision_sound(Guesses *next, Guess guess, const Sign *sign)
{
    if (isfinite(sign->buying_cost))
        pay(&guess, PRICE_NIGHT_VISION, BOUGHT_OTHER);
    guesses_offer(next, guess, 0);
}

void explain_kit(Guesses *next, Guess guess, const Sign *sign)
{
    if (sign->amount && !guess.has.kit && isfinite(sign->buying_cost))
        pay(&guess, PRICE_KIT, BOUGHT_OTHER);
    guess.has.kit = sign->amount;
    guesses_offer(next, guess, 0);
}

void explain_silence(Guesses *next, Guess guess, const Sign *sign)
{
    guesses_offer(next, guess, 0);
    if (guess.has.armour_known && guess.has.armour == 0)
        offer_armour_bought(next, guess, COST_UNHEARD);
    const Gun *primary = &guess.has.guns[GUN_PRIMARY];
    if (primary->knowledge == GUN_SEEN && primary->weapon == NO_GUN)
        offer_gun_bought(next, guess, goods_usual_rifle(sign->side), GUN_GUESSED, COST_UNHEARD);
}

/* Hits and readouts */

static void settle_helmet(Guess *guess, bool worn)
{
    guess->cost += guess->has.helmet_known && guess->has.helmet != worn ? COST_CONTRADICTION : 0;
    guess->has.helmet = worn;
    guess->has.helmet_known = true;
}

static void settle_armour(Guess *guess, int points)
{
    guess->cost +=
        guess->has.armour_known && (guess->has.armour > 0) != (points > 0) ? COST_CONTRADICTION : 0;
    guess->has.armour = (uint8_t)MIN(points, UINT8_MAX);
    guess->has.armour_known = true;
}

void explain_hit_sound(Guesses *next, Guess guess, const Sign *sign)
{
    if (sign->amount != SOUND_HIT_VEST)
        settle_helmet(&guess, sign->amount == SOUND_HIT_HELMET);
    if (sign->amount != SOUND_HIT_HEAD)
        settle_armour(&guess, guess.has.armour ? guess.has.armour : ARMOUR_FULL);
    guesses_offer(next, guess, 0);
}

/* A vest outlasts its wearer, unless he wears it for several rounds. */
void explain_armour_loss(Guesses *next, Guess guess, const Sign *sign)
{
    if (guess.has.armour)
        guess.has.armour = (uint8_t)MAX(guess.has.armour - sign->amount, 1);
    guesses_offer(next, guess, 0);
}

void explain_told_money(Guesses *next, Guess guess, const Sign *sign)
{
    const int told = MIN(sign->amount, MONEY_MAX);
    const float cost = guess.has.money_known ? misfit_cost(abs(guess.has.money - told)) : 0;
    guess.has.money = told;
    guess.has.money_known = true;
    guess.has.overdrawn = 0;
    guesses_offer(next, guess, cost);
}

void explain_told_armour(Guesses *next, Guess guess, const Sign *sign)
{
    settle_armour(&guess, sign->amount);
    guesses_offer(next, guess, 0);
}

void explain_told_helmet(Guesses *next, Guess guess, const Sign *sign)
{
    settle_helmet(&guess, sign->amount);
    guesses_offer(next, guess, 0);
}
