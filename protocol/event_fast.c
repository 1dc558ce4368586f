/* The events that go out with every move, written without a JSON library. That is safe because
 * they hold only numbers, tiles and checked names, none of which ever needs an escape. */
#include "protocol/event_fast.h"

#include <string.h>

enum {
    NUMBER_BYTES = 20,
    VIEW_BYTES = 128 + 7 * NUMBER_BYTES,
    RIVAL_BYTES = 32 + NAME_SIZE + 2 * NUMBER_BYTES,
};

static inline char *put(char *at, const char *text)
{
    return mempcpy(at, text, strlen(text));
}

/* The label, and then a number that is not negative. */
static inline char *put_number(char *at, const char *label, int64_t number)
{
    at = put(at, label);
    int digits = 1;
    for (uint64_t rest = (uint64_t)number; rest >= 10; rest /= 10)
        digits++;
    uint64_t rest = (uint64_t)number;
    for (int i = digits - 1; i >= 0; i--, rest /= 10)
        at[i] = (char)('0' + rest % 10);
    return at + digits;
}

void event_write_id_number(int64_t number, struct buffer *out)
{
    char *start = buffer_reserve(out, 8 + NUMBER_BYTES);
    out->length += (uint32_t)(put_number(start, ",\"id\":", number) - start);
}

void event_write_view(const struct event *event, struct buffer *out)
{
    const struct view *view = event->view.view;
    size_t side = (size_t)view->side;
    char *start = buffer_reserve(out, VIEW_BYTES + side * (side + 3));
    char *at = put_number(start, ",\"round\":", event->view.round);
    at = put_number(at, ",\"turn\":", view->turn);
    at = put_number(at, ",\"x\":", view->at.x);
    at = put_number(at, ",\"y\":", view->at.y);
    at = put_number(at, ",\"steps\":", view->steps);
    at = put_number(at, ",\"score\":", view->score);
    at = put_number(at, ",\"left\":", view->left);
    if (view->bump)
        at = put(at, ",\"bump\":true");
    at = put(at, ",\"rows\":[");
    for (const char *tile = view->tiles; tile < view->tiles + side * side;) {
        *at++ = '"';
        for (size_t x = 0; x < side; x++)
            *at++ = *tile++;
        at = put(at, "\",");
    }
    at[-1] = ']';
    out->length += (uint32_t)(at - start);
}

void event_write_others(const struct event *event, struct buffer *out)
{
    const struct others *others = event->others;
    char *start = buffer_reserve(out, (size_t)(others->count + 1) * RIVAL_BYTES);
    char *at = put(start, ",\"players\":[");
    for (int i = 0; i < others->count; i++) {
        const struct rival *rival = &others->nearest[i];
        at = put(at, i > 0 ? ",{\"name\":\"" : "{\"name\":\"");
        at = put(at, rival->name);
        at = put_number(at, "\",\"x\":", rival->at.x);
        at = put_number(at, ",\"y\":", rival->at.y);
        *at++ = '}';
    }
    at = put_number(at, "],\"more\":", others->more);
    out->length += (uint32_t)(at - start);
}
