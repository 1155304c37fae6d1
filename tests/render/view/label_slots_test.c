#include "render/view/label_slots.h"

#include <criterion/criterion.h>

enum { HUDDLE = 5, NAME_WIDTH = 70, LETTER_HEIGHT = 16 };
static const NameRoom ROOM = {.bounds = {0, 0, 1000, 1000}};

static void huddle(Label *labels)
{
    for (int i = 0; i < HUDDLE; i++) {
        const Vec2 at = {500.0F + 9.0F * (float)(i % 3), 500.0F + 5.0F * (float)i};
        labels[i] = (Label){at, at, NAME_WIDTH, SLOT_NEW};
    }
    labels_choose_slots(labels, HUDDLE, &ROOM, 1);
}

Test(label_slots, five_who_stand_together_all_keep_a_readable_name)
{
    Label labels[HUDDLE];
    huddle(labels);
    for (int i = 0; i < HUDDLE; i++) {
        cr_assert_geq(labels[i].slot, 0);
        for (int j = 0; j < i; j++) {
            const Vec2 a = label_offset(labels[i].slot, NAME_WIDTH, 1),
                       b = label_offset(labels[j].slot, NAME_WIDTH, 1);
            cr_assert(fabsf(labels[i].at.x + a.x - labels[j].at.x - b.x) >= NAME_WIDTH ||
                      fabsf(labels[i].at.y + a.y - labels[j].at.y - b.y) >= LETTER_HEIGHT);
        }
    }
}

Test(label_slots, shuffling_on_the_spot_moves_no_name)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    Label settled[HUDDLE], labels[HUDDLE];
    huddle(settled);
    labels_choose_slots(settled, HUDDLE, &ROOM, 1);
    for (int step = 0; step < 100; step++) {
        for (int i = 0; i < HUDDLE; i++) {
            labels[i] = settled[i];
            labels[i].ahead.x = labels[i].at.x += (float)g_rand_double_range(random, -1.5, 1.5);
        }
        labels_choose_slots(labels, HUDDLE, &ROOM, 1);
        for (int i = 0; i < HUDDLE; i++)
            cr_assert_eq(labels[i].slot, settled[i].slot);
    }
}

Test(label_slots, a_name_at_the_top_edge_stays_inside)
{
    Label label = {{500, 12}, {500, 12}, NAME_WIDTH, SLOT_NEW};
    labels_choose_slots(&label, 1, &ROOM, 1);
    cr_assert_geq(label.slot, 0);
    cr_assert_geq(label_offset(label.slot, NAME_WIDTH, 1).y, 0);
}
