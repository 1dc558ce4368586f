/* The subcommands that only look. */
#include "client/admin/columns.h"
#include "client/admin/subcommands.h"

#include <inttypes.h>
#include <string.h>

static void note(struct buffer *cell, const json_t *row, const char *field, const char *words)
{
    if (field_is_true(row, field))
        buffer_printf(cell, "%s%s", cell->length > 0 ? ", " : "", words);
}

/* On the wire, paused is the wait between rounds. A host would take it for its own pause. */
static void write_room_state(const json_t *room, struct buffer *cell)
{
    const char *state = field_text(room, "state");
    buffer_add_text(cell, strcmp(state, "paused") == 0 ? "between rounds" : state);
}

static void write_room_notes(const json_t *room, struct buffer *cell)
{
    buffer_add_text(cell, field_text(room, "match"));
    note(cell, room, "halted", "paused");
    note(cell, room, "private", "private");
    note(cell, room, "kept", "kept");
    note(cell, room, "by_guest", "a guest's");
    if (json_object_get(room, "node"))
        buffer_printf(cell, "%son %s", cell->length > 0 ? ", " : "", field_text(room, "node"));
}

static void write_player_notes(const json_t *player, struct buffer *cell)
{
    note(cell, player, "account", "account");
    note(cell, player, "muted", "muted");
}

static void write_last_error(const json_t *player, struct buffer *cell)
{
    const json_t *error = json_object_get(player, "last_error");
    if (error)
        buffer_printf(cell, "%s: %s", field_text(error, "code"), field_text(error, "message"));
}

static void write_uptime(const json_t *status, struct buffer *cell)
{
    int64_t seconds = field_number(status, "uptime_seconds");
    buffer_printf(cell, "%" PRId64 ":%02d:%02d", seconds / 3600, (int)(seconds / 60 % 60),
                  (int)(seconds % 60));
}

static void write_registration(const json_t *status, struct buffer *cell)
{
    buffer_add_text(cell, field_is_true(status, "registration") ? "open" : "closed");
}

static void show_list(const struct column *columns, const json_t *rows, const char *otherwise)
{
    if (json_array_size(rows) > 0)
        columns_print(columns, rows);
    else
        puts(otherwise);
}

static void show_status(const json_t *status)
{
    static const struct column server[] = {
        {"VERSION", "version"},
        {"UP", .write = write_uptime},
        {"CONNECTIONS", "connections"},
        {"ACCOUNTS", "accounts"},
        {"REGISTRATION", .write = write_registration},
        {"STORAGE", "storage"},
        {0},
    };
    static const struct column rooms[] = {
        {"ROOM", "name"},
        {"STATE", .write = write_room_state},
        {"MODE", "mode"},
        {"CLOCK", "clock"},
        {"ROUND", "round"},
        {"PLAYERS", "players"},
        {"AWAY", "away"},
        {"WATCHERS", "watchers"},
        {"NOTES", .write = write_room_notes},
        {0},
    };
    json_t *only_row = json_pack("[O]", status);
    columns_print(server, only_row);
    json_decref(only_row);
    putchar('\n');
    show_list(rooms, json_object_get(status, "rooms"), "No room is open.");
    struct error link;
    fail(&link, ERROR_BAD_REQUEST, "%s", field_text(status, "projector"));
    if (*link.message)
        printf("\nProjector (it shows all, so keep it secret): %s\n", link.message);
}

static void show_players(const json_t *reply)
{
    static const struct column columns[] = {
        {"NAME", "name"},
        {"STATE", "state"},
        {"SCORE", "score"},
        {"STEPS", "steps"},
        {"ADDRESS", "address"},
        {"NOTES", .write = write_player_notes},
        {"LAST ERROR", .write = write_last_error},
        {0},
    };
    show_list(columns, json_object_get(reply, "players"), "Nobody is in the room.");
}

static void show_bans(const json_t *reply)
{
    static const struct column columns[] = {
        {"NAME", "name"}, {"ADDRESS", "address"}, {"SINCE", "created"}, {"REASON", "reason"}, {0},
    };
    show_list(columns, json_object_get(reply, "bans"), "Nobody is banned.");
}

static void write_account_notes(const json_t *account, struct buffer *cell)
{
    note(cell, account, "roster", "roster");
    note(cell, account, "banned", "banned");
}

static void show_accounts(const json_t *reply)
{
    static const struct column columns[] = {
        {"NAME", "name"},
        {"CREATED", "created"},
        {"NOTES", .write = write_account_notes},
        {0},
    };
    show_list(columns, json_object_get(reply, "accounts"), "There are no accounts.");
}

static void write_node_notes(const json_t *node, struct buffer *cell)
{
    note(cell, node, "this", "answered this");
}

static void show_nodes(const json_t *reply)
{
    static const struct column columns[] = {
        {"NODE", "address"},
        {"STATE", "state"},
        {"LEASE", "lease"},
        {"UP", .write = write_uptime},
        {"ROOMS", "rooms"},
        {"PLAYERS", "players"},
        {"CONNECTIONS", "connections"},
        {"NOTES", .write = write_node_notes},
        {0},
    };
    show_list(columns, json_object_get(reply, "nodes"), "No node has a lease.");
    if (!field_is_true(reply, "database"))
        puts("\nThe database is away, so this is what the node last knew.");
}

static bool report(struct call *call, const char *list, void (*show)(const json_t *reply))
{
    if (!call_begin(call))
        return false;
    json_t *request = call_request(call, call->subcommand->name);
    return call_show(call, admin_ask_all(call->admin, request, list, &call->error), show);
}

bool run_status(struct call *call)
{
    return report(call, "rooms", show_status);
}

bool run_players(struct call *call)
{
    return report(call, "players", show_players);
}

bool run_bans(struct call *call)
{
    return report(call, "bans", show_bans);
}

bool run_nodes(struct call *call)
{
    return report(call, "nodes", show_nodes);
}

bool run_accounts(struct call *call)
{
    return report(call, "accounts", show_accounts);
}
