/* Keeping a packet beyond the next frame. */
#pragma once

#include "demo/wire/wire.h"

Packet *packet_copy(const Packet *packet);

/* For copies only. */
void packet_free(Packet *packet);
