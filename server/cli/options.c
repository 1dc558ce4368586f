#include "server/cli/options.h"

#include "protocol/flags.h"
#include "protocol/rules.h"
#include "protocol/words.h"

#include <limits.h>
#include <string.h>

enum {
    GAME_PORT = 4000,
    HTTP_PORT = 4080,
    LAST_PORT = 65535,
    CONNECTIONS_PER_ADDRESS = 1024,
};

static const char about[] =
    "Hosts a shared maze for people with netcat or telnet, and for bots that speak JSON lines.\n"
    "MAZE is a file, - for standard input, the name of a bundled maze, or a spec such as\n"
    "gen:backtracker:31x21,treasures=5. Without one, each round gets a fresh maze.\n"
    "\n"
    "Other commands, each with its own --help:\n"
    "  mazed check MAZE...     validate and measure mazes\n";

static const char examples[] = "  mazed\n"
                               "  mazed classic --public\n"
                               "  mazed my-maze.txt --mode race --min-players 2\n";

static int settle(const struct command_line *line, struct options *options, bool is_public,
                  const char *http_port)
{
    if (is_public && options->bind)
        return flags_mistake(line, "give either --public or --bind, not both");
    if (!is_public && !options->bind)
        options->bind = "127.0.0.1";

    /* A server on a port picked at random is a passing one, and must not get in another's way. */
    options->http_port = options->port == 0 ? 0 : HTTP_PORT;
    if (options->port == 0 && !options->data)
        options->data = "off";
    if (http_port && strcmp(http_port, "off") == 0)
        options->http_port = PORT_OFF;
    else if (http_port && !word_to_int(http_port, 0, LAST_PORT, &options->http_port))
        return flags_mistake(line, "--http-port must be off, or a number from 0 to %d", LAST_PORT);

    struct maze_error maze_error;
    struct error error;
    struct rules rules = options->rules;
    if (!maze_options_check(&options->maze_options, &maze_error))
        return flags_mistake(line, "%s", maze_error.message);
    if (!rules_settle(&rules, &error))
        return flags_mistake(line, "%s", error.message);
    return FLAGS_GO_ON;
}

int options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){
        .rules = rules_default(), .port = GAME_PORT, .limits.per_address = CONNECTIONS_PER_ADDRESS};
    bool is_public = false;
    const char *http_port = NULL;
    const struct flag flags[] = {
        {"port", "N", "the game's port; 0 picks a free one (4000)", .number = &options->port,
         .high = LAST_PORT},
        {"bind", "ADDRESS", "the address to listen on (127.0.0.1)", .text = &options->bind},
        {"public", NULL, "listen on every interface, so that others can join", .on = &is_public},
        {"http-port", "N", "reserved for the web page; or off (4080)", .text = &http_port},
        {"data", "DIR", "reserved for stored results; or off", .text = &options->data},
        {"format", "FORMAT", "read MAZE as this format (recognised)",
         .text = &options->maze_options.format},
        {"max-connections", "N", "connections in all (what descriptors allow)",
         .number = &options->limits.connections, .low = 1, .high = INT_MAX},
        {"max-per-address", "N", "connections from one address but loopback (1024)",
         .number = &options->limits.per_address, .low = 1, .high = INT_MAX},
        {0},
    };
    struct command_line line = {.name = "mazed",
                                .synopsis = "[MAZE] [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .rules = &options->rules,
                                .max_operands = 1};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    options->maze = line.operands[0];
    return settle(&line, options, is_public, http_port);
}
