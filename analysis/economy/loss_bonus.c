#include "analysis/economy/loss_bonus.h"

enum { BONUS_FIRST = 1400, BONUS_AFTER_STREAK = 1500, BONUS_STEP = 500, BONUS_RISES_BELOW = 3000 };

LossBonus loss_bonus_at_restart(void)
{
    return (LossBonus){.possible = {{.dollars = BONUS_FIRST}}, .count = 1};
}

static void add_ladder(LossBonus *bonus, int first)
{
    for (int dollars = first; dollars < BONUS_RISES_BELOW + BONUS_STEP; dollars += BONUS_STEP) {
        for (Side side = SIDE_T; side <= SIDE_CT; side++) {
            bonus->possible[bonus->count++] = (Streak){dollars, side, false};
            bonus->possible[bonus->count++] = (Streak){dollars, side, true};
        }
    }
}

LossBonus loss_bonus_unknown(void)
{
    LossBonus bonus = loss_bonus_at_restart();
    add_ladder(&bonus, BONUS_FIRST);
    add_ladder(&bonus, BONUS_AFTER_STREAK);
    return bonus;
}

/* A draw ends no streak, so the number rises after it too. */
static void advance(Streak *streak, Side loser)
{
    if (loser != SIDE_NONE) {
        if (streak->twice && streak->last_loser != loser)
            streak->dollars = BONUS_AFTER_STREAK;
        streak->twice = streak->last_loser == loser;
        streak->last_loser = loser;
    }
    if (streak->twice && streak->dollars < BONUS_RISES_BELOW)
        streak->dollars += BONUS_STEP;
}

void loss_bonus_advance(LossBonus *bonus, Side loser)
{
    for (int i = 0; i < bonus->count; i++)
        advance(&bonus->possible[i], loser);
}

int loss_bonus_least(const LossBonus *bonus, bool *exact)
{
    int least = G_MAXINT, most = 0;
    for (int i = 0; i < bonus->count; i++) {
        least = MIN(least, bonus->possible[i].dollars);
        most = MAX(most, bonus->possible[i].dollars);
    }
    *exact = least == most;
    return least;
}

Amount loss_bonus_if_beaten(const LossBonus *bonus, Side side)
{
    LossBonus after = *bonus;
    loss_bonus_advance(&after, side);
    bool exact = false;
    const int dollars = loss_bonus_least(&after, &exact);
    return exact ? (Amount){dollars, BASIS_ESTIMATED} : (Amount){0};
}
