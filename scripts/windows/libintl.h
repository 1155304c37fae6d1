/* GLib cannot be built without gettext. Nothing is translated, so this stands in for it. */
#pragma once

#define LIBINTL_FORMAT(index) __attribute__((format_arg(index)))

char *gettext(const char *text) LIBINTL_FORMAT(1);
char *dgettext(const char *domain, const char *text) LIBINTL_FORMAT(2);
char *dcgettext(const char *domain, const char *text, int category) LIBINTL_FORMAT(2);
char *ngettext(const char *one, const char *many, unsigned long count) LIBINTL_FORMAT(1) LIBINTL_FORMAT(2);
char *dngettext(const char *domain, const char *one, const char *many, unsigned long count) LIBINTL_FORMAT(2)
    LIBINTL_FORMAT(3);
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *folder);
char *bind_textdomain_codeset(const char *domain, const char *encoding);

#ifndef LC_MESSAGES
#define LC_MESSAGES 1729 /* gettext's number for it, which Windows' locale.h lacks */
#endif
