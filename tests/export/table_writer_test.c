#include "export/table_writer.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <math.h>

static const char *const names[] = {"=1+1",   " @sum", "a;-2", "say \"hi\", all", "\x1b[2J\xC2\x9B",
                                    "Жора\\", "\xFF"};

static const char *table_of_names(TableFormat format)
{
    g_autoptr(TableWriter) table = table_writer_open(scratch_path("t"), false, format, "name,z", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        table_writer_text(table, names[i]);
        table_writer_number(table, i ? NAN : -1.5, 1);
    }
    cr_assert(table_writer_commit(table, NULL));
    return scratch_read("t");
}

Test(table_writer, csv_holds_no_formula_and_no_escape)
{
    cr_assert_str_eq(table_of_names(TABLE_CSV),
                     "name,z\n'=1+1,-1.5\n' @sum,\n\"a;'-2\",\n"
                     "\"say \"\"hi\"\", all\",\n\uFFFD[2J\uFFFD,\nЖора\\,\n\uFFFD,\n");
}

Test(table_writer, json_keeps_text_exactly_and_shows_unknown_as_null)
{
    const char *text = table_of_names(TABLE_JSON);
    cr_assert(!strchr(text, '\x1b') && !strstr(text, "\xC2\x9B"));
    json_auto_t *rows = json_loads(text, 0, NULL);
    cr_assert_eq(json_array_size(rows), G_N_ELEMENTS(names));
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(names); i++)
        cr_assert_str_eq(json_string_value(json_object_get(json_array_get(rows, i), "name")), names[i]);
    cr_assert(json_is_null(json_object_get(json_array_get(rows, 1), "z")));
}

Test(table_writer, without_rows_it_is_still_a_table)
{
    g_autoptr(TableWriter) csv = table_writer_open(scratch_path("csv"), false, TABLE_CSV, "a,b", NULL);
    g_autoptr(TableWriter) json = table_writer_open(scratch_path("json"), false, TABLE_JSON, "a,b", NULL);
    cr_assert(table_writer_commit(csv, NULL) && table_writer_commit(json, NULL));
    cr_assert_str_eq(scratch_read("csv"), "a,b\n");
    cr_assert_str_eq(scratch_read("json"), "[\n]\n");
}

Test(table_writer, numbers_read_as_printf_writes_them)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) expected = g_string_new("n\n0.00\n-9223372036854775808\n");
    g_autoptr(TableWriter) table = table_writer_open(scratch_path("t"), false, TABLE_CSV, "n", NULL);
    table_writer_number(table, -0.001, 2);
    table_writer_integer(table, INT64_MIN);
    for (int i = 0; i < 20000; i++) {
        const double value = (i % 2 ? -1 : 1) * (0.6 + exp(g_rand_double_range(random, -5, 12)));
        table_writer_number(table, value, i % 7);
        g_string_append_printf(expected, "%.*f\n", i % 7, value);
    }
    cr_assert(table_writer_commit(table, NULL));
    cr_assert(strcmp(scratch_read("t"), expected->str) == 0);
}
