/* A move that is recognised by hand is just what jansson would make of it. */
#include "tests/fuzz/fuzz.h"

#include "protocol/request.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct request quick;
    struct request slow;
    struct error error;
    bool is_valid = request_decode((const char *)bytes, length, &slow, &error);
    assert(is_valid || error.message[0]);
    if (request_recognise_move((const char *)bytes, length, &quick)) {
        assert(is_valid && quick.type == slow.type && quick.round == slow.round);
        assert(quick.action.direction == slow.action.direction);
        assert(quick.action.kind == slow.action.kind);
        assert(quick.id.kind == slow.id.kind && quick.id.number == slow.id.number);
    }
    request_release(&slow);
    return 0;
}
