/* The usual starting points of tests, and checks of amounts. */
#pragma once

#include "tests/analysis/economy/server.h"

#include <criterion/criterion.h>

#define EXPECT_AMOUNT(amount, expected, how)                                                                 \
    do {                                                                                                     \
        const Amount found = (amount);                                                                       \
        cr_expect(found.value == (int)(expected) && found.basis == (how), "%s is %d with basis %d", #amount, \
                  found.value, found.basis);                                                                 \
    } while (0)

#define EXPECT_ESTIMATED(amount, expected) EXPECT_AMOUNT(amount, expected, BASIS_ESTIMATED)
#define EXPECT_RECORDED(amount, expected) EXPECT_AMOUNT(amount, expected, BASIS_RECORDED)
#define EXPECT_UNKNOWN(amount) EXPECT_AMOUNT(amount, 0, BASIS_UNKNOWN)

/* These use the test's `server`. */
#define HAS(person) server_ask(server, person)
#define HAD(person, time) economy_of_person(server->hindsight, person, time)

/* In the freeze time of a pistol round. */
static inline GameServer *server_at_start(void)
{
    GameServer *server = server_new((EconomyOptions){0});
    server_restart(server);
    return server;
}

/* In the freeze time of the second round: each Terrorist has 4,050, and each CT 2,200. */
static inline GameServer *server_after_pistol_round(void)
{
    GameServer *server = server_at_start();
    server_win(server, SIDE_T, REASON_ELIMINATION);
    return server;
}

static inline SideEconomy last_round_of(const GameServer *server, Side side)
{
    return economy_of_side(server->hindsight, server->match,
                           &server->match->rounds[server->match->round_count - 1], side);
}
