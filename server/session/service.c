#include "server/match/contest/contest.h"
#include "server/match/cup/cup.h"
#include "server/match/reopening.h"
#include "server/session/state.h"
#include "server/storage/settings.h"

void service_init(struct service *service, struct lobby *lobby)
{
    *service = (struct service){
        .lobby = lobby,
        .started = lobby->timers->now,
        .matches = {.lobby = lobby, .accounts = &service->accounts, .bans = &service->bans},
        .viewers.lobby = lobby};
}

bool service_load(struct service *service, struct error *error)
{
    struct storage *storage = service->lobby->storage;
    struct storage_waiter waiter = {0};
    json_t *settings = NULL;
    if (service->cluster && !cluster_begin_following(service->cluster, error))
        return false;
    json_t *keys = service->cluster ? json_object() : NULL; /* a node is told which are its own */
    storage_read_settings(storage, &settings, storage_waiter_completion(&waiter));
    bool is_loaded = storage_wait(storage, &waiter, error) &&
                     accounts_load(&service->accounts, storage, error) &&
                     bans_load(&service->bans, storage, error) &&
                     rooms_reopen(&service->matches, settings, keys, error);
    /* A crash can come between a ban and the journal's word of it. */
    if (is_loaded)
        service_enforce_bans(service);
    if (json_object_get(settings, CLOSED_REGISTRATION)) {
        service->is_registration_closed = true;
        log_line(service->lobby->log, "registration is closed, as the host left it");
    }
    json_decref(keys);
    json_decref(settings);
    return is_loaded;
}

void service_release(struct service *service)
{
    cluster_free(service->cluster);
    contest_free(service->matches.contest);
    cup_free(service->matches.cup);
    accounts_release(&service->accounts);
    bans_release(&service->bans);
}
