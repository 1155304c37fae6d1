#include "demo/wire/frames.h"

#include "base/error.h"
#include "demo/wire/signature.h"

enum {
    READ_BYTES = 1 << 16,
    WITNESS_FRAMES = 3, /* that must follow a frame for it to count as the end of damage */
    FRAME_BYTES_MAX = FRAME_HEADER_BYTES + PACKET_HEADER_BYTES + PACKET_BYTES_MAX,
    STRAY_BYTES_MAX = 2048, /* of another demo, that may pass for frames of this one */
    WINDOW_BYTES = STRAY_BYTES_MAX + (WITNESS_FRAMES + 3) * FRAME_BYTES_MAX + READ_BYTES,
    DAMAGE_BYTES_MAX = 64 << 20,
    NUMBER_STEP_MAX = 100000,
    DIRECTORY_OFFSET_AT = 540,
    DIRECTORY_ENTRIES_MAX = 1024,
    DIRECTORY_ENTRY_BYTES = 92,
    ENTRY_OFFSET_AT = 84,
};
#define WITNESS_STEP_MAX_SECONDS 30.0F

Frames frames_from_source(Unpack *source)
{
    uint8_t *buffer = g_malloc(WINDOW_BYTES);
    return (Frames){.source = source, .buffer = buffer, .window = reader_over(buffer, 0)};
}

Frames frames_from_bytes(const uint8_t *data, size_t size)
{
    return (Frames){.window = reader_over(data, size)};
}

void frames_clear(Frames *frames)
{
    g_free(frames->buffer);
    g_clear_error(&frames->fault);
}

/* A frame that was cut off takes the next demo's first bytes for its own. This many may have to be given
 * back. */
static size_t doubtful_bytes(const Frames *frames)
{
    /* Before the playback any frame may follow any other, so each is searched as soon as it has been read. */
    const size_t stray = frames->in_playback ? STRAY_BYTES_MAX : MAGIC_BYTES;
    return MIN(frames->window.at, FRAME_HEADER_BYTES + frames->last.body.size + stray);
}

static void refill(Frames *frames, size_t wanted)
{
    Reader *window = &frames->window;
    const size_t kept = doubtful_bytes(frames), dropped = window->at - kept;
    memmove(frames->buffer, window->data + dropped, window->size - dropped);
    frames->window_offset += dropped;
    *window = reader_over(frames->buffer, window->size - dropped);
    window->at = kept;
    while (frames->source && reader_left(window) < wanted) {
        const gssize count =
            unpack_read(frames->source, frames->buffer + window->size, READ_BYTES, &frames->fault);
        if (count > 0)
            window->size += (size_t)count;
        else
            frames->source = NULL;
    }
}

/* Bytes that lie `skip` ahead; overrun if the file ends first. Makes earlier results invalid. */
static inline Reader look_ahead(Frames *frames, size_t skip, size_t size)
{
    if (reader_left(&frames->window) < skip + size && frames->source)
        refill(frames, skip + size);
    return reader_slice(&frames->window, frames->window.at + skip, size);
}

static uint64_t offset_in_demo(const Frames *frames)
{
    return frames->window_offset + frames->window.at - frames->demo_offset;
}

bool frames_read_header(Frames *frames, GError **error)
{
    frames->demo_offset += offset_in_demo(frames);
    frames->last = (Frame){.body.size = DEMO_HEADER_BYTES}; /* which may be cut off like any frame */
    frames->in_playback = frames->closed = frames->has_next_demo = false;
    look_ahead(frames, 0, DEMO_HEADER_BYTES);
    if (frames->fault && reader_left(&frames->window) < DEMO_HEADER_BYTES) {
        g_propagate_error(error, g_steal_pointer(&frames->fault));
        return false;
    }
    if (!signature_accepts(frames->window, &frames->protocol, error))
        return false;
    read_bytes(&frames->window, DIRECTORY_OFFSET_AT);
    frames->directory_offset = read_u32(&frames->window);
    return !frames->window.overrun || fail(error, FAULT_INPUT, "the demo is cut off inside its header");
}

typedef enum { SHAPE_WHOLE, SHAPE_CUT, SHAPE_WRONG } Shape;

static Shape frame_ahead(Frames *frames, size_t skip, Frame *frame)
{
    static const struct {
        uint16_t fixed_bytes;
        int16_t length_at; /* of the count of further bytes; -1 if there are none */
    } BODIES[FRAME_TYPE_COUNT] = {
        [FRAME_LOADING] = {PACKET_HEADER_BYTES, PACKET_HEADER_BYTES - 4},
        [FRAME_PACKET] = {PACKET_HEADER_BYTES, PACKET_HEADER_BYTES - 4},
        [FRAME_START] = {0, -1},
        [FRAME_COMMAND] = {64, -1},
        [FRAME_VIEW] = {32, -1},
        [FRAME_SECTION_END] = {0, -1},
        [FRAME_EVENT] = {84, -1},
        [FRAME_ANIMATION] = {8, -1},
        [FRAME_SOUND] = {24, 4},
        [FRAME_BUFFER] = {4, 0},
    };
    Reader header = look_ahead(frames, skip, FRAME_HEADER_BYTES);
    frame->type = read_u8(&header);
    frame->time = read_f32(&header);
    frame->number = read_i32(&header);
    if (header.overrun)
        return SHAPE_CUT;
    if (frame->type >= FRAME_TYPE_COUNT)
        return SHAPE_WRONG;
    skip += FRAME_HEADER_BYTES;
    uint32_t further = 0;
    if (BODIES[frame->type].length_at >= 0) {
        Reader length = look_ahead(frames, skip + (size_t)BODIES[frame->type].length_at, sizeof further);
        further = read_u32(&length);
    }
    if (further > PACKET_BYTES_MAX || (frame->type == FRAME_LOADING && frame->time == 0 && further == 0))
        return SHAPE_WRONG;
    frame->body = look_ahead(frames, skip, BODIES[frame->type].fixed_bytes + further);
    return frame->body.overrun ? SHAPE_CUT : SHAPE_WHOLE;
}

static bool may_follow(const Frame *frame, const Frame *before)
{
    return frame->type != FRAME_LOADING &&
           llabs((long long)frame->number - before->number) <= NUMBER_STEP_MAX;
}

/* Whether a packet begins here, by the evidence of the frames behind it. */
static bool at_sound_packet(Frames *frames)
{
    Frame first, frame;
    if (frame_ahead(frames, 0, &first) != SHAPE_WHOLE || !(first.time >= 0))
        return false;
    size_t skip = FRAME_HEADER_BYTES + first.body.size;
    for (int i = 0; i < WITNESS_FRAMES; i++) {
        const Shape shape = frame_ahead(frames, skip, &frame);
        if (shape != SHAPE_WHOLE)
            return shape == SHAPE_CUT && i > 0;
        if (!may_follow(&frame, &first) || !(fabsf(frame.time - first.time) <= WITNESS_STEP_MAX_SECONDS))
            return false;
        if (frame.type == FRAME_SECTION_END)
            return true;
        skip += FRAME_HEADER_BYTES + frame.body.size;
    }
    return true;
}

static bool at_next_demo(Frames *frames)
{
    frames->has_next_demo = signature_is_goldsrc(look_ahead(frames, 0, MAGIC_BYTES));
    return frames->has_next_demo;
}

/* Goes back to a demo's header among the bytes that were last taken for frames, if there is one. */
static bool give_back_next_demo(Frames *frames)
{
    size_t back = MIN(doubtful_bytes(frames), offset_in_demo(frames) - 1);
    look_ahead(frames, 0, MAGIC_BYTES);
    for (frames->window.at -= back; back > 0 && !at_next_demo(frames); back--)
        frames->window.at++;
    return back > 0;
}

/* False if the demo has no more frames. */
static bool pass_damage(Frames *frames, bool *lost_bytes)
{
    if (give_back_next_demo(frames))
        return false;
    for (size_t passed = 0; passed < DAMAGE_BYTES_MAX; passed++, frames->window.at++) {
        Reader next = look_ahead(frames, 0, 1);
        const uint8_t type = read_u8(&next);
        if (next.overrun || at_next_demo(frames))
            break;
        if (type == FRAME_PACKET && at_sound_packet(frames)) {
            *lost_bytes = passed > 0;
            return true;
        }
    }
    return false;
}

static bool at_directory(Frames *frames, size_t skip)
{
    Reader directory = look_ahead(frames, skip, sizeof(uint32_t) + DIRECTORY_ENTRY_BYTES);
    const uint32_t count = read_u32(&directory);
    read_bytes(&directory, ENTRY_OFFSET_AT);
    return count > 0 && count <= DIRECTORY_ENTRIES_MAX && read_u32(&directory) == DEMO_HEADER_BYTES;
}

/* A section's end may bear any number. It has no body that looking ahead could spoil. */
static bool is_in_order(Frames *frames, const Frame *frame)
{
    return !frames->in_playback || may_follow(frame, &frames->last) ||
           (frame->type == FRAME_SECTION_END && at_directory(frames, FRAME_HEADER_BYTES));
}

/* To the file's end, where an archive checks its sum, or to the next demo. */
static void pass_junk(Frames *frames)
{
    for (size_t passed = 0; passed < DAMAGE_BYTES_MAX; passed++, frames->window.at++)
        if (look_ahead(frames, 0, 1).overrun || at_next_demo(frames))
            return;
}

/* What stands right behind it may be any kind of demo or archive, which is then refused by name. */
static void pass_directory(Frames *frames)
{
    Reader directory = look_ahead(frames, 0, sizeof(uint32_t));
    const size_t size = sizeof(uint32_t) + (size_t)read_u32(&directory) * DIRECTORY_ENTRY_BYTES;
    const Reader next = look_ahead(frames, size, MAGIC_BYTES);
    frames->has_next_demo = signature_is_demo(next) || unpack_is_packed(next);
    if (frames->has_next_demo)
        frames->window.at += size;
    else
        pass_junk(frames);
}

static const Frame *finish(Frames *frames, Ending ending)
{
    frames->ending = ending;
    return NULL;
}

const Frame *frames_next(Frames *frames)
{
    if (frames->closed && at_directory(frames, 0)) {
        pass_directory(frames);
        return finish(frames, ENDING_WHOLE);
    }
    if (frames->closed && offset_in_demo(frames) == frames->directory_offset) {
        pass_junk(frames);
        return finish(frames, ENDING_BAD_DIRECTORY);
    }
    if (!frames->in_playback && give_back_next_demo(frames))
        return finish(frames, ENDING_CUT);
    Frame frame = {0};
    const Shape shape = frame_ahead(frames, 0, &frame);
    if (shape != SHAPE_WHOLE || !is_in_order(frames, &frame)) {
        if (!pass_damage(frames, &frame.after_damage))
            return finish(frames,
                          frames->closed && frames->directory_offset ? ENDING_BAD_DIRECTORY : ENDING_CUT);
        frame_ahead(frames, 0, &frame);
    }
    frames->window.at += FRAME_HEADER_BYTES + frame.body.size;
    frames->in_playback |= frame.type == FRAME_PACKET;
    frames->closed = frames->in_playback && frame.type == FRAME_SECTION_END;
    frames->last = frame;
    return &frames->last;
}
