/* Answers from the logs. What the demo records goes before any estimate. */
#include "analysis/economy/state.h"

/* After freeze time a teammate's gun may still be picked up, and a slow buyer has until leagues' buy time
 * ends, with some to spare. */
#define HANDING_OVER_SECONDS 5.0
#define BUYING_SECONDS 20.0

/* A plugin's swap, and the money that comes with it, can trail the start of the round. */
#define ROUND_SETTLES_SECONDS 1.0

/* For each player: a Galil with vest and helmet, and more than a Deagle with its ammunition and a flash. */
enum { FULL_MIN_VALUE = 3000, FORCE_MIN_SPENT = 1100 };

static Amount estimated(bool known, int value)
{
    return known ? (Amount){value, BASIS_ESTIMATED} : (Amount){0};
}

static Amount recorded(int value)
{
    return (Amount){value, BASIS_RECORDED};
}

static Amount told_or(int32_t told, Amount estimate)
{
    return told == READOUT_HIDDEN ? estimate : recorded(told);
}

static void add_equipment(Holdings *holdings, Inventory has, const Told *told, const Status *status,
                          bool kit_shows)
{
    holdings->armour = told_or(told->values[READOUT_ARMOUR], estimated(has.armour_known, has.armour));
    holdings->helmet = estimated(has.helmet_known, has.helmet);
    /* The game tells of a helmet when it is bought, and not when it is lost. */
    if (holdings->armour.basis == BASIS_RECORDED && holdings->armour.value == 0)
        holdings->helmet = recorded(false);
    else if (holdings->armour.basis == BASIS_RECORDED && told->values[READOUT_HELMET] != READOUT_HIDDEN)
        holdings->helmet = recorded(told->values[READOUT_HELMET] != 0);
    if (kit_shows || status->has_kit || status->side != SIDE_CT)
        holdings->kit = recorded(status->has_kit);
    const Gun *primary = &has.guns[GUN_PRIMARY];
    holdings->primary = estimated(primary->knowledge != GUN_UNKNOWN, primary->weapon);
    if (goods_gun_kind(status->weapon) == GUN_PRIMARY) {
        holdings->primary = recorded((int)status->weapon);
        inventory_set_gun(&has, status->weapon, GUN_SEEN);
    }
    has.armour = holdings->armour.value > 0;
    has.armour_known = holdings->armour.basis != BASIS_UNKNOWN;
    has.helmet = holdings->helmet.value;
    has.kit = status->has_kit;
    holdings->equipment_value = inventory_value(&has);
}

Holdings economy_of_person(const Economy *economy, PersonId person, double time)
{
    const Wallet *wallet = economy_wallet(economy, person);
    const Status *status = wallet ? person_status_at(&economy->timeline->people[person], time) : NULL;
    const size_t logged = status ? COUNT_UNTIL(wallet->log, wallet->log_count, time, time) : 0;
    if (!logged || !economy->rounds_begun)
        return (Holdings){0};
    const Inventory *has = &wallet->log[logged - 1].has;
    const Told *told = &wallet->told[COUNT_UNTIL(wallet->told, wallet->told_count, time, time) - 1];
    Holdings holdings = {.money =
                             told_or(told->values[READOUT_MONEY], estimated(has->money_known, has->money)),
                         .spent = told_or(told->spent, estimated(has->spent_known, has->spent))};
    if (status->alive)
        add_equipment(&holdings, *has, told, status, wallet->heard || status->weapon != WEAPON_UNKNOWN);
    else if (!status->life_unknown)
        holdings.armour = holdings.helmet = holdings.kit = holdings.primary = holdings.equipment_value =
            recorded(0);
    return holdings;
}

static Amount sum_of(Amount a, Amount b)
{
    const Basis basis = MIN(a.basis, b.basis);
    return basis == BASIS_UNKNOWN ? (Amount){0}
                                  : (Amount){(int)MIN((int64_t)a.value + b.value, G_MAXINT), basis};
}

/* What he had when he had last added to it: a grenade that is thrown early was still part of the buy, and a
 * dead enemy's gun was not. */
static Holdings after_buying(const Economy *economy, const Wallet *wallet, double freeze_end, double end)
{
    Holdings bought = economy_of_person(economy, wallet->person, freeze_end);
    for (size_t i = COUNT_UNTIL(wallet->log, wallet->log_count, time, freeze_end);
         i < wallet->log_count && wallet->log[i].time <= fmin(end, freeze_end + BUYING_SECONDS); i++) {
        const double time = wallet->log[i].time;
        const Holdings now = economy_of_person(economy, wallet->person, time);
        const bool is_buying =
            now.spent.value > bought.spent.value || time <= freeze_end + HANDING_OVER_SECONDS;
        if (is_buying && now.equipment_value.value > bought.equipment_value.value)
            bought = now;
    }
    return bought;
}

static Buy judge_buy(const SideEconomy *side, bool is_pistol_round)
{
    if (is_pistol_round)
        return BUY_PISTOL;
    if (side->equipment_value.value >= FULL_MIN_VALUE * side->players)
        return BUY_FULL;
    return side->spent.value >= FORCE_MIN_SPENT * side->players ? BUY_FORCE : BUY_ECO;
}

SideEconomy economy_of_side_at(const Economy *economy, const Match *match, const Round *round, Side side,
                               double time)
{
    const double end = fmin(fmin(time, economy->until), nextafter(round_play_end(round), -INFINITY));
    const double freeze_end =
        fmin(end, fmax(round_play_start(round), round->played.start + ROUND_SETTLES_SECONDS));
    SideEconomy sums = {.start_money = recorded(0), .spent = recorded(0), .equipment_value = recorded(0)};
    bool has_primary = false;
    for (PersonId id = 0; id < (PersonId)economy->wallet_count && end >= round->played.start; id++) {
        const Person *person = &economy->timeline->people[id];
        const Status *status = economy->wallets[id] ? person_status_at(person, freeze_end) : NULL;
        if (!status || status->side != side || !(status->alive || status->life_unknown))
            continue;
        const Holdings first = economy_of_person(economy, id, freeze_end);
        const Holdings bought = after_buying(economy, economy->wallets[id], freeze_end, end);
        const Holdings last =
            economy_of_person(economy, id, fmin(end, nextafter(person->present.to, -INFINITY)));
        sums.players++;
        sums.start_money = sum_of(sums.start_money, sum_of(first.money, first.spent));
        sums.spent = sum_of(sums.spent, last.spent);
        sums.equipment_value = sum_of(sums.equipment_value, bought.equipment_value);
        has_primary |= bought.primary.value != NO_GUN;
    }
    if (!sums.players)
        sums = (SideEconomy){0};
    const size_t logged = COUNT_UNTIL(economy->bonus_log, economy->bonus_count, time, freeze_end);
    if (logged && end >= round->played.start)
        sums.loss_bonus = economy->bonus_log[logged - 1].if_beaten[side];
    const bool known = sums.equipment_value.basis && sums.spent.basis;
    sums.buy = known ? judge_buy(&sums, round->pistol && !has_primary) : buy_of(match, round, side);
    return sums;
}

SideEconomy economy_of_side(const Economy *economy, const Match *match, const Round *round, Side side)
{
    return economy_of_side_at(economy, match, round, side, INFINITY);
}
