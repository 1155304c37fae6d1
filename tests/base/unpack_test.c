#include "base/error.h"
#include "base/unpack.h"
#include "demo/files.h"
#include "tests/demo/fixtures.h"
#include "tests/support/archives.h"
#include "tests/support/program.h"

#include <archive.h>
#include <locale.h>
#include <unistd.h>

/* Takes the bytes. */
static const char *save(const char *name, GBytes *bytes)
{
    g_autoptr(GBytes) taken = bytes;
    return scratch_write(name, g_bytes_get_data(taken, NULL), (gssize)g_bytes_get_size(taken));
}

static const char *pack(const char *name, int format, int filter, const Member *members, size_t count)
{
    return save(name, archive_of(format, filter, members, count));
}

static size_t kills_in(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Timeline) timeline = demo_read((const char *[]){path, NULL}, NULL, &error);
    cr_assert(timeline, "%s", error->message);
    cr_expect_eq(timeline->warnings->len, 0);
    return count_events(timeline, EVENT_KILL);
}

static void expect_refusal(const char *path, Fault fault, const char *words)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(demo_read((const char *[]){path, NULL}, NULL, &error));
    cr_expect(error->code == (int)fault && g_str_has_prefix(error->message, path) &&
                  strstr(error->message, words),
              "%s", error->message);
}

Test(unpack, every_container_is_told_by_content_under_any_name)
{
    const int kinds[][2] = {
        {ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},       {ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE},
        {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP}, {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP},
        {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_BZIP2},      {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ},
        {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_NONE}};
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        cr_expect_eq(
            kills_in(pack("финал: 決勝.txt", kinds[i][0], kinds[i][1], &(Member){"no ending", demo}, 1)), 1);
}

Test(unpack, a_rar_is_read)
{
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV);
    cr_expect_eq(kills_in(save("a.rar", rar_of(&(Member){"a", demo}, 1, FALSE))), 1);
}

Test(unpack, the_demos_in_an_archive_are_listed_and_opened_by_path)
{
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV), quiet = writer_finish(duel(DEMO_HLTV, 1)),
                      text = g_bytes_new("gg", 2);
    const Member members[] = {{"__MACOSX/._a.dem", text}, {"day 1/a.dem", demo}, {"b.dem", quiet}};
    const char *zip = pack("pack.zip", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, members, 3);
    g_auto(DemoList) list = demo_list(zip);
    const GPtrArray *paths = list.paths;
    cr_assert_eq(paths->len, 2);
    cr_expect_str_eq(paths->pdata[0], scratch_path("pack.zip/day 1/a.dem"));
    cr_expect(kills_in(paths->pdata[0]) == 1 && kills_in(paths->pdata[1]) == 0);
    expect_refusal(zip, FAULT_INPUT, "2 demos");
    expect_refusal(scratch_path("pack.zip/c.dem"), FAULT_INPUT, "no such file");
    expect_refusal(pack("text.zip", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, members, 1), FAULT_INPUT,
                   "no demo");
}

static GBytes *bytes_of(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return g_bytes_new(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
}

/* The demos' paths below the archive, and a "!" for each fault. */
static const char *listed(const char *archive)
{
    static char text[256];
    g_auto(DemoList) list = demo_list(archive);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < list.paths->len; i++)
        g_string_append(names, (char *)list.paths->pdata[i] + strlen(archive));
    for (guint i = 0; i < list.faults->len; i++)
        g_string_append_c(names, '!');
    g_strlcpy(text, names->str, sizeof text);
    return text;
}

Test(unpack, archives_in_archives_are_read_down_to_a_limit)
{
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV), text = g_bytes_new("gg", 2);
    const Member two[] = {{"b.dem", demo}, {"c.dem", demo}};
    g_autoptr(GBytes)
        zip = bytes_of(pack("in", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, two, 2)),
        tar = bytes_of(pack("in", ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_NONE, two, 1)),
        xz = bytes_of(pack("in", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ, two, 1)),
        map = bytes_of(pack("in", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_BZIP2, &(Member){"m", text}, 1));
    const Member members[] = {{"a.dem", demo}, {"z", zip}, {"t", tar}, {"m.bsp.bz2", map}, {"d.dem.xz", xz}};
    const char *path = pack("cup", ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE, members, 5);
    cr_expect_str_eq(listed(path), "/a.dem/z/b.dem/z/c.dem/t/b.dem/d.dem.xz");
    cr_expect_eq(kills_in(scratch_path("cup/z/c.dem")) + kills_in(scratch_path("cup/d.dem.xz")), 2);
    for (int depth = 0; depth < 4; depth++) {
        g_autoptr(GBytes) inner = bytes_of(path);
        pack("cup", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, &(Member){"z", inner}, 1);
    }
    expect_refusal(path, FAULT_LIMIT, "deeper");
}

Test(unpack, members_of_one_name_are_each_read_and_a_false_demo_is_listed)
{
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV), quiet = writer_finish(duel(DEMO_HLTV, 1)),
                      text = g_bytes_new("gg", 2);
    const Member members[] = {{"a.dem", quiet}, {"a.dem", demo}, {"b.dem", text}};
    cr_expect_str_eq(listed(pack("cup", ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_NONE, members, 3)),
                     "/a.dem/file-2/a.dem/b.dem");
    cr_expect_eq(kills_in(scratch_path("cup/file-2/a.dem")), 1);
    expect_refusal(scratch_path("cup/b.dem"), FAULT_INPUT, "not a demo");
}

static size_t offset_of(GBytes *bytes, const char *text)
{
    const char *data = g_bytes_get_data(bytes, NULL);
    size_t at = 0;
    while (memcmp(data + at, text, strlen(text)) != 0)
        at++;
    return at;
}

Test(unpack, no_demo_vanishes_behind_a_header_that_is_damaged_or_cut)
{
    const struct {
        int format;
        size_t name_at;
    } kinds[] = {{ARCHIVE_FORMAT_ZIP, 30}, {ARCHIVE_FORMAT_TAR_USTAR, 0}};
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV),
                      long_demo = g_byte_array_free_to_bytes(sample_bytes());
    const Member members[] = {{"a.dem", demo}, {"b.dem", long_demo}, {"c.dem", demo}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GBytes) whole = bytes_of(pack("cup", kinds[i].format, ARCHIVE_FILTER_NONE, members, 3));
        const size_t header = offset_of(whole, "b.dem") - kinds[i].name_at, size = g_bytes_get_size(whole);
        g_autofree char *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
        for (size_t cut = header + 8; cut < header + 34; cut++)
            cr_expect_str_eq(listed(scratch_write("cup", bytes, (gssize)cut)), "/a.dem!", "%zu %zu", i,
                             cut - header);
        cr_expect_str_eq(listed(scratch_write("cup", bytes, (gssize)header + 9000)), "/a.dem/b.dem!");
        memset(bytes + header, 'x', 4);
        const char *path = scratch_write("cup", bytes, (gssize)size);
        cr_expect_str_eq(listed(path), kinds[i].format == ARCHIVE_FORMAT_ZIP ? "/a.dem!" : "/a.dem/c.dem!");
        expect_refusal(path, FAULT_INPUT, "What follows a.dem cannot be unpacked");
        cr_expect_eq(
            kills_in(scratch_path(kinds[i].format == ARCHIVE_FORMAT_ZIP ? "cup/a.dem" : "cup/c.dem")), 1);
        g_autoptr(GBytes) damaged = bytes_of(path);
        const Member outer[] = {{"z", damaged}, {"d.dem", demo}};
        cr_expect(g_str_has_suffix(listed(pack("outer", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, outer, 2)),
                                   "/d.dem!"));
    }
}

Test(unpack, a_member_may_be_named_in_any_script_whatever_the_locale)
{
    cr_assert(setlocale(LC_CTYPE, "C.UTF-8")); /* so that the names are marked as Unicode */
    g_setenv("LC_ALL", "C", true);
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV);
    const int formats[] = {ARCHIVE_FORMAT_ZIP, ARCHIVE_FORMAT_7ZIP};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        pack("финал: 1", formats[i], ARCHIVE_FILTER_NONE, &(Member){"день/決勝.dem", demo}, 1);
        cr_expect(strstr(RUN_OK("export", "финал: 1/день/決勝.dem", "events", "--all").out, ",kill,"));
    }
}

/* An archive may have held more demos, so the command fails. A compressed file can hold only the one. */
Test(unpack, half_a_download_is_read_as_far_as_it_goes)
{
    g_autoptr(GBytes) demo = g_byte_array_free_to_bytes(sample_bytes());
    const int kinds[][2] = {{ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},
                            {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP},
                            {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const bool is_archive = kinds[i][0] != ARCHIVE_FORMAT_RAW;
        const char *path = pack("half", kinds[i][0], kinds[i][1], &(Member){"a.dem", demo}, 1);
        cr_assert_eq(truncate(path, 300000), 0);
        g_autoptr(Timeline) timeline = demo_read((const char *[]){path, NULL}, NULL, NULL);
        cr_expect(timeline && timeline->truncated && timeline->duration > 60 &&
                  warns_of(timeline, "cannot be unpacked"));
        const Outcome whole = RUN("export", "half", "events", "--all");
        cr_expect(whole.status == is_archive && strstr(whole.out, ",kill,"), "%zu: %s", i, whole.err);
        if (is_archive)
            RUN_OK("export", "half/a.dem", "events", "--all");
        const Outcome piped = run_shell("cat half | $DEMRADAR export - events --all");
        cr_expect_eq(strstr(piped.err, "more demos") != NULL, is_archive, "%zu: %s", i, piped.err);
    }
}

Test(unpack, a_name_in_an_old_code_page_becomes_readable)
{
    static const char *const NAMES[][2] = {{"CP866", "День 1/финал NaVi №2.dem"},
                                           {"CP866", "Київ.dem"},
                                           {"CP1251", "Полуфинал.dem"},
                                           {"CP437", "Köln.dem"},
                                           {"CP437", "été.dem"},
                                           {"CP437", "Größe.dem"},
                                           {"CP437", "Grüße.dem"},
                                           {"CP437", "Hyvää.dem"},
                                           {"CP437", "à Paris.dem"},
                                           {"CP437", "Müller.dem"},
                                           {"CP850", "København.dem"},
                                           {"CP850", "seleção.dem"},
                                           {"CP1251", "финал.dem"},
                                           {"CP1251", "матч.dem"},
                                           {"CP866", "тур 2/ЧМ.dem"},
                                           {"UTF-8", "финал.dem"}};
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *stored = g_convert(NAMES[i][1], -1, NAMES[i][0], "UTF-8", NULL, NULL, NULL);
        const char *zip = pack("cup", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, &(Member){stored, demo}, 1);
        cr_expect_str_eq(listed(zip) + 1, NAMES[i][1]);
        g_autofree char *readable = g_strconcat(zip, "/", NAMES[i][1], NULL),
                        *raw = g_strconcat(zip, "/", stored, NULL);
        cr_expect(kills_in(readable) == 1 && kills_in(raw) == 1);
    }
}

Test(unpack, a_solid_rar_gives_its_first_demo_and_says_how_to_get_the_rest)
{
    g_autoptr(GBytes) demo = writer_example(DEMO_HLTV);
    save("cup.rar", rar_of((Member[]){{"a.dem", demo}, {"b.dem", demo}}, 2, TRUE));
    const Outcome outcome = RUN("export", "cup.rar", "events", "--all");
    cr_expect(outcome.status == 1 && strstr(outcome.out, ",kill,"));
    cr_expect(strstr(outcome.err, "solid RAR") && strstr(outcome.err, "Unpack it with"), "%s", outcome.err);
}

Test(unpack, more_than_the_limit_is_refused_whether_declared_or_not)
{
    g_autoptr(GBytes) bomb = g_bytes_new_take(g_strnfill(1 << 20, 'x'), 1 << 20);
    g_autoptr(GError) declared = NULL, found = NULL;
    cr_assert_null(unpack_open(
        pack("a.zip", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, &(Member){"a", bomb}, 1), 100000, &declared));
    cr_assert_null(unpack_all(pack("a.gz", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, &(Member){"a", bomb}, 1),
                              100000, &found));
    cr_expect_eq(declared->code, FAULT_LIMIT, "%s", declared->message);
    cr_expect_eq(found->code, FAULT_LIMIT, "%s", found->message);
    const char *sparse = scratch_write("huge.dem", "HLDEMO", -1);
    cr_assert_eq(truncate(sparse, DEMO_BYTES_MAX + 1), 0);
    expect_refusal(sparse, FAULT_LIMIT, "limit");
}

Test(unpack, a_bomb_is_refused_long_before_the_size_limit)
{
    g_autoptr(GBytes) block = g_bytes_new_take(g_strnfill(4 << 20, 'x'), 4 << 20);
    pack("block.gz", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, &(Member){"a", block}, 1);
    run_shell("for i in $(seq 64); do cat block.gz; done >bomb.gz");
    g_autoptr(Unpack) bomb = unpack_open(scratch_path("bomb.gz"), DEMO_BYTES_MAX, NULL);
    g_autoptr(GError) error = NULL;
    static uint8_t buffer[1 << 16];
    while (unpack_read(bomb, buffer, sizeof buffer, &error) > 0)
        continue;
    cr_expect(error && error->code == FAULT_LIMIT && strstr(error->message, "times its size"));
}

Test(unpack, a_missing_or_empty_file_says_so)
{
    expect_refusal(scratch_path("none.dem"), FAULT_INPUT, "no such file");
    expect_refusal(scratch_write("empty.dem", "", 0), FAULT_INPUT, "empty");
    expect_refusal(scratch_write("zeros.dem", (char[4096]){0}, 4096), FAULT_INPUT, "only zeros");
}
