/* All that GLib does not make portable. A port to Windows rewrites platform.c and nothing else. */
#pragma once

#include "base/job.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Compiles a function twice, and picks the AVX2 one as the program starts if the processor has it. Sanitizers
 * are not ready that early, and clang 14 cannot call such a function from another file; they do without. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* Has libraries take options and the names in archives as UTF-8, whatever the locale. Call it first. */
void platform_use_utf8(void);

/* Makes Ctrl-C and its kin cancel `job`, which must last until the process ends, and a file size limit an
 * ordinary write error. */
void platform_catch_interrupts(Job *job);

/* If an interrupt was caught, ends the process by it, so that a shell's loop stops too. */
void platform_pass_on_interrupt(void);

bool platform_is_terminal(FILE *stream);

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

/* Renames in one step. Without `replace`, fails with EEXIST if `to` exists. Sets errno. */
bool platform_rename(const char *from, const char *to, bool replace);
