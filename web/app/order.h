/* What the page asks for, as a command line. The page names no path: demos come from the catalogue, logos
 * from the uploads, and the output is chosen here. */
#pragma once

#include "web/app/catalogue.h"

typedef enum {
    LANE_QUICK, /* starts at once, and its result is for this run only */
    LANE_VIDEO, /* one at a time, into the user's videos */
    LANE_LIVE,  /* runs until it is cancelled, and writes nothing */
} Lane;

typedef struct {
    Lane lane;
    char *label;
    GPtrArray *words;  /* of char *, NULL-terminated: the verb first, and no output yet */
    char *output_name; /* without a folder; NULL in LANE_LIVE */
} Order;

/* `cut_list` is the file that the request's `clips` stands for, or NULL. */
Order *order_read(const json_t *request, const AppHost *host, Catalogue *catalogue, const char *cut_list,
                  GError **error);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* `value` is NULL for a flag. */
void order_add_option(Order *order, const char *name, const char *value);

/* As a user would type it; newly allocated. */
char *order_command_line(const Order *order);
