/* Older programs on Windows store file names in the code page of their country, and do not say which. */
#pragma once

/* The path in UTF-8, newly allocated. A part of it that is not UTF-8 is read in the Cyrillic or Western code
 * page in which it looks most like words. */
char *stored_path_to_utf8(const char *path);
