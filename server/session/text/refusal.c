/* Errors, with their advice put as what a person should type. */
#include "server/session/text/state.h"

/* How a message ends for a person. */
static const char *const endings[ADVICE_COUNT] = {
    [ADVICE_LIST_ROOMS] = " Type rooms for the list.",
    [ADVICE_LIST_PLAYERS] = " Type who for the list.",
    [ADVICE_JOIN] = " Type join NAME first.",
    [ADVICE_LEAVE] = " Type leave first.",
    [ADVICE_JOIN_BY_NAME] = " Type join NAME instead.",
    [ADVICE_USE_TOKEN] = " Type login TOKEN, or pick another.",
    [ADVICE_USE_ACCOUNT] = " Type login TOKEN, or register NAME first.",
    [ADVICE_CHECK_TOKEN] = ". Type login TOKEN, as register or the host gave it.",
    [ADVICE_GIVE_CODE] = " Type that after its name.",
};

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
    if (endings[error->advice])
        buffer_printf(&lines, "%.*s%s", error->advice_start, error->message,
                      endings[error->advice]);
    else
        buffer_add_text(&lines, error->message);
    if (request && error->code == ERROR_NO_SUCH_ROOM)
        add_other_reading(&lines, request);
    text_say_lines(text, buffer_text(&lines));
    buffer_clear(&lines);
}
