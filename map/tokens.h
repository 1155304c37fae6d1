/* The game's text format: words, "quoted strings" without escapes, braces and // comments. Entities,
 * overviews, corrections, site and places files are all written in it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    TOKEN_END,
    TOKEN_OPEN,     /* { */
    TOKEN_CLOSE,    /* } */
    TOKEN_WORD,     /* quoted or not */
    TOKEN_UNCLOSED, /* a quote that nothing closes */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* points into the source, without quotes; no NUL ends it */
    size_t length;
    int line; /* from 1 */
    bool quoted;
} Token;

/* A position in a text. Copy it to look ahead. */
typedef struct {
    const char *at, *end;
    int line;
} Tokens;

/* The text ends at `size` or its first NUL. A UTF-8 byte order mark is skipped. */
Tokens tokens_over(const char *text, size_t size);

Token tokens_next(Tokens *tokens);
Token tokens_peek(const Tokens *tokens);

/* Whether it is this word, in any letter case. */
bool token_is(Token token, const char *word);

/* The caller frees it. */
char *token_dup(Token token);

/* False unless the whole token is one finite decimal number, read the same in every locale. */
bool token_number(Token token, float *number);
