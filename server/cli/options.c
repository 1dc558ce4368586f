#include "server/cli/options.h"

#include "base/flags.h"
#include "base/random.h"
#include "base/secrets.h"
#include "base/words.h"
#include "engine/maze/argument.h"
#include "engine/maze/names.h"
#include "protocol/rule_flags.h"
#include "protocol/rules.h"
#include "server/match/bout.h"
#include "server/match/ladder/ladder.h"
#include "server/storage/database_url.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    HTTP_PORT = 4080,
    LAST_PORT = 65535,
    METRICS_TOKEN_LEAST = 16,
    CONNECTIONS_PER_ADDRESS = 1024,
    LEASE_MS = 5000,
};

static const char summary[] =
    "Hosts a maze game for people, in a terminal or a browser, and for bots.\n"
    "MAZE is a file, a folder of files to play in turn, - for standard input, a spec\n"
    "such as gen:prim:31x21, or a bundled maze. Without one, each round is fresh.\n";

static const char commands[] =
    "\n"
    "Commands, each with its own --help:\n"
    "  check MAZE...     validate and measure mazes\n"
    "  convert MAZE      write a maze in another format, or as a picture\n"
    "  gen SPEC          print a generated maze\n"
    "  migrate FROM TO   copy a data folder into PostgreSQL, or back\n"
    "  riddle KIND ...   work out a quest's riddle\n"
    "  verify REPLAY...  run replays again, and compare their results\n"
    "  wands WAND WAND   say which of a quest's wands is the stronger\n";

static const char examples[] = "  mazed\n"
                               "  mazed classic --public\n"
                               "  mazed my-maze.txt --mode race --min-players 2\n"
                               "  mazed --ladder --landmarks collector,warmer,value\n"
                               "  mazed --config rooms.json\n"
                               "  mazed check my-maze.txt\n";

static const struct help_group groups[] = {
    {MAIN_FLAGS, .names = "--public --port --mode --min-players --config"},
    {"Network", .names = "--bind --http-port --public-address --allow-host --trusted-proxy"},
    {"TLS", .names = "--tls-cert --tls-key --tls-port --https-port --plain-bind"},
    {"Storage", .names = "--data --database --replay-cap --replay --no-journal"},
    {"Limits and access",
     .names = "--max-connections --max-per-address --no-registration --no-create --metrics-token"},
    {"Rated play", .names = "--ladder --landmarks"},
    {"Several servers (nodes) on one database", .names = "--node-address --lease-ms"},
    {"Reading a maze file", .names = "--format --start --exit"},
    {0},
};

/* What has been said, before it is made sense of. */
struct wishes {
    struct room_settings main;
    const char *config, *replay_cap;
    const char *bind, *plain_bind, *ports[DOOR_COUNT];
    bool is_public, has_ladder;
    const char *landmarks;
};

/* Parsing reorders them. */
static char **copy_words(int argc, char **argv)
{
    char **copy = allocate(((size_t)argc + 1) * sizeof *copy);
    return memcpy(copy, argv, (size_t)argc * sizeof *copy);
}

/* The command line wins over the config file, so it is read again after it. */
static int read_wishes(struct command_line *line, struct options *options, struct wishes *wishes,
                       int argc, char **argv)
{
    char **copy = copy_words(argc, argv);
    int status = flags_parse(line, argc, copy);
    free(copy);
    if (status != FLAGS_GO_ON)
        return status;

    if (wishes->config) {
        const char *bind = wishes->bind;
        bool is_public = wishes->is_public;
        options->config_path = wishes->config;
        options->config = config_load(wishes->config);
        /* The first flag is --config itself. */
        if (!options->config || !config_read_top(options->config, line->flags + 1, &wishes->main))
            return EXIT_FAILURE;
        if (bind || is_public) {
            wishes->bind = bind;
            wishes->is_public = is_public;
        }
    }
    return flags_parse(line, argc, argv);
}

/* Blames the config file or the command line, whichever gave the value. */
static int refuse_value(const struct command_line *line, const struct options *options,
                        const char *flag, const char *value, const char *cause)
{
    if (!config_gave(options->config, value))
        return flags_mistake(line, "--%s %s", flag, cause);
    char key[32];
    snprintf(key, sizeof key, "%s", flag);
    for (char *dash = key; (dash = strchr(dash, '-'));)
        *dash = '_';
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST, "It %s.", cause);
    config_blame(options->config, NULL, key, sentence.message);
    return EXIT_FAILURE;
}

static int usual_port(const struct options *options, enum door door)
{
    int game_port = options->doors[DOOR_GAME].port;
    if (door == DOOR_GAME)
        return GAME_PORT;
    if (door_has_tls(door) || game_port == PORT_OFF)
        return PORT_OFF;
    /* A server on a port picked at random is a passing one, and must not get in another's way. */
    return game_port == 0 ? 0 : HTTP_PORT;
}

static int settle_doors(const struct command_line *line, struct options *options,
                        const struct wishes *wishes)
{
    static const char *const flags[DOOR_COUNT] = {"port", "tls-port", "http-port", "https-port"};
    if (wishes->is_public && config_gave(options->config, wishes->bind)) {
        config_blame(options->config, NULL, "bind", "Give either public or bind, not both.");
        return EXIT_FAILURE;
    }
    if (wishes->is_public && wishes->bind)
        return flags_mistake(line, "give either --public or --bind, not both");
    const char *bind = wishes->is_public || wishes->bind ? wishes->bind : "127.0.0.1";

    for (enum door door = 0; door < DOOR_COUNT; door++) {
        const char *port = wishes->ports[door];
        struct door_wish *wish = &options->doors[door];
        *wish = (struct door_wish){
            .flag = flags[door],
            .bind = wishes->plain_bind && !door_has_tls(door) ? wishes->plain_bind : bind,
            .port = port ? PORT_OFF : usual_port(options, door),
            .is_given = port != NULL};
        if (port && strcasecmp(port, "off") != 0 && !word_to_int(port, 0, LAST_PORT, &wish->port))
            return refuse_value(line, options, wish->flag, port,
                                "must be off, or a number from 0 to 65535");
        if (door_has_tls(door) && wish->port != PORT_OFF && !options->tls_cert)
            return refuse_value(line, options, wish->flag, port, "needs --tls-cert and --tls-key");
    }
    const struct door_wish *game = &options->doors[DOOR_GAME];
    game = game->port == PORT_OFF ? &options->doors[DOOR_TLS] : game;
    if (game->port == PORT_OFF)
        return refuse_value(line, options, "port", wishes->ports[DOOR_GAME],
                            "can be off only if there is a --tls-port");
    if (game->port == 0 && !options->data)
        options->data = "off";
    return FLAGS_GO_ON;
}

static int settle_site(const struct command_line *line, struct options *options)
{
    struct site *site = &options->site;
    struct error error;
    if (options->tls_key && !options->tls_cert)
        return refuse_value(line, options, "tls-key", options->tls_key, "needs --tls-cert");
    if (options->tls_cert && !options->doors[DOOR_TLS].is_given &&
        !options->doors[DOOR_HTTPS].is_given)
        return refuse_value(line, options, "tls-cert", options->tls_cert,
                            "needs --tls-port or --https-port");
    options->tls_key = options->tls_key ? options->tls_key : options->tls_cert;
    if (!proxies_parse(&site->proxies, options->trusted_proxies, &error))
        return refuse_value(line, options, "trusted-proxy", options->trusted_proxies,
                            error.message);
    if (!public_address_parse(&site->public, options->public_address, &error))
        return refuse_value(line, options, "public-address", options->public_address,
                            error.message);
    /* Wrong ones are answered at once, so it must be too long to guess. */
    const char *token = site->metrics_token;
    if (token && (strlen(token) < METRICS_TOKEN_LEAST || strpbrk(token, " \t")))
        return refuse_value(line, options, "metrics-token", token,
                            "must have at least 16 characters, and no blanks");
    return FLAGS_GO_ON;
}

static int check_node(const struct command_line *line, const struct options *options)
{
    const char *address = options->node_address;
    if (options->database && !is_database_url(options->database))
        return refuse_value(line, options, "database", options->database,
                            "must be a URL that begins with postgresql://");
    if (options->database && options->keeps_no_journal)
        return refuse_value(line, options, "database", options->database,
                            "needs the journal, by which a room passes to another node");
    if (address && !options->database)
        return refuse_value(line, options, "node-address", address, "needs --database");
    struct host_and_port place;
    /* A port alone would be taken for a host. */
    if (address &&
        (!host_and_port_parse(address, &place) || !place.host[strspn(place.host, "0123456789")]))
        return refuse_value(line, options, "node-address", address,
                            "must be HOST:PORT, as in 10.0.0.2:4100");
    return FLAGS_GO_ON;
}

/* Were it passed over, a code at the top would look like a lock on every room. */
static bool check_unused(const struct config *config, const struct room_settings *main)
{
    const char *key = config_gave(config, main->maze_options.format) ? "format" : NULL;
    key = config_gave(config, main->maze_options.start) ? "start" : key;
    key = config_gave(config, main->maze_options.exit) ? "exit" : key;
    key = main->code ? "code" : key;
    if (key)
        config_blame(config, NULL, key,
                     "Here it is for the room main, and there is none. Move it into a room.");
    return !key;
}

/* With one seed for all, a room's result would give away a round that another is playing. */
static struct rules inherit_rules(struct rules rules, const char *room)
{
    char both[SEED_RULE_SIZE + NAME_SIZE];
    snprintf(both, sizeof both, "%s/%s", rules.seed, room);
    if (*rules.seed)
        seed_to_text(secret_round_seed(both, 0), rules.seed);
    return rules;
}

/* A room's own entry wins over the rules that are given for all. */
static bool list_rooms(struct options *options, const struct room_settings *main, const char *maze)
{
    size_t listed = options->config ? config_room_count(options->config) : 0;
    struct room_settings *rooms = options->rooms = allocate((listed + 2) * sizeof *rooms);
    rooms[0] = *main;
    bool has_main = listed == 0 || maze || main->maze;
    size_t count = 1;
    for (size_t i = 0; i < listed; i++) {
        const char *name = config_room_name(options->config, i);
        bool is_main = strcasecmp(name, MAIN_ROOM) == 0 && rooms[0].name == main->name;
        has_main |= is_main;
        struct room_settings *room = &rooms[is_main ? 0 : count++];
        if (!is_main)
            *room = (struct room_settings){.rules = inherit_rules(main->rules, name)};
        room->name = name;
        if (!config_read_room(options->config, room))
            return false;
    }
    rooms[0].maze = maze ? maze : rooms[0].maze;
    if (!has_main)
        memmove(rooms, rooms + 1, --count * sizeof *rooms);
    options->room_count = count;
    return has_main || check_unused(options->config, main);
}

/* A room of that name in the config file becomes the ladder. Standard input can be read once only.
 */
static int add_ladder(const struct command_line *line, struct options *options,
                      const struct wishes *wishes)
{
    if (!wishes->has_ladder)
        return wishes->landmarks ? flags_mistake(line, "--landmarks is for --ladder") : FLAGS_GO_ON;
    struct room_settings *room = options->rooms;
    while (room < options->rooms + options->room_count && strcasecmp(room->name, LADDER_ROOM) != 0)
        room++;
    if (room == options->rooms + options->room_count) {
        const char *maze = line->operands[0] ? line->operands[0] : wishes->main.maze;
        *room = (struct room_settings){.name = LADDER_ROOM,
                                       .rules = inherit_rules(wishes->main.rules, LADDER_ROOM)};
        room->maze = maze && strcmp(maze, "-") != 0 ? maze : NULL;
        room->maze_options = room->maze ? wishes->main.maze_options : room->maze_options;
        options->room_count++;
    }
    room->is_ladder = true;
    room->landmarks = room->landmarks ? room->landmarks : wishes->landmarks;
    return FLAGS_GO_ON;
}

/* The rules of embers may have been meant for the ladder, whose game that is, and not for main. */
static void spare_main(struct options *options)
{
    bool has_ladder = false;
    for (size_t i = 0; i < options->room_count; i++)
        has_ladder |= options->rooms[i].is_ladder;
    for (size_t i = 0; has_ladder && i < options->room_count; i++)
        if (!options->rooms[i].is_ladder && !RULE_IS_GIVEN(&options->rooms[i].rules, mode))
            rules_forget_embers(&options->rooms[i].rules);
}

/* One at a time, so as to blame the right key. */
static int check_maze_options(const struct command_line *line, const struct config *config,
                              const struct room_settings *room)
{
    const struct maze_options *given = &room->maze_options;
    const struct {
        const char *key, *text;
        struct maze_options alone;
    } rows[] = {
        {"format", given->format, {.format = given->format}},
        {"start", given->start, {.start = given->start}},
        {"exit", given->exit, {.exit = given->exit}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct maze_error error;
        if (maze_options_check(&rows[i].alone, &error))
            continue;
        if (!config_gave(config, rows[i].text))
            return flags_mistake(line, "%s", error.message);
        config_blame(config, room->name, rows[i].key, error.message);
        return EXIT_FAILURE;
    }
    return FLAGS_GO_ON;
}

static int check_room(const struct command_line *line, const struct config *config,
                      struct room_settings room)
{
    struct error error;
    int status = check_maze_options(line, config, &room);
    if (status != FLAGS_GO_ON)
        return status;
    /* With a config file, rules that clash are blamed on their room when it opens. */
    if (!config && !(room.is_ladder ? bout_rules_settle : rules_settle)(&room.rules, &error))
        return flags_mistake(line, "%s", error.message);
    return FLAGS_GO_ON;
}

int options_parse(struct options *options, int argc, char **argv)
{
    *options =
        (struct options){.limits.per_address = CONNECTIONS_PER_ADDRESS, .lease_ms = LEASE_MS};
    struct wishes wishes = {.main = {.name = MAIN_ROOM, .rules = rules_default()},
                            .replay_cap = "1G"};
    const struct flag flags[] = {
        {"config", "FILE", "read rooms and settings from a JSON file", .text = &wishes.config},
        {"port", "N", "the game's port; 0 for any free one, or off (4000)",
         .text = &wishes.ports[DOOR_GAME]},
        {"bind", "ADDRESS", "the address to listen on (127.0.0.1)", .text = &wishes.bind},
        {"public", NULL, "let other machines join: listen on every interface",
         .on = &wishes.is_public},
        {"http-port", "N", "the web page's port, or off (4080)", .text = &wishes.ports[DOOR_HTTP]},
        {"tls-cert", "FILE", "the certificate and its chain, in PEM format; SIGHUP reads it again",
         .text = &options->tls_cert},
        {"tls-key", "FILE", "its private key, unless that is in the same file",
         .text = &options->tls_key},
        {"tls-port", "N", "the game's port for TLS, such as 4443 (off)",
         .text = &wishes.ports[DOOR_TLS]},
        {"https-port", "N", "the web page's port for TLS, such as 443 (off)",
         .text = &wishes.ports[DOOR_HTTPS]},
        {"plain-bind", "ADDRESS", "the address for the ports without TLS (as --bind)",
         .text = &wishes.plain_bind},
        {"public-address", "ADDRESSES", "the host or URLs that players are told to use",
         .text = &options->public_address},
        {"trusted-proxy", "ADDRESSES", "proxies that may pass on a client's address",
         .text = &options->trusted_proxies},
        {"metrics-token", "TOKEN", "serve /metrics only to requests with this token",
         .text = &options->site.metrics_token},
        {"allow-host", "NAMES",
         "other host names that the web page is reached by, as through a proxy",
         .text = &options->site.allowed_hosts},
        {"data", "DIR",
         "the folder for results, accounts and replays, or off (one for each port, in "
         "~/.local/state/mazed)",
         .text = &options->data},
        {"database", "URL", "keep them in PostgreSQL instead, as in postgresql:///mazed",
         .text = &options->database},
        {"node-address", "HOST:PORT", "where the other nodes reach this one",
         .text = &options->node_address},
        {"lease-ms", "N", "a node that is silent this long loses its rooms (5000)",
         .number = &options->lease_ms, .low = 500, .high = 600000},
        {"replay-cap", "SIZE", "the disk space for replays, as in 500M (1G)",
         .text = &wishes.replay_cap},
        {"no-journal", NULL, "do not save running rounds; a restart loses them",
         .on = &options->keeps_no_journal},
        {"replay", "FILE", "the replay to show to whoever asks without naming one",
         .text = &options->replay},
        {"no-registration", NULL, "let only the admin make accounts",
         .on = &options->is_registration_closed},
        {"no-create", NULL, "let only the admin make rooms", .on = &options->forbids_guests_rooms},
        {"ladder", NULL,
         "also open a room named ladder, which pairs accounts for duels and rates them",
         .on = &wishes.has_ladder},
        {"landmarks", "BOTS",
         "built-in bots that play there at fixed ratings, as in collector,warmer,value",
         .text = &wishes.landmarks},
        MAZE_OPTION_FLAGS(wishes.main.maze_options),
        {"max-connections", "N", "connections in all (what the open-file limit allows)",
         .number = &options->limits.connections, .low = 1, .high = INT_MAX},
        {"max-per-address", "N", "connections from any one other machine (1024)",
         .number = &options->limits.per_address, .low = 1, .high = INT_MAX},
        {0},
    };
    struct buffer about = {0};
    buffer_printf(&about, "%sBundled: ", summary);
    maze_names_of_bundled(&about, NULL);
    buffer_add_byte(&about, '\n');
    struct command_line line = {.name = "mazed",
                                .synopsis = "[MAZE] [FLAGS]",
                                .about = buffer_text(&about),
                                .examples = examples,
                                .flags = flags,
                                .groups = groups,
                                .more = commands,
                                .table = rule_flags(&wishes.main.rules),
                                .max_operands = 1};
    char **words = copy_words(argc, argv);
    int status = read_wishes(&line, options, &wishes, argc, words);
    buffer_clear(&about);
    if (status == FLAGS_GO_ON)
        status = settle_doors(&line, options, &wishes);
    if (status == FLAGS_GO_ON)
        status = settle_site(&line, options);
    if (status == FLAGS_GO_ON && !word_to_bytes(wishes.replay_cap, &options->replay_cap))
        status = refuse_value(&line, options, "replay-cap", wishes.replay_cap,
                              "must be a size in bytes, as in 20000, 500M or 2G");
    if (status == FLAGS_GO_ON)
        status = check_node(&line, options);
    if (status == FLAGS_GO_ON && !list_rooms(options, &wishes.main, line.operands[0]))
        status = EXIT_FAILURE;
    if (status == FLAGS_GO_ON)
        status = add_ladder(&line, options, &wishes);
    spare_main(options);
    for (size_t i = 0; status == FLAGS_GO_ON && i < options->room_count; i++)
        status = check_room(&line, options->config, options->rooms[i]);
    free(words);
    return status;
}

void options_release(struct options *options)
{
    config_free(options->config);
    free(options->rooms);
}
