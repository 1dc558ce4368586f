/* maze register: claims a name, and keeps its token. */
#include "client/admin/blocking_client.h"
#include "client/admin/command.h"
#include "client/lib/keyring.h"

#include <stdlib.h>

static const char about[] =
    "Claims NAME on a server, and keeps its token in a file that only you can read.\n"
    "From then on maze play, maze bot and maze run use the token when they join that\n"
    "server under that name. Without --name, maze play and maze run take the name\n"
    "that was registered there last. A token that is kept for tls://HOST is never\n"
    "sent without TLS.\n";

static const char examples[] = "  maze register ada --server tls://maze.example.org\n"
                               "  maze register ada --token 5c1f...    # one from the host\n";

static bool claim(const char *server, struct keyring_slot *slot, struct error *error)
{
    struct blocking_client *client = blocking_client_open(server, error);
    if (!client)
        return false;
    json_t *reply = blocking_client_ask(
        client, json_pack("{ss ss}", "type", "register", "name", slot->name.text), error);
    blocking_client_close(client);
    if (!reply)
        return false;
    bool is_kept = keyring_fill(slot, field_text(reply, "token"), error);
    if (!is_kept) {
        struct error rescue;
        fail(&rescue, ERROR_UNAVAILABLE, "%s is yours. Write down its token, for --token: %s",
             slot->name.text, field_text(reply, "token"));
        puts(rescue.message);
    }
    json_decref(reply);
    return is_kept;
}

static void complain(const struct identity *identity, const struct error *error)
{
    fprintf(stderr, "maze register: %s\n", error->message);
    if (error->code == ERROR_NAME_TAKEN &&
        keyring_recall(identity, &(struct recalled){0})->is_recalled)
        fprintf(stderr, "You have a token for it already: maze play --name %s%s%s\n",
                identity->name, identity->server ? " --server " : "",
                identity->server ? identity->server : "");
}

int register_main(int argc, char **argv)
{
    struct identity identity = {.server = identity_from_environment().server};
    const struct flag flags[] = {
        SERVER_FLAG(&identity),
        {"token", "TOKEN", "keep this token, and ask the server nothing", .text = &identity.token},
        {0},
    };
    struct command_line line = {.name = "maze register",
                                .synopsis = "NAME [FLAGS]",
                                .about = about,
                                .examples = examples,
                                .flags = flags,
                                .min_operands = 1,
                                .max_operands = 1};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct name name;
    struct error error;
    if (!name_parse(line.operands[0], &name, &error))
        return flags_mistake(&line, "%s", error.message);
    identity.name = name.text;

    struct keyring_slot slot;
    bool is_done = keyring_reserve(&slot, identity.server, &name, &error) &&
                   (identity.token ? keyring_fill(&slot, identity.token, &error)
                                   : claim(identity.server, &slot, &error));
    if (is_done) {
        keyring_prefer(&slot);
        printf("You are %s on %s. The token is kept in %s\n", name.text,
               identity.server ? identity.server : DEFAULT_SERVER, slot.path);
    } else {
        complain(&identity, &error);
    }
    keyring_release(&slot);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
