#include "client/arena/venue.h"

#include "base/folders.h"
#include "protocol/rules.h"

#include <event2/util.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void make_secret(char text[SECRET_SIZE])
{
    unsigned char bytes[SECRET_SIZE / 2];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}

bool maze_is_path(const char *maze)
{
    if (!maze || strcmp(maze, "gen") == 0 || strncmp(maze, "gen:", 4) == 0)
        return false;
    return strcmp(maze, "-") == 0 || strpbrk(maze, "./") || access(maze, F_OK) == 0;
}

/* Bots read the room's rules in their welcome, so these are as the contest will have them. One
 * player more than there is to be holds back the room's own rounds. */
static struct rules room_rules(const struct venue_plan *plan)
{
    char players[16];
    char fog[SEED_RULE_SIZE];
    char seconds[SEED_RULE_SIZE];
    snprintf(players, sizeof players, "%d", plan->seats + 1);
    rules_get_text(&plan->rules, rule_find("fog"), fog);
    rules_get_text(&plan->rules, rule_find("round_seconds"), seconds);
    const char *const settings[][2] = {
        {"mode", "race"},         {"rate", "0"},     {"grace_seconds", "0"},
        {"guests", "false"},      {"chat", "false"}, {"rivals", "hidden"},
        {"spectate", "none"},     {"pause_ms", "0"}, {"late_join", "false"},
        {"min_players", players}, {"fog", fog},      {"round_seconds", seconds},
    };
    struct rules rules = rules_default();
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        rules_set_text(&rules, rule_find(settings[i][0]), settings[i][1], &(struct error){0});
    return rules;
}

static int start_server(struct venue *venue, const char *token)
{
    const struct maze_choice *choice = &venue->plan->choice;
    const struct rules rules = room_rules(venue->plan);
    const char *const data[] = {"--data", venue->replay_folder.data, NULL};
    const struct private_plan plan = {maze_is_path(choice->maze) ? choice->maze : NULL,
                                      &rules,
                                      choice->format,
                                      choice->start,
                                      choice->exit,
                                      venue->replay_folder.data ? data : NULL};
    /* Set for no longer than this, so that no bot inherits it. */
    setenv(ADMIN_TOKEN_VARIABLE, token, true);
    int status = private_server_start(&venue->server, &plan);
    unsetenv(ADMIN_TOKEN_VARIABLE);
    return status;
}

int venue_open(struct venue *venue, const struct venue_plan *plan)
{
    *venue = (struct venue){plan};
    struct error error;
    if (plan->keeps_replays && !replay_folder_open(&venue->replay_folder, plan->replays, &error)) {
        fprintf(stderr, "maze arena: %s\n", error.message);
        return EXIT_FAILURE;
    }
    char token[SECRET_SIZE];
    make_secret(token);
    int status = start_server(venue, token);
    if (status != 0)
        return status;
    venue->admin = admin_open(&(struct admin_plan){venue->server.address, token}, &error);
    if (!venue->admin)
        fprintf(stderr, "maze arena: %s\n", error.message);
    return venue->admin ? 0 : EXIT_FAILURE;
}

void venue_close(struct venue *venue)
{
    admin_close(venue->admin);
    private_server_stop(&venue->server);
    replay_folder_close(&venue->replay_folder);
}

bool venue_start_contest(struct venue *venue, struct error *error)
{
    const struct venue_plan *plan = venue->plan;
    bool is_path = maze_is_path(plan->choice.maze);
    json_t *request = admin_request("contest_start");
    json_object_update_new(request, json_pack("{si sb so}", "mazes", plan->mazes, "room_mazes",
                                              is_path, "rules", given_rules(&plan->rules)));
    with_text(request, "maze", is_path ? NULL : plan->choice.maze);
    return admin_order(venue->admin, request, error);
}
