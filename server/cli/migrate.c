#include "server/cli/migrate.h"

#include "base/flags.h"
#include "server/storage/database_url.h"
#include "server/storage/migration/migration.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int migrate(const struct command_line *line, const char *from, const char *to)
{
    bool goes_in = is_database_url(to);
    struct migration migration = {.folder = goes_in ? from : to, .url = goes_in ? to : from};
    if (!is_database_url(migration.url) || strstr(migration.folder, "://"))
        return flags_mistake(line, "one must be a data folder, and the other a postgresql:// URL");
    signal(SIGXFSZ, SIG_IGN);
    if (!(goes_in ? migrate_to_database : migrate_to_folder)(&migration)) {
        fprintf(stderr, "mazed migrate: %s\n", migration.error.message);
        return EXIT_FAILURE;
    }
    printf("All is copied. Accounts: %" PRId64 ", rounds: %" PRId64 ", replays: %" PRId64 ".\n",
           migration.accounts, migration.rounds, migration.replays);
    return EXIT_SUCCESS;
}

int migrate_main(int argc, char **argv)
{
    struct command_line line = {
        .name = "mazed migrate",
        .synopsis = "FROM TO",
        .about = "Copies all that is stored from a data folder into a PostgreSQL database, or\n"
                 "back. TO must be empty, and no server may be using either. FROM is left as it\n"
                 "is.\n",
        .examples = "  mazed migrate ~/.local/state/mazed/4000 postgresql:///mazed\n"
                    "  mazed migrate postgresql:///mazed new-folder\n",
        .min_operands = 2,
        .max_operands = 2};
    argv = database_urls_conceal(argc, argv);
    int status = flags_parse(&line, argc, argv);
    if (status == FLAGS_GO_ON)
        status = migrate(&line, line.operands[0], line.operands[1]);
    free(argv);
    return status;
}
