#include "map/tokens.h"

#include <criterion/criterion.h>

/* Each token as LINE:TEXT. */
static void expect_tokens(const char *text, const char *expected)
{
    g_autoptr(GString) got = g_string_new(NULL);
    Tokens tokens = tokens_over(text, strlen(text));
    for (Token token; (token = tokens_next(&tokens)).kind != TOKEN_END;)
        g_string_append_printf(got, "%d:%.*s%s ", token.line, (int)token.length, token.text,
                               token.kind == TOKEN_UNCLOSED ? "?" : "");
    cr_expect_str_eq(got->str, expected);
}

Test(tokens, lines_are_counted_with_any_ending)
{
    expect_tokens("\xEF\xBB\xBF"
                  "a\nb\r\nc\rd // e\rf",
                  "1:a 2:b 3:c 4:d 5:f ");
}

Test(tokens, a_no_break_space_is_a_blank)
{
    expect_tokens("\xC2\xA0x\xC2\xA0y", "1:x 1:y ");
}

Test(tokens, quotes_hide_braces_and_comments)
{
    expect_tokens("a{\"} // b\\\"}c//d", "1:a 1:{ 1:} // b\\ 1:} 1:c ");
    expect_tokens("\"\" \"open", "1: 1:open? ");
}

Test(tokens, a_number_is_whole_finite_and_decimal)
{
    static const char *const REFUSED[] = {"nan", "inf", "1e39", "0x10", "1,5", "12a", "\"\"", "{"};
    float number;
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        Tokens tokens = tokens_over(REFUSED[i], strlen(REFUSED[i]));
        cr_expect(!token_number(tokens_next(&tokens), &number), "%s", REFUSED[i]);
    }
    Tokens tokens = tokens_over("\" -1.25e2 \"", 11);
    cr_expect(token_number(tokens_next(&tokens), &number) && number == -125);
}
