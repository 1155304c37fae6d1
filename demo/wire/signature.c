#include "demo/wire/signature.h"

#include "base/error.h"
#include "base/unpack.h"

enum { DEMO_VERSION = 5 };
#define GOLDSRC_MAGIC "HLDEMO"

static bool begins_with(Reader head, const char *magic)
{
    const uint8_t *bytes = read_bytes(&head, strlen(magic));
    return bytes && memcmp(bytes, magic, strlen(magic)) == 0;
}

static const char *other_engine(Reader head)
{
    static const struct {
        const char *magic, *name;
    } ENGINES[] = {
        {"HL2DEMO", "a Source demo (CS:S, CS:GO)"},
        {"PBDEMS2", "a Source 2 demo (CS2)"},
        {"PBUFDEM", "a Source demo (Dota 2)"},
        {"IDEM", "a Xash3D demo"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++)
        if (begins_with(head, ENGINES[i].magic))
            return ENGINES[i].name;
    return NULL;
}

bool signature_is_goldsrc(Reader head)
{
    const uint8_t *bytes = read_bytes(&head, MAGIC_BYTES);
    return bytes && memcmp(bytes, GOLDSRC_MAGIC "\0", MAGIC_BYTES) == 0;
}

bool signature_is_demo(Reader head)
{
    return begins_with(head, GOLDSRC_MAGIC) || other_engine(head);
}

bool signature_accepts(Reader head, int *protocol, GError **error)
{
    if (other_engine(head))
        return fail(error, FAULT_INPUT, "this is %s; only GoldSrc demos (Counter-Strike 1.6) can be read",
                    other_engine(head));
    if (unpack_is_packed(head))
        return fail(error, FAULT_INPUT, "packed twice, or a damaged archive; unpack it first");
    if (!begins_with(head, GOLDSRC_MAGIC))
        return fail(error, FAULT_INPUT, "not a demo: it does not begin with \"" GOLDSRC_MAGIC "\"");
    read_bytes(&head, MAGIC_BYTES);
    const int version = read_i32(&head);
    *protocol = read_i32(&head);
    if (head.overrun)
        return fail(error, FAULT_INPUT, "the demo is cut off inside its header");
    if (*protocol < PROTOCOL_OLDEST || *protocol > PROTOCOL_NEWEST)
        return fail(error, FAULT_INPUT,
                    "a GoldSrc demo of %s protocol %d; only protocols %d and %d can be read",
                    *protocol < PROTOCOL_OLDEST ? "the old" : "the unknown", *protocol, PROTOCOL_OLDEST,
                    PROTOCOL_NEWEST);
    return version == DEMO_VERSION ||
           fail(error, FAULT_INPUT, "a GoldSrc demo of format version %d; only version %d can be read",
                version, DEMO_VERSION);
}
