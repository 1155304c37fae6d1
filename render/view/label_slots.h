/* Choosing, at one moment, on which side of its marker each name goes. */
#pragma once

#include "render/draw/shapes.h"

enum { SLOT_USUAL = 0, SLOT_HIDDEN = -1, SLOT_NEW = -2 };

typedef struct {
    Vec2 at, ahead; /* the marker now, and a moment later */
    float width;
    int slot; /* in: the one it had, or SLOT_NEW; out: the one it gets, or SLOT_HIDDEN */
} Label;

/* From the marker to the middle of its name, in pixels. */
Vec2 label_offset(int slot, float width, float unit);

/* Whether the name is far enough from its marker to need a line to it. */
bool label_needs_leader(int slot);

enum { MOST_KEPT_CLEAR = 12 };

/* Where names may go. */
typedef struct {
    Rect bounds;
    Rect kept_clear[MOST_KEPT_CLEAR]; /* a name leaves these as it would the bounds */
    size_t kept_count;
} NameRoom;

void labels_choose_slots(Label *labels, size_t count, const NameRoom *room, float unit);
