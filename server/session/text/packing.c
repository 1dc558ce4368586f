/* Text mode's part of what a session takes to another node. */
#include "base/base64.h"
#include "protocol/message.h"
#include "server/session/text/state.h"

#include <string.h>

/* What a person types need not be UTF-8. */
static json_t *pack_bytes(const struct buffer *bytes)
{
    struct buffer encoded = {0};
    base64_encode(bytes->bytes, bytes->length, &encoded);
    json_t *json = json_string(buffer_text(&encoded));
    buffer_clear(&encoded);
    return json;
}

json_t *text_pack(const struct text *text)
{
    const struct run *run = &text->run;
    return json_pack("{ss ss sb sb sb sb so so si si}", "token", text->token, "room", text->room,
                     "moves", text->knows_moves, "embers", text->knows_embers, "laps",
                     text->knows_laps, "keys", text->keys.is_on, "notes",
                     pack_bytes(&text->keys.notes), "run", pack_bytes(&run->rest), "direction",
                     run->direction, "repeat", run->repeat);
}

struct text *text_unpack(struct session *session, const json_t *packed)
{
    struct text *text = text_new(session);
    COPY_TEXT(text->token, packed, "token");
    COPY_TEXT(text->room, packed, "room");
    text->knows_moves = field_is_true(packed, "moves");
    text->knows_embers = field_is_true(packed, "embers");
    text->knows_laps = field_is_true(packed, "laps");
    text->keys.is_on = field_is_true(packed, "keys");
    session->receiver.reads_slowly = !text->keys.is_on;
    base64_decode(field_text(packed, "notes"), &text->keys.notes);
    base64_decode(field_text(packed, "run"), &text->run.rest);
    text->run.direction = (enum direction)field_int(packed, "direction");
    text->run.repeat = field_int(packed, "repeat");
    return text;
}

void text_follow_keys(struct text *text, bool on)
{
    text->keys.is_on = on;
}

void text_say_shown(struct text *text, const char *shown)
{
    for (const char *end; (end = strstr(shown, "\r\n")); shown = end + 2)
        text_say(text, "%.*s", (int)(end - shown), shown);
}
