#include "demo/wire/packet.h"

typedef struct {
    Packet packet; /* first, so that a pointer to it is one to the copy */
    Snapshot snapshot;
    ClientData client;
    GStringChunk *bytes;
} Copy;

enum { COPY_BLOCK_BYTES = 1024 };

Packet *packet_copy(const Packet *packet)
{
    Copy *copy = g_new(Copy, 1);
    *copy = (Copy){.packet = *packet, .bytes = g_string_chunk_new(COPY_BLOCK_BYTES)};
    if (packet->snapshot) {
        copy->snapshot = *packet->snapshot;
        copy->snapshot.entities =
            g_memdup2(copy->snapshot.entities, copy->snapshot.count * sizeof(EntityState));
        copy->packet.snapshot = &copy->snapshot;
    }
    if (packet->client) {
        copy->client = *packet->client;
        copy->packet.client = &copy->client;
    }
    copy->packet.notices = g_memdup2(packet->notices, packet->notice_count * sizeof(Notice));
    for (size_t i = 0; i < packet->notice_count; i++) {
        Notice *notice = &copy->packet.notices[i];
        notice->name = g_string_chunk_insert(copy->bytes, notice->name);
        if (notice->body.data)
            notice->body.data = (const uint8_t *)g_string_chunk_insert_len(
                copy->bytes, (const char *)notice->body.data, (gssize)notice->body.size);
    }
    return &copy->packet;
}

void packet_free(Packet *packet)
{
    Copy *copy = (Copy *)packet;
    g_free(copy->snapshot.entities);
    g_free(packet->notices);
    g_string_chunk_free(copy->bytes);
    g_free(copy);
}
