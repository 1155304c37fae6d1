#include "libintl.h"

#define UNUSED __attribute__((unused))

char *gettext(const char *text)
{
    return (char *)text;
}

char *dgettext(UNUSED const char *domain, const char *text)
{
    return gettext(text);
}

char *dcgettext(UNUSED const char *domain, const char *text, UNUSED int category)
{
    return gettext(text);
}

char *ngettext(const char *one, const char *many, unsigned long count)
{
    return gettext(count == 1 ? one : many);
}

char *dngettext(UNUSED const char *domain, const char *one, const char *many, unsigned long count)
{
    return ngettext(one, many, count);
}

char *textdomain(const char *domain)
{
    return (char *)(domain ? domain : "messages");
}

char *bindtextdomain(UNUSED const char *domain, const char *folder)
{
    return (char *)folder;
}

char *bind_textdomain_codeset(UNUSED const char *domain, const char *encoding)
{
    return (char *)encoding;
}
