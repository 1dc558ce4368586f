/* However the bytes are cut up on their way, they make the same lines. */
#include "tests/fuzz/fuzz.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "protocol/lines.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLAN_BYTES = 4,  /* the input begins with the sizes of the pieces, which are used in turn */
    LONG_MARK = '~', /* stands for many of itself, so that short inputs reach the limit */
    LONG_RUN = REQUEST_MAX_BYTES / 4 - 1,
};

/* Moves the whole lines from waiting to found. False if one is too long. */
static bool take_lines(struct buffer *waiting, bool at_end, struct buffer *found)
{
    enum line_status status = LINE_FOUND;
    while (status == LINE_FOUND && waiting->length > 0) {
        /* An exact copy, so that the sanitizer sees a read past the end. */
        char *bytes = memcpy(allocate(waiting->length), waiting->bytes, waiting->length);
        struct line line;
        status = line_split(bytes, waiting->length, at_end, &line);
        assert(line.used <= waiting->length);
        if (status == LINE_FOUND) {
            assert(line.length > 0 && line.length <= REQUEST_MAX_BYTES);
            assert(!memchr(line.text, '\n', line.length) && !memchr(line.text, '\r', line.length));
            buffer_add(found, line.text, line.length);
            buffer_add_byte(found, '\n');
        }
        buffer_take(waiting, line.used);
        free(bytes);
    }
    return status != LINE_TOO_LONG;
}

static void add_expanded(struct buffer *waiting, uint8_t byte)
{
    size_t count = byte == LONG_MARK ? LONG_RUN : 1;
    memset(buffer_reserve(waiting, count), byte, count);
    waiting->length += count;
}

/* Without a plan, all comes in one piece. */
static bool split(const uint8_t *bytes, size_t length, const uint8_t *plan, struct buffer *found)
{
    struct buffer waiting = {0};
    bool fits = true;
    for (size_t at = 0, piece = 0; fits && at < length; piece++) {
        size_t end = plan ? at + 1 + plan[piece % PLAN_BYTES] % 16 : length;
        for (; at < end && at < length; at++)
            add_expanded(&waiting, bytes[at]);
        fits = take_lines(&waiting, !plan, found);
        assert(!fits || waiting.length <= REQUEST_MAX_BYTES);
    }
    fits = fits && take_lines(&waiting, true, found);
    assert(!fits || waiting.length == 0);
    buffer_clear(&waiting);
    return fits;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length < PLAN_BYTES)
        return 0;
    struct buffer whole = {0};
    struct buffer pieced = {0};
    bool whole_fits = split(bytes + PLAN_BYTES, length - PLAN_BYTES, NULL, &whole);
    bool pieced_fits = split(bytes + PLAN_BYTES, length - PLAN_BYTES, bytes, &pieced);
    assert(whole_fits == pieced_fits && whole.length == pieced.length);
    assert(memcmp(buffer_text(&whole), buffer_text(&pieced), whole.length) == 0);
    buffer_clear(&whole);
    buffer_clear(&pieced);
    return 0;
}
