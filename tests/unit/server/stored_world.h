/* A data folder for a world, which is removed afterwards. No functions to link. */
#ifndef TESTS_SERVER_STORED_WORLD_H
#define TESTS_SERVER_STORED_WORLD_H

#include "tests/unit/server/world.h"

#include <ftw.h>
#include <unistd.h>

enum {
    TEST_FOLDER_SIZE = 32
};

/* The storage outlasts the world, whose last jobs need it. */
static inline struct storage *world_add_storage(struct world *world, char folder[TEST_FOLDER_SIZE])
{
    /* Every round is synced, which on a disk would be most of the test's time. */
    snprintf(folder, TEST_FOLDER_SIZE, "%s/mazed-XXXXXX",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
    struct storage_plan plan = {.folder = must(mkdtemp(folder)),
                                .replay_cap = INT32_MAX,
                                .jobs = world->lobby.jobs,
                                .log = &world->log};
    struct buffer remarks = {0};
    world->lobby.storage = storage_open(&plan, &remarks);
    assert_int_equal(remarks.length, 0);
    return world->lobby.storage;
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static inline void remove_storage(struct storage *storage, const char *folder)
{
    storage_close(storage);
    assert_int_equal(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

#endif
