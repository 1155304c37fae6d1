#include "tests/web/review/pages.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

Replay *page_sample(bool with_map)
{
    const char *const folders[] = {repository_path("samples"), NULL};
    g_autofree char *bytes = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(sample_demo(), &bytes, &size, NULL));
    const char *const demos[] = {scratch_write("alone/match.dem", bytes, (gssize)size), NULL};
    Replay *replay = replay_open(demos, &(ReplayOptions){.game_folders = with_map ? folders : NULL}, NULL);
    cr_assert(replay && (replay->stages[0]->map->bsp != NULL) == with_map);
    return replay;
}

json_t *page_data(const Replay *replay, Perspective perspective)
{
    g_autoptr(Spans) spans = spans_select(replay->match, &(SpanOptions){.keep_doubtful = true}, NULL);
    g_autoptr(Spans) counted = spans_select(replay->match, &(SpanOptions){0}, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    const ReviewOptions options = {
        .spans = spans, .counted = counted, .perspective = perspective, .theme = DEFAULT_THEME};
    json_t *data = document_new(replay, &options, warnings, NULL);
    cr_assert_not_null(data);
    return data;
}

json_t *page_at(const json_t *from, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    json_t *found = NULL;
    for (char **step = steps; *step; step++, from = found)
        found = json_is_array(from) ? json_array_get(from, g_ascii_strtoull(*step, NULL, 10))
                                    : json_object_get(from, *step);
    cr_assert_not_null(found, "there is no %s", path);
    return found;
}

const char *page_text(const json_t *from, const char *path)
{
    const char *text = json_string_value(page_at(from, path));
    return text ? text : "";
}

static uint32_t take_varint(const guchar **at)
{
    uint32_t value = 0;
    for (int shift = 0;; shift += 7) {
        value |= (uint32_t)(**at & 127) << shift;
        if (*(*at)++ < 128)
            return value;
    }
}

GArray *page_column(const char *series, const char *fields, const char *field)
{
    g_auto(GStrv) names = g_strsplit(fields, " ", -1);
    cr_assert(g_strv_contains((const char *const *)names, field));
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(series, &size);
    GArray *column = g_array_new(false, false, sizeof(int32_t));
    int32_t value = 0;
    for (const guchar *at = bytes; at < bytes + size; g_array_append_val(column, value)) {
        const uint32_t changed = take_varint(&at);
        for (int i = 0; names[i]; i++) {
            const uint32_t change = changed >> i & 1 ? take_varint(&at) : 0;
            if (g_str_equal(names[i], field))
                value += (int32_t)(change >> 1 ^ -(change & 1));
        }
    }
    return column;
}
