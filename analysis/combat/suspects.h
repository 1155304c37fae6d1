/* Explaining one injury. Each possible cause is weighed by how often such a thing hurts anyone, by the aim,
 * and by how well the loss fits; the heaviest is taken. */
#pragma once

#include "analysis/combat/damage.h"

/* The wound at this index with its attacker and cause filled in, as far as they can be known. */
Wound suspects_judge(const Damage *damage, size_t index);
