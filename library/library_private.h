/* The inside of a Library, shared by the files of this folder. */
#pragma once

#include "library/game_files.h"
#include "library/library.h"
#include "library/stage_cache.h"
#include "library/store.h"

#include <pthread.h>

struct Library {
    LibraryOptions options;
    char *options_digest; /* of all in them that shapes a demo's rows */
    LibraryWalk walk;
    pthread_mutex_t lock; /* while demos are read at once: for the store, the stamps and the callbacks */
    Store *store;
    GameFileStamps *game_files;
    StageCache *stages;

    GPtrArray *matches;
    GStringChunk *strings;               /* of the matches */
    GPtrArray *human_names, *club_names; /* by number; borrowed */
};

/* library.c */

/* Reads what the index lacks, and lists the matches anew. */
bool library_fill(Library *library, GError **error);

/* Empties the index and fills it again, if its last error was damage. Otherwise false, with `error` kept. */
bool library_recover(Library *library, GError **error);

/* Newly allocated; NULL if the program is to work them out. Hold the lock. */
char *library_live_rounds(const Library *library, const char *content);

/* The same, but takes the lock itself. */
char *library_ask_live_rounds(Library *library, const char *content);

/* As library_open_replay. Close it with stage_cache_close_replay. */
Replay *library_open_replay_with_maps(Library *library, const LibraryDemo *demo, GError **error);

/* scouting.c: sees a demo that has just been read for the index. Do not hold the lock. */
void scouting_note_demo(Scouting *scouting, Library *library, const Replay *replay, const char *content);

/* update.c: brings the index up to date with the walk's files, and fills `matches` from it. */
bool library_update(Library *library, GError **error);

/* update.c: for when another run keeps replacing the rows that this one has written. */
bool library_fail_overtaken(GError **error);

/* copies.c: drops those of `matches` that are only the beginning of another. */
bool library_drop_partial_copies(Library *library, GError **error);

/* people.c: numbers the humans and clubs of `matches`. */
void library_identify(Library *library);
