/* What each sign can mean, and how likely each meaning is. */
#pragma once

#include "analysis/economy/guesses.h"

/* Sounds and changes that may be purchases. They read `side` and `buying_cost`. */
Explanation explain_weapon_sound; /* and `drawn` and `dropped` */
Explanation explain_ammunition_sound, explain_armour_sound, explain_night_vision_sound;
Explanation explain_kit;     /* `amount` is whether he has one now */
Explanation explain_silence; /* at the end of freeze time: a packet may have been lost */

/* He holds `weapon`, takes it from the ground, or drops or throws it. */
Explanation explain_holding, explain_taking, explain_parting;

Explanation explain_hit_sound;                                            /* `amount` is its SoundKind */
Explanation explain_armour_loss;                                          /* `amount` is the points */
Explanation explain_told_money, explain_told_armour, explain_told_helmet; /* `amount` is the value */
