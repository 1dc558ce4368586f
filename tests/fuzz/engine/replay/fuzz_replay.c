#include "tests/fuzz/fuzz.h"

#include "base/memory.h"
#include "engine/replay/playback.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Gives each line that is a JSON object its right check, or no change would get past the first. */
static void sign(const char *text, size_t length, FILE *out)
{
    char check[REPLAY_CHECK_SIZE] = "";
    for (const char *end = text + length; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        size_t count = (size_t)((newline ? newline + 1 : end) - text);
        json_t *line = json_loadb(text, count, 0, NULL);
        if (json_is_object(line)) {
            replay_check(check, line);
            json_object_set_new(line, "check", json_string(check));
            json_dumpf(line, out, JSON_COMPACT);
            fputc('\n', out);
        } else {
            fwrite(text, 1, count, out);
        }
        json_decref(line);
        text += count;
    }
}

/* Seeking relies on this. */
static void check_second_run(struct replay_reader *reader, const struct outcome *first)
{
    struct outcome second = {0};
    bool is_sound = replay_rewind(reader) && replay_verify(reader, &second);
    assert(is_sound && second.playback.turn == first->playback.turn);
    outcome_release(&second);
}

static void check_refusal(const struct replay_reader *reader)
{
    assert(reader->line_number > 0 && reader->error.message[0]);
    for (const char *byte = reader->error.message; *byte; byte++)
        assert((uint8_t)*byte >= ' ' && *byte != 0x7F);
}

static void verify(const void *bytes, size_t length)
{
    FILE *file = must(fmemopen((void *)bytes, length, "r"));
    struct replay_reader reader;
    struct outcome outcome = {0};
    if (replay_open(&reader, file) && replay_verify(&reader, &outcome))
        check_second_run(&reader, &outcome);
    else
        check_refusal(&reader);
    outcome_release(&outcome);
    replay_close(&reader);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    char *text = NULL;
    size_t signed_length = 0;
    FILE *out = must(open_memstream(&text, &signed_length));
    sign((const char *)bytes, length, out);
    fclose(out);
    verify(text, signed_length);
    verify(bytes, length);
    free(text);
    return 0;
}
