/* Nearly every line is a move, and a JSON library spends far more on one than the game does. This
 * reads moves by hand, in any key order and spacing, and gives up at anything unusual. */
#include "protocol/request.h"

#include "protocol/direction.h"

#include <limits.h>
#include <string.h>

struct scanner {
    const char *at, *end;
};

enum key {
    KEY_UNKNOWN = 0,
    KEY_TYPE = 1,
    KEY_DIR = 2,
    KEY_ROUND = 4,
    KEY_ID = 8,
};

static void skip_blanks(struct scanner *scanner)
{
    while (scanner->at < scanner->end && *scanner->at == ' ')
        scanner->at++;
}

static inline bool accept(struct scanner *scanner, const char *token)
{
    size_t length = strlen(token);
    if ((size_t)(scanner->end - scanner->at) < length || memcmp(scanner->at, token, length) != 0)
        return false;
    scanner->at += length;
    skip_blanks(scanner);
    return true;
}

static inline bool read_number(struct scanner *scanner, int64_t most, int64_t *number)
{
    const char *start = scanner->at;
    for (*number = 0; scanner->at < scanner->end && *scanner->at >= '0' && *scanner->at <= '9';) {
        *number = *number * 10 + (*scanner->at++ - '0');
        if (*number > most)
            return false;
    }
    ptrdiff_t digits = scanner->at - start;
    skip_blanks(scanner);
    return digits == 1 || (digits > 1 && *start != '0');
}

static inline bool read_direction(struct scanner *scanner, enum direction *direction)
{
    if (scanner->at == scanner->end || *scanner->at++ != '"')
        return false;
    const char *word = scanner->at;
    while (scanner->at < scanner->end && *scanner->at != '"')
        scanner->at++;
    return direction_parse(word, (size_t)(scanner->at - word), direction) && accept(scanner, "\"");
}

static enum key read_key(struct scanner *scanner)
{
    if (accept(scanner, "\"type\""))
        return KEY_TYPE;
    if (accept(scanner, "\"dir\""))
        return KEY_DIR;
    if (accept(scanner, "\"round\""))
        return KEY_ROUND;
    return accept(scanner, "\"id\"") ? KEY_ID : KEY_UNKNOWN;
}

static bool read_value(struct scanner *scanner, enum key key, struct request *request)
{
    int64_t round = 0;
    switch (key) {
    case KEY_TYPE:
        return accept(scanner, "\"move\"");
    case KEY_DIR:
        return read_direction(scanner, &request->action.direction);
    case KEY_ROUND:
        if (!read_number(scanner, INT_MAX, &round))
            return false;
        request->round = (int)round;
        return true;
    case KEY_ID:
        request->id.kind = ID_NUMBER;
        return read_number(scanner, ID_MAX_NUMBER, &request->id.number);
    default:
        return false;
    }
}

bool request_recognise_move(const char *line, size_t length, struct request *request)
{
    struct scanner scanner = {.at = line, .end = line + length};
    request_init(request, REQUEST_MOVE);
    if (!accept(&scanner, "{"))
        return false;

    unsigned seen = 0;
    do {
        enum key key = read_key(&scanner);
        if ((seen & key) || !accept(&scanner, ":") || !read_value(&scanner, key, request))
            return false;
        seen |= key;
    } while (accept(&scanner, ","));
    return accept(&scanner, "}") && scanner.at == scanner.end && (seen & KEY_TYPE) &&
           (seen & KEY_DIR);
}
