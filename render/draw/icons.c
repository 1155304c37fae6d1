#include "render/draw/icons.h"

#include <stdlib.h>

/* Shapes on a grid 24 tall. "M" begins a polygon of x y pairs; "O" is a circle: x, y, radius. Where two
 * shapes overlap there is a hole. */
enum { GRID_HEIGHT = 24 };

static const struct {
    int width;
    const char *shapes;
} ICONS[] = {
    [ICON_KNIFE] = {50, "M1 10 16 9 16 5 19 5 19 8 38 8 49 6 44 13 36 16 19 16 19 19 16 19 16 15 3 17 1 15"},
    [ICON_PISTOL] = {32, "M3 3 5 3 5 2 7 2 7 3 28 3 29 2 30 3 31 3 31 9 21 10 20 15 13 15 11 23 2 23 5 11 1 9"
                         "M14 10.5 19 10.5 18.4 13.4 13.6 13.4"},
    [ICON_SHOTGUN] =
        {68, "M0 10 13 9 18 7 68 7 68 10 62 10 62 13 54 13 54 15 39 15 39 13 26 13 25 16 20 16 19 13 "
             "16 15 13 14 1 19"},
    [ICON_SMG] =
        {50, "M0 6 12 6 13 3 16 3 16 5 42 5 43 2 45 2 45 7 50 7 50 10 44 10 43 12 32 12 33 17 36 22 31 24 "
             "28 18 27 12 21 12 18 21 13 20 15 12 12 9 4 9 3 15 0 15"},
    [ICON_RIFLE] =
        {68, "M0 8 14 8 17 5 36 5 37 4 39 5 53 5 56 7 63 7 63 3 65 3 65 7 68 7 68 9.5 51 9.5 50 12 37 12 "
             "39 17 44 21 40 24 34 19 31 12 24 12 21 21 16 20 18 12 15 12 1 17"},
    [ICON_CARBINE] =
        {68, "M0 7 17 7 19 2 32 2 33 6 50 6 52 2 54 2 54 7 68 7 68 11 52 11 52 12 36 12 36 17 38 22 32 "
             "23 30 17 30 13 24 13 21 21 16 20 18 12 11 11 3 17 0 17M21 4 30 4 30.5 6 20.5 6"},
    [ICON_SNIPER] =
        {76, "M0 10 22 10 26 9 26 7 20 7.5 20 2.5 26 3.5 35 3.5 42 2 42 8 35 7 35 9 71 9.5 71 8.5 76 8.5 "
             "76 12.5 71 12.5 71 11.7 51 12 50 15 35 15 35 19 29 19 29 15 22 15 20 21 15 21 14 18 9 18 8 "
             "20 0 20M13 13 18 13 17 16 12 16"},
    [ICON_MACHINE_GUN] =
        {68, "M0 7 14 7 17 4 38 4 40 1 46 1 46 3 42 3 41 6 60 6 61 3 63 3 63 7 68 7 68 10 57 10 61 22 "
             "59 22 54 12 41 13 41 23 28 23 28 13 23 13 21 21 16 20 17 12 9 12 1 16"},
    [ICON_HE] = {20, "O9 15.5 8M6 2 12 2 17 6 19.5 13 18 13 15 7 12 5.5 12 7.3 6 7.3"},
    [ICON_FLASH] =
        {18, "M5 1 11 1 16 6 17 16 15.4 16 14 7 11 4.6 11 6 13 8 13 23 3 23 3 8 5 6O8 11.5 1.7O8 18.5 1.7"},
    [ICON_SMOKE] =
        {18, "M5 1 11 1 16.5 5 17.5 15 16 15 15 6 11 4 11 6 14 7 14 23 2 23 2 7 5 6M2 11 14 11 14 14 2 14"},
    [ICON_BOMB] = {26,
                   "M1 7 5 7 5 3 16 3 16 7 14 7 14 5 7 5 7 7 25 7 25 22 1 22M4.5 10 21.5 10 21.5 14 4.5 14"
                   "O7 18 1.6O13 18 1.6O19 18 1.6"},
    [ICON_KIT] = {22, "M8 0 10 6 12 6 14 0 17 5 14.5 11 20 18 19 24 16.5 24 16.5 19 11 13.5 5.5 19 5.5 24 3 "
                      "24 2 18 7.5 11 5 5"},
    [ICON_SKULL] =
        {22, "M7 1.5 11 1 15 1.5 19 4 21 8.5 21 13 19.5 16 17 17.5 17 23 14 23 14 20 12.5 20 12.5 23 9.5 23 "
             "9.5 20 8 20 8 23 5 23 5 17.5 2.5 16 1 13 1 8.5 3 4O6.8 11.5 3O15.2 11.5 3"},
    [ICON_HEADSHOT] =
        {24, "O12 12 9O12 12 6.4O12 12 3.2M10.8 0 13.2 0 13.2 3 10.8 3M10.8 21 13.2 21 13.2 24 10.8 24"
             "M0 10.8 3 10.8 3 13.2 0 13.2M21 10.8 24 10.8 24 13.2 21 13.2"},
    [ICON_CLOCK] = {24, "O12 12 11M10.5 4.5 13.5 4.5 13.5 11 18.5 14 17 16.5 10.5 12.8"},
    [ICON_BLAST] =
        {24,
         "M12 0 14.5 7 21 3 18 10 24 13 17.5 15 20 22.5 13.5 18 10 24 8.5 17 1 19 6 13 0 8 7.5 8 6 1.5 10 6"},
    [ICON_PERSON] = {18, "O9 6 5M1 23 1 17 3 14 6 12.6 12 12.6 15 14 17 17 17 23"},
    [ICON_STAR] = {24, "M12 0.5 15.3 8.3 23.5 9 17.2 14.6 19.2 23 12 18.5 4.8 23 6.8 14.6 0.5 9 8.7 8.3"},
    [ICON_VEST] = {20, "M10 1 14 3 19 4 19 12 17.5 16.5 14.5 20.3 10 23.5 5.5 20.3 2.5 16.5 1 12 1 4 6 3"},
    [ICON_HELMET] =
        {24, "M12 2.5 16.5 3.3 20 6 22 10 22.3 13 24 14.5 12.5 15 10.5 21.5 5 21.5 0.5 19.5 1.5 16 1.7 10 "
             "3.8 6 7.5 3.3"},
    [ICON_NONE] = {0, ""},
};

Icon icon_of_weapon(Weapon weapon)
{
    static const Icon BY_CLASS[] = {[CLASS_UNKNOWN] = ICON_NONE,  [CLASS_KNIFE] = ICON_KNIFE,
                                    [CLASS_PISTOL] = ICON_PISTOL, [CLASS_SHOTGUN] = ICON_SHOTGUN,
                                    [CLASS_SMG] = ICON_SMG,       [CLASS_RIFLE] = ICON_CARBINE,
                                    [CLASS_SNIPER] = ICON_SNIPER, [CLASS_MACHINE_GUN] = ICON_MACHINE_GUN,
                                    [CLASS_GRENADE] = ICON_HE,    [CLASS_BOMB] = ICON_BOMB};
    switch (weapon) {
    case WEAPON_AK47:
    case WEAPON_GALIL: return ICON_RIFLE;
    case WEAPON_FLASHBANG: return ICON_FLASH;
    case WEAPON_SMOKEGRENADE: return ICON_SMOKE;
    default: return BY_CLASS[weapon_class(weapon)];
    }
}

Icon icon_of_reason(RoundReason reason)
{
    switch (reason) {
    case REASON_ELIMINATION:
    case REASON_VIP_KILLED: return ICON_SKULL;
    case REASON_BOMB_EXPLODED: return ICON_BLAST;
    case REASON_BOMB_DEFUSED: return ICON_KIT;
    case REASON_TIME: return ICON_CLOCK;
    case REASON_HOSTAGES_RESCUED:
    case REASON_ESCAPE: return ICON_PERSON;
    default: return ICON_NONE;
    }
}

double icon_width(Icon icon, double size)
{
    return size * ICONS[icon].width / GRID_HEIGHT;
}

static double next_number(const char **shapes)
{
    char *end = NULL;
    const double number = g_ascii_strtod(*shapes, &end);
    *shapes = end;
    return number;
}

static void trace_shapes(cairo_t *cr, const char *shapes)
{
    while (*shapes) {
        const char command = *shapes;
        shapes += command != ' ';
        const double x = next_number(&shapes), y = next_number(&shapes);
        if (command == 'O')
            path_circle(cr, x, y, next_number(&shapes));
        else if (command == 'M')
            cairo_move_to(cr, x, y);
        else
            cairo_line_to(cr, x, y);
    }
}

void icon_draw(cairo_t *cr, Icon icon, double x, double y, double size, Colour colour)
{
    cairo_save(cr);
    cairo_translate(cr, x - icon_width(icon, size) / 2, y - size / 2);
    cairo_scale(cr, size / GRID_HEIGHT, size / GRID_HEIGHT);
    cairo_new_path(cr);
    trace_shapes(cr, ICONS[icon].shapes);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    fill_with(cr, colour, 1);
    cairo_restore(cr);
}
