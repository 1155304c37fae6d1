#include "demo/demo.h"

#include "base/error.h"
#include "base/input.h"
#include "demo/builder.h"
#include "demo/files.h"
#include "demo/game/game.h"

enum { SECONDS_PER_HOUR = 3600, MEBIBYTE = 1 << 20, BYTES_BETWEEN_CHECKS = MEBIBYTE };

static size_t timeline_bytes(const Timeline *timeline)
{
    size_t poses = timeline->camera.count, bytes = 0;
    for (size_t i = 0; i < timeline->person_count; i++) {
        poses += timeline->people[i].track.count;
        bytes += sizeof(Person) + timeline->people[i].status_count * sizeof(Status);
    }
    for (size_t i = 0; i < timeline->grenade_count; i++)
        poses += timeline->grenades[i].path.count;
    for (size_t i = 0; i < timeline->hostage_count; i++)
        poses += timeline->hostages[i].track.count;
    for (size_t i = 0; i < timeline->mover_count; i++)
        bytes += timeline->movers[i].state_count * sizeof(MoverState);
    return bytes + poses * sizeof(Pose);
}

static bool within_limits(const Timeline *timeline, double now, GError **error)
{
    if (now > DEMO_HOURS_MAX * SECONDS_PER_HOUR)
        return fail(error, FAULT_LIMIT, "longer than the limit of %d hours", DEMO_HOURS_MAX);
    if (timeline->part_count > DEMO_PARTS_MAX || timeline->person_count > DEMO_PEOPLE_MAX)
        return fail(error, FAULT_LIMIT, "more than the limit of %d maps or %d connections", DEMO_PARTS_MAX,
                    DEMO_PEOPLE_MAX);
    const size_t records = timeline->event_count + timeline->shot_count + timeline->text_count +
                           timeline->pick_count + timeline->smoke_count + timeline->grenade_count +
                           timeline->hostage_count + timeline->mover_count + timeline->bomb_count +
                           timeline->observer_count + timeline->clock_count;
    if (records > DEMO_RECORDS_MAX)
        return fail(error, FAULT_LIMIT, "more than the limit of %d events, shots and objects",
                    DEMO_RECORDS_MAX);
    return true;
}

static bool within_memory(const Timeline *timeline, const Game *game, GError **error)
{
    return timeline_bytes(timeline) + game_text_bytes(game) <= (size_t)DEMO_TRACK_MEBIBYTES_MAX * MEBIBYTE ||
           fail(error, FAULT_LIMIT, "its movement and text need more than the limit of %d MiB",
                DEMO_TRACK_MEBIBYTES_MAX);
}

static bool read_frames(Frames *frames, Wire *wire, Game *game, Timeline *timeline, GError **error)
{
    size_t unchecked_bytes = 0;
    for (const Frame *frame = frames_next(frames); frame; frame = frames_next(frames)) {
        if (frame->after_damage)
            game_note_damage(game);
        if (frame->type != FRAME_PACKET && frame->type != FRAME_LOADING && frame->type != FRAME_EVENT)
            continue;
        const Packet *packet = wire_read(wire, frame);
        if (packet)
            game_take(game, frame, packet);
        else
            game_note_bad_packet(game);
        unchecked_bytes += frame->body.size;
        if (!within_limits(timeline, game_time(game), error) ||
            (unchecked_bytes > BYTES_BETWEEN_CHECKS && !within_memory(timeline, game, error)))
            return false;
        unchecked_bytes %= BYTES_BETWEEN_CHECKS;
    }
    if (frames->fault && frames->fault->code != FAULT_INPUT) {
        g_propagate_error(error, g_steal_pointer(&frames->fault));
        return false;
    }
    return true;
}

static void report_ending(const Frames *frames, Timeline *timeline)
{
    if (frames->fault && !frames->has_next_demo)
        timeline_warn(timeline, "%s", frames->fault->message);
    if (frames->ending == ENDING_BAD_DIRECTORY)
        timeline_warn(timeline, "the demo's directory is damaged; all of its play was read");
    if (frames->ending == ENDING_CUT)
        timeline_warn(timeline, "the demo %s; it was read up to its last whole frame, at %.1f s",
                      frames->directory_offset ? "is cut off"
                                               : "has no directory, so its recording was interrupted",
                      timeline->duration);
    timeline->truncated |= frames->ending == ENDING_CUT;
}

static bool read_demo(Frames *frames, const char *path, const DemoOptions *options, Timeline *timeline,
                      GError **error)
{
    if (!frames_read_header(frames, error))
        return false;
    const size_t first_part = timeline->part_count;
    Wire *wire = wire_new();
    Game *game = game_new(timeline, wire, options, path);
    const bool read = read_frames(frames, wire, game, timeline, error);
    game_finish(game);
    if (first_part == 0)
        timeline->protocol = frames->protocol;
    if (!wire->is_hltv)
        timeline->kind = DEMO_POV;
    wire_free(wire);
    if (read && timeline->part_count == first_part)
        return fail(error, FAULT_INPUT, "the demo holds no play: it is %s before the game begins",
                    frames->ending == ENDING_CUT ? "cut off or damaged" : "damaged or ends");
    report_ending(frames, timeline);
    return read;
}

static bool read_file(Frames *frames, const char *path, const DemoOptions *options, Timeline *timeline,
                      GError **error)
{
    int count = 1;
    bool read = read_demo(frames, path, options, timeline, error);
    for (; read && frames->has_next_demo; count++)
        read = read_demo(frames, path, options, timeline, error);
    if (count > 1 && read)
        timeline_warn(timeline, "the file holds %d demos, one after another; they are read as one match",
                      count);
    else if (count > 1)
        g_prefix_error(error, "demo %d in the file: ", count);
    return read;
}

/* `cut` is set if it could not be unpacked to its end. */
static bool read_member(Unpack *source, const char *path, const DemoOptions *options, Timeline *timeline,
                        bool *cut, GError **error)
{
    unpack_digest_into(source, options->digest);
    g_auto(Frames) frames = frames_from_source(source);
    const char *member = unpack_path(source);
    if (!read_file(&frames, path, options, timeline, error)) {
        if (error && (*error)->code != FAULT_CANCELLED && !g_str_has_prefix((*error)->message, member))
            g_prefix_error(error, "%s: ", member);
        return false;
    }
    if (options->digest)
        unpack_skip(source, NULL);
    *cut = frames.fault != NULL;
    if (*cut && unpack_in_archive(source))
        timeline_warn(timeline, "if the archive held more demos after this one, they may be lost");
    return !cancelled(error);
}

/* Damage is no news after a demo that was cut by it. */
static bool holds_no_more(Unpack *source, const char *path, bool cut, GError **error)
{
    g_autofree char *first = g_strdup(unpack_path(source));
    int count = 1;
    for (UnpackStep step; (step = demo_next(source, cut ? NULL : error)) != UNPACK_END;) {
        if (step == UNPACK_FAULT && !cut)
            return false;
        count += step == UNPACK_FILE;
    }
    if (count > 1 && input_is_pipe(path))
        return fail(error, FAULT_INPUT, "%s: the archive holds %d demos; save it as a file to read them all",
                    input_title(path), count);
    return count == 1 ||
           fail(error, FAULT_INPUT, "%s: the archive holds %d demos; name one, as in %s", path, count, first);
}

static bool read_path(const char *path, const DemoOptions *options, Timeline *timeline, GError **error)
{
    g_autoptr(Unpack) source = unpack_begin(path, DEMO_BYTES_MAX, error);
    const UnpackStep step = source ? demo_next(source, error) : UNPACK_FAULT;
    if (step == UNPACK_END)
        return fail(error, FAULT_INPUT, "%s: the archive holds no demo", input_title(path));
    bool cut = false;
    return step == UNPACK_FILE && read_member(source, path, options, timeline, &cut, error) &&
           holds_no_more(source, path, cut, error);
}

static int compare_events(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    const Event *first = a, *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

static Timeline *finish(Timeline *timeline)
{
    /* A few events are recognised only later. The sort is stable. */
    g_qsort_with_data(timeline->events, (int)timeline->event_count, sizeof(Event), compare_events, NULL);
    if (timeline->bad_packets)
        timeline_warn(timeline, "packets that could not be read were dropped: %zu", timeline->bad_packets);
    return timeline;
}

static const DemoOptions *checked_options(const DemoOptions *options, GError **error)
{
    static const DemoOptions DEFAULTS;
    if (!options || !options->name_encoding)
        return options ? options : &DEFAULTS;
    g_autofree char *trial = g_convert("a", -1, "UTF-8", options->name_encoding, NULL, NULL, NULL);
    if (!trial)
        fail(error, FAULT_USAGE, "\"%s\" is no encoding for names; try one such as CP1251",
             options->name_encoding);
    return trial ? options : NULL;
}

Timeline *demo_read(const char *const *paths, const DemoOptions *options, GError **error)
{
    options = checked_options(options, error);
    if (!options)
        return NULL;
    g_autoptr(Timeline) timeline = timeline_new();
    for (; *paths; paths++)
        if (!read_path(*paths, options, timeline, error))
            return NULL;
    return finish(g_steal_pointer(&timeline));
}

Timeline *demo_read_bytes(const uint8_t *data, size_t size, const DemoOptions *options, GError **error)
{
    options = checked_options(options, error);
    g_autoptr(Timeline) timeline = timeline_new();
    g_auto(Frames) frames = frames_from_bytes(data, size);
    return options && read_file(&frames, "", options, timeline, error) ? finish(g_steal_pointer(&timeline))
                                                                       : NULL;
}
