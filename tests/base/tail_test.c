#include "base/tail.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <utime.h>

static void append(const char *name, const char *text)
{
    FILE *file = g_fopen(scratch_path(name), "ab");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* What has come by then, with "[NAME]" where a file begins. Lasts until the next call. */
static const char *news(Tail *tail, double now)
{
    static char text[256];
    g_autoptr(GString) all = g_string_new("");
    for (TailPiece piece; (piece = tail_read(tail, now)).bytes.size;) {
        g_autofree char *name = g_path_get_basename(piece.path);
        if (piece.begins_file)
            g_string_append_printf(all, "[%s]", name);
        g_string_append_len(all, (const char *)piece.bytes.data, (gssize)piece.bytes.size);
    }
    g_strlcpy(text, all->str, sizeof text);
    return text;
}

Test(tail, a_file_is_awaited_and_then_read_as_it_grows)
{
    g_autoptr(Tail) tail = tail_new(scratch_path("a.dem"), ".dem", 30, NULL);
    cr_expect_str_empty(news(tail, 0));
    append("a.dem", "");
    cr_expect_str_empty(news(tail, 1));
    append("a.dem", "one ");
    cr_expect_str_eq(news(tail, 2), "[a.dem]one ");
    append("a.dem", "two");
    cr_expect_str_eq(news(tail, 60), "two");
    cr_expect_null(tail_new(scratch_path("typo/a.dem"), ".dem", 30, NULL));
}

Test(tail, a_replaced_file_begins_again_whether_shorter_or_longer)
{
    g_autoptr(Tail) tail = tail_new(scratch_write("a.dem", "the first", -1), ".dem", 30, NULL);
    news(tail, 0);
    scratch_write("a.dem", "short", -1);
    cr_expect_str_eq(news(tail, 1), "[a.dem]short");
    g_remove(scratch_path("a.dem"));
    cr_expect_str_empty(news(tail, 2));
    scratch_write("a.dem", "a longer one", -1);
    cr_expect_str_eq(news(tail, 3), "[a.dem]a longer one");
}

Test(tail, a_folder_moves_on_to_each_new_demo_once_the_last_is_quiet)
{
    g_utime(scratch_write("demos/last week.dem", "old", -1), &(struct utimbuf){1000, 1000});
    scratch_write("demos/notes.txt", "text", -1);
    g_autoptr(Tail) tail = tail_new(scratch_path("demos"), ".dem", 30, NULL);
    cr_expect_str_empty(news(tail, 0));
    append("demos/nuke.DEM", "a");
    cr_expect_str_eq(news(tail, 1), "[nuke.DEM]a");
    append("demos/train.dem", "b");
    append("demos/nuke.DEM", "c");
    cr_expect_str_eq(news(tail, 2), "c");
    cr_expect_str_eq(news(tail, 4), "[train.dem]b");
    cr_expect_str_empty(news(tail, 8));
}
