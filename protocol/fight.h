/* The battle log of a quest. */
#ifndef PROTOCOL_FIGHT_H
#define PROTOCOL_FIGHT_H

#include "protocol/types.h"

#include <jansson.h>

enum {
    FIGHT_SENTENCE_SIZE = 384
};

/* In words, which every client can show as they are. */
void fight_describe(const struct fight *fight, char sentence[FIGHT_SENTENCE_SIZE]);

/* The fields of the event, as a new object. */
json_t *fight_to_json(const struct fight *fight);

#endif
