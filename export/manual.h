/* The manual's reference of every table's columns. */
#pragma once

/* In Markdown, to standard output. */
void print_column_reference(void);
