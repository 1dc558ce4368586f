#include "client/submissions/code.h"

#include "base/memory.h"
#include "client/submissions/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

static bool is_in_word(char letter)
{
    return !isascii(letter) || isalnum(letter) || letter == '_' || letter == '$';
}

/* A lone quote, like that of a Rust lifetime, reaches no further than its line. */
static char *end_of_string(char *start)
{
    char *end = start + 1;
    while (*end && *end != *start && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return end + (*end == *start);
}

static char *end_of_block(char *inside, const char *closer)
{
    char *end = strstr(inside, closer);
    return end ? end + strlen(closer) : strchr(inside, '\0');
}

/* start itself, if no comment begins there. */
static char *end_of_comment(char *start, bool is_python)
{
    if (is_python ? *start == '#' : start[0] == '/' && start[1] == '/')
        return strchrnul(start, '\n');
    if (*start == '"' && start[1] == '"' && start[2] == '"')
        return end_of_block(start + 3, "\"\"\"");
    if (!is_python && start[0] == '/' && start[1] == '*')
        return end_of_block(start + 2, "*/");
    return start;
}

char *code_without_comments(const struct buffer *source, bool is_python, bool keeps_strings)
{
    char *code = text_copy(source->length ? source->bytes : "", source->length);
    if (text_starts_with(code, "\uFEFF"))
        memset(code, ' ', strlen("\uFEFF"));
    for (char *place = code, *end; *place; place = end) {
        end = end_of_comment(place, is_python);
        bool is_blanked = end > place;
        if (!is_blanked && (*place == '"' || *place == '\'')) {
            end = end_of_string(place);
            is_blanked = !keeps_strings;
        }
        if (is_blanked)
            memset(place, ' ', (size_t)(end - place));
        end += end == place;
    }
    return code;
}

/* The phrase ends at a | too. */
static const char *match_here(const char *code, const char *phrase)
{
    while (*phrase && *phrase != '|') {
        size_t length = strcspn(phrase, " |");
        code += strspn(code, BLANKS);
        if (strncmp(code, phrase, length) != 0 ||
            (is_in_word(phrase[length - 1]) && is_in_word(code[length])))
            return NULL;
        code += length;
        phrase += length + (phrase[length] == ' ');
    }
    return code;
}

const char *code_find(const char *code, const char *phrase)
{
    for (const char *place = code; *place; place++) {
        if (*place != *phrase || (place > code && is_in_word(place[-1]) && is_in_word(*phrase)))
            continue;
        const char *end = match_here(place, phrase);
        if (end)
            return end;
    }
    return NULL;
}

bool code_has_any(const char *code, const char *phrases)
{
    while (!code_find(code, phrases)) {
        phrases = strchr(phrases, '|');
        if (!phrases++)
            return false;
    }
    return true;
}

char *code_next_name(const char *code)
{
    code += strspn(code, BLANKS);
    size_t length = 0;
    while (is_in_word(code[length]) || code[length] == '.')
        length++;
    return text_copy(code, length);
}

/* Runs of letters, and of the signs in joiners. */
static void collect_runs(char *line, const char *joiners, json_t *words)
{
    enum {
        MOST_WORDS = 100000
    }; /* a table of data is not worth the memory */
    while (*line && json_object_size(words) < MOST_WORDS) {
        size_t length = 0;
        while (line[length] && (is_in_word(line[length]) || strchr(joiners, line[length])))
            length++;
        char after = line[length];
        line[length] = '\0';
        if (length)
            json_object_set_new_nocheck(words, line, json_true());
        line[length] = after;
        line += length ? length : 1;
    }
}

void code_collect_words(const char *code, const char *phrases, json_t *words)
{
    char *lines = must(strdup(code));
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        if (!phrases) {
            collect_runs(line, "", words);
        } else if (code_has_any(line, phrases)) {
            collect_runs(line, "-", words);
            collect_runs(line, "-.", words);
        }
    }
    free(lines);
}

char *code_outer_type(const char *code, const char *end, bool must_be_public)
{
    static const char *const kinds[] = {"class", "interface", "enum", "record"};
    const char *name = NULL;
    int depth = 0;
    bool is_public = false;
    for (const char *place = code; place < end; place++) {
        depth += (*place == '{') - (*place == '}');
        is_public = is_public && *place != '{';
        if (depth || !is_in_word(*place) || (place > code && is_in_word(place[-1])))
            continue;
        is_public = is_public || match_here(place, "public");
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if (match_here(place, kinds[i]) && (is_public || !must_be_public))
                name = place + strlen(kinds[i]);
    }
    return name ? code_next_name(name) : NULL;
}
