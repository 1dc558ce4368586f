/* Every room rule as a flag. */
#ifndef PROTOCOL_RULE_FLAGS_H
#define PROTOCOL_RULE_FLAGS_H

#include "base/flags.h"
#include "protocol/rules.h"

/* For a command_line, which then writes into rules. With NULL there are no such flags. */
struct flag_table rule_flags(struct rules *rules);

#endif
