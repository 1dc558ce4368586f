#include "tests/unit/harness.h"

#include "client/admin/class_list.h"
#include "client/gradebook/gradebook.h"

#include <unistd.h>

#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,"
#define MOODLE "First name,Last name,Email address,"

struct roster {
    char path[32];
};

static struct roster save(const char *text)
{
    struct roster roster = {.path = "/tmp/gradebook-XXXXXX"};
    FILE *file = fdopen(mkstemp(roster.path), "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    return roster;
}

static bool open_text(struct gradebook **gradebook, const char *text, const char *assignment,
                      struct error *error)
{
    struct roster roster = save(text);
    bool is_open = gradebook_open(gradebook, roster.path, assignment, error);
    unlink(roster.path);
    return is_open;
}

/* The first student gets 7.5 of 10 and a comment, and the others get nothing. */
static char *grade(const struct gradebook *gradebook, const char *text, const char *comment)
{
    struct roster roster = save(text);
    struct class_list list;
    assert_true(class_list_read(&list, roster.path, NULL, &(struct error){0}));
    unlink(roster.path);
    struct gradebook_entry entries[8] = {{.has_points = true, .points = 7.5, .comment = comment}};
    size_t count = json_array_size(list.students), size = 0;
    for (size_t i = 0; i < count; i++)
        entries[i].line =
            (int)json_integer_value(json_object_get(json_array_get(list.students, i), "line"));
    class_list_release(&list);
    char *written = NULL;
    FILE *out = open_memstream(&written, &size);
    gradebook_write(gradebook, entries, count, 10, out);
    fclose(out);
    return written;
}

static const struct {
    const char *exported, *assignment, *comment, *file_name;
    double most_points;
    const char *written;
} files[] = {
    {.exported = CANVAS "Notes,Essay (11),Maze bot (12),Current Score\n"
                        ",,,,,,Manual Posting,,\n"
                        "    Points Possible,,,,,,5.00,20.00,(read only)\n"
                        "\"King, Ada\",1,S1,ada,A,x,4.00,,80\n"
                        "\"=Sum, Bo\",2,S2,bo,A,,3.00,-1.00,60\n"
                        "\"Student, Test\",9,,0f,A,,,,\n",
     .file_name = "canvas.csv",
     .most_points = 20,
     .written = CANVAS "Maze bot (12)\r\n    Points Possible,,,,,20.00\r\n"
                       "\"King, Ada\",1,S1,ada,A,7.50\r\n\"'=Sum, Bo\",2,S2,bo,A,-1.00\r\n"},
    {.exported =
         "\ufeffLastName;FirstName;ID;SIS Login ID;Section;Lab (3)\r\n"
         "    Points Possible;;;;;1.012,50\r\nKing;Ada;1;ada;A;EX\r\nRoy;Bo;2;bo;A;2,25\r\n",
     .assignment = "lab",
     .file_name = "canvas.csv",
     .most_points = 1012.5,
     .written = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Lab (3)\r\n"
                "    Points Possible,,,,,,1012.50\r\nKing,Ada,1,,ada,A,EX\r\n"
                "Roy,Bo,2,,bo,A,\"2,25\"\r\n"},
    {.exported = CANVAS "Lab 10 (3)\n    Points Possible,,,,,5\nAda,1,,ada,A,4\nBo,2,,bo,A,3\n",
     .assignment = "Lab 1",
     .file_name = "canvas.csv",
     .written = CANVAS "Lab 1\r\n    Points Possible,,,,,10.00\r\nAda,1,,ada,A,7.50\r\n"
                       "Bo,2,,bo,A,\r\n"},
    {.exported = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),"
                 "Feedback comments\nParticipant 5,Ada,Sent,,100.00,-,\n"
                 "Participant 6,Bo,Sent,9.00,100.00,Monday,<p>Good</p>\n",
     .comment = "=no <stdio.h>\n& more",
     .file_name = "moodle.csv",
     .most_points = 100,
     .written = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),"
                "Feedback comments\r\n"
                "Participant 5,Ada,7.50,100.00,-,\"'=no &lt;stdio.h&gt;<br>&amp; more\"\r\n"
                "Participant 6,Bo,9.00,100.00,Monday,<p>Good</p>\r\n"},
    {.exported = "ID;Vollst\xe4ndiger Name;Bewertung;Bestwertung\nTeilnehmer/in5;J\xf6rg;;12,50\n",
     .file_name = "moodle.csv",
     .most_points = 12.5,
     .written = "ID,Vollständiger Name,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\r\n"
                "Teilnehmer/in5,Jörg,7.50,\"12,50\",\r\n"},
    {.exported = "Identifiant\tNote\tDernière modification (note)\nParticipant5\t\t-\n",
     .file_name = "moodle.csv",
     .written = "Identifiant,Note,Dernière modification (note)\r\nParticipant5,7.50,-\r\n"},
    {.exported = "Identificador,Nombre completo,Calificación,Comentarios de retroalimentación\n"
                 "Participante5,Eva,,\n",
     .comment = "Bien",
     .file_name = "moodle.csv",
     .written = "Identificador,Nombre completo,Calificación,Última modificación (calificación),"
                "Comentarios de retroalimentación\r\nParticipante5,Eva,7.50,,Bien\r\n"},
    {.exported =
         MOODLE "Quiz: One (Real),Assignment: Maze (Real),Assignment: Maze (Percentage),"
                "Assignment: Maze (Feedback),Mazes total (Real),"
                "Last downloaded from this course\n"
                "Ada,King,a@example.org,3,-,-,,3,1700\nBo,Roy,b@example.org,2,-,-,Hm,2,1700\n",
     .comment = "Good",
     .file_name = "moodle.csv",
     .written =
         MOODLE "Assignment: Maze (Real),Assignment: Maze (Feedback),"
                "Last downloaded from this course\r\n"
                "Ada,King,a@example.org,7.50,Good,1700\r\nBo,Roy,b@example.org,-,Hm,1700\r\n"},
    {.exported = "Nom;Adresse de courriel;Total du cours (Brut)\nRoy;r@example.org;-\n"
                 "Gall;g@example.org;-\n",
     .file_name = "moodle.csv",
     .written = "Nom,Adresse de courriel,Maze,Feedback\r\nRoy,r@example.org,7.50,\r\n"
                "Gall,g@example.org,-,\r\n"},
};

TEST(an_export_becomes_the_file_that_its_system_imports)
{
    for (EACH_ROW(files)) {
        struct gradebook *gradebook;
        assert_true(open_text(&gradebook, row->exported, row->assignment, &(struct error){0}));
        assert_non_null(gradebook);
        char *written = grade(gradebook, row->exported, row->comment);
        assert_string_equal(written, row->written);
        assert_string_equal(gradebook_file_name(gradebook), row->file_name);
        assert_float_equal(gradebook_most_points(gradebook), row->most_points, 1e-6);
        free(written);
        gradebook_free(gradebook);
    }
}

TEST(a_plain_class_list_is_no_gradebook)
{
    static const char *const lists[] = {
        "",
        "ada\nbob\n",
        "Student,ID,Section\nAda,1,A\n",
        "ID,Name,Grade\n17,Ada,9\n",
        "Identifiant,Nom,Note\netudiant1,Roy,12\n",
        "identifier,github_username,github_id,name\nk1,al,5,Al\n",
    };
    for (EACH_ROW(lists)) {
        struct gradebook *gradebook;
        assert_true(open_text(&gradebook, *row, NULL, &(struct error){0}));
        assert_null(gradebook);
    }
}

static const struct {
    const char *exported, *assignment;
    bool is_refused;
    const char *words; /* of the instructions, or of the error */
} choices[] = {
    {.exported =
         CANVAS "Lab (3),Final Score (2026)\nPoints Possible,,,,,5,(read only)\nA,1,,a,A,,0",
     .words = "the assignment \"Lab\"."},
    {.exported = CANVAS "Essay (3)\nA,1,,a,A,4", .is_refused = true, .words = "\"Essay (3)\""},
    {.exported = CANVAS "One (3),Two (4)\nA,1,,a,A,,", .is_refused = true, .words = "--assignment"},
    {.exported = CANVAS "Maze 1 (3),Lab (4),Maze 2 (5)\nA,1,,a,A,,,",
     .is_refused = true,
     .words = "\"Maze 1 (3)\", \"Maze 2 (5)\""},
    {.exported = CANVAS "Lab (3),Lab (4)\nA,1,,a,A,,",
     .assignment = "Lab",
     .is_refused = true,
     .words = "\"Lab (3)\", \"Lab (4)\""},
    {.exported = CANVAS "Lab (3),Lab (4)\nA,1,,a,A,,2",
     .assignment = "4",
     .words = "\"Lab\", which has 1 grade already"},
    {.exported = CANVAS "Current Score\nA,1,,a,A,", .words = "the new assignment \"Maze\""},
    {.exported = MOODLE "Devoir : TP 1 (Brut),Devoir : TP 2 (Brut)\nA,B,a@example.org,1,-",
     .assignment = "tp 2",
     .words = "the assignment \"TP 2\"."},
    {.exported = MOODLE "Tarea:Uno (Real),Total del curso (Real)\nA,B,a@example.org,-,-",
     .words = "\"Email address\", and map the points to the assignment \"Uno\""},
    {.exported = "Vorname,Aufgabe: Eins (Punkte)\nA,-", .is_refused = true, .words = "username"},
    {.exported = "Identifier,Grade,Scale\nParticipant 1,,Good",
     .is_refused = true,
     .words = "scale"},
    {.exported = "Name\n\"Ada\nBob\n", .is_refused = true, .words = "quote"},
};

TEST(a_column_is_chosen_only_when_it_cannot_be_another_assignments)
{
    for (EACH_ROW(choices)) {
        struct gradebook *gradebook;
        struct error error;
        bool is_open = open_text(&gradebook, row->exported, row->assignment, &error);
        const char *said = is_open ? gradebook_instructions(gradebook) : error.message;
        if (is_open == row->is_refused || !strstr(said, row->words))
            fail_msg("%s: %s", row->exported, said);
        gradebook_free(gradebook);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_becomes_the_file_that_its_system_imports),
        cmocka_unit_test(a_plain_class_list_is_no_gradebook),
        cmocka_unit_test(a_column_is_chosen_only_when_it_cannot_be_another_assignments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
