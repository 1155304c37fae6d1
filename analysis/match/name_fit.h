/* How well a name fits what a user typed. */
#pragma once

typedef enum { FIT_NONE, FIT_PART, FIT_OTHER_CASE, FIT_EXACT } Fit;

/* What was typed, in the form that name_fit compares; newly allocated. */
char *name_fold(const char *typed);

/* `folded` is name_fold(typed), made once for many names. */
Fit name_fit(const char *name, const char *typed, const char *folded);
