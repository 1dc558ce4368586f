#include "server/session/deferred_reply.h"

#include <stdlib.h>

static void run(struct job *job)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    errand->has_succeeded = errand->run(errand);
}

static void finish(struct job *job)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    if (errand->session)
        errand->session->errand = NULL;
    if (errand->session && errand->session->is_over)
        errand->session = NULL;
    if (!errand->finish(errand) && errand->session)
        session_fail(errand->session, &errand->error);
    free(errand);
}

bool errand_start(struct session *session, struct errand *errand, enum job_queue queue)
{
    errand->job = (struct job){run, finish};
    errand->service = session->service;
    errand->session = session;
    session->errand = errand;
    jobs_submit(session->service->lobby->jobs, queue, &errand->job);
    return true;
}

bool errand_reply(struct errand *errand, struct wire_event event)
{
    if (errand->session)
        session_reply(errand->session, event);
    return true;
}
