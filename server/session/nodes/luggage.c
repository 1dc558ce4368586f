#include "protocol/message.h"
#include "server/session/nodes/nodes.h"
#include "server/session/text/text.h"

#include <stdlib.h>
#include <string.h>

json_t *luggage_pack(const struct session *session, const char *request)
{
    return must(json_pack("{ss sI sb si si so* ss*}", "address", session->receiver.address,
                          "serial", (json_int_t)session->receiver.serial, "json",
                          session->speaks_json, "columns", session->columns, "rows", session->rows,
                          "text", session->text ? text_pack(session->text) : NULL, "request",
                          request));
}

void luggage_unpack(struct session *session, const json_t *luggage)
{
    const json_t *text = json_object_get(luggage, "text");
    session->receiver.serial = field_number(luggage, "serial");
    session->speaks_json = field_is_true(luggage, "json");
    session->columns = (uint16_t)field_int(luggage, "columns");
    session->rows = (uint16_t)field_int(luggage, "rows");
    text_free(session->text);
    session->text = text ? text_unpack(session, text) : NULL;
}

/* What a person types need not be UTF-8, and must still be refused. */
static void put_typed(json_t *json, const char *field, const char *text)
{
    if (text && json_object_set_new(json, field, json_string(text)) != 0)
        json_object_set_new(json, field, json_string("\x01"));
}

static json_t *typed_request_to_json(const struct request *request)
{
    json_t *json = must(json_pack("{ss ss* ss*}", "type", request_type_name(request->type), "role",
                                  request->role == ROLE_WIZARD ? "wizard" : NULL, "order",
                                  request->contested ? "contested_wins" : NULL));
    put_typed(json, "name", request->name);
    put_typed(json, "room", request->room);
    put_typed(json, "code", request->code);
    put_typed(json, "token", request->token);
    put_typed(json, "resume", request->resume);
    put_typed(json, "follow", request->follow);
    return json;
}

char *request_to_line(const struct request *request)
{
    json_t *json =
        request->document ? json_incref(request->document) : typed_request_to_json(request);
    char *line = must(json_dumps(json, JSON_COMPACT));
    json_decref(json);
    return line;
}
