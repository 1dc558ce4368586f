#include "server/storage/sql/store.h"

#include "server/storage/sql/driver.h"

struct store *store_open_reader(struct store *writer, struct error *error)
{
    return writer->driver->open_reader(writer, error);
}

void store_close(struct store *store)
{
    if (store)
        store->driver->close(store);
}

bool store_is_shared(const struct store *store)
{
    return store->driver->is_shared;
}

void store_begin(struct store *store)
{
    store->has_failed = store->is_away = false;
    store->driver->begin(store);
}

bool store_commit(struct store *store, struct error *error)
{
    return store->driver->commit(store, error);
}

void store_fail(struct store *store, const struct error *error)
{
    if (!store->has_failed)
        store->failure = *error;
    store->has_failed = true;
}

bool store_has_failed(const struct store *store, struct error *error)
{
    if (store->has_failed)
        *error = store->failure;
    return store->has_failed;
}

void store_pass_on_failure(const struct store *from, struct store *to)
{
    if (from->has_failed)
        store_fail(to, &from->failure);
}

bool store_is_away(const struct store *store)
{
    return store->is_away;
}

void store_work_while(struct store *store, bool (*is_wanted)(const void *context),
                      const void *context)
{
    store->is_wanted = is_wanted;
    store->context = context;
    if (store->driver->heed_is_wanted)
        store->driver->heed_is_wanted(store);
}

struct store *store_open_listener(struct store *writer, struct error *error)
{
    return writer->driver->open_listener(writer, error);
}

int store_socket(const struct store *listener)
{
    return listener->driver->socket(listener);
}

bool store_forget_notifications(struct store *listener)
{
    return listener->driver->forget_notifications(listener);
}
