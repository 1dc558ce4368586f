/* The students of a class list, by everything that a download may call them. */
#ifndef SUBMISSIONS_ROSTER_INDEX_H
#define SUBMISSIONS_ROSTER_INDEX_H

#include "client/submissions/students.h"

enum roster_key {
    BY_MOODLE_ID,
    BY_CANVAS_ID,
    BY_EXACT_LOGIN, /* in any letter case, but with its punctuation: ben-s is not bens */
    /* These are folded, as spelling_fold does it. */
    BY_ANY_NAME, /* a login, a number, an address or a full name */
    BY_FULL_NAME,
    BY_FIRST_NAME,
    BY_HALF_NAME, /* a first name or a surname */
    BY_GROUP,
    ROSTER_KEYS,
};

struct roster_row {
    char *group;       /* as it is written; NULL if there is none */
    char *moodle_word; /* "participant", folded; NULL unless the row has Moodle's number */
    bool has_canvas_id;
};

struct roster_index {
    json_t *tables[ROSTER_KEYS];
    struct roster_row *rows; /* as the students are */
    size_t count;
};

/* Also gives each student a real name, if the columns have one. */
void roster_index_build(struct roster_index *index, struct students *students);
void roster_index_release(struct roster_index *index);

/* An array of places among the students, each at most once; NULL if there is none. */
const json_t *roster_index_find(const struct roster_index *index, enum roster_key key,
                                const char *text);

static inline size_t place_at(const json_t *places, size_t i)
{
    return (size_t)json_integer_value(json_array_get(places, i));
}

bool places_hold(const json_t *places, size_t place);

#endif
