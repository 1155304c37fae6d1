#include "analysis/economy/state.h"

Economy *economy_new(const Timeline *timeline, const EconomyOptions *options)
{
    Economy *economy = g_new(Economy, 1);
    *economy = (Economy){.timeline = timeline,
                         .options = *options,
                         .until = -INFINITY,
                         .present = g_ptr_array_new(),
                         .blast_at = -INFINITY,
                         .skipped_at = -INFINITY,
                         .led_hostages = g_array_new(false, false, sizeof(size_t)),
                         .loose_weapons = g_array_new(false, false, sizeof(size_t)),
                         .bonus = loss_bonus_unknown()};
    return economy;
}

void economy_free(Economy *economy)
{
    if (!economy)
        return;
    for (size_t i = 0; i < economy->wallet_count; i++)
        wallet_free(economy->wallets[i]);
    g_free(economy->wallets);
    g_ptr_array_unref(economy->present);
    g_array_unref(economy->led_hostages);
    g_array_unref(economy->loose_weapons);
    cue_cursor_clear(&economy->cursor);
    g_free(economy->fresh_starts);
    g_free(economy->bonus_log);
    g_free(economy->breaches);
    g_free(economy);
}

static void take_event(Economy *economy, const Event *event)
{
    switch (event->kind) {
    case EVENT_KILL: income_pay_kill(economy, event); break;
    case EVENT_HOSTAGE_RESCUED: income_pay_rescue(economy, event); break;
    case EVENT_FREEZE_END: purchases_end_freeze(economy); break;
    case EVENT_HE_DETONATE:
    case EVENT_BOMB_EXPLODED: economy->blast_at = event->time; break;
    case EVENT_SKIP: halves_note_skip(economy); break;
    default: break;
    }
}

static void take_late_sound(Economy *economy, const Sound *sound)
{
    if (sound->kind == SOUND_HOSTAGE_FOLLOWS)
        income_pay_leading(economy, sound);
    else
        purchases_hear(economy, sound);
}

static void take_cue(Economy *economy, const Cue *cue)
{
    const Timeline *timeline = economy->timeline;
    const size_t i = cue->index;
    switch (cue->kind) {
    case CUE_EVENT: take_event(economy, &timeline->events[i]); break;
    case CUE_HIT_SOUND: people_hear_hit(economy, &timeline->sounds[i]); break;
    case CUE_INJURY: people_take_injury(economy, &timeline->injuries[i]); break;
    case CUE_LOOSE_WEAPON: purchases_see_loose_weapon(economy, i); break;
    case CUE_ROUND: halves_begin_round(economy, &timeline->rounds[i]); break;
    case CUE_STATUS:
        people_take_status(economy, cue->person, &timeline->people[cue->person].statuses[i]);
        break;
    case CUE_READOUT: people_take_readout(economy, &timeline->readouts[i]); break;
    case CUE_LATE_SOUND: take_late_sound(economy, &timeline->sounds[i]); break;
    case CUE_LATE_STATUS:
        purchases_confirm_status(economy, economy->wallets[cue->person],
                                 &timeline->people[cue->person].statuses[i]);
        break;
    case CUE_LATE_GRENADE: purchases_see_grenade(economy, &timeline->grenades[i]); break;
    case CUE_LATE_READOUT: people_confirm_readout(economy, &timeline->readouts[i]); break;
    case CUE_LATE_ROUND: halves_confirm_round(economy, &timeline->rounds[i]); break;
    case CUE_KIND_COUNT: break;
    }
}

static void end_moment(Economy *economy)
{
    halves_judge(economy);
    for (guint i = 0; i < economy->present->len; i++) {
        Wallet *wallet = economy->present->pdata[i];
        if (wallet->changed)
            wallet_write_log(economy, wallet);
    }
}

void economy_advance(Economy *economy, double until)
{
    g_autoptr(GArray) cues = cues_take(&economy->cursor, economy->timeline, until);
    for (guint i = 0; i < cues->len; i++) {
        const Cue *cue = &g_array_index(cues, Cue, i);
        /* A reader may add something late; the logs stay in order. */
        economy->now = fmax(cue->time, nextafter(economy->until, INFINITY));
        take_cue(economy, cue);
        if (i + 1 == cues->len || cue[1].time > cue->time)
            end_moment(economy);
    }
    economy->until = fmax(economy->until, until);
}
