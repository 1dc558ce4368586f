#include "engine/scoring/roster_columns.h"

#include "base/csv.h"
#include "base/memory.h"

#include <string.h>

void roster_columns_write_titles(json_t *columns, const char *const *own, FILE *out)
{
    for (size_t i = 0; own[i]; i++)
        fprintf(out, "%s%s", i > 0 ? "," : "", own[i]);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (columns, key, value) {
        bool clashes = false;
        for (size_t i = 0; own[i]; i++)
            clashes |= strcmp(key, own[i]) == 0;
        json_t *title = must(json_sprintf(clashes ? "roster_%s" : "%s", key));
        putc(',', out);
        csv_put_field(out, json_string_value(title));
        json_decref(title);
    }
}

void roster_columns_write_cells(json_t *columns, const json_t *details, FILE *out)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (columns, key, value) {
        const char *text = json_string_value(json_object_get(details, key));
        putc(',', out);
        csv_put_field(out, text ? text : "");
    }
}
