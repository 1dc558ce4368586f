#include "tests/unit/harness.h"

#include "client/submissions/text.h"
#include "tests/unit/client/submissions/fixtures.h"

#include <sys/stat.h>

#define BOT ITEMS({"bot.py", PYTHON})

struct row {
    const struct item *items;
    const char *expected;
};

static const struct row layouts[] = {
    {ITEMS({"ben/bot.py"}, {"ada.py"}, {"Cy Demo.C"}, {"roster.csv"}, {"README.md"}, {".hidden"}),
     "Cy Demo.C: bot.c | ada.py: bot.py | ben: bot.py"},
    {ITEMS({"Ada Example_1_assignsubmission_file/bot.py"},
           {"Ada Example_1_assignsubmission_onlinetext/onlinetext.html"},
           {"Zoë Demo_2_assignsubmission_file_/code.zip", .inside = ITEMS({"my bot/bot.js"})}),
     "Ada Example_1_assignsubmission_file: bot.py onlinetext.html | "
     "Zoë Demo_2_assignsubmission_file_: bot.js"},
    {ITEMS({"Ada Example_1_assignsubmission_file_bot.py"},
           {"Ada Example_1_assignsubmission_file_my_map.json"}),
     "Ada Example_1_assignsubmission_file_bot.py: bot.py my_map.json"},
    {ITEMS({"exampleada_11_501_bot-2.py"}, {"exampleada_11_502_grid-1.py"},
           {"exampleada_11_503_level-1.txt"}, {"exampleada_11_504_level-2.txt"},
           {"team_b_LATE_12_505_bot.tar-1.gz", .inside = BOT}, {"LATE_anon_x7Yq2_506_Bot-3.java"}),
     "LATE_anon_x7Yq2_506_Bot-3.java (late): Bot.java | "
     "exampleada_11_501_bot-2.py: bot.py grid.py level-1.txt level-2.txt | "
     "team_b_LATE_12_505_bot.tar-1.gz (late): bot.py"},
    {ITEMS({"maze-submissions/maze-ada/.git/HEAD"}, {"maze-submissions/maze-ada/README.md"},
           {"maze-submissions/maze-ada/.github/check.js"}, {"maze-submissions/maze-ada/src/bot.c"},
           {"maze-submissions/maze-ben/.git/HEAD"}),
     "maze-ada: bot.c | maze-ben! There are no files in it, or only compiled ones."},
    {ITEMS({"__MACOSX/x/._ada"}, {"x/.DS_Store"}, {"x/y/ada/bot.py"}, {"x/y/ada/._bot.py"},
           {"x/y/ada/node_modules/a/index.js"}, {"x/y/ada/env/pyvenv.cfg"},
           {"x/y/ada/env/bin/python", .link = "/usr/bin/python3"}, {"x/y/ben.7z", .inside = BOT}),
     "ada: bot.py | ben.7z: bot.py"},
    /* A class of one is not a wrapper, and a wrapper is not a student. */
    {ITEMS({"ada/bot.py"}, {"ada/grid.py"}), "ada: bot.py grid.py"},
    {ITEMS({"ada/solver.py", PYTHON}, {"ada/grid.py"}), "ada: grid.py solver.py"},
    {ITEMS({"ada/project/bot.py"}), "ada: bot.py"},
    {ITEMS({"ada/src/a.py"}, {"ada/tests/b.py"}), "ada: src/a.py tests/b.py"},
    {ITEMS({"ada.zip", .inside = BOT}), "ada.zip: bot.py"},
    {ITEMS({"submissions/ada/bot.py"}), "ada: bot.py"},
    {ITEMS({"cs1/ada.py", PYTHON}, {"cs1/ben.py", PYTHON}), "ada.py: bot.py | ben.py: bot.py"},
    {ITEMS({"cs1/exampleada_1_2_bot.py"}), "exampleada_1_2_bot.py: bot.py"},
    {ITEMS({"ada/bot.py", "new"}, {"ada/backup.zip", .inside = BOT}), "ada: bot.py"},
    {ITEMS({"ada/v1.zip", .inside = BOT}, {"ada/v2.zip", .inside = ITEMS({"bot.py", "2"})},
           {"ben.py"}),
     "ada! There are two different files named bot.py. Keep only one. | ben.py: bot.py"},
    {ITEMS({"ada/bot.py", .link = "code/real.txt"}, {"ada/code/real.txt"},
           {"ada/copy", .link = "code"}, {"ada/loop", .link = "loop"}, {"ada/up", .link = "."}),
     "ada: bot.py code/real.txt copy/real.txt"},
    {ITEMS({"ada/bot.py", .link = "../ben/bot.py"}, {"ben/bot.py"},
           {"cy/bot.py", .link = "/etc/hostname"}, {"di", .link = "ben"}),
     "ada! bot.py is refused: it is a link that points outside its folder. | ben: bot.py | "
     "cy! bot.py is refused: it is a link that points outside its folder. | "
     "di! di is refused: it is a link that points outside its folder."},
    {ITEMS({"ada.zip", .inside = ITEMS({"bot.py"}, {"../x.py"})}, {"ben.py"},
           {"cy.zip", .inside = ITEMS({"C:\\x.py"})}),
     "ada.zip! ../x.py in ada.zip is refused: it points outside its folder. | ben.py: bot.py | "
     "cy.zip! C:/x.py in cy.zip is refused: it points outside its folder."},
    {ITEMS({"ada.zip", "not a zip"}, {"ben.py"}),
     "ada.zip! ada.zip is refused: it cannot be unpacked (Unrecognized archive format). | "
     "ben.py: bot.py"},
};

TEST(a_layout_reads_the_same_as_a_folder_and_as_any_archive)
{
    static const char *const paths[] = {"in", "in.zip", "in.tar.gz", "in.7z"};
    for (EACH_ROW(layouts))
        for (size_t i = 0; i < COUNT_OF(paths); i++)
            expect_submissions(read_download(paths[i], row->items, false), row->expected);
}

TEST(what_only_an_archive_can_hold_is_read_or_refused)
{
    const struct {
        const char *path;
        struct row row;
    } rows[] = {
        {"unmarked.zip",
         {ITEMS({"J\x81rgen\\src\\bot.py"}, {"Zoe\xCC\x88/bot.py"}),
          "Jürgen: bot.py | Zoë: bot.py"}},
        {"in.zip",
         {ITEMS({"w/ada/../../x"}, {"w/ben/bot.py"}, {"/etc/x.py"}),
          "/etc/x.py! /etc/x.py is refused: it points outside its folder. | "
          "ada! ../../x is refused: it points outside its folder. | ben: bot.py"}},
        {"in.tar",
         {ITEMS({"./ada/a.txt"}, {"./ada/bot.py", .hard_link = "./ada/a.txt"},
                {"./ben/bot.py", .hard_link = "./ada/a.txt"}),
          "ada: a.txt bot.py | "
          "ben! bot.py is refused: it is a link that points outside its folder."}},
        {"in.tar",
         {ITEMS({"ada/bot.py"}, {"ada/bot.py/x"}), "ada! bot.py is both a file and a folder."}},
        {"in.zip", {ITEMS({"a\033[2Jb/bot.py"}), "a?[2Jb: bot.py"}},
        {"hw1.zip", {ITEMS({"hw1/ada/bot.py"}), "ada: bot.py"}},
        {"in",
         {ITEMS({"all.zip", .inside = ITEMS({"ada_1_2_bot.py"}, {"ben_3_4_bot.c"})}, {"list.csv"}),
          "ada_1_2_bot.py: bot.py | ben_3_4_bot.c: bot.c"}},
    };
    for (EACH_ROW(rows))
        expect_submissions(read_download(row->path, row->row.items, false), row->row.expected);
}

TEST(what_passes_a_limit_is_refused_by_name_and_the_rest_go_on)
{
    enum {
        MIB = 1 << 20
    };
    const struct submission_limits limits = {
        .bytes = MIB, .files = 4, .nesting = 2, .download_bytes = 2 * MIB};
    const struct row rows[] = {
        {ITEMS({"a/bot.py", .filler = MIB}, {"b/bot.py", .filler = MIB}, {"b/x", "1"},
               {"c.zip", .inside = ITEMS({"big", .filler = 5 * MIB})}, {"d/bot.py", .filler = MIB},
               {"d/target/junk", .filler = 2 * MIB}, {"e.py", "1"}),
         "a: bot.py | b! x is refused: it takes the submission past 1 MiB. | "
         "c.zip! big in c.zip is refused: it takes the submission past 1 MiB. | d: bot.py | "
         "e.py! e.py is refused: it takes the whole download past 2 MiB."},
        {ITEMS({"a/1"}, {"a/2"}, {"a/3"}, {"a/4"}, {"a/5"}, {"b.py"}),
         "a! 5 is refused: it takes the submission past 4 files. | b.py: bot.py"},
        {ITEMS({"a.zip", .inside = ITEMS({"2.zip", .inside = ITEMS({"3.zip", .inside = BOT})})},
               {"b.zip", .inside = ITEMS({"2.tgz", .inside = BOT})}),
         "a.zip! 3.zip in 2.zip in a.zip is refused: it takes the submission past 2 archives, one "
         "inside another. | b.zip: bot.py"},
    };
    for (EACH_ROW(rows)) {
        struct submissions submissions;
        make_download("in.zip", row->items);
        assert_true(submissions_read_within(&submissions, "in.zip", false, NULL, &limits,
                                            &(struct error){0}));
        expect_submissions(submissions, row->expected);
    }
}

TEST(a_damaged_entry_is_one_students_problem_and_half_a_download_is_an_error)
{
    struct buffer zip = {0};
    struct submissions submissions;
    struct error error;
    pack("in.zip", ITEMS({"ada.py", PYTHON}, {"ben.py", PYTHON}), &zip);
    save("half.zip", zip.bytes, zip.length / 2);
    assert_false(submissions_read(&submissions, "half.zip", false, NULL, &error));
    assert_string_equal(error.message,
                        "half.zip cannot be unpacked (Unrecognized archive format).");

    ((char *)memmem(zip.bytes, zip.length, "PK\7\10", 4))[-8] ^= 0x55;
    save("in.zip", zip.bytes, zip.length);
    assert_true(submissions_read(&submissions, "in.zip", false, NULL, &error));
    assert_true(text_starts_with(submissions.items[0].problem, "ada.py is refused: it cannot be"));
    assert_null(submissions.items[1].problem);
    submissions_release(&submissions);
    buffer_clear(&zip);
}

TEST(nothing_to_read_is_an_error)
{
    struct submissions submissions;
    struct error error;
    assert_false(submissions_read(&submissions, "gone", false, NULL, &error));
    assert_string_equal(error.message, "gone cannot be read: No such file or directory.");
    make_download("in", ITEMS({"list.csv"}));
    assert_false(submissions_read(&submissions, "in", false, NULL, &error));
    assert_string_equal(error.message, "in holds no submissions.");
    submissions_release(&submissions);
}

TEST(the_output_folder_and_pipes_are_passed_over)
{
    struct submissions submissions;
    make_download("in", ITEMS({"ada/bot.py"}, {"ben.py"}, {"out/first/report.html"}));
    assert_int_equal(mkfifo("in/ada/pipe", 0600), 0);
    assert_true(submissions_read(&submissions, "in/", false, "./in/out/first", &(struct error){0}));
    expect_submissions(submissions, "ada: bot.py | ben.py: bot.py");
}

TEST(a_single_submission_is_not_split)
{
    const struct item *items = ITEMS({"w/bot.py"}, {"w/a/x.txt"}, {"w/b/y.txt"});
    expect_submissions(read_download("in", items, true), "in: a/x.txt b/y.txt bot.py");
    expect_submissions(read_download("in.zip", items, true), "in.zip: a/x.txt b/y.txt bot.py");
}

TEST(a_digest_follows_the_contents_and_not_the_packing)
{
    struct submissions read = read_download(
        "in",
        ITEMS({"a.py", PYTHON}, {"b.zip", .inside = ITEMS({"w/bot.py", PYTHON})},
              {"c_1_2_bot-4.py", PYTHON}, {"d.py", PYTHON " "}, {"e/main.py", PYTHON}),
        false);
    for (size_t i = 1; i < read.count; i++)
        assert_int_equal(strcmp(read.items[0].digest, read.items[i].digest) == 0, i < 3);
    submissions_release(&read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_layout_reads_the_same_as_a_folder_and_as_any_archive),
        IN_SCRATCH(what_only_an_archive_can_hold_is_read_or_refused),
        IN_SCRATCH(what_passes_a_limit_is_refused_by_name_and_the_rest_go_on),
        IN_SCRATCH(a_damaged_entry_is_one_students_problem_and_half_a_download_is_an_error),
        IN_SCRATCH(nothing_to_read_is_an_error),
        IN_SCRATCH(the_output_folder_and_pipes_are_passed_over),
        IN_SCRATCH(a_single_submission_is_not_split),
        IN_SCRATCH(a_digest_follows_the_contents_and_not_the_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
