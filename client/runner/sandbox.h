/* Confines a stranger's program, through bubblewrap. It has no network, and sees no other process
 * and no file but the system's own. All that it writes is in memory, and goes with it. */
#ifndef RUNNER_SANDBOX_H
#define RUNNER_SANDBOX_H

#include "client/runner/processes.h"
#include "client/runner/word_list.h"
#include "protocol/error.h"

#define SANDBOX_HOME "/tmp"

struct sandbox_limits {
    int threads; /* of all its processes */
    int memory_mib, disk_mib, output_mib;
};

/* What all the programs of one run have in common. Zeroed memory shows and hides nothing more. */
struct sandbox {
    struct word_list shared; /* absolute paths that may be read; a bin in one is on the PATH */
    struct word_list hidden; /* absolute paths that stay out of sight even inside those */
    bool bounds_folders;     /* set by sandbox_try: this bubblewrap knows --size */
};

/* One program's place in it. */
struct confinement {
    const struct sandbox *sandbox;
    struct sandbox_limits limits;
    const char *folder;            /* an empty one to work in; NULL for SANDBOX_HOME */
    const struct word_list *files; /* absolute paths that it alone may read; may be NULL */
    int own_files_mib;             /* that it starts with, on top of its limit of disk */
};

/* Both take paths as they were typed. What does not exist cannot be shared, and needs no hiding. */
bool sandbox_share(struct sandbox *sandbox, const char *path, struct error *error);
void sandbox_hide(struct sandbox *sandbox, const char *path);
void sandbox_release(struct sandbox *sandbox);

/* Runs a trial. If this machine cannot confine, the error says why, and what would mend that. */
bool sandbox_try(struct sandbox *sandbox, struct error *error);
/* Whether a confined program would find that command. */
bool sandbox_has_program(const struct sandbox *sandbox, const char *name);

/* Adds to words a command that runs command confined. It must get an empty environment. */
void sandbox_wrap(const struct confinement *confinement, char *const *command,
                  struct word_list *words);
/* The kernel's own limits are looser, and only keep the machine safe between two of these checks.
 * A fault reads on from "The program". */
bool sandbox_check(const struct confinement *confinement, const struct usage *usage, int64_t output,
                   struct error *fault);

#endif
