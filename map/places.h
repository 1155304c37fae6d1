/* The names that players call, from overviews/MAP_places.txt. docs/places.md describes the file. */
#pragma once

#include "map/map.h"

#include <limits.h>

#define PLACES_ENDING "_places.txt"

/* An upright prism. Several may have one name. */
typedef struct {
    char *name;
    char *part_of; /* a wider place, or a bomb site's capital letter; may be NULL */
    Box bounds;
    GArray *corners; /* of Vec2, three or more; shared, so never changed */
} Place;

/* A spot at which the map that the file is for has a floor. */
typedef struct {
    Vec3 feet;
    int line;
} FloorCheck;

struct Places {
    char *path;
    GArray *list;   /* of Place; where they overlap, the later one holds */
    GArray *crcs;   /* of uint32_t: versions of the map that the file is known to fit */
    GArray *floors; /* of FloorCheck */
    bool marks_sites;
};

/* `shipped` (may be NULL) is what a `shipped` block takes over. An error reads "PATH:LINE: cause". */
Places *places_parse(const char *path, const char *text, size_t size, const Places *shipped, GError **error);
void places_free(Places *places);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Places, places_free)

/* NULL if no place holds these feet, or `places` is NULL. */
const Place *places_at(const Places *places, Vec3 feet);

/* The letter of the bomb site that it is part of; 0 if there is none, or `place` is NULL. */
char place_site(const Place *place);

typedef struct {
    char to[UCHAR_MAX + 1]; /* by the old letter; 0 to keep it */
} LetterMap;

/* Replaces each letter that is a word of its own, as in "A Site". */
void places_reletter(Places *places, const LetterMap *letters);
