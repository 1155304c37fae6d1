/* All that the index holds of one demo. It is made without the store, so that many can be made at once, and
 * then written in one transaction. */
#pragma once

#include "analysis/moments/moment.h"
#include "library/library.h"
#include "library/store.h"

enum { STRING_BLOCK_BYTES = 1 << 14 };

typedef struct Entry Entry;

/* The game files that an entry depends on. If they change, the demo is read again. */
typedef struct {
    const char *lookups; /* see game_files_that_matter */
    const char *stamp;
} EntryGameFiles;

Entry *entry_new(const Replay *replay, GError **error);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* Takes the place of what the index held of that content. `options` is as in LibraryDemo. */
void entry_write(const Entry *entry, Store *store, const char *content, const char *options,
                 EntryGameFiles game_files);

void entry_delete(Store *store, int64_t id);

/* NULL if the index lacks it. Its text is put into `strings`, and it has no path or date yet. Free it with
 * entry_free_demo. */
LibraryDemo *entry_read_demo(Store *store, const char *content, GStringChunk *strings,
                             EntryGameFiles *game_files);
void entry_free_demo(gpointer demo);

/* Whether another run has since read the demo with other options, so that its rows are no longer ours. */
bool entry_is_replaced(Store *store, const LibraryDemo *demo);

/* The list lasts until the next call. `texts` is filled for it. False if the index lacks it. */
bool entry_read_moments(Store *store, const LibraryDemo *demo, MomentKind kind, GByteArray *items,
                        GPtrArray *texts, MomentList *list);
