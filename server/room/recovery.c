#include "server/room/recovery.h"

#include "base/words.h"
#include "protocol/message.h"
#include "server/room/annex.h"
#include "server/room/chat.h"
#include "server/room/clock.h"
#include "server/room/comeback.h"
#include "server/room/hall.h"
#include "server/room/journal.h"
#include "server/room/phases.h"
#include "server/room/recovered_round.h"
#include "server/room/state.h"

#include <limits.h>
#include <string.h>

/* What follows prefix in entry, or NULL. */
static const char *after(const char *entry, const char *prefix)
{
    return strncmp(entry, prefix, strlen(prefix)) == 0 ? entry + strlen(prefix) : NULL;
}

static json_t *parse(const json_t *text)
{
    return json_is_string(text) ? json_loads(json_string_value(text), 0, NULL) : NULL;
}

/* Seats */

static bool is_welcome(const struct room *room, const struct name *name, bool has_account)
{
    const struct match *match = room->match;
    return (has_account || match->rules.guests) &&
           (!match->kind->admits ||
            match->kind->admits(match, name, has_account, &(struct error){0}));
}

static void recover_seat(struct room *room, const json_t *record)
{
    struct name name;
    bool has_account = field_int(record, "account");
    const char *digest = field_text(record, "token_digest");
    if (!name_parse(field_text(record, "name"), &name, &(struct error){0}) ||
        !is_welcome(room, &name, has_account) || strlen(digest) != TOKEN_SIZE - 1 ||
        lobby_keeps_seat(room->lobby, digest) >
            (room_is_annex(room) ? KEEPS_SPARE_SEAT : KEEPS_NO_SEAT))
        return;
    /* A contest may have kept one already. */
    struct seat *seat = seat_find(room, name.key);
    seat = seat ? seat : seat_new(room, &name);
    snprintf(seat->address, sizeof seat->address, "%s", field_text(record, "address"));
    bool is_wizard = field_int(record, "role") == ROLE_WIZARD &&
                     mode_has_role((enum mode_id)room->match->rules.mode, ROLE_WIZARD);
    seat->role = is_wizard ? ROLE_WIZARD : ROLE_USUAL;
    seat->has_account = has_account;
    seat->since_round = (int)field_number(record, "since");
    seat->is_expected = !field_int(record, "away");
    seat_keep_for(seat, digest);
}

/* What starting its round again has reset. */
static void recover_attendance(struct seat *seat, const json_t *record)
{
    const json_t *replies = json_object_get(record, "replies");
    json_int_t numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = json_integer_value(json_array_get(replies, i));
    seat->has_attended = !field_int(record, "absent");
    seat->has_stirred = true; /* for all that is known */
    seat->is_invited = seat->since_round < seat->room->number;
    if (seat_is_in_round(seat))
        clock_recover_seat(seat, numbers[0] == seat->room->number
                                     ? (struct reply_times){numbers[1], numbers[2], numbers[3]}
                                     : (struct reply_times){0});
}

/* Rounds */

static void tell_of_loss(struct room *room, const json_t *round, const char *why)
{
    if (field_is_true(round, "over"))
        return;
    ROOM_LOG(room, "round %d does not go on: %s", (int)field_number(round, "number"), why);
}

static void owe_notice(struct room *room, const char *notice)
{
    LIST_EACH (struct seat, seat, &room->held, in_held)
        seat->owed_notice = notice;
}

static bool rewind_match(struct room *room, const json_t *round)
{
    struct match *match = room->match;
    struct round_trace trace = {.is_over = field_is_true(round, "over"),
                                .is_superseded = field_is_true(round, "superseded"),
                                .seed = seed_from_text(field_text(round, "seed")),
                                .maze_id = field_text(round, "maze"),
                                .rules = json_object_get(round, "rules"),
                                .state = json_object_get(round, "state")};
    room->number = (int)field_number(round, "number") - !trace.is_over;
    room->rounds_begun = (int)field_number(round, "begun") - !trace.is_over;
    return field_int(round, "rules_version") <= RULES_VERSION && match->kind->rewind &&
           match->kind->rewind(match, &trace);
}

static void go_on_with(struct room *room, const json_t *round, const json_t *parts)
{
    if (field_is_true(round, "over"))
        journal_recover_ended_round(room, round);
    else
        recovered_round_play(room, round, parts);
}

static void recover_own_round(struct room *room, const json_t *round, const json_t *parts)
{
    int number = room->number;
    if (strcmp(field_text(round, "match"), room->match->kind->name) != 0) {
        tell_of_loss(room, round, "the room has another match now");
    } else if (rewind_match(room, round)) {
        go_on_with(room, round, parts);
    } else if (room->match->interrupted) {
        room->number = number;
        tell_of_loss(room, round, "its mazes have changed");
    } else {
        room->number = room->rounds_begun = 0;
        ROOM_LOG(room, "%s", "its maze or rules have changed, so it starts afresh");
        owe_notice(room, "The server has restarted with another maze or other rules, so this room "
                         "starts afresh.");
    }
}

static void recover_table(struct room *hall, int table_number, const json_t *round,
                          const json_t *parts)
{
    const struct match_kind *kind = hall->match->kind;
    struct room *table = kind->reopen_table
                             ? kind->reopen_table(hall->match, json_object_get(round, "state"))
                             : NULL;
    int number = hall->number;
    if (table) {
        journal_recover_table(table, table_number);
        comeback_start(table);
    }
    if (table && rewind_match(table, round)) {
        hall->number = table->number;
        go_on_with(table, round, parts);
        hall->number = int_max(number, table->number);
        return;
    }
    tell_of_loss(hall, round, "its players, maze or rules have changed");
    if (!table)
        return;
    owe_notice(table, "The server has restarted with another maze or other rules, so your match "
                      "counts for nobody.");
    table_close(table);
}

/* An object of tables by number, each with its entries by the rest of their names. */
static json_t *sort_into_tables(json_t *entries)
{
    json_t *tables = must(json_object());
    const char *entry = NULL;
    json_t *text = NULL;
    json_object_foreach (entries, entry, text) {
        const char *number = after(entry, "table/");
        const char *slash = number ? strchr(number, '/') : NULL;
        if (!slash)
            continue;
        if (!json_object_getn(tables, number, (size_t)(slash - number)))
            json_object_setn_new(tables, number, (size_t)(slash - number), json_object());
        json_object_set(json_object_getn(tables, number, (size_t)(slash - number)), slash + 1,
                        text);
    }
    return tables;
}

static void recover_rounds(struct room *room, json_t *entries)
{
    json_t *tables = sort_into_tables(entries);
    const char *number = NULL;
    json_t *parts = NULL;
    json_object_foreach (tables, number, parts) {
        int table = 0;
        json_t *round = word_to_int(number, 0, INT_MAX / 2, &table)
                            ? parse(json_object_get(parts, "round/"))
                            : NULL;
        /* Its first input is somebody's joining. */
        if (!field_is_true(round, "over") && !*field_text(parts, "inputs/0000000000/"))
            ROOM_LOG(room, "%s", "a round does not go on: its journal is damaged");
        else if (round && table == 0)
            recover_own_round(room, round, parts);
        else if (round)
            recover_table(room, table, round, parts);
        json_decref(round);
    }
    json_decref(tables);
}

/* The room */

void room_recover(struct room *room, json_t *entries)
{
    json_t *status = parse(json_object_get(entries, "room/"));
    json_t *seats = must(json_array());
    const char *entry = NULL;
    json_t *text = NULL;
    json_object_foreach (entries, entry, text)
        if (after(entry, "seat/"))
            json_array_append_new(seats, parse(text));

    if (!room_is_hall(room))
        comeback_start(room);
    room->number = (int)field_number(status, "number");
    chat_recover_muted(room, json_object_get(status, "muted"));
    for (size_t i = 0; i < json_array_size(seats); i++)
        recover_seat(room, json_array_get(seats, i));
    recover_rounds(room, entries);
    for (size_t i = 0; i < json_array_size(seats); i++) {
        struct name name;
        const json_t *record = json_array_get(seats, i);
        struct seat *seat = name_parse(field_text(record, "name"), &name, &(struct error){0})
                                ? seat_find(room, name.key)
                                : NULL;
        if (seat && seat->state == SEAT_HELD)
            recover_attendance(seat, record);
    }
    if (field_is_true(status, "paused"))
        room_set_paused(room, true);
    journal_note_room(room);
    json_decref(seats);
    json_decref(status);
}
