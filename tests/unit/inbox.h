/* The JSON lines that a client was sent, in a form that is short to assert on. */
#ifndef TESTS_INBOX_H
#define TESTS_INBOX_H

#include "tests/unit/harness.h"

#include "base/buffer.h"

#include <jansson.h>

/* Zeroed memory is an empty one. */
struct inbox {
    struct buffer unread;
    json_t *events; /* those of the latest reading */
    struct buffer summary;
};

static inline void inbox_forget(struct inbox *inbox)
{
    json_decref(inbox->events);
    inbox->events = NULL;
    buffer_clear(&inbox->summary);
}

static inline void inbox_release(struct inbox *inbox)
{
    inbox_forget(inbox);
    buffer_clear(&inbox->unread);
}

static inline void inbox_summarise(struct inbox *inbox, const json_t *event)
{
    static const char *const details[] = {"why", "code", "reason"};
    buffer_printf(&inbox->summary, "%s%s", inbox->summary.length > 0 ? " " : "",
                  json_string_value(json_object_get(event, "type")));
    for (EACH_ROW(details))
        if (json_object_get(event, *row))
            buffer_printf(&inbox->summary, ":%s", json_string_value(json_object_get(event, *row)));
    if (json_is_integer(json_object_get(event, "id")))
        buffer_printf(&inbox->summary, "#%lld", json_integer_value(json_object_get(event, "id")));
    if (json_is_true(json_object_get(event, "more")))
        buffer_add_byte(&inbox->summary, '+');
}

/* Reads what is unread. Returns a word for each event, as in "map+ map view#7 finish:done", where
 * 7 is an id and + says that more parts follow. */
static inline const char *inbox_read(struct inbox *inbox)
{
    inbox_forget(inbox);
    inbox->events = json_array();
    while (inbox->unread.length > 0) {
        size_t length = strcspn(buffer_text(&inbox->unread), "\n");
        json_t *event = json_loadb(inbox->unread.bytes, length, JSON_REJECT_DUPLICATES, NULL);
        assert_non_null(event);
        inbox_summarise(inbox, event);
        json_array_append_new(inbox->events, event);
        buffer_take(&inbox->unread, length + 1);
    }
    return buffer_text(&inbox->summary);
}

/* A field of the last event of that type in the latest reading, or NULL. */
static inline json_t *inbox_field(const struct inbox *inbox, const char *type, const char *name)
{
    for (size_t i = json_array_size(inbox->events); i > 0; i--) {
        json_t *event = json_array_get(inbox->events, i - 1);
        if (strcmp(json_string_value(json_object_get(event, "type")), type) == 0)
            return json_object_get(event, name);
    }
    return NULL;
}

/* For a pointer to anything that has an inbox. */
#define assert_heard(client, words) assert_string_equal(inbox_read(&(client)->inbox), words)
#define assert_field(client, type, name, number)                                                 \
    do {                                                                                         \
        assert_true(json_is_integer(inbox_field(&(client)->inbox, type, name)));                 \
        assert_int_equal(json_integer_value(inbox_field(&(client)->inbox, type, name)), number); \
    } while (0)

#endif
