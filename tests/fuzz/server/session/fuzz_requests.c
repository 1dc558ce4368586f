/* Whatever a program sends, it is answered in lines of JSON. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/server/caller.h"

static void expect_json(struct caller *caller)
{
    session_expect_json(caller->session);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const struct wire wire = {.open = expect_json, .check = check_json};
    caller_play(&wire, bytes, length);
    return 0;
}
