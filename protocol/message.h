/* What a server sends, as a client reads it. Nothing in it can be trusted. */
#ifndef PROTOCOL_MESSAGE_H
#define PROTOCOL_MESSAGE_H

#include "base/unicode.h"
#include "protocol/event.h"

#include <stdio.h>

/* A line from the server. It lives for one call. */
struct message {
    enum event_type type; /* EVENT_COUNT for one that this version does not know */
    const json_t *json;
    const char *line; /* as it came, without its ending */
    size_t length;
    /* A view from an engine in this process has this in place of json, and perhaps no line. */
    const struct view *view;
};

/* False unless line is a JSON object. Borrows line, until message_release. */
bool message_parse(const char *line, size_t length, struct message *message);
/* The same for an event of this process, written into line. A view is not read back, which would
 * cost more than its move, and is written only if needs_line. */
void message_of_event(const struct wire_event *event, const struct request_id *id, bool needs_line,
                      struct buffer *line, struct message *message);
void message_release(struct message *message);

/* A view message's own, or read into storage, without what only a quest has. Its side is 0 if the
 * rows are too many. */
const struct view *message_view(const struct message *message, struct view *storage);

/* Those of a view or a frame. False if it has no such field. */
bool message_embers(const json_t *json, struct ember_list *list);

/* A field of an object from the server: "" or 0 if it is absent or of another type. */
const char *field_text(const json_t *object, const char *name);
int64_t field_number(const json_t *object, const char *name); /* held so that two add up safely */
int field_int(const json_t *object, const char *name);        /* held within FAR_AWAY either way */
double field_real(const json_t *object, const char *name);
bool field_is_true(const json_t *object, const char *name);

/* Copies a field into an array, made safe for a terminal. */
#define COPY_TEXT(to, object, field) \
    (snprintf(to, sizeof(to), "%s", field_text(object, field)), unicode_make_printable(to))

enum {
    NOTICE_SIZE = 1024
};

/* What a notice says, made safe for a terminal. Returns text. */
const char *notice_text(const struct message *notice, char text[NOTICE_SIZE]);

bool message_is_error(const struct message *message, enum error_code code);

/* Whether an error only says that a move came too late. */
bool message_is_late_move(const struct message *message);

/* The key under which a result's round can be replayed, or NULL if it was not saved. Printable. */
const char *result_saved_key(const json_t *result);

/* Whether a result is that of the round with this key, and has the player's row. A seat that is
 * taken over comes with one that some earlier program earned. */
bool result_is_own(const json_t *result, const char *key);

/* Whether a result is that of a quest which the fellowship won. */
bool result_is_victory(const json_t *result);

/* Whether text has the form of a round's key. */
bool text_is_key(const char *text);

#endif
