#include "server/storage/settings.h"

#include "server/storage/sql/changes.h"
#include "server/storage/sql/journal.h"
#include "server/storage/state.h"

#include <stdlib.h>
#include <string.h>

struct change {
    struct operation operation;
    bool removes;
    char strings[]; /* the name, and then the value */
};

static bool save(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct change *self = (struct change *)operation;
    store_put_setting(store, self->strings,
                      self->removes ? NULL : self->strings + strlen(self->strings) + 1);
    if (strcmp(self->strings, CLOSED_REGISTRATION) == 0)
        store_note_change(store, "setting", self->strings);
    return true;
}

void storage_save_setting(struct storage *storage, const char *name, const char *value,
                          struct completion done)
{
    size_t name_size = strlen(name) + 1;
    size_t value_size = value ? strlen(value) + 1 : 0;
    struct change *self = allocate(sizeof *self + name_size + value_size);
    *self = (struct change){.operation = {.run = save, .done = done}, .removes = !value};
    memcpy(self->strings, name, name_size);
    if (value)
        memcpy(self->strings + name_size, value, value_size);
    storage_submit(storage, &self->operation, sizeof *self + name_size + value_size);
    free(self);
}

struct reading {
    struct operation operation;
    json_t **settings;
};

static bool read_all(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    *((struct reading *)operation)->settings = store_read_settings(store);
    return true;
}

void storage_read_settings(struct storage *storage, json_t **settings, struct completion done)
{
    struct reading self = {.operation = {.run = read_all, .needs_no_lock = true, .done = done},
                           .settings = settings};
    storage_submit(storage, &self.operation, sizeof self);
}
