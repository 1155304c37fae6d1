/* Scripts (see script.h) of whole matches, as servers with all kinds of habits run and record them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Newly allocated. The rounds that count are those in capitals. */
char *generate_match(GRand *random);
