/* All that GLib does not make portable. platform_posix.c and platform_windows.c each have all of it. */
#pragma once

#include "base/job.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct archive;

/* Call it first. Has the standard streams carry bytes unchanged, and the console and libraries take text as
 * UTF-8. Returns the command line's words, which last until the process ends. */
char **platform_start(char **argv);

/* Fails if files that come with the program are not beside it. */
bool platform_check_installation(GError **error);

/* What a word on the command line stands for, where the shell leaves wildcards to the program. */
GStrv platform_expand_wildcards(const char *word);

/* Makes Ctrl-C and its kin cancel `job`, which must last until the process ends, and a file size limit an
 * ordinary write error. */
void platform_catch_interrupts(Job *job);

/* If an interrupt was caught, ends the process by it, so that a shell's loop stops too. */
void platform_pass_on_interrupt(void);

bool platform_is_terminal(FILE *stream);

/* Whether Explorer started the program, in a console of its own that closes when it ends. */
bool platform_owns_console(void);

/* How many cores this process may run on. */
int platform_core_count(void);

/* A new descriptor for reading bytes from a pipe, or with "-" from standard input; -1 with errno set. */
int platform_open_pipe(const char *path);

/* Waits for some bytes: 0 at the end, -1 with errno set on an error or an interrupt. */
ptrdiff_t platform_read(int descriptor, void *buffer, size_t size);

/* Reads what standard input already holds, without waiting. 0 if that is nothing, and at its end. */
size_t platform_read_waiting_input(void *buffer, size_t size);

/* Whether both paths lead to one existing file, through whatever links. "-" is standard input. */
bool platform_same_file(const char *a, const char *b);

/* The path with its links followed, or a copy if it leads nowhere; free it with g_free. */
char *platform_resolve_path(const char *path);

/* Opens a new file for writing bytes; NULL with errno set, also if it exists. */
FILE *platform_create_file(const char *path);

/* Renames in one step. Without `replace`, fails with EEXIST if `to` exists. Sets errno. */
bool platform_rename(const char *from, const char *to, bool replace);

/* Keeps a file or a folder whose name begins with a dot out of listings, where the dot is not enough. */
void platform_hide(const char *path);

/* libarchive's archive_read_open_filename, for a name in any script. */
int platform_open_archive(struct archive *archive, const char *path, size_t block_bytes);

/* Hands a web address, a file or a folder to the user's own program for it, and does not wait. A file that is
 * a program would be run, so pass only what we made. */
bool platform_open_for_user(const char *target, GError **error);

/* Our folder for what can be made again. It may not exist yet; free it with g_free. For settings,
 * g_get_user_config_dir is right on every system. */
char *platform_cache_folder(void);

/* The folder that holds the program; free it with g_free. */
char *platform_program_folder(void);

/* Where paths begin: "/", or each drive. */
GStrv platform_root_folders(void);

/* Fills the buffer with bytes that nobody can guess. */
bool platform_random_bytes(void *buffer, size_t size);

/* The word as the system's usual shell wants it typed; free it with g_free. */
char *platform_quote_word(const char *word);

/* Where Steam itself may be installed. They need not exist. */
GStrv platform_steam_folders(void);
