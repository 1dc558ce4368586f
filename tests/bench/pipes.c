/* pipes                     a bot that answers each view at once, with a random move
 * pipes TRIPS [COMMAND...]  the limit: sends that bot, or one that first joins, so many canned
 *                           views over bare pipes, one at a time */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char view[] = "{\"type\":\"view\",\"round\":1,\"turn\":1000,\"x\":11,\"y\":11,"
                           "\"steps\":1000,\"score\":0,\"left\":0,"
                           "\"rows\":[\"# #\",\"#  \",\"###\"]}\n";

static int be_bot(void)
{
    static const char view_start[] = "{\"type\":\"view\"";
    char move[] = "{\"type\":\"move\",\"dir\":\"n\"}\n";
    char *direction = strrchr(move, 'n');
    char line[4096];
    for (uint32_t chance = 1; fgets(line, sizeof line, stdin);) {
        if (strncmp(line, view_start, strlen(view_start)) != 0)
            continue;
        chance = chance * 1664525 + 1013904223;
        *direction = "nesw"[chance >> 30];
        if (write(STDOUT_FILENO, move, sizeof move - 1) < 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

static int be_limit(long trips, char **command)
{
    int down[2];
    int up[2];
    if (pipe(down) != 0 || pipe(up) != 0)
        return EXIT_FAILURE;
    if (fork() == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        return *command ? execv(*command, command) : be_bot();
    }
    char answer[256];
    if (*command && read(up[0], answer, sizeof answer) <= 0)
        return EXIT_FAILURE;
    for (; trips > 0; trips--)
        if (write(down[1], view, sizeof view - 1) < 0 || read(up[0], answer, sizeof answer) <= 0)
            return EXIT_FAILURE;
    close(down[1]);
    wait(NULL);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    return argc > 1 ? be_limit(strtol(argv[1], NULL, 10), argv + 2) : be_bot();
}
