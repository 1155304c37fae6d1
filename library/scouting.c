#include "library/scouting.h"

#include "analysis/match/name_fit.h"
#include "analysis/scouting/shared_stage.h"
#include "base/error.h"
#include "base/job.h"
#include "base/pool.h"
#include "library/library_private.h"

#include <stdatomic.h>

struct Scouting {
    const char *team, *map;
    GHashTable *early_notes[TEAM_COUNT]; /* DemoNotes by content, taken while the demo was indexed */
};

Scouting *scouting_new(const char *team, const char *map)
{
    Scouting *scouting = g_new(Scouting, 1);
    *scouting = (Scouting){.team = team, .map = map};
    for (int i = 0; i < TEAM_COUNT; i++)
        scouting->early_notes[i] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)demo_notes_free);
    return scouting;
}

void scouting_free(Scouting *scouting)
{
    for (int i = 0; i < TEAM_COUNT; i++)
        g_hash_table_unref(scouting->early_notes[i]);
    g_free(scouting);
}

static DemoNotes *take_notes(Library *library, const Replay *replay, int team, const char *map)
{
    DemoNotes *notes = demo_notes_new(replay, team, map);
    if (!demo_notes_are_empty(notes))
        stage_cache_keep_maps(library->stages, replay);
    return notes;
}

/* Which team is meant is known only once all demos are in the index, so this takes each whose name fits. If
 * the team played a demo under another name, that demo is read again later. */
void scouting_note_demo(Scouting *scouting, Library *library, const Replay *replay, const char *content)
{
    g_autofree char *folded = name_fold(scouting->team);
    for (int team = 0; replay->match->has_sides && team < TEAM_COUNT; team++) {
        if (name_fit(match_team_title(replay->match, team), scouting->team, folded) == FIT_NONE)
            continue;
        DemoNotes *notes = take_notes(library, replay, team, scouting->map);
        pthread_mutex_lock(&library->lock);
        g_hash_table_insert(scouting->early_notes[team], g_strdup(content), notes);
        pthread_mutex_unlock(&library->lock);
    }
}

typedef struct {
    const LibraryDemo *demo;
    int team;
    DemoNotes *notes; /* NULL until the demo has been read */
} ScoutedDemo;

typedef struct {
    Library *library;
    const char *map;
    ScoutedDemo *demos;
    guint count;
    GArray *matches; /* of ScoutedMatch, borrowed: all, once each demo has been read */
    atomic_int done;
} Gathering;

static ScoutedDemo begin_demo(Scouting *scouting, const LibraryDemo *demo, int club)
{
    const int team = library_team_in(demo, club);
    g_autofree gpointer content = NULL;
    gpointer notes = NULL;
    g_hash_table_steal_extended(scouting->early_notes[team], demo->content, &content, &notes);
    return (ScoutedDemo){demo, team, notes};
}

/* The replay's combat and economy must not have been worked out yet, as they depend on the stages. */
static DemoNotes *take_notes_on_shared_stages(const Gathering *gathering, Replay *replay, int team)
{
    const Timeline *timeline = replay->timeline;
    Stage **own = replay->stages;
    g_autofree Stage **shared = g_new(Stage *, timeline->part_count);
    for (size_t i = 0; i < timeline->part_count; i++)
        shared[i] = (Stage *)shared_stage(gathering->matches, own[i], timeline->parts[i].map_crc);
    replay->stages = shared;
    DemoNotes *notes = take_notes(gathering->library, replay, team, gathering->map);
    replay->stages = own;
    return notes;
}

static bool read_if_needed(size_t index, void *data, GError **error)
{
    Gathering *gathering = data;
    ScoutedDemo *scouted = &gathering->demos[index];
    if (!scouted->notes) {
        Replay *replay = library_open_replay_with_maps(gathering->library, scouted->demo, error);
        if (!replay)
            return false;
        scouted->notes = take_notes_on_shared_stages(gathering, replay, scouted->team);
        stage_cache_close_replay(gathering->library->stages, replay);
    }
    job_report_progress(atomic_fetch_add(&gathering->done, 1) + 1, gathering->count);
    return true;
}

static bool read_demos(Gathering *gathering, GError **error)
{
    atomic_store(&gathering->done, 0);
    return pool_for_each(gathering->count, read_if_needed, gathering, error);
}

/* Which files were found for a map is known only once all demos are read. Those that found others than the
 * shared ones are read again. */
static bool share_stages(Gathering *gathering, GError **error)
{
    for (guint i = 0; i < gathering->count; i++) {
        const GArray *own = demo_notes_matches(gathering->demos[i].notes);
        g_array_append_vals(gathering->matches, own->data, own->len);
    }
    bool all_fit = true;
    for (guint i = 0; i < gathering->count; i++) {
        if (notes_fit_shared_stages(gathering->matches, gathering->demos[i].notes))
            continue;
        g_clear_pointer(&gathering->demos[i].notes, demo_notes_free);
        all_fit = false;
    }
    return all_fit || read_demos(gathering, error);
}

static void add_demo(Dossier *dossier, const Library *library, const ScoutedDemo *scouted)
{
    const LibraryDemo *demo = scouted->demo;
    const int opponent = demo->teams[1 - scouted->team].club;
    g_autofree ScoutedPlayer *players = g_new(ScoutedPlayer, demo->player_count);
    for (size_t i = 0; i < demo->player_count; i++)
        players[i] =
            (ScoutedPlayer){demo->players[i].human, library_human_name(library, demo->players[i].human)};
    const DemoLabels labels = {.demo = demo->path,
                               .date = demo->date,
                               .opponent = opponent == NO_CLUB ? NULL : library_club_name(library, opponent),
                               .players = players};
    dossier_add(dossier, scouted->notes, &labels);
}

static bool check_rounds(const Dossier *dossier, const char *map, GError **error)
{
    return dossier->rounds->len > 0 ||
           fail(error, FAULT_INPUT,
                "The demos have no round of %s%s%s that counts and was recorded from start to end.",
                dossier->team, map ? " on " : "", map ? map : "");
}

Dossier *scouting_gather(Scouting *scouting, Library *library, GError **error)
{
    int club = NO_CLUB;
    if (!library_find_club(library, scouting->team, &club, error))
        return NULL;
    g_autoptr(GPtrArray) demos = library_club_demos(library, club, scouting->map);
    g_autofree ScoutedDemo *scouted = g_new(ScoutedDemo, demos->len);
    for (guint i = 0; i < demos->len; i++)
        scouted[i] = begin_demo(scouting, demos->pdata[i], club);
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(ScoutedMatch));
    Gathering gathering = {
        .library = library, .map = scouting->map, .demos = scouted, .count = demos->len, .matches = matches};
    const bool read = read_demos(&gathering, error) && share_stages(&gathering, error);
    g_autoptr(Dossier) dossier = dossier_new(library_club_name(library, club));
    for (guint i = 0; i < demos->len; i++)
        if (scouted[i].notes)
            add_demo(dossier, library, &scouted[i]);
    return read && check_rounds(dossier, scouting->map, error) ? g_steal_pointer(&dossier) : NULL;
}
