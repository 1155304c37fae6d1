#include "base/input.h"
#include "base/unpack.h"

#include <pthread.h>

enum { BLOCK_BYTES = 1 << 16 };

static GBytes *read_all(const char *path, uint64_t limit, GError **error)
{
    g_autoptr(Unpack) unpack = unpack_open(path, limit, error);
    if (!unpack)
        return NULL;
    g_autoptr(GByteArray) bytes = g_byte_array_sized_new((guint)unpack_size_hint(unpack) + BLOCK_BYTES);
    for (gssize count = 1; count > 0;) {
        const guint filled = bytes->len;
        g_byte_array_set_size(bytes, filled + BLOCK_BYTES);
        count = unpack_read(unpack, bytes->data + filled, BLOCK_BYTES, error);
        if (count < 0)
            return NULL;
        g_byte_array_set_size(bytes, filled + (guint)count);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

GBytes *unpack_all(const char *path, uint64_t limit, GError **error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static GData *piped; /* GBytes by path */
    if (!input_is_pipe(path))
        return read_all(path, limit, error);
    pthread_mutex_lock(&lock);
    GBytes *bytes = g_datalist_get_data(&piped, path);
    if (!bytes && (bytes = read_all(path, limit, error)))
        g_datalist_set_data(&piped, path, bytes);
    pthread_mutex_unlock(&lock);
    return bytes ? g_bytes_ref(bytes) : NULL;
}
