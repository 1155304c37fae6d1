#include "base/code_pages.h"

#include <glib.h>

/* The letters that a name may have beyond ASCII, roughly from the most common to the rarest. */
static const gunichar LETTERS[] = U"оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфіїєё№ъў"
                                  U"éäöüàáßóíçãøåèñúêæõâôëîïûòìùýðþÿ";

enum { OTHER_ALPHABET_COST = 50, SIGN_COST = 150 };

static int character_cost(gunichar character)
{
    for (int rank = 0; LETTERS[rank]; rank++)
        if (LETTERS[rank] == g_unichar_tolower(character))
            return rank;
    return character < 0x80 ? 0 : SIGN_COST;
}

/* A wrong code page gives rare letters, signs such as box-drawing characters, and a mix of alphabets. */
static int oddness(const char *text)
{
    int cost = 0;
    GUnicodeScript alphabet = G_UNICODE_SCRIPT_UNKNOWN;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        cost += character_cost(character);
        if (!g_unichar_isalpha(character))
            continue;
        if (alphabet != G_UNICODE_SCRIPT_UNKNOWN && alphabet != g_unichar_get_script(character))
            cost += OTHER_ALPHABET_COST;
        alphabet = g_unichar_get_script(character);
    }
    return cost;
}

static char *name_to_utf8(const char *name)
{
    /* CP850 has the accented letters of CP437 in the same places. */
    static const char *const PAGES[] = {"CP866", "CP850", "CP1251"};
    if (g_utf8_validate(name, -1, NULL))
        return g_strdup(name);
    char *best = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++) {
        g_autofree char *text = g_convert(name, -1, "UTF-8", PAGES[i], NULL, NULL, NULL);
        if (text && (!best || oddness(text) < oddness(best))) {
            g_free(best);
            best = g_steal_pointer(&text);
        }
    }
    return best ? best : g_utf8_make_valid(name, -1);
}

char *stored_path_to_utf8(const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *stored = *name;
        *name = name_to_utf8(stored);
    }
    return g_strjoinv("/", names);
}
