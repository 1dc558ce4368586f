/* One run of a subcommand of maze admin: its command line, its connection and its output. */
#ifndef ADMIN_CALL_H
#define ADMIN_CALL_H

#include "base/flags.h"
#include "client/admin/admin.h"

#define LADDER_ROOM_HELP "the ladder's room (MAZE_ROOM, or ladder)"

/* The last group of a long help: the flags that all subcommands share. */
#define CALL_GROUP "Server and output", .names = "--room --server --token --data --json"

struct call;

/* Returns false with the call's error or its status set. */
typedef bool subcommand_function(struct call *call);

enum scope {
    WHOLE_SERVER,
    ONE_ROOM,     /* takes --room, and means main without it */
    ANY_ROOM,     /* takes --room, and means all without it */
    ONE_LADDER,   /* takes --room, and means ladder without it */
    SEEDING_ROOM, /* takes --room, and means where the seeding comes from without it */
};

struct subcommand {
    const char *name, *operands, *summary;
    subcommand_function *run;
    enum scope scope;
    int min_operands, max_operands;
    const char *about, *examples; /* as a command_line has them */
};

struct call {
    const struct subcommand *subcommand;
    int argc;
    char **argv;
    const struct help_group *groups; /* for a long help; set before call_parse */

    /* From call_parse. */
    struct command_line line;
    struct admin_plan plan;
    const char *room;
    bool json;
    char name[32], synopsis[64];

    struct admin *admin; /* from call_connect */
    struct error error;
    int status; /* FLAGS_GO_ON unless the end has been explained already */
};

/* Runs it, prints any error, and returns the exit status. */
int call_run(const struct subcommand *subcommand, int argc, char **argv);

/* Reads the flags that all share, and a subcommand's own flags and rules, which may be NULL. */
bool call_parse(struct call *call, const struct flag *own, struct rules *rules);
bool call_connect(struct call *call);
/* Both, for a subcommand with nothing to do in between. */
bool call_begin(struct call *call);

/* Reports wrong usage, and returns false. */
bool call_mistake(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* A new request for that operation, in the call's room if it has one. */
json_t *call_request(const struct call *call, const char *operation);

/* Takes over request, writes the file that it asks for to path, and says so unless that is "-". */
bool call_save(struct call *call, json_t *request, const char *path, enum file_privacy privacy);

/* Takes over reply and prints it under --json, and otherwise the line. False if it is NULL. */
bool call_report(const struct call *call, json_t *reply, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same, with a function to show it to people. */
bool call_show(const struct call *call, json_t *reply, void (*show)(const json_t *reply));

#endif
