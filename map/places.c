#include "map/places.h"

#include <string.h>

void places_free(Places *places)
{
    if (!places)
        return;
    g_array_unref(places->list);
    g_array_unref(places->crcs);
    g_array_unref(places->floors);
    g_free(places->path);
    g_free(places);
}

/* Counts the edges to the east of the spot. Each is measured from its southern end, so that a spot on an edge
 * that two places share is in exactly one of them. */
static bool outline_contains(const GArray *outline, Vec2 spot)
{
    const Vec2 *corners = (const Vec2 *)outline->data;
    bool inside = false;
    for (guint i = 0, before = outline->len - 1; i < outline->len; before = i++) {
        const bool rises = corners[before].y < corners[i].y;
        const Vec2 south = corners[rises ? before : i], north = corners[rises ? i : before];
        if (spot.y >= south.y && spot.y < north.y &&
            spot.x < south.x + (north.x - south.x) * (spot.y - south.y) / (north.y - south.y))
            inside = !inside;
    }
    return inside;
}

const Place *places_at(const Places *places, Vec3 feet)
{
    for (guint i = places ? places->list->len : 0; i > 0; i--) {
        const Place *place = &g_array_index(places->list, Place, i - 1);
        if (box_contains(place->bounds, feet) && outline_contains(place->corners, vec3_xy(feet)))
            return place;
    }
    return NULL;
}

char place_site(const Place *place)
{
    const char *whole = place ? place->part_of : NULL;
    return (char)(whole && g_ascii_isalnum(whole[0]) && !whole[1] ? whole[0] : 0);
}

static void reletter(char *text, const LetterMap *letters)
{
    for (size_t i = 0; text && text[i]; i++) {
        const bool stands_alone = (i == 0 || text[i - 1] == ' ') && (!text[i + 1] || text[i + 1] == ' ');
        if (stands_alone && letters->to[(unsigned char)text[i]])
            text[i] = letters->to[(unsigned char)text[i]];
    }
}

void places_reletter(Places *places, const LetterMap *letters)
{
    for (guint i = 0; i < places->list->len; i++) {
        Place *place = &g_array_index(places->list, Place, i);
        reletter(place->name, letters);
        reletter(place->part_of, letters);
    }
}
