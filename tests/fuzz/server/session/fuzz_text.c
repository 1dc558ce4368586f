/* Whatever a person types, no control reaches a terminal but the escapes that `keys` draws with. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/server/caller.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const struct wire wire = {.check = check_text};
    caller_play(&wire, bytes, length);
    return 0;
}
