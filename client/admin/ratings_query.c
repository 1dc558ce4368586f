#include "client/admin/ratings_query.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_READINGS = 10
};

static json_t *request_of(const char *type, struct ratings_query query, const char *name)
{
    json_t *request = with_text(must(json_object()), "type", type);
    with_text(with_text(request, "room", query.room), "code", query.code);
    if (query.season > 0)
        with_integer(request, "season", query.season);
    return with_text(request, "name", name);
}

static int compare_rows(const void *one, const void *other)
{
    const json_t *a = *(json_t *const *)one, *b = *(json_t *const *)other;
    double first = field_real(a, "rating"), second = field_real(b, "rating");
    return first != second ? (first < second) - (first > second)
                           : strcmp(field_text(a, "name"), field_text(b, "name"));
}

/* A new array of an object's rows, with any ranks counted afresh. */
static json_t *best_first(json_t *by_name)
{
    json_t **rows = allocate((json_object_size(by_name) + 1) * sizeof(json_t *));
    json_t *sorted = must(json_array()), *row = NULL;
    const char *name = NULL;
    size_t count = 0;
    json_object_foreach (by_name, name, row)
        rows[count++] = row;
    qsort(rows, count, sizeof(json_t *), compare_rows);
    for (size_t i = 0, rank = 1; i < count; i++) {
        if (i > 0 && field_real(rows[i], "rating") != field_real(rows[i - 1], "rating"))
            rank = i + 1;
        if (json_object_get(rows[i], "rank"))
            with_integer(rows[i], "rank", (int64_t)rank);
        json_array_append(sorted, rows[i]);
    }
    free(rows);
    return sorted;
}

/* While a ladder plays, a row may cross from one page to another, and be read twice or not at all.
 * So the pages are read again until nobody is missing. */
static json_t *gather(struct blocking_client *client, const char *type, const char *list,
                      struct ratings_query query, const char *name, struct error *error)
{
    json_t *by_name = must(json_object()), *reply = NULL;
    for (int reading = 0; reading < MOST_READINGS; reading++) {
        json_decref(reply);
        reply = blocking_client_ask_all(client, request_of(type, query, name), list, error);
        const json_t *rows = json_object_get(reply, list);
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            json_object_set(by_name, field_text(row, "name"), row);
        }
        if ((int)json_object_size(by_name) >= field_int(reply, "total"))
            break;
        query.season = field_int(reply, "season");
    }
    if (reply)
        json_object_set_new(with_integer(reply, "total", (int64_t)json_object_size(by_name)), list,
                            best_first(by_name));
    json_decref(by_name);
    return reply;
}

json_t *ratings_fetch_table(struct blocking_client *client, struct ratings_query query,
                            struct error *error)
{
    return gather(client, "ratings", "ratings", query, NULL, error);
}

json_t *ratings_fetch_record(struct blocking_client *client, struct ratings_query query,
                             const char *name, struct error *error)
{
    json_t *record = gather(client, "record", "rivals", query, name, error), *page = NULL;
    query.season = field_int(record, "season");
    if (json_object_get(record, "player"))
        page = blocking_client_ask(client, request_of("matches", query, name), error);
    else if (record)
        fail(error, ERROR_BAD_REQUEST, "%s has played no match in season %d of room %s.", name,
             query.season, field_text(record, "room"));
    bool is_whole = page != NULL;
    json_object_set(record, "matches", json_object_get(page, "matches"));
    json_decref(page);
    if (!is_whole)
        json_decref(record);
    return is_whole ? record : NULL;
}
