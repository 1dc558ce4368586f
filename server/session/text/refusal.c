/* Errors, with their advice put as what a person should type. */
#include "server/session/text/state.h"

#include <string.h>

/* How a message ends for a bot, and for a person. */
static const struct {
    const char *ending, *typed;
} advice[] = {
    {"Ask for the list of rooms.", "Type rooms for the list."},
    {"Ask who is there.", "Type who for the list."},
    {"Join first.", "Type join NAME first."},
    {"Leave it first.", "Type leave first."},
    {"Join by name instead.", "Type join NAME instead."},
    {"Join with its token, or pick another.", "Type login TOKEN, or pick another."},
    {"Join with an account's token.", "Type login TOKEN, or register NAME first."},
    {", or belongs to another name.", ". Type login TOKEN, as register or the host gave it."},
    {"needs the right code.", "needs the right code. Type that after its name."},
};

static void add_reworded(struct buffer *out, const char *message)
{
    size_t length = strlen(message);
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        size_t ending = strlen(advice[i].ending);
        if (ending <= length && strcmp(message + length - ending, advice[i].ending) == 0) {
            buffer_printf(out, "%.*s%s", (int)(length - ending), message, advice[i].typed);
            return;
        }
    }
    buffer_add_text(out, message);
}

/* The word that was taken for a room may have been a surname, or a player. */
static void add_other_reading(struct buffer *out, const struct request *request)
{
    struct name name;
    if (request->type == REQUEST_JOIN && request->name)
        buffer_add_text(out, "\nA name has no spaces: the word after it is taken for a room.");
    else if (request->type == REQUEST_WATCH && request->room &&
             name_parse(request->room, &name, &(struct error){0}))
        buffer_printf(out, "\nTo watch a player, type follow %s.", name.text);
}

void refusal_show(struct text *text, const struct request *request, const struct error *error)
{
    struct buffer lines = {0};
    add_reworded(&lines, error->message);
    if (request && error->code == ERROR_NO_SUCH_ROOM)
        add_other_reading(&lines, request);
    text_say_lines(text, buffer_text(&lines));
    buffer_clear(&lines);
}
