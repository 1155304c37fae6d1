#include "analysis/layers/corrections.h"

#include "base/embedded.h"

#include <criterion/criterion.h>

static const char CLEAN[] = "radar_layers\n{\n"
                            "layer { name \"Cellar\" min_z \"-256\" max_z \"-64\" }\n"
                            "layer { name \"Hall\" min_z \"-64\" max_z \"160\" }\n"
                            "region { layer \"Hall\" mins \"0 0 -128\" maxs \"256 256 0\" }\n"
                            "hide { mins \"-64 -64 120\" maxs \"64 64 400\" }\n}\n";

static Corrections *parse(const char *text, GError **error)
{
    return corrections_parse("x.txt", text, strlen(text), error);
}

static void expect_clean_meaning(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Corrections) got = parse(text, &error);
    cr_assert(got, "%s", error->message);
    cr_assert(got->layer_count == 2 && got->region_count == 1 && got->hide_count == 1);
    cr_expect_str_eq(got->layers[1].name, "Hall");
    cr_expect(got->hides[0].min.z == 120 && got->hides[0].max.x == 64);
    cr_expect_eq(corrections_layer_at(got, (Vec3){-9, 0, -256}), 0, "a range includes its minimum");
    cr_expect_eq(corrections_layer_at(got, (Vec3){-9, 0, -64}), 1, "and excludes its maximum");
    cr_expect_eq(corrections_layer_at(got, (Vec3){-9, 0, 160}), NOT_CORRECTED);
    cr_expect_eq(corrections_layer_at(got, (Vec3){0, 0, -128}), 1, "a region beats a range");
    cr_expect_eq(corrections_layer_at(got, (Vec3){256, 0, -128}), 0);
}

Test(corrections, a_file_means_the_same_however_it_is_saved)
{
    expect_clean_meaning(CLEAN);
    expect_clean_meaning("\xEF\xBB\xBF// mine\r\nRADAR_LAYERS{\r\n"
                         "\tRegion{MAXS 256 256 0\tmins 0 0 -128 Layer Hall} // before its layer\r\n"
                         "\tLAYER{max_z -64 \"min_z\" -256.0 NAME Cellar}\r\n"
                         "\t\"layer\"{name Hall min_z -64 max_z +1.6e2}\r\n"
                         "\thide{mins \" -64\t-64  120 \" maxs 64 64 400}}");
}

Test(corrections, each_mistake_is_named_with_its_line)
{
    static const char *const CASES[][2] = {
        {"layer { name B min_z 20 }", "max_z is missing"},
        {"layer { name B min_z 20 max_z 30 colour red }", "colour"},
        {"layer { name B name C min_z 20 max_z 30 }", "name is repeated"},
        {"layer { name B min_z nan max_z 30 }", "finite"},
        {"layer { name B min_z 20 max_z inf }", "finite"},
        {"layer { name B min_z \"20,5\" max_z 30 }", "comma"},
        {"layer { name B min_z 20 max_z 20 }", "below max_z"},
        {"layer { name \" \" min_z 20 max_z 30 }", "empty"},
        {"layer { name A min_z 20 max_z 30 }", "two layers"},
        {"layer { name B min_z 9 max_z 30 }", "overlap"},
        {"layer { name \"B min_z 20 max_z 30 }", "quote"},
        {"hide { mins \"0 0\" maxs \"1 1 1\" }", "three numbers"},
        {"hide { mins 0 0 maxs 1 1 1 }", "three numbers"},
        {"hide { mins \"0 0 0 0\" maxs \"1 1 1\" }", "three numbers"},
        {"hide { mins \"0 0 0 x\" maxs \"1 1 1\" }", "three numbers"},
        {"hide { mins \"0 1 0\" maxs \"1 1 1\" }", "every axis"},
        {"region { layer B mins 0 0 0 maxs 1 1 1 }", "not declared"},
        {"layer { name B min_z 10 max_z 30 } region { layer A mins 0 0 0 maxs 2 2 2 } region { layer B mins "
         "1 1 1 maxs 3 3 3 }",
         "overlaps"},
        {"floor { }", "floor"},
        {"} radar_layers {", "end of the file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strdup_printf("radar_layers {\nlayer { name A min_z 0 max_z 10 }\n%s\n}", CASES[i][0]);
        g_autoptr(GError) error = NULL;
        cr_assert_null(parse(text, &error), "%s", CASES[i][0]);
        cr_expect(g_str_has_prefix(error->message, "x.txt:3: ") && strstr(error->message, CASES[i][1]),
                  "%s gave %s", CASES[i][0], error->message);
    }
}

Test(corrections, touching_regions_and_overlapping_hides_are_allowed)
{
    g_autoptr(Corrections) got =
        parse("radar_layers { layer { name A min_z 0 max_z 1 } layer { name B min_z 1 max_z 2 }"
              "region { layer A mins 0 0 0 maxs 2 2 2 } region { layer A mins 1 1 1 maxs 2 3 3 }"
              "region { layer B mins 2 0 0 maxs 4 2 2 }"
              "hide { mins 0 0 0 maxs 2 2 2 } hide { mins 1 1 1 maxs 3 3 3 } }",
              NULL);
    cr_expect(got && got->region_count == 3 && got->hide_count == 2);
}

Test(corrections, utf16_is_refused_by_name)
{
    size_t size;
    g_autofree char *wide = g_convert(CLEAN, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(GError) error = NULL;
    cr_assert_null(corrections_parse("x.txt", wide, size, &error));
    cr_expect(strstr(error->message, "x.txt:1: ") && strstr(error->message, "UTF-16"));
}

Test(corrections, a_file_that_is_cut_anywhere_is_refused)
{
    for (size_t size = 0; size < strlen(CLEAN) - 1; size++) {
        g_autofree char *cut = g_memdup2(CLEAN, size);
        cr_assert_null(corrections_parse("x.txt", cut, size, NULL), "%zu bytes", size);
    }
}

Test(corrections, the_three_shipped_ones_are_valid)
{
    size_t count = 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (g_str_has_suffix(file->path, CORRECTIONS_ENDING)) {
            g_autoptr(Corrections) got = corrections_parse(file->path, file->text, file->size, NULL);
            cr_expect(got && got->layer_count == 1, "%s", file->path);
            count++;
        }
    }
    cr_expect_eq(count, 3);
}
