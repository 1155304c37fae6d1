#include "base/digest.h"

#include <glib/gstdio.h>
#include <libavutil/mem.h>
#include <libavutil/murmur3.h>
#include <string.h>

enum { DIGEST_BYTES = 16, BLOCK_BYTES = 1 << 16 };

Digest *digest_new(void)
{
    Digest *digest = av_murmur3_alloc();
    av_murmur3_init_seeded(digest, 0);
    return digest;
}

void digest_free(Digest *digest)
{
    av_free(digest);
}

void digest_add(Digest *digest, const void *bytes, size_t size)
{
    av_murmur3_update(digest, bytes, size);
}

void digest_add_text(Digest *digest, const char *text)
{
    digest_add(digest, text, strlen(text) + 1);
}

char *digest_finish(Digest *digest)
{
    uint8_t bytes[DIGEST_BYTES];
    av_murmur3_final(digest, bytes);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < DIGEST_BYTES; i++)
        g_string_append_printf(text, "%02x", bytes[i]);
    return g_string_free(text, FALSE);
}

char *digest_of_file(const char *path)
{
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return NULL;
    g_autoptr(Digest) digest = digest_new();
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    for (size_t count; (count = fread(block, 1, BLOCK_BYTES, file)) > 0;)
        digest_add(digest, block, count);
    const bool whole = !ferror(file);
    fclose(file);
    return whole ? digest_finish(digest) : NULL;
}
