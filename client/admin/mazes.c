#include "client/admin/mazes.h"

#include "client/admin/files.h"
#include "client/admin/folder_upload.h"
#include "client/admin/subcommands.h"
#include "protocol/rules.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* As for mazed, a file wins over a bundled maze of its name. No such name has a dot or a slash. */
static bool is_file(const char *maze)
{
    struct stat status;
    if (!maze || strcmp(maze, "gen") == 0 || strncmp(maze, "gen:", 4) == 0)
        return false;
    return strcmp(maze, "-") == 0 || strpbrk(maze, "./") || maze_argument_is_folder(maze) ||
           (stat(maze, &status) == 0 && !S_ISDIR(status.st_mode));
}

/* In the form that editors jump to. */
static void blame_file(struct call *call, const char *path)
{
    const struct error *error = &call->error;
    const char *cause = error_maze_cause(error);
    if (!cause)
        return;
    struct error label;
    fail(&label, ERROR_BAD_REQUEST, "%s", path);
    if (error->line > 0)
        fprintf(stderr, "%s:%d:%d: %s\n", label.message, error->line, error->column, cause);
    else
        fprintf(stderr, "%s: %s\n", label.message, cause);
    call->status = EXIT_FAILURE;
}

/* Only warns: whether the maze will do is for the server to say. */
static void show_doubt(const struct maze_choice *choice, struct buffer *file)
{
    struct maze_options options = {
        .format = choice->format, .start = choice->start, .exit = choice->exit};
    struct maze *maze =
        maze_read(buffer_text(file), file->length, &options, &(struct maze_error){0});
    maze_doubt_print(stderr, choice->maze, maze);
    maze_free(maze);
}

static bool upload(struct call *call, json_t *request, const struct maze_choice *choice,
                   const struct rules *rules, struct maze_folder *packed)
{
    struct buffer file = {0};
    bool is_folder = maze_argument_is_folder(choice->maze);
    bool is_sent = (is_folder ? folder_upload_pack(choice, rules, packed, &file, &call->error)
                              : read_file(choice->maze, "a maze", &file, &call->error)) &&
                   call_connect(call) && admin_upload(call->admin, &file, &call->error);
    if (is_sent && !is_folder)
        show_doubt(choice, &file);
    buffer_clear(&file);
    json_object_set_new(request, "uploaded", json_true());
    if (is_folder)
        json_object_set_new(request, "folder", json_true());
    with_text(request, "format", choice->format);
    with_text(request, "start", choice->start);
    with_text(request, "exit", choice->exit);
    return is_sent;
}

static bool name_maze(struct call *call, json_t *request, const struct maze_choice *choice)
{
    if (choice->format || choice->start || choice->exit)
        return call_mistake(call, "--format, --start and --exit are for a MAZE that is a file");
    with_text(request, "maze", choice->maze);
    return call_connect(call);
}

/* Connects first. Takes over request, and returns as admin_ask does. */
static json_t *ask_with_maze(struct call *call, json_t *request, const struct maze_choice *choice,
                             const struct rules *rules)
{
    struct maze_folder packed = {0};
    bool is_upload = is_file(choice->maze);
    bool is_ready = is_upload ? upload(call, request, choice, rules, &packed)
                              : name_maze(call, request, choice);
    json_t *reply = is_ready ? admin_ask(call->admin, json_incref(request), &call->error) : NULL;
    json_decref(request);
    if (!reply && is_upload)
        blame_file(call, choice->maze);
    folder_upload_show_skipped(&packed, reply);
    maze_folder_release(&packed);
    return reply;
}

bool run_load(struct call *call)
{
    struct maze_choice choice = {0};
    const struct flag flags[] = {MAZE_CHOICE_FLAGS(&choice), {0}};
    static const struct help_group groups[] = {
        {MAIN_FLAGS, .names = "--room --format --start --exit"},
        {CALL_GROUP},
        {0},
    };
    call->groups = groups;
    if (!call_parse(call, flags, NULL))
        return false;
    choice.maze = call->line.operands[0];
    json_t *reply = ask_with_maze(call, call_request(call, "load"), &choice, NULL);
    const char *room = call->room ? call->room : "main";
    const char *mode = field_text(reply, "mode");
    const char *previous = field_text(reply, "previous_mode");
    if (field_int(reply, "mazes") > 1)
        return call_report(call, reply, "Room %s has its %d new mazes.", room,
                           field_int(reply, "mazes"));
    if (strcmp(mode, previous) == 0)
        return call_report(call, reply, "Room %s has its new maze.", room);
    return call_report(call, reply,
                       "Room %s has its new maze, which turns it from a %s into a %s. "
                       "Start or open a room with --mode to hold it to one.",
                       room, previous, mode);
}

json_t *given_rules(const struct rules *rules)
{
    json_t *object = rules_to_json(rules);
    for (size_t i = 0; rule_at(i); i++) {
        const struct rule *rule = rule_at(i);
        char text[SEED_RULE_SIZE];
        rules_get_text(rules, rule, text);
        if (!rules_is_given(rules, rule->offset))
            json_object_del(object, rule->name);
        else if (rule->kind == RULE_SECRET)
            with_text(object, rule->name, text);
    }
    return object;
}

bool rules_from_flags(struct call *call, const char *const *names, const char *const *texts,
                      struct rules *rules)
{
    for (size_t i = 0; names[i]; i++)
        if (texts[i] && !rules_set_text(rules, rule_find(names[i]), texts[i], &call->error))
            return call_mistake(call, "%s", call->error.message);
    return true;
}

bool run_open(struct call *call)
{
    struct maze_choice choice = {0};
    struct rules rules = rules_default();
    const char *code = NULL;
    bool keeps = false;
    const struct flag flags[] = {
        {"keep", NULL, "keep the room and its code when the server stops", .on = &keeps},
        {"code", "CODE", "make it private: players need this code to get in", .text = &code},
        MAZE_CHOICE_FLAGS(&choice),
        {0},
    };
    static const struct help_group groups[] = {
        {MAIN_FLAGS, .names = "--keep --code --mode --clock --guests"},
        {"Reading a maze file", .names = "--format --start --exit"},
        {CALL_GROUP},
        {0},
    };
    call->groups = groups;
    if (!call_parse(call, flags, &rules))
        return false;
    call->room = call->line.operands[0];
    choice.maze = call->line.operands[1];
    json_t *request = with_text(call_request(call, "open"), "code", code);
    json_object_set_new(request, "rules", given_rules(&rules));
    if (keeps)
        json_object_set_new(request, "keep", json_true());
    json_t *reply = ask_with_maze(call, request, &choice, &rules);
    char mazes[32] = "";
    if (field_int(reply, "mazes") > 1)
        snprintf(mazes, sizeof mazes, " with %d mazes", field_int(reply, "mazes"));
    return call_report(call, reply, "Room %s is open%s%s.", call->room, mazes,
                       keeps ? ", and is kept until you close it" : "");
}
