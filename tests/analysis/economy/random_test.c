/* Play that follows no rule, as plugins and damaged demos give it. */
#include "tests/analysis/economy/expect.h"

#include <string.h>

static void act_at_random(GameServer *server, GRand *dice)
{
    const PersonId one = g_rand_int_range(dice, 0, PLAYERS), other = g_rand_int_range(dice, 0, PLAYERS);
    const Weapon weapon = (Weapon)g_rand_int_range(dice, 0, WEAPON_COUNT);
    const int number = g_rand_int_range(dice, 0, 1000);
    switch (g_rand_int_range(dice, 0, 12)) {
    case 0: server_kill(server, one, other); break;
    case 1: server_get(server, one, weapon); break;
    case 2: server_hold(server, one, weapon); break;
    case 3: server_hand_over(server, one, other, weapon); break;
    case 4:
        server_tell(server, one, number % READOUT_KIND_COUNT,
                    number % 2 ? READOUT_HIDDEN : number << (number % 21));
        break;
    case 5: server_win(server, number % 3, number % REASON_RESTART); break;
    case 6: number % 4 ? server_end_freeze(server) : server_restart(server); break;
    case 7: server_change(server, one)->alive = true; break;
    case 8: number % 8 ? server_drop(server, one, weapon) : server_swap(server, 0); break;
    default: server_sound(server, one, number % (SOUND_HOSTAGE_FOLLOWS + 1), 1 + number % 3);
    }
}

static void assert_possible(Holdings has)
{
    cr_assert(has.money.value >= 0 && has.spent.value >= 0 && has.equipment_value.value >= 0);
    cr_assert(has.money.basis == BASIS_RECORDED || has.money.value <= MONEY_MAX);
    const WeaponClass class = weapon_class((Weapon)has.primary.value);
    cr_assert(has.primary.value == NO_GUN || (class >= CLASS_SHOTGUN && class <= CLASS_MACHINE_GUN));
}

Test(random_economy, stays_within_the_games_limits_and_never_changes_an_answer)
{
    enum { ACTS = 300 };
    for (guint32 seed = 1; seed <= 20; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GameServer) server = server_at_start();
        Holdings said[ACTS];
        double asked_at[ACTS];
        for (int act = 0; act < ACTS; act++) {
            act_at_random(server, dice);
            asked_at[act] = server->now;
            server_ask(server, TOM);
            said[act] = economy_of_person(server->live, act % PLAYERS, asked_at[act]);
        }
        server_finish(server);
        g_autoptr(Economy) once = economy_new(server->timeline, &server->options);
        economy_advance(once, server->now);
        for (int act = 0; act < ACTS; act++) {
            const Holdings found = economy_of_person(once, act % PLAYERS, asked_at[act]);
            cr_assert(memcmp(&found, &said[act], sizeof found) == 0, "seed %u, act %d", seed, act);
            assert_possible(found);
            assert_possible(HAD(act % PLAYERS, asked_at[act]));
        }
    }
}
