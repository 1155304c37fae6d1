/* Many demos, known through an index that keeps itself up to date. docs/formats.md describes it.
 *
 * One thread uses a Library at a time. Any number of them, in any processes, may share one index. */
#pragma once

#include "analysis/replay.h"

typedef struct Library Library;
typedef struct Scouting Scouting; /* library/scouting.h */

/* A demo knows its players and its teams. Across demos, the same person is one *human*, and the same team is
 * one *club*, whatever they call themselves. */
enum { NO_CLUB = -1 };

typedef struct {
    const char *name;     /* the one he used longest, tag and all */
    const char *key;      /* `player` in the index's tables */
    const char *identity; /* see PlayerIdentity.name; NULL if he is nameless */
    const char *aliases;  /* every name he used, with and without the tag; each ends in a newline */
    uint64_t steam_id;    /* 0 if he has none of his own */
    int team;             /* or NO_TEAM */
    int human;            /* the same number in every demo of the library */
} LibraryPlayer;

typedef struct {
    const char *name; /* as match_team_title; NULL in a demo without sides */
    bool has_name;    /* false for "Team 1" */
    int score;
    int club; /* the same number in every demo of the library, or NO_CLUB */
} LibraryTeam;

typedef struct {
    int64_t id;          /* `demo_id` in the index's tables */
    const char *path;    /* as the user would type it; of its copies, the first */
    const char *content; /* as demo_digest */
    const char *date;    /* "2007-12-24 21:30": from an HLTV file's name, else when the file was changed */
    const char *maps;    /* those of its live rounds, in order; each ends in a newline */
    const char *doubts;  /* on which rounds count; each ends in a newline */
    const char *opening; /* equal for a recording and an incomplete copy of it, and seldom for two others */
    const char *surroundings; /* as in LibraryFile */
    const char *options;      /* a digest of those that it was read with */
    double duration;
    int rounds;    /* that count */
    bool has_maps; /* all of its maps were found */
    bool is_pov;
    LibraryTeam teams[TEAM_COUNT]; /* as Match.teams */
    LibraryPlayer *players;        /* as Match.players */
    size_t player_count;
} LibraryDemo;

typedef struct {
    const char *index_path; /* NULL for the one in the user's cache folder */
    bool is_temporary;      /* in place of either, an index that lasts only as long as the library */
    const char *release;    /* of the program; an index from another is rebuilt */
    ReplayOptions replay;

    /* The played rounds that count in the demo of this content, as MatchOptions.live and newly allocated;
     * NULL to leave it to `replay`. This and the next may be NULL, and are called on any of the job's
     * threads, one call at a time. */
    char *(*live_rounds)(const char *content, void *context);

    /* Called for each demo as soon as it is in the index, and again if it had to be read again. The demo
     * lasts only for the call, and `human` and `club` are not yet set. It may still turn out to be an
     * incomplete copy of another, and then it is not among the matches. */
    void (*on_demo)(const LibraryDemo *demo, void *context);
    void *context;

    Scouting *scouting; /* sees each demo that is read; may be NULL */
} LibraryOptions;

/* Indexes what is new or changed in the NULL-terminated files, archives and folders. What cannot be read is
 * named in a message and passed over. Borrows the options' text and the paths. */
Library *library_open(const char *const *paths, const LibraryOptions *options, GError **error);
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

/* Of LibraryDemo *, in the order of the paths and by name, each recording once. It may be empty. The demos
 * last as long as the library. */
const GPtrArray *library_matches(const Library *library);

/* How many files, folders or demos could not be read. */
guint library_unread(const Library *library);

/* These find what a user typed, by the rules of match_find_player. A player also answers to his key. */
bool library_find_human(const Library *library, const char *typed, int *human, GError **error);
bool library_find_club(const Library *library, const char *typed, int *club, GError **error);

/* The latest name, for a player without his tag. */
const char *library_human_name(const Library *library, int human);
const char *library_club_name(const Library *library, int club);

/* An index into its players or teams; -1 if they are not in it. */
int library_player_in(const LibraryDemo *demo, int human);
int library_team_in(const LibraryDemo *demo, int club);

bool library_demo_is_on(const LibraryDemo *demo, const char *map);

/* A new array of the club's demos on that map, oldest first. NO_CLUB and NULL stand for any. */
GPtrArray *library_club_demos(const Library *library, int club, const char *map);

/* Reads the demo without maps and as it was indexed, so that the numbers of its players, teams and rounds
 * agree. Threads may call this at once. */
Replay *library_open_replay(Library *library, const LibraryDemo *demo, GError **error);
