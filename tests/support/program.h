/* Runs the built program as a user would, in a scratch folder of the test's own. All that these functions
 * return lasts until the test ends; free none of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    const char *out, *err;
} Outcome;

/* RUN("info", sample_demo(), "--json"). The current folder is the scratch folder. */
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
Outcome run_program(const char *const *arguments);

/* The same, and fails the test unless the status is 0. */
#define RUN_OK(...) run_program_ok((const char *const[]){__VA_ARGS__, NULL})
Outcome run_program_ok(const char *const *arguments);

/* Starts a server, and gives the first line that it prints. It ends with the test at the latest. */
typedef struct {
    GPid process;
    const char *address;
} Started;
Started start_program(const char *const *arguments);

/* Waits for its end, and gives the exit status. */
int await_program(Started started);

/* Runs a shell script there; $DEMRADAR is the program and $SAMPLES the samples folder. */
Outcome run_shell(const char *script);

/* Absolute paths. */
const char *sample_demo(void);
const char *repository_path(const char *relative);
const char *scratch_path(const char *name);

/* Makes parent folders too, and returns the absolute path. A `size` of -1 takes a string. */
const char *scratch_write(const char *name, const void *bytes, gssize size);

/* Fails the test if the file cannot be read. */
const char *scratch_read(const char *name);
bool scratch_has(const char *name);
