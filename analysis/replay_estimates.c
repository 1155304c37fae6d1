/* A replay's combat and economy, made when they are first asked for. Threads that ask at once may each make
 * one; the first to finish wins, so nobody needs a lock. */
#include "analysis/replay.h"

#include "analysis/combat/combat.h"

#include <stdatomic.h>

const Combat *replay_combat(const Replay *replay)
{
    Combat *kept = replay->combat;
    if (kept)
        return kept;
    g_autoptr(Combat) made = combat_new(replay->timeline);
    combat_advance(made, replay->stages, INFINITY);
    return atomic_compare_exchange_strong(&((Replay *)replay)->combat, &kept, made) ? g_steal_pointer(&made)
                                                                                    : kept;
}

const Economy *replay_economy(const Replay *replay)
{
    Economy *kept = replay->economy;
    if (kept)
        return kept;
    g_autoptr(Economy) made = economy_new_in_hindsight(replay->match, &replay->economy_options);
    return atomic_compare_exchange_strong(&((Replay *)replay)->economy, &kept, made) ? g_steal_pointer(&made)
                                                                                     : kept;
}

void replay_clear_estimates(Replay *replay)
{
    combat_free(atomic_exchange(&replay->combat, NULL));
    economy_free(atomic_exchange(&replay->economy, NULL));
}
