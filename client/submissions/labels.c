#include "client/submissions/labels.h"

#include "base/memory.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MOODLE_MARK "_assignsubmission_"

/* NAME_ID_assignsubmission_PLUGIN[_[FILE]]. The default group has no ID. */
static bool parse_moodle(const char *text, struct label *label)
{
    const char *mark = strstr(text, MOODLE_MARK);
    if (!mark)
        return false;
    const char *id_end = mark > text && mark[-1] == '_' ? mark - 1 : mark, *id = id_end;
    while (id > text && isdigit((unsigned char)id[-1]))
        id--;
    bool has_id = id > text && id < id_end && id[-1] == '_';
    const char *plugin_end = strchrnul(mark + strlen(MOODLE_MARK), '_');
    *label = (struct label){
        .sender = {.system = SYSTEM_MOODLE,
                   .name = text_copy(text, (size_t)((has_id ? id - 1 : id_end) - text)),
                   .id = text_copy(id, has_id ? (size_t)(id_end - id) : 0)},
        .file_name = plugin_end + (*plugin_end == '_')};
    return true;
}

/* What follows FILEID_, or the page that stands for a text or a link. NULL if it is neither. */
static const char *canvas_file_name(const char *text)
{
    size_t digits = strspn(text, DIGITS);
    if (digits && text[digits] == '_' && text[digits + 1])
        return text + digits + 1;
    return text_fits(text, "text.html link.html") ? text : NULL;
}

/* NAME_[LATE_]USERID_FILEID_FILE, or [LATE_]anon_CODE_FILEID_FILE. A group's NAME may hold _. */
static bool parse_canvas(const char *text, struct label *label)
{
    const char *limit = text + strcspn(text, " .");
    for (const char *end = strchr(text, '_'); end && end < limit; end = strchr(end + 1, '_')) {
        bool is_late = strncasecmp(end, "_LATE_", 6) == 0;
        bool is_anonymous = (end == text + 4 && text_starts_with(text, "anon_")) ||
                            (end == text + 9 && text_starts_with(text, "LATE_anon_"));
        const char *id = end + (is_late ? 6 : 1);
        size_t length = is_anonymous ? strcspn(id, "_") : strspn(id, DIGITS);
        const char *name = length && id[length] == '_' ? canvas_file_name(id + length + 1) : NULL;
        if (!name)
            continue;
        *label = (struct label){.sender = {.system = SYSTEM_CANVAS,
                                           .name = is_anonymous
                                                       ? text_format("anon_%.*s", (int)length, id)
                                                       : text_copy(text, (size_t)(end - text)),
                                           .id = text_copy(id, is_anonymous ? 0 : length)},
                                .file_name = name,
                                .is_late = is_late || text_starts_with(text, "LATE_")};
        return true;
    }
    return false;
}

struct label label_parse(const char *text, bool is_folder)
{
    struct label label;
    if (parse_moodle(text, &label) || parse_canvas(text, &label))
        return label;
    return (struct label){.sender = {.name = is_folder ? must(strdup(text)) : path_stem(text),
                                     .id = must(strdup(""))},
                          .file_name = is_folder ? "" : text};
}

void sender_release(struct sender *sender)
{
    free(sender->name);
    free(sender->id);
    *sender = (struct sender){0};
}

char *label_without_attempt(const char *file_name)
{
    const char *extension = path_extension(file_name);
    const char *dash = memrchr(file_name, '-', (size_t)(extension - file_name));
    size_t digits = dash && dash > file_name ? strspn(dash + 1, DIGITS) : 0;
    if (digits == 0 || digits > 2 || dash + 1 + digits != extension)
        return must(strdup(file_name));
    return text_format("%.*s%s", (int)(dash - file_name), file_name, extension);
}
