#include "client/lib/reel.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool reel_open(struct reel *reel, const char *name, const struct identity *identity,
               struct error *error)
{
    *reel = (struct reel){name, identity->server, identity->code};
    *error = (struct error){0};
    struct stat status;
    if (stat(name, &status) != 0)
        return text_is_key(name) ||
               fail(error, ERROR_NO_SUCH_REPLAY, "cannot open %s: %s", name, strerror(errno));
    /* Seeking reads it again, so a pipe will not do. */
    if (!S_ISREG(status.st_mode))
        return fail(error, ERROR_NO_SUCH_REPLAY, "%s is not a regular file", name);

    reel->is_file = true;
    reel->server = reel->private.address;
    reel->code = NULL;
    const char *const more[] = {"--replay", name, NULL};
    return private_server_start(&reel->private, &(struct private_plan){.more = more}) == 0;
}

void reel_close(struct reel *reel)
{
    private_server_stop(&reel->private);
}

json_t *reel_request(const struct reel *reel, const char *follow)
{
    return must(json_pack("{ss ss* ss* so*}", "type", "replay", "key",
                          reel->is_file ? NULL : reel->name, "follow", *follow ? follow : NULL,
                          "code", reel->code ? json_string(reel->code) : NULL));
}

void reel_explain(const struct reel *reel, const struct message *refusal, struct error *error)
{
    bool may_be_typo = !reel->is_file && message_is_error(refusal, ERROR_NO_SUCH_REPLAY);
    fail(error, ERROR_NO_SUCH_REPLAY, "%s: %s%s", reel->name, field_text(refusal->json, "message"),
         may_be_typo ? " No file has that name either." : "");
}
