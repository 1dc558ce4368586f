#include "client/admin/call.h"

#include "base/folders.h"
#include "base/memory.h"
#include "client/admin/columns.h"
#include "client/lib/identity.h"
#include "protocol/rule_flags.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The server's advice is for programs, and knows nothing of maze admin. */
static void reword_advice(struct error *error)
{
    struct error servers = {0};
    advise(&servers, ADVICE_LIST_ROOMS);
    char *ending = strstr(error->message, servers.message);
    if (error->code == ERROR_NO_SUCH_ROOM && ending)
        snprintf(ending, sizeof error->message - (size_t)(ending - error->message),
                 " maze admin status lists the rooms.");
}

int call_run(const struct subcommand *subcommand, int argc, char **argv)
{
    struct call call = {
        .subcommand = subcommand, .argc = argc, .argv = argv, .status = FLAGS_GO_ON};
    snprintf(call.name, sizeof call.name, "maze admin %s", subcommand->name);
    bool is_done = subcommand->run(&call);
    if (is_done && (fflush(stdout) != 0 || ferror(stdout)))
        is_done = fail(&call.error, ERROR_UNAVAILABLE, "done, but cannot write the answer: %s",
                       strerror(errno));
    admin_close(call.admin);
    if (call.status != FLAGS_GO_ON)
        return call.status;
    reword_advice(&call.error);
    if (!is_done)
        fprintf(stderr, "%s: %s\n", call.name, call.error.message);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A new table, with the subcommand's own flags first. */
static struct flag *gather_flags(struct call *call, const struct flag *own)
{
    static const char *const room_helps[] = {
        [ONE_ROOM] = "the room (MAZE_ROOM, or main)",
        [ANY_ROOM] = "only this room (MAZE_ROOM, or all)",
        [ONE_LADDER] = LADDER_ROOM_HELP,
        [SEEDING_ROOM] = "the room to play it in (the ladder's or contest's; MAZE_ROOM, or main)"};
    enum scope scope = call->subcommand->scope;
    const struct flag shared[] = {
        {"room", "ROOM", room_helps[scope], .text = &call->room},
        {"json", NULL, "print the answer as JSON", .on = &call->json},
        SERVER_FLAG(&call->plan),
        {"token", "TOKEN", "the admin's token (" ADMIN_TOKEN_VARIABLE ")",
         .text = &call->plan.token},
        {"data", "DIR", "the server's data folder, to read the token from",
         .text = &call->plan.data},
        {0},
    };
    struct flag *flags = NULL;
    size_t count = 0;
    size_t capacity = 0;
    const struct flag *const tables[] = {own, scope == WHOLE_SERVER ? shared + 1 : shared};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct flag *flag = tables[i]; flag && flag->name; flag++) {
            flags = array_grow(flags, &capacity, count + 2, sizeof *flags);
            flags[count++] = *flag;
        }
    }
    return flags;
}

bool call_parse(struct call *call, const struct flag *own, struct rules *rules)
{
    const struct subcommand *subcommand = call->subcommand;
    struct identity usual = identity_from_environment();
    call->plan.server = usual.server;
    call->room = subcommand->scope == WHOLE_SERVER ? NULL : usual.room;
    snprintf(call->synopsis, sizeof call->synopsis, "%s%s[FLAGS]", subcommand->operands,
             *subcommand->operands ? " " : "");
    struct flag *flags = gather_flags(call, own);
    call->line = (struct command_line){.name = call->name,
                                       .synopsis = call->synopsis,
                                       .about = subcommand->about,
                                       .examples = subcommand->examples,
                                       .flags = flags,
                                       .groups = call->groups,
                                       .table = rule_flags(rules),
                                       .min_operands = subcommand->min_operands,
                                       .max_operands = subcommand->max_operands};
    call->status = flags_parse(&call->line, call->argc, call->argv);
    call->line.flags = NULL;
    free(flags);
    return call->status == FLAGS_GO_ON;
}

bool call_connect(struct call *call)
{
    call->admin = admin_open(&call->plan, &call->error);
    return call->admin != NULL;
}

bool call_begin(struct call *call)
{
    return call_parse(call, NULL, NULL) && call_connect(call);
}

bool call_mistake(struct call *call, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    call->status = flags_mistake(&call->line, "%s", buffer_text(&text));
    buffer_clear(&text);
    return false;
}

json_t *call_request(const struct call *call, const char *operation)
{
    return with_text(admin_request(operation), "room", call->room);
}

bool call_show(const struct call *call, json_t *reply, void (*show)(const json_t *reply))
{
    if (!reply)
        return false;
    if (call->json)
        json_line_print(reply);
    else if (show)
        show(reply);
    json_decref(reply);
    return true;
}

bool call_report(const struct call *call, json_t *reply, const char *format, ...)
{
    if (reply && !call->json) {
        va_list arguments;
        va_start(arguments, format);
        line_vprint(format, arguments);
        va_end(arguments);
    }
    return call_show(call, reply, NULL);
}

bool call_save(struct call *call, json_t *request, const char *path, enum file_privacy privacy)
{
    json_t *summary = admin_request(field_text(request, "op"));
    int64_t size = admin_download(call->admin, request, path, privacy, &call->error);
    if (size < 0 || strcmp(path, "-") == 0) {
        json_decref(summary);
        return size >= 0;
    }
    json_object_set_new(summary, "bytes", json_integer(size));
    return call_report(call, summary, "Wrote %" PRId64 " bytes to %s.", size, path);
}
