/* A review page that plays a cut list. It holds what each recording's own page would, for the rounds that the
 * cuts lie in, so notes are kept by recording as on any page. */
#pragma once

#include "web/review/review.h"

typedef struct Playlist Playlist;

/* `name` titles the page and its copies. It has `cut_count` places, and passes over those that stay empty. */
Playlist *playlist_new(const char *name, size_t cut_count);
void playlist_free(Playlist *playlist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playlist, playlist_free)

typedef struct {
    size_t place;
    Span span;
    const char *caption;
} PlaylistCut;

/* Adds a recording with its cuts (of PlaylistCut), which choose the spans in place of the options'. The
 * replay may be freed afterwards. */
bool playlist_add(Playlist *playlist, const Replay *replay, ReviewOptions options, const GArray *cuts,
                  GPtrArray *warnings, GError **error);

GString *playlist_page(const Playlist *playlist, const Theme *theme);
