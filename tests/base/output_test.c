#include "base/error.h"
#include "base/job.h"
#include "base/output.h"
#include "base/platform.h"
#include "base/remedy.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <sys/resource.h>

static void assert_refused(const char *name, bool replace, const char *cause)
{
    g_autoptr(GError) error = NULL;
    cr_assert_not(output_write(scratch_path(name), replace, "new", 3, &error));
    cr_assert_not_null(strstr(error->message, cause), "%s", error->message);
}

Test(output, appears_only_when_committed)
{
    g_autoptr(Output) output = output_open(scratch_path("a"), false, NULL);
    fputs("whole", output_stream(output));
    cr_assert_not(scratch_has("a"));
    cr_assert(output_commit(output, NULL));
    cr_assert_str_eq(scratch_read("a"), "whole");
    cr_assert_str_eq(run_shell("ls -A").out, "a\n");
}

Test(output, replaces_a_file_only_when_told_to_and_keeps_it_private)
{
    run_shell("printf old >a; chmod 600 a");
    assert_refused("a", false, REMEDY_REPLACE);
    cr_assert_str_eq(scratch_read("a"), "old");
    cr_assert(output_write(scratch_path("a"), true, "new", 3, NULL));
    cr_assert_str_eq(run_shell("cat a; stat -c %a a").out, "new600\n");
}

Test(output, spares_a_file_that_appeared_meanwhile)
{
    g_autoptr(Output) output = output_open(scratch_path("a"), false, NULL);
    scratch_write("a", "theirs", -1);
    cr_assert_not(output_commit(output, NULL));
    cr_assert_str_eq(scratch_read("a"), "theirs");
}

Test(output, never_replaces_an_input_under_any_name)
{
    output_protect(scratch_write("in", "demo", -1));
    run_shell("ln -s in soft; ln in hard");
    assert_refused("./in", true, "is an input");
    assert_refused("soft", true, "is an input");
    assert_refused("hard", true, "is an input");
    cr_assert_str_eq(scratch_read("in"), "demo");
}

Test(output, names_a_missing_folder)
{
    assert_refused("nowhere/a", false, "there is no folder");
}

Test(output, keeps_the_old_file_when_the_new_one_does_not_fit)
{
    static const char bytes[1 << 21];
    scratch_write("a", "old", -1);
    platform_catch_interrupts(job_current());
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof bytes / 2, sizeof bytes / 2}), 0);
    cr_assert_not(output_write(scratch_path("a"), true, bytes, sizeof bytes, NULL));
    cr_assert_str_eq(run_shell("ls -A; cat a").out, "a\nold");
}

Test(output, leaves_nothing_after_an_interrupt)
{
    job_cancel(job_current());
    assert_refused("a", false, "interrupted");
    cr_assert_str_empty(run_shell("ls -A").out);
}
