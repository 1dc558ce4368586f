#include "server/session/deferred_reply.h"

#include "server/cluster/canvass.h"

#include <stdlib.h>

void defer(struct session *session, struct deferred_reply *reply)
{
    reply->service = session->service;
    reply->session = session;
    session->deferred_reply = reply;
}

static void finish(struct deferred_reply *reply)
{
    if (reply->session)
        reply->session->deferred_reply = NULL;
    if (reply->session && reply->session->is_over)
        reply->session = NULL;
    if (!reply->finish(reply) && reply->session)
        session_fail(reply->session, &reply->error);
    free(reply);
}

static void on_answered(void *context, json_t *answers, bool has_all)
{
    struct deferred_reply *reply = context;
    reply->answers = answers;
    reply->has_all_answers = has_all;
    reply->has_succeeded = true;
    finish(reply);
}

void defer_to_nodes(struct session *session, struct deferred_reply *reply, json_t *question)
{
    defer(session, reply);
    canvass_start(reply->service->cluster, question, on_answered, reply);
}

void defer_to_all_rooms(struct session *session, struct deferred_reply *reply, json_t *question)
{
    defer(session, reply);
    canvass_all_rooms(reply->service->cluster, question, on_answered, reply);
}

static void await_followers(struct deferred_reply *reply)
{
    const struct service *service = reply->service;
    if (service->cluster && !service->lobby->is_closed)
        canvass_start(service->cluster,
                      json_pack("{ss sb}", "ask", "followed", "ban", reply->is_ban), on_answered,
                      reply);
    else
        finish(reply);
}

static void on_listed(struct cluster_look *look)
{
    await_followers(CONTAINER_OF(look, struct deferred_reply, look));
}

void defer_until_listed(struct session *session, struct deferred_reply *reply)
{
    defer(session, reply);
    reply->has_succeeded = true;
    if (reply->service->cluster)
        cluster_look(reply->service->cluster, &reply->look, on_listed);
    else
        finish(reply);
}

void deferred_reply_complete(struct deferred_reply *reply, const struct error *error)
{
    reply->has_succeeded = !error;
    if (error)
        reply->error = *error;
    else if (reply->take_effect)
        reply->take_effect(reply);
    if (!error && reply->take_effect)
        await_followers(reply);
    else
        finish(reply);
}

static void run_job(struct job *job)
{
    struct deferred_reply *reply = CONTAINER_OF(job, struct deferred_reply, job);
    reply->has_succeeded = reply->run(reply);
}

static void on_job_done(struct job *job)
{
    finish(CONTAINER_OF(job, struct deferred_reply, job));
}

bool defer_to_job(struct session *session, struct deferred_reply *reply, enum job_queue queue)
{
    defer(session, reply);
    reply->job = (struct job){.run = run_job, .done = on_job_done};
    jobs_submit(session->service->lobby->jobs, queue, &reply->job);
    return true;
}

static void on_storage_done(void *reply, struct storage_outcome outcome)
{
    deferred_reply_complete(reply, outcome.error);
}

static bool is_awaited(const void *reply)
{
    return ((const struct deferred_reply *)reply)->session != NULL;
}

struct completion defer_admin_to_storage(struct session *session, struct deferred_reply *reply)
{
    defer(session, reply);
    return (struct completion){
        .call = on_storage_done, .context = reply, .owner = OWNER_HOST, .is_awaited = is_awaited};
}

struct completion defer_to_storage(struct session *session, struct deferred_reply *reply)
{
    struct completion done = defer_admin_to_storage(session, reply);
    done.owner = job_owner_at(session->receiver.address);
    return done;
}

bool deferred_reply_send(struct deferred_reply *reply, struct wire_event event)
{
    if (reply->session)
        session_reply(reply->session, event);
    return true;
}
