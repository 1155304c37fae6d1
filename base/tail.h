/* Follows what another program is still writing: a file, the files that appear in a folder, or standard
 * input. It never waits, and holds no file open between reads, so the writer may replace or delete it. */
#pragma once

#include "base/reader.h"

#include <glib.h>

typedef struct Tail Tail;

/* `source` is "-", a folder, or a file, which need not exist yet. Of a folder only files with this `ending`
 * are followed, and at first only one that was written to in the last `recent_seconds`. */
Tail *tail_new(const char *source, const char *ending, double recent_seconds, GError **error);
void tail_free(Tail *tail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tail, tail_free)

typedef struct {
    Reader bytes;     /* empty if there are none for now; lasts until the next read */
    const char *path; /* likewise */
    bool begins_file;
} TailPiece;

/* `now` is any steady clock, in seconds. */
TailPiece tail_read(Tail *tail, double now);
