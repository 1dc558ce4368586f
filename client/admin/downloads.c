/* The subcommands that fetch a file. */
#include "client/admin/subcommands.h"

#include <string.h>
#include <unistd.h>

static bool fetch(struct call *call, const char *path, enum file_privacy privacy)
{
    return call_connect(call) &&
           call_save(call, call_request(call, call->subcommand->name), path, privacy);
}

/* SQLite would lay what that file holds over the backup, or lose it with the database replaced. */
static bool has_chat_log(const char *path)
{
    struct buffer chat_log = {0};
    buffer_printf(&chat_log, "%s-wal", path);
    bool exists = access(buffer_text(&chat_log), F_OK) == 0;
    buffer_clear(&chat_log);
    return exists;
}

bool run_backup(struct call *call)
{
    if (!call_parse(call, NULL, NULL))
        return false;
    const char *path = call->line.operands[0];
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return call_mistake(call, "a backup is not text, so name a file or use a pipe");
    if (has_chat_log(path))
        return fail(&call->error, ERROR_UNAVAILABLE,
                    "%s has a -wal file, so it may be a database in use. Pick another name.", path);
    return fetch(call, path, FILE_PRIVATE);
}

bool run_export(struct call *call)
{
    return call_parse(call, NULL, NULL) &&
           fetch(call, call->line.operands[0] ? call->line.operands[0] : "-", FILE_ORDINARY);
}
