/* A result that appears whole or not at all: it is written aside, and renamed into place by output_commit.
 * A path of NULL or "-" is the job's standard output. Devices and pipes are written directly. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Output Output;

/* From now on no output of the current job may take this file's place, even with `replace`. */
void output_protect(const char *input_path);

bool output_is_standard(const char *path);

/* Whether output_open would allow this path. Call it before long work. */
bool output_check(const char *path, bool replace, GError **error);

/* Makes a folder for outputs, with its parents. */
bool output_make_folder(const char *path, GError **error);

Output *output_open(const char *path, bool replace, GError **error);

/* Write without checking: output_commit reports any failure. */
FILE *output_stream(const Output *output);

/* The file that is being written, for a library that opens it by itself; NULL for standard output. */
const char *output_working_path(const Output *output);

/* Fails after a write error or once the job is cancelled. */
bool output_commit(Output *output, GError **error);

/* From now on this thread's commits call `watcher` (may be NULL), just before the finished file takes its
 * name. */
typedef void (*CommitWatcher)(const char *path, const char *finished_file);
void output_watch_commits(CommitWatcher watcher);

/* Leaves nothing behind of an output that was not committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* Opens, writes and commits. */
bool output_write(const char *path, bool replace, const void *bytes, size_t size, GError **error);
