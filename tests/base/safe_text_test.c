#include "base/safe_text.h"

#include <criterion/criterion.h>

static void assert_gives(char *(*clean)(const char *), const char *text, const char *expected)
{
    g_autofree char *result = clean(text);
    cr_assert_str_eq(result, expected);
}

Test(safe_text, a_terminal_gets_every_script_and_no_control_character)
{
    assert_gives(printable_text, "Жора 玩家 <é>", "Жора 玩家 <é>");
    assert_gives(printable_text, "\x1b[2J\r\n", "\uFFFD[2J\uFFFD\uFFFD");
    assert_gives(printable_text,
                 "a\xC2\x9B"
                 "b\xFF"
                 "c\x7F",
                 "a\uFFFDb\uFFFDc\uFFFD");
}

Test(safe_text, a_file_name_is_one_ordinary_component)
{
    assert_gives(safe_file_name, "Na-Vi.Жора", "Na-Vi.Жора");
    assert_gives(safe_file_name, "../../etc", "_._.._etc");
    assert_gives(safe_file_name, "..", "__");
    assert_gives(safe_file_name, "-rf $(x)\\:\x1b", "_rf___x____");
    assert_gives(safe_file_name, "NUL.txt", "_NUL.txt");
    assert_gives(safe_file_name, "", "_");
}

Test(safe_text, any_bytes_give_a_short_valid_file_name)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        char text[400] = "";
        for (int i = g_rand_int_range(random, 0, sizeof text - 1); i-- > 0;)
            text[i] = (char)g_rand_int_range(random, 1, 256);
        g_autofree char *name = safe_file_name(text);
        cr_assert(g_utf8_validate(name, -1, NULL) && strlen(name) < 128);
        cr_assert(*name && !strchr(".-", *name) && !strpbrk(name, "/\\:*?\"<>|\n"));
    }
}
