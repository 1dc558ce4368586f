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
static bool has_journal(const char *path)
{
    struct buffer journal = {0};
    buffer_printf(&journal, "%s-wal", path);
    bool exists = access(buffer_text(&journal), F_OK) == 0;
    buffer_clear(&journal);
    return exists;
}

bool run_backup(struct call *call)
{
    if (!call_parse(call, NULL, NULL))
        return false;
    const char *path = call->line.operands[0];
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return call_mistake(call, "a backup is not text, so name a file or use a pipe");
    if (has_journal(path))
        return fail(&call->error, ERROR_UNAVAILABLE,
                    "%s has a -wal file, so it may be a database in use. Pick another name.", path);
    return fetch(call, path, FILE_PRIVATE);
}

bool run_export(struct call *call)
{
    return call_parse(call, NULL, NULL) &&
           fetch(call, call->line.operands[0] ? call->line.operands[0] : "-", FILE_ORDINARY);
}
