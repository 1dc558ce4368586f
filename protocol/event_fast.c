/* The events that go out with every move, and maps, which can be megabytes, written without a JSON
 * library. That is safe because they hold only numbers, tiles, our own words and checked names,
 * none of which ever needs an escape. */
#include "protocol/event_fast.h"

#include "protocol/laps.h"

#include <string.h>

enum {
    NUMBER_BYTES = 20,
    VIEW_BYTES = 128 + 7 * NUMBER_BYTES,
    EMBER_BYTES = 96,
    RIVAL_BYTES = 80 + NAME_SIZE + 4 * NUMBER_BYTES,
};

static inline char *put(char *at, const char *text)
{
    /* In strict C a plain mempcpy stays a call. */
    return __builtin_mempcpy(at, text, strlen(text));
}

static inline char *put_pair(char *at, uint64_t below_100)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    return __builtin_mempcpy(at, &pairs[2 * below_100], 2);
}

static inline char *put_small(char *at, uint64_t below_100)
{
    if (below_100 >= 10)
        return put_pair(at, below_100);
    *at = (char)('0' + below_100);
    return at + 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each two digits past the fourth */
static char *put_large(char *at, uint64_t number)
{
    uint64_t hundreds = number / 100;
    return put_pair(hundreds < 100 ? put_small(at, hundreds) : put_large(at, hundreds),
                    number % 100);
}

/* The label, and then a number that is not negative. */
static inline char *put_number(char *at, const char *label, int64_t number)
{
    at = put(at, label);
    return number < 100 ? put_small(at, (uint64_t)number) : put_large(at, (uint64_t)number);
}

void event_write_id_number(int64_t number, struct buffer *out)
{
    char *start = buffer_reserve(out, 8 + NUMBER_BYTES);
    out->length += (uint32_t)(put_number(start, ",\"id\":", number) - start);
}

void event_write_map(const struct wire_event *event, struct buffer *out)
{
    const struct map_event *map = &event->map;
    size_t width = (size_t)map->area.width;
    buffer_printf(out, ",\"x\":%d,\"y\":%d,\"rows\":[", map->area.x, map->area.y);
    for (size_t y = 0; y < (size_t)map->area.height; y++) {
        buffer_add_text(out, y > 0 ? ",\"" : "\"");
        buffer_add(out, map->tiles + y * width, width);
        buffer_add_byte(out, '"');
    }
    buffer_add_text(out, map->more ? "],\"more\":true" : "]");
}

static void write_fighter(const struct fighter_view *fighter, struct buffer *out)
{
    buffer_printf(
        out, ",\"kind\":\"%s\",\"life\":%d,\"weapon\":\"%s\",\"weapon_kind\":\"%s\",\"orcs\":%d",
        fighter->body.kind, fighter->body.life, fighter->weapon, fighter->weapon_kind,
        fighter->orcs);
    for (int i = 0; i < fighter->spell_count; i++) {
        const struct spell_view *spell = &fighter->spells[i];
        buffer_printf(out, "%s{\"name\":\"%s\",\"power\":%d,\"wait\":%d}%s",
                      i == 0 ? ",\"spells\":[" : ",", spell->name, spell->power, spell->wait,
                      i + 1 == fighter->spell_count ? "]" : "");
    }
}

void event_write_embers(const struct ember_list *embers, struct buffer *out)
{
    char *start = buffer_reserve(out, (size_t)(embers->count + 1) * EMBER_BYTES);
    char *at = put(start, ",\"embers\":[");
    for (int i = 0; i < embers->count; i++) {
        const struct ember_view *ember = &embers->items[i];
        at = put_number(i > 0 ? put(at, ",") : at, "{\"id\":", ember->id);
        at = put_number(at, ",\"size\":", ember->size);
        at = put_number(at, ",\"worth\":", ember->worth);
        if (ember->distance != NO_DISTANCE)
            at = put_number(at, ",\"distance\":", ember->distance);
        if (ember->is_located)
            at = put_number(put_number(at, ",\"x\":", ember->at.x), ",\"y\":", ember->at.y);
        *at++ = '}';
    }
    *at++ = ']';
    out->length += (uint32_t)(at - start);
}

static inline char *put_rows(char *at, const char *tiles, size_t side)
{
    for (size_t y = 0; y < side; y++)
        at = put(__builtin_mempcpy(put(at, "\""), tiles + y * side, side), "\",");
    return at;
}

void event_write_view(const struct wire_event *event, struct buffer *out)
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
    /* Named apart, so that the compiler unrolls the usual side. */
    at = side == 3 ? put_rows(at, view->tiles, 3) : put_rows(at, view->tiles, side);
    at[-1] = ']';
    out->length += (uint32_t)(at - start);
    if (view->fighter.body.kind)
        write_fighter(&view->fighter, out);
    if (view->has_embers)
        event_write_embers(&view->embers, out);
    if (view->laps.score)
        lap_sheet_write(&view->laps, out);
}

static char *put_body(char *at, const struct body *body)
{
    at = put(put(at, ",\"kind\":\""), body->kind);
    at = put_number(at, "\",\"life\":", body->life);
    return body->number > 0 ? put_number(at, ",\"number\":", body->number) : at;
}

void event_write_others(const struct wire_event *event, struct buffer *out)
{
    const struct others *others = event->others;
    /* Not straight into out: a crowd gets this all at once, and would each reserve the most. */
    char start[(OTHERS_MAX + 1) * RIVAL_BYTES];
    char *at = put(start, ",\"players\":[");
    for (int i = 0; i < others->count; i++) {
        const struct rival *rival = &others->nearest[i];
        at = put(at, i > 0 ? ",{\"name\":\"" : "{\"name\":\"");
        at = put(at, rival->name);
        at = put_number(at, "\",\"x\":", rival->at.x);
        at = put_number(at, ",\"y\":", rival->at.y);
        if (rival->body.kind)
            at = put_body(at, &rival->body);
        *at++ = '}';
    }
    at = put_number(at, "],\"more\":", others->more);
    buffer_add(out, start, (size_t)(at - start));
}
