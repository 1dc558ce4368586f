#include "client/arena/entrant.h"

#include "base/memory.h"
#include "client/arena/named_files.h"

#include <stdlib.h>
#include <unistd.h>

void entrant_init(struct entrant *entrant, const struct entry *entry, const struct sandbox *sandbox,
                  const struct contest_options *options)
{
    *entrant = (struct entrant){
        .name = entry->name.text,
        .strategy = entry->strategy,
        .program = {.launch.command = entry->command.we_wordv, .dialect = entry->dialect}};
    if (entry->strategy || !sandbox)
        return;
    static char *const no_environment[] = {NULL};
    entrant->folder = must(getcwd(NULL, 0));
    named_files_find(entry->command.we_wordv, entrant->folder, &entrant->files);
    entrant->confinement = (struct confinement){.sandbox = sandbox,
                                                .limits = contest_options_limits(options),
                                                .folder = entrant->folder,
                                                .files = &entrant->files};
    sandbox_wrap(&entrant->confinement, entry->command.we_wordv, &entrant->command);
    entrant->program.launch = (struct launch){
        .command = entrant->command.words, .environment = no_environment, .is_wrapped = true};
    entrant->program.confinement = &entrant->confinement;
}

void entrant_release(struct entrant *entrant)
{
    word_list_release(&entrant->command);
    word_list_release(&entrant->files);
    free(entrant->folder);
}
