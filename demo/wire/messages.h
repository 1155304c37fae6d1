/* The readers of single server messages. Each gets the reader after the message's id, and returns false if
 * the message is malformed. */
#pragma once

#include "demo/wire/wire.h"

enum { HASH_BYTES = 16 };

void wire_notify(Wire *wire, Notice notice);

/* signon.c */
bool read_server_info(Wire *wire, Reader *reader);
bool read_resource_list(Wire *wire, Reader *reader);
bool read_user_message_registration(Wire *wire, Reader *reader);

/* entities.c */
bool read_baselines(Wire *wire, Reader *reader);
bool read_full_snapshot(Wire *wire, Reader *reader);
bool read_delta_snapshot(Wire *wire, Reader *reader);
bool read_client_data(Wire *wire, Reader *reader);

/* effects.c */
bool read_events(Wire *wire, Reader *reader);
bool read_reliable_event(Wire *wire, Reader *reader);
bool read_sound(Wire *wire, Reader *reader);
bool read_temporary_entity(Wire *wire, Reader *reader);
void read_predicted_event(Wire *wire, Reader *frame_body);
