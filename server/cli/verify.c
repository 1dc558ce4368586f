#include "server/cli/verify.h"

#include "base/flags.h"
#include "engine/maze/argument.h"
#include "engine/replay/playback.h"
#include "protocol/rules.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool verify_file(FILE *file, const char *label)
{
    struct replay_reader reader;
    struct outcome outcome = {0};
    bool is_sound = replay_open(&reader, file) && replay_verify(&reader, &outcome);
    const struct replay_header *header = &reader.header;
    if (is_sound)
        printf("%s: ok, round %d of room %s, a %s of %d in %" PRId64 " turns\n", label,
               header->round, header->room, mode_noun((enum mode_id)header->rules.mode),
               outcome.result.players, outcome.playback.turn);
    else
        printf("%s:%d: %s\n", label, reader.line_number, reader.error.message);
    outcome_release(&outcome);
    replay_close(&reader);
    return is_sound;
}

static bool verify(const char *path)
{
    char *label = maze_argument_label(path);
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file)
        printf("%s: cannot open it: %s\n", label, strerror(errno));
    bool is_sound = file && verify_file(file, label);
    if (file && file != stdin)
        fclose(file);
    free(label);
    return is_sound;
}

int verify_main(int argc, char **argv)
{
    struct command_line line = {
        .name = "mazed verify",
        .synopsis = "REPLAY...",
        .about = "Runs each replay again, and fails if it was cut or changed, or if its result\n"
                 "differs in anything but timings. Prints a line for each.\n",
        .examples = "  mazed verify ~/.local/state/mazed/4000/replays/*.jsonl\n",
        .min_operands = 1,
        .max_operands = ANY_NUMBER};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    status = EXIT_SUCCESS;
    for (int i = 0; i < line.operand_count; i++)
        status = verify(line.operands[i]) ? status : EXIT_FAILURE;
    return status;
}
