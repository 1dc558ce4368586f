/* The names that course systems give to what they hand out. */
#ifndef SUBMISSIONS_LABELS_H
#define SUBMISSIONS_LABELS_H

#include <stdbool.h>

enum course_system {
    SYSTEM_NONE,
    SYSTEM_MOODLE,
    SYSTEM_CANVAS,
};

struct sender {
    enum course_system system;
    char *name; /* "Ada Example", "exampleada", or a plain label without its extension */
    char *id;   /* the system's number for that student or group; "" if there is none */
};

struct label {
    struct sender sender;
    const char *file_name; /* the student's own name for it, within the label; may be "" */
    bool is_late;
};

/* Release the sender afterwards. */
struct label label_parse(const char *text, bool is_folder);
void sender_release(struct sender *sender);

/* A new string, without the -2 that Canvas adds to a name that it has seen before. */
char *label_without_attempt(const char *file_name);

#endif
