#include "server/storage/journal.h"

#include "server/storage/saving.h"
#include "server/storage/sql/journal.h"
#include "server/storage/state.h"

#include <string.h>

void journal_page_put(struct journal_page *page, const char *entry, const char *text)
{
    buffer_add(&page->changes, entry, strlen(entry) + 1);
    buffer_add(&page->changes, text, strlen(text) + 1);
}

void journal_page_erase(struct journal_page *page, const char *prefix)
{
    journal_page_put(page, prefix, "");
}

void journal_page_write(const struct journal_page *page, struct store *store)
{
    for (size_t at = 0; at < page->changes.length;) {
        const char *entry = page->changes.bytes + at;
        const char *text = entry + strlen(entry) + 1;
        if (*text)
            store_put_entry(store, page->room, entry, text);
        else
            store_erase_entries(store, page->room, entry);
        at += (size_t)(text - entry) + strlen(text) + 1;
    }
}

struct reading {
    struct operation operation;
    const json_t *keys;
    json_t **rooms;
};

static bool read_all(struct operation *operation, struct store *store, struct error *error)
{
    (void)error;
    const struct reading *self = (struct reading *)operation;
    *self->rooms = store_read_journal(store, self->keys);
    return true;
}

void storage_read_journal(struct storage *storage, const json_t *keys, json_t **rooms,
                          struct completion done)
{
    struct reading self = {.operation = {.run = read_all, .needs_no_lock = true, .done = done},
                           .keys = keys,
                           .rooms = rooms};
    storage_submit(storage, &self.operation, sizeof self);
}
