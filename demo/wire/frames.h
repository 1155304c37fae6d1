/* The demo container: a header, then frames, read as a stream so that a file's size costs no memory.
 *
 * The directory at the end is not needed and not trusted; finding it only proves that the file is whole.
 * Another demo may follow in the same file, even where the first is cut off inside a frame. */
#pragma once

#include "base/reader.h"
#include "base/unpack.h"

enum { DEMO_HEADER_BYTES = 544, FRAME_HEADER_BYTES = 9, PACKET_HEADER_BYTES = 468, PACKET_BYTES_MAX = 65536 };

typedef enum {
    FRAME_LOADING,
    FRAME_PACKET,
    FRAME_START,
    FRAME_COMMAND,
    FRAME_VIEW,
    FRAME_SECTION_END,
    FRAME_EVENT,
    FRAME_ANIMATION,
    FRAME_SOUND,
    FRAME_BUFFER,
    FRAME_TYPE_COUNT,
} FrameType;

typedef struct {
    FrameType type;
    float time; /* the recorder's wall clock */
    int32_t number;
    Reader body;       /* lasts until the next frame is read */
    bool after_damage; /* bytes that were no frames came before it */
} Frame;

typedef enum {
    ENDING_WHOLE,
    ENDING_BAD_DIRECTORY, /* all the play is there */
    ENDING_CUT,
} Ending;

typedef struct {
    Unpack *source; /* NULL if the window holds the whole file */
    uint8_t *buffer;
    Reader window;
    uint64_t window_offset, demo_offset; /* in the file */
    uint64_t directory_offset;           /* in the demo */
    GError *fault;                       /* why the source stopped early */
    int protocol;
    Frame last;
    bool in_playback, closed;
    Ending ending;
    bool has_next_demo; /* then frames_read_header begins it */
} Frames;

/* Both borrow their input. */
Frames frames_from_source(Unpack *source);
Frames frames_from_bytes(const uint8_t *data, size_t size);
void frames_clear(Frames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frames, frames_clear)

/* Refuses, by name, whatever is not a demo of protocol 47 or 48. */
bool frames_read_header(Frames *frames, GError **error);

/* The next whole frame, passing over damage; NULL at the demo's end, when `ending`, `fault` and
 * `has_next_demo` are final. */
const Frame *frames_next(Frames *frames);
