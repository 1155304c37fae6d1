#include "base/input.h"
#include "base/job.h"
#include "base/unpack.h"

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
    static const JobTable PIPED = {(GDestroyNotify)g_bytes_unref}; /* by path: a pipe gives its bytes once */
    if (!input_is_pipe(path))
        return read_all(path, limit, error);
    GHashTable *piped = job_lock_table(&PIPED);
    GBytes *bytes = g_hash_table_lookup(piped, path);
    if (!bytes && (bytes = read_all(path, limit, error)))
        g_hash_table_insert(piped, g_strdup(path), bytes);
    job_unlock_table(&PIPED);
    return bytes ? g_bytes_ref(bytes) : NULL;
}
