#include "client/submissions/students.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/admin/class_list.h"
#include "client/submissions/claims.h"
#include "client/submissions/spelling.h"
#include "client/submissions/text.h"
#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>

struct matching {
    struct students *students;
    const struct submissions *submissions;
    struct roster_index index;
    struct claim *claims; /* as the submissions are */
    bool *has_row;        /* the same */
    json_t *prefixes;
    json_t *names; /* by each key that is taken: the last number that was put after it */
};

static bool read_roster(struct matching *self, const char *roster, const char *column,
                        struct error *error)
{
    struct class_list list = {0};
    bool is_read = !roster || class_list_read(&list, roster, column, error);
    size_t count = is_read ? json_array_size(list.students) : 0;
    struct students *students = self->students;
    students->items = allocate((count + self->submissions->count + 1) * sizeof *students->items);
    for (size_t i = 0; i < count && is_read; i++) {
        const json_t *row = json_array_get(list.students, i);
        struct student *student = &students->items[students->count++];
        *student = (struct student){.details = json_incref(json_object_get(row, "details")),
                                    .line = field_int(row, "line")};
        const char *name = field_text(row, "name");
        is_read = name_parse(name, &student->name, error) &&
                  (name[strspn(name, ".")] ||
                   fail(error, ERROR_BAD_NAME, "%s:%d: \"%s\" will not do as a name.", roster,
                        student->line, name));
        json_object_set_new(self->names, student->name.key, json_integer(1));
    }
    class_list_release(&list);
    return is_read;
}

static struct claim *claim_of(const struct matching *self, const struct submission *submission)
{
    return &self->claims[submission - self->submissions->items];
}

static bool is_better(const struct matching *self, const struct submission *one,
                      const struct submission *other)
{
    enum certainty mine = claim_of(self, one)->certainty, theirs = claim_of(self, other)->certainty;
    return mine != theirs ? mine > theirs : !one->problem && other->problem;
}

static void hand_out(struct matching *self)
{
    for (size_t i = 0; i < self->submissions->count; i++) {
        const struct submission *submission = &self->submissions->items[i];
        const struct claim *claim = &self->claims[i];
        for (size_t k = 0; claim->certainty && k < json_array_size(claim->places); k++) {
            struct student *student = &self->students->items[place_at(claim->places, k)];
            if (!student->submission || is_better(self, submission, student->submission))
                student->submission = submission;
        }
    }
}

static void explain(struct matching *self, const struct submission *submission)
{
    enum {
        LONGEST_REMARK = 400
    };
    struct claim *claim = claim_of(self, submission);
    const struct student *outdone = NULL;
    bool *has_row = &self->has_row[claim - self->claims];
    for (size_t k = 0; k < json_array_size(claim->places); k++) {
        struct student *student = &self->students->items[place_at(claim->places, k)];
        if (student->submission == submission) {
            *has_row = true;
            if (claim->remark)
                text_add_sentence(&student->remark, "%s", claim->remark);
        } else if (student->remark && strlen(student->remark) > LONGEST_REMARK) {
            continue;
        } else if (claim->certainty) {
            outdone = student;
            text_add_sentence(&student->remark, "\"%s\" counts, and \"%s\" does not.",
                              student->submission->label, submission->label);
        } else if (!student->submission) {
            text_add_sentence(&student->remark, "\"%s\" may be theirs.", submission->label);
        }
    }
    if (outdone && !*has_row)
        text_add_sentence(&claim->remark,
                          "It is a second submission of %s, for whom \"%s\" counts.",
                          outdone->name.text, outdone->submission->label);
    if (self->index.count && !*has_row && !claim->remark)
        text_add_sentence(&claim->remark, "\"%s\" matches nobody on the roster.",
                          submission->label);
}

/* Older Moodles hand out a copy for each member, as "GROUP-Ada Example". */
static bool is_group_copy(const struct submission *submission, const char *group)
{
    const char *name = submission->sender.name, *dash = name;
    char *wanted = spelling_fold(group);
    bool is_copy = false;
    while (submission->sender.system == SYSTEM_MOODLE && !is_copy && (dash = strchr(dash, '-'))) {
        char *prefix = text_copy(name, (size_t)(dash++ - name)), *folded = spelling_fold(prefix);
        is_copy = strcmp(folded, wanted) == 0;
        free(prefix);
        free(folded);
    }
    free(wanted);
    return is_copy;
}

/* NULL if nobody has one, or if members handed in different things: then each works alone. */
static const struct submission *group_submission(const struct matching *self, const json_t *members)
{
    const struct submission *first = NULL;
    for (size_t i = 0; i < json_array_size(members); i++) {
        size_t place = place_at(members, i);
        const struct submission *own = self->students->items[place].submission;
        if (!own || own == first)
            continue;
        if (first && (strcmp(own->digest, first->digest) != 0 ||
                      !is_group_copy(own, self->index.rows[place].group)))
            return NULL;
        first = first ? first : own;
    }
    return first;
}

static void share_in_groups(struct matching *self)
{
    const char *key;
    json_t *members;
    json_object_foreach (self->index.tables[BY_GROUP], key, members) {
        const struct submission *shared = group_submission(self, members);
        for (size_t i = 0; shared && i < json_array_size(members); i++) {
            size_t place = place_at(members, i);
            struct student *student = &self->students->items[place];
            if (!student->submission)
                text_add_sentence(&student->remark, "\"%s\" counts for all of the group %s.",
                                  shared->label, self->index.rows[place].group);
            student->submission = shared;
        }
    }
}

/* As many of text's characters as a name may have, up to most; with _ for a run of any others. */
static void spell_name(const char *text, int most, struct buffer *name)
{
    bool is_apart = false;
    for (int count = 0; *text;) {
        const char *start = text;
        int32_t character = unicode_next(&text);
        if (character == '\'' || character == U'’' || (count == 0 && strchr(".-_", *start)))
            continue;
        /* After a letter, since a mark may not come first. */
        char *trial = text_format("%s%.*s", count ? "a" : "", (int)(text - start), start);
        bool fits = name_parse(trial, &(struct name){0}, &(struct error){0});
        free(trial);
        if (fits && (count += 1 + is_apart) > most)
            return;
        if (fits)
            buffer_printf(name, "%s%.*s", is_apart ? "_" : "", (int)(text - start), start);
        is_apart = !fits && count > 0;
    }
}

static void make_name(const char *text, json_int_t number, struct name *name)
{
    char *suffix = number > 1 ? text_format("_%lld", (long long)number) : must(strdup(""));
    struct buffer spelled = {0};
    spell_name(text, NAME_MAX_CHARACTERS - (int)strlen(suffix), &spelled);
    char *wanted = text_format("%s%s", buffer_text(&spelled), suffix);
    char *fallback = text_format("student%s", suffix);
    struct error error;
    if (!spelled.length || !name_parse(wanted, name, &error))
        name_parse(fallback, name, &error);
    buffer_clear(&spelled);
    free(wanted);
    free(fallback);
    free(suffix);
}

static void make_unique_name(struct matching *self, const char *text, struct name *name)
{
    make_name(text, 1, name);
    json_t *last = json_object_get(self->names, name->key);
    while (json_object_get(self->names, name->key)) {
        json_integer_set(last, json_integer_value(last) + 1);
        make_name(text, json_integer_value(last), name);
    }
    json_object_set_new(self->names, name->key, json_integer(1));
}

static void add_own_row(struct matching *self, const struct submission *submission)
{
    const struct sender *sender = &submission->sender;
    struct claim *claim = claim_of(self, submission);
    bool is_real = sender->system == SYSTEM_MOODLE || strchr(sender->name, ' ');
    struct student *student = &self->students->items[self->students->count++];
    *student = (struct student){.real_name = is_real ? must(strdup(sender->name)) : NULL,
                                .submission = submission,
                                .remark = claim->remark};
    claim->remark = NULL;
    /* An assignment's prefix could fill the whole of a name. */
    bool drops_prefix = submission->is_clone || strlen(sender->name) > NAME_MAX_CHARACTERS;
    size_t prefix = drops_prefix ? claims_prefix_length(self->prefixes, sender->name) : 0;
    make_unique_name(self, sender->name + prefix, &student->name);
}

static void match(struct matching *self)
{
    const struct submission *items = self->submissions->items;
    size_t count = self->submissions->count;
    struct matcher matcher = {
        .students = self->students, .index = &self->index, .prefixes = self->prefixes};
    for (size_t i = 0; i < count; i++)
        self->claims[i] = claim_make(&matcher, &items[i]);
    hand_out(self);
    for (size_t i = 0; i < count; i++)
        explain(self, &items[i]);
    share_in_groups(self);
    for (size_t i = 0; i < count; i++) {
        if (!self->has_row[i])
            add_own_row(self, &items[i]);
        claim_release(&self->claims[i]);
    }
}

bool students_match(struct students *students, const struct submissions *submissions,
                    const char *roster, const char *column, struct error *error)
{
    *students = (struct students){0};
    struct matching self = {.students = students,
                            .submissions = submissions,
                            .claims = allocate((submissions->count + 1) * sizeof *self.claims),
                            .has_row = allocate((submissions->count + 1) * sizeof *self.has_row),
                            .prefixes = claims_find_prefixes(submissions),
                            .names = must(json_object())};
    bool is_read = read_roster(&self, roster, column, error);
    if (is_read) {
        roster_index_build(&self.index, students);
        match(&self);
        roster_index_release(&self.index);
    }
    free(self.claims);
    free(self.has_row);
    json_decref(self.prefixes);
    json_decref(self.names);
    return is_read;
}

void students_release(struct students *students)
{
    for (size_t i = 0; i < students->count; i++) {
        free(students->items[i].real_name);
        free(students->items[i].remark);
        json_decref(students->items[i].details);
    }
    free(students->items);
    *students = (struct students){0};
}
