/* What reading whole files needs of a DemoReader, beyond demo/demo.h. */
#pragma once

#include "demo/demo.h"

/* At first, or after demo_reader_end_file. Its demos become further parts, and its errors begin with `title`.
 */
void demo_reader_begin_file(DemoReader *reader, const char *path, const char *title);

/* False once so much junk has come that the rest is ignored. */
bool demo_reader_wants_bytes(const DemoReader *reader);

/* `damage` says why the bytes stopped early, and may be NULL. */
bool demo_reader_end_file(DemoReader *reader, const GError *damage, GError **error);

void demo_reader_warn(DemoReader *reader, const char *warning);

/* After the last file's end. The timeline is the caller's, and the reader can then only be freed. */
Timeline *demo_reader_steal_timeline(DemoReader *reader);
