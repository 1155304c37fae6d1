/* The scouting report: one HTML page on one team, which needs no other file. */
#pragma once

#include "analysis/scouting/dossier.h"
#include "render/draw/theme.h"

/* Adds what the user should know to `warnings`. Fails only when cancelled. */
GString *scout_page(const Dossier *dossier, const Theme *theme, GPtrArray *warnings, GError **error);
