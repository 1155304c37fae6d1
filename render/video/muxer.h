/* Packets to a file that appears whole or not at all. */
#pragma once

#include "render/video/encoder.h"

typedef struct Muxer Muxer;

Muxer *muxer_open(const char *path, bool replace, GError **error);

/* Writes the header, for a video of `frame_count` frames from encoders like this one. */
bool muxer_start(Muxer *muxer, const Recipe *recipe, const Encoder *encoder, const VideoOptions *options,
                 int64_t frame_count, GError **error);

/* The packet is timed in frames, and is left empty. */
bool muxer_write(Muxer *muxer, AVPacket *packet, GError **error);

bool muxer_commit(Muxer *muxer, GError **error);
void muxer_free(Muxer *muxer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Muxer, muxer_free)
