#include "analysis/match/spans.h"
#include "base/error.h"
#include "base/remedy.h"
#include "tests/analysis/match/script.h"

#include <criterion/criterion.h>
#include <string.h>

/* A warm-up round until 50, two restarts, then live rounds from 56, 106, 156 and 206 to 256. */
#define SCRIPT "b !!! rbrb"

static const char *selected(const char *script, SpanOptions options)
{
    static char text[256];
    g_autoptr(GError) error = NULL;
    g_autoptr(Spans) spans = spans_select(script_match(script, NULL), &options, &error);
    g_autoptr(GString) list = g_string_new(error ? error->message : "");
    for (size_t i = 0; spans && i < spans->count; i++)
        g_string_append_printf(list, "%s%g-%g", i ? " " : "", spans->spans[i].from, spans->spans[i].to);
    g_strlcpy(text, list->str, sizeof text);
    return text;
}

Test(spans, the_default_is_the_live_rounds_and_says_what_it_left_out)
{
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){0}), "56-256");
    g_autoptr(Spans) spans = spans_select(script_match(SCRIPT, NULL), &(SpanOptions){0}, NULL);
    cr_expect_str_eq(spans->skipped,
                     "Skipped 1 warm-up round, 2 restarted rounds (0:56); " REMEDY_KEEP_ALL ".");
    cr_expect(!spans->has_round[0] && spans->has_round[3]);
}

Test(spans, a_demo_without_live_rounds_is_kept_whole)
{
    cr_expect_str_eq(selected("!k", (SpanOptions){0}), "0-53");
}

Test(spans, options_choose_rounds_or_times)
{
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.all = true}), "0-256");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.rounds = "4, 1-2"}), "56-156 206-256");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.rounds = "3-30"}), "156-256");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.rounds = "Pistol"}), "56-106");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.rounds = "1-2", .skip_freeze = true}), "61-106 111-156");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.ranges = &(TimeRange){"10", "r1+20"}, .range_count = 1}),
                     "10-81");
    cr_expect_str_eq(selected(SCRIPT, (SpanOptions){.ranges = &(TimeRange){"3:00", "9:00"},
                                                    .range_count = 1,
                                                    .skip_freeze = true}),
                     "180-206 211-256");
}

Test(spans, several_ranges_add_up_in_the_order_of_time)
{
    const TimeRange ranges[] = {{"90", "120"}, {"200", NULL}, {"10", "20"}, {"15", "30"}, {"100", "105"}};
    SpanOptions options = {.ranges = ranges, .range_count = G_N_ELEMENTS(ranges)};
    cr_expect_str_eq(selected(SCRIPT, options), "10-30 90-120 200-256");
    options.skip_freeze = true;
    options.rounds = "1-3";
    cr_expect_str_eq(selected(SCRIPT, options), "90-106 111-120 200-206");
    options.ranges = (TimeRange[]){{"20", "10"}};
    options.range_count = 1;
    cr_expect(strstr(selected(SCRIPT, options), CHOSEN_END " 10"));
}

Test(spans, a_wrong_selection_names_its_cause)
{
    cr_expect(strstr(selected(SCRIPT, (SpanOptions){.rounds = "9"}), "rounds 1 to 4"));
    cr_expect(strstr(selected(SCRIPT, (SpanOptions){.rounds = "3-1"}), "backwards"));
    cr_expect(strstr(selected(SCRIPT, (SpanOptions){.rounds = ""}), "selects no rounds"));
    cr_expect(
        strstr(selected(SCRIPT, (SpanOptions){.ranges = &(TimeRange){.from = "5:00"}, .range_count = 1}),
               "past the end"));
    cr_expect(strstr(selected(SCRIPT, (SpanOptions){.ranges = &(TimeRange){"20", "10"}, .range_count = 1}),
                     "after the start"));
}

Test(spans, times_are_read_in_every_documented_form)
{
    static const struct {
        const char *text;
        double seconds;
    } good[] = {{"83.5", 83.5}, {"1:23.5", 83.5}, {"1:02:03", 3723},
                {"r2", 111},    {"R2+1:00", 171}, {"r2-3", 108}};
    static const char *const bad[] = {"",  "-1",  "1:75", "1,5", "nan",     "1e3",
                                      "r", "r2+", "r2*3", "r9",  "1:2:3:4", "\xff"};
    const Match *match = script_match(SCRIPT, NULL);
    double seconds = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        cr_expect(time_parse(match, good[i].text, &seconds, NULL) && seconds == good[i].seconds, "%s",
                  good[i].text);
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        time_parse(match, bad[i], &seconds, &error);
        cr_expect(g_error_matches(error, DEMRADAR_ERROR, FAULT_USAGE), "%s", bad[i]);
    }
}
