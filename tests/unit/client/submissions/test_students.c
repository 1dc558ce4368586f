#include "tests/unit/harness.h"

#include "base/memory.h"
#include "client/submissions/students.h"
#include "client/submissions/text.h"
#include "tests/unit/client/submissions/fixtures.h"

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MOODLE "_assignsubmission_file_bot.py"

#define LOGINS "Name,Login\nAda Example,ada\nBen Sample,ben\nZoë O'Núñez-Bjørk,zo\n"
#define CANVAS                                                                    \
    "Student,ID,SIS Login ID\n\"Example, Ada\",11,ada\n\"Sample, Ben\",12,ben1\n" \
    "\"Sample, Ben\",13,ben2\n"
#define WORKSHEET                                                                              \
    "ID,Vollständiger Name,E-Mail-Adresse,Gruppe\nTeilnehmer/in7,Ada Example,ada@x.org,Red\n" \
    "Teilnehmer/in8,Ben Sample,ben1@x.org,Red\nTeilnehmer/in9,Ben Sample,ben2@x.org,Blue\n"
#define GITHUB \
    "Login,github_username,group_name\ns1,ben-s,\ns2,bens,\ns3,ann,Red Fox\ns4,,Red Fox\n"

/* Each label is a file, with itself as its text if are_different. */
static struct submissions hand_in(const char *const *labels, bool are_different)
{
    struct item items[16] = {0};
    for (size_t i = 0; labels[i]; i++)
        items[i] = (struct item){.path = labels[i], .text = are_different ? labels[i] : ""};
    return read_download("in.zip", items, false);
}

static struct students match(const struct submissions *submissions, const char *roster)
{
    struct students students;
    struct error error;
    if (roster)
        save("roster.csv", roster, strlen(roster));
    if (!students_match(&students, submissions, roster ? "roster.csv" : NULL, NULL, &error))
        fail_msg("%s", error.message);
    return students;
}

/* Each is NAME=N for the Nth label or NAME=- for none, with ? if it has a remark. */
static void expect(const char *roster, const char *const *labels, bool are_different,
                   const char *expected)
{
    struct submissions submissions = hand_in(labels, are_different);
    struct students students = match(&submissions, roster);
    struct buffer text = {0};
    for (size_t i = 0; i < students.count; i++) {
        const struct student *student = &students.items[i];
        char mark = '-';
        for (int k = 0; student->submission && labels[k]; k++)
            if (strcmp(labels[k], student->submission->label) == 0)
                mark = (char)('1' + k);
        buffer_printf(&text, "%s%s=%c%s", i ? " " : "", student->name.text, mark,
                      student->remark ? "?" : "");
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_clear(&text);
    students_release(&students);
    submissions_release(&submissions);
}

TEST(a_submission_goes_to_whom_it_names_and_doubt_is_remarked)
{
    const struct {
        const char *roster;
        const char *const *labels;
        const char *expected;
    } rows[] = {
        {LOGINS, LABELS("ADA.py", "Sample, Ben.py", "onunez bjork zoe.py"), "ada=1 ben=2 zo=3"},
        {LOGINS, LABELS("Ben Other.py", "zoe.py", "ada final v2.py"),
         "ada=3? ben=- zo=2? Ben_Other=1?"},
        {LOGINS, LABELS("ada (1).py", "ada.py"), "ada=2? ben=- zo=- ada_1=1?"},
        {LOGINS, LABELS("ada.pdf", "ada.py"), "ada=2? ben=- zo=- ada_2=1?"},
        {LOGINS, LABELS("ada_ben.py"), "ada=1? ben=1? zo=-"},
        {LOGINS, LABELS("Ada Example & Zoe.py", "ben.py"), "ada=1? ben=2 zo=1?"},
        {CANVAS, LABELS("sampleben_13_1_bot.py", "exampleada_LATE_11_2_bot.py"),
         "ada=2 ben1=- ben2=1"},
        {CANVAS, LABELS("Ben Sample.py"), "ada=- ben1=-? ben2=-? Ben_Sample=1?"},
        {CANVAS, LABELS("exampleada_12_1_bot.py"), "ada=-? ben1=-? ben2=- exampleada=1?"},
        {CANVAS, LABELS("exampleada_99_1_bot.py", "red_12_2_bot.py"), "ada=1? ben1=2? ben2=-"},
        {"name,canvas_user_id,login_id,group_name\nAda Example,11,ada,Red 1\nBen S,12,ben,Red 1\n",
         LABELS("red1_11_5_bot.py"), "ada=1 ben=1"},
        {WORKSHEET, LABELS("Ben Sample_9" MOODLE, "Ada Example_7" MOODLE, "Ben Sample_8" MOODLE),
         "ada=2 ben1=3 ben2=1"},
        {WORKSHEET, LABELS("Teilnehmerin_9" MOODLE), "ada=- ben1=- ben2=1"},
        /* These numbers are the groups' own. */
        {WORKSHEET, LABELS("Red_9" MOODLE, "Green_7" MOODLE), "ada=1 ben1=1 ben2=- Green=2?"},
        {WORKSHEET, LABELS("ada.py"), "ada=1 ben1=1? ben2=-"},
        {"Identifier,Full name,Email address\nParticipant 4,Ada Example,ada@x.org\n",
         LABELS("Ada Example_4" MOODLE), "ada=1"},
        {GITHUB, LABELS("maze-1-bens.py", "maze-1-ben-s.py", "maze-1-red-fox.py"),
         "s1=2 s2=1 s3=3 s4=3"},
        {GITHUB, LABELS("maze-mary-ann.py", "maze-bens.py"),
         "s1=- s2=2 s3=- s4=- maze-mary-ann=1?"},
        {GITHUB, LABELS("other-ben-s.py", "bens.py"), "s1=1? s2=2 s3=- s4=-"},
        {NULL,
         LABELS("Ada Example_1" MOODLE, "Ada Example_2" MOODLE, "ada.py", "ADA.c", "!!.py",
                ".._3" MOODLE, "Zoë O'Núñez (late) with a long name.py"),
         "student=5 student_2=6 ADA=4 Ada_Example=1 Ada_Example_2=2 Zoë_ONúñez_late_with_a_l=7 "
         "ada_2=3"},
    };
    for (EACH_ROW(rows))
        expect(row->roster, row->labels, true, row->expected);
}

TEST(only_moodles_copies_of_a_groups_submission_become_one)
{
    expect(WORKSHEET, LABELS("Red-Ada Example_7" MOODLE, "Red-Ben Sample_8" MOODLE), false,
           "ada=1 ben1=1 ben2=-");
    expect(WORKSHEET, LABELS("Ada Example_7" MOODLE, "Ben Sample_8" MOODLE), false,
           "ada=1 ben1=2 ben2=-");
}

TEST(a_row_has_the_real_name_the_line_and_the_reason_for_doubt)
{
    struct submissions submissions = hand_in(LABELS("Ben Sample_5" MOODLE), true);
    struct students students = match(&submissions, CANVAS);
    const struct student *ada = &students.items[0], *extra = &students.items[3];
    assert_string_equal(ada->real_name, "Ada Example");
    assert_int_equal(ada->line, 2);
    assert_string_equal(json_string_value(json_object_get(ada->details, "ID")), "11");
    assert_string_equal(extra->real_name, "Ben Sample");
    assert_int_equal(extra->line, 0);
    assert_null(extra->details);
    assert_string_equal(extra->remark,
                        "It could be from ben1 or ben2, so it counts for none of them.");
    students_release(&students);
    submissions_release(&submissions);
}

TEST(a_large_class_is_matched_whole)
{
    enum {
        COUNT = 2000
    };
    struct item *items = allocate((COUNT + 1) * sizeof *items);
    struct buffer roster = {0};
    buffer_add_text(&roster, "Student,ID,SIS Login ID\n");
    for (int i = 0; i < COUNT; i++) {
        items[i] = (struct item){text_format("sampleben_%d_1_bot.py", i), PYTHON};
        buffer_printf(&roster, "\"Sample, Ben\",%d,s%d\n", i, i);
    }
    struct submissions submissions = read_download("in.zip", items, false);
    struct students students = match(&submissions, buffer_text(&roster));
    assert_int_equal(students.count, COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_string_equal(students.items[i].submission->label, items[i].path);
        free((char *)items[i].path);
    }
    students_release(&students);
    students = match(&submissions, NULL);
    assert_string_equal(students.items[COUNT - 1].name.text, "sampleben_2000");
    students_release(&students);
    submissions_release(&submissions);
    buffer_clear(&roster);
    free(items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_submission_goes_to_whom_it_names_and_doubt_is_remarked),
        IN_SCRATCH(only_moodles_copies_of_a_groups_submission_become_one),
        IN_SCRATCH(a_row_has_the_real_name_the_line_and_the_reason_for_doubt),
        IN_SCRATCH(a_large_class_is_matched_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
