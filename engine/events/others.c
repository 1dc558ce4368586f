#include "engine/events/others.h"

/* Equal for the same rivals in the same places, in whatever order, and 0 for none. */
static uint64_t digest_of(const struct others *others)
{
    uint64_t digest = (uint64_t)others->more;
    for (const struct rival *rival = others->nearest; rival < others->nearest + others->count;
         rival++) {
        uint64_t mixed = (uintptr_t)rival->name * UINT64_C(0x9E3779B97F4A7C15) +
                         ((uint64_t)rival->body.life << 32 | (uint64_t)rival->at.y << 16 |
                          (uint64_t)rival->at.x);
        mixed = (mixed ^ mixed >> 32) * UINT64_C(0xD6E8FEB86659FD93);
        digest += mixed ^ mixed >> 32;
    }
    return digest;
}

bool others_have_changed(struct sight sight, uint64_t *digest, struct others *others)
{
    sight_others(sight.round, sight.player, others);
    uint64_t before = *digest;
    *digest = digest_of(others);
    return *digest != before;
}
