#include "base/windows_words.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

static void expect_mended(const char *typed, const char *expected)
{
    g_autofree char *mended = windows_mend_quoted_folders(typed);
    cr_expect_str_eq(mended, expected ? expected : typed, "%s became %s", typed, mended);
}

Test(windows_words, a_quoted_folder_keeps_its_last_backslash)
{
    expect_mended("x \".\\my demos\\\"", "x \".\\my demos\\\\\"");
    expect_mended("\"C:\\a b\\x.exe\" \"D:\\мои демо\\\" --output=\"E:\\c d\\\" -f",
                  "\"C:\\a b\\x.exe\" \"D:\\мои демо\\\\\" --output=\"E:\\c d\\\\\" -f");
}

Test(windows_words, quotes_that_were_escaped_on_purpose_stay)
{
    expect_mended("x --title \"the \\\"big\\\" final\"", NULL);
    expect_mended("x --title \"a 5\\\" disk\"", NULL);
    expect_mended("x \"C:\\my demos\\\\\" -f", NULL);
    expect_mended("x \"a \" b\\c\\\" d", NULL);
}

static void expect_expanded(const char *pattern, const char *expected)
{
    g_auto(GStrv) paths = windows_expand_wildcards(scratch_path(pattern));
    g_autofree char *joined = g_strjoinv(" ", paths);
    g_autoptr(GString) names = g_string_new(joined);
    g_autofree char *root = g_path_get_dirname(scratch_path("a")), *prefix = g_strconcat(root, "/", NULL);
    g_string_replace(names, prefix, "", 0);
    cr_expect_str_eq(names->str, expected, "%s gave %s", pattern, names->str);
}

Test(windows_words, wildcards_fit_files_and_folders_in_any_letter_case)
{
    static const char *const FILES[] = {"day1/b.dem",  "day1/a.DEM",     "day1/.hidden.dem",
                                        "day1/a.demo", "day2/Финал.dem", "day2/[x].dem"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        scratch_write(FILES[i], "", 0);
    expect_expanded("day1/*.dem", "day1/a.DEM day1/b.dem");
    expect_expanded("DAY?/фина?.*", "day2/Финал.dem");
    expect_expanded("*/b.dem", "day1/b.dem");
    expect_expanded("day2/[x]*", "day2/[x].dem");
    expect_expanded("day*/", "day1/ day2/");
}

Test(windows_words, a_word_that_fits_nothing_stays)
{
    expect_expanded("nowhere/*.dem", "nowhere/*.dem");
    expect_expanded("plain.dem", "plain.dem");
}
