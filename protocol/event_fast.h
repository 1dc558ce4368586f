/* For event.c alone: the fields that are written by hand, each with a comma before it. */
#ifndef PROTOCOL_EVENT_FAST_H
#define PROTOCOL_EVENT_FAST_H

#include "protocol/event.h"

void event_write_id_number(int64_t number, struct buffer *out);
void event_write_map(const struct wire_event *event, struct buffer *out);
void event_write_view(const struct wire_event *event, struct buffer *out);
void event_write_embers(const struct ember_list *embers, struct buffer *out);
void event_write_others(const struct wire_event *event, struct buffer *out);

#endif
