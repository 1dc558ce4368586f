#include "server/session/session.h"

#include "server/match/contest/contest.h"
#include "server/match/cup/cup.h"

void service_init(struct service *service, struct lobby *lobby)
{
    *service = (struct service){.lobby = lobby,
                                .started = lobby->timers->now,
                                .matches = {.lobby = lobby, .accounts = &service->accounts},
                                .viewers.lobby = lobby};
}

void service_release(struct service *service)
{
    contest_free(service->matches.contest);
    cup_free(service->matches.cup);
    accounts_release(&service->accounts);
}
