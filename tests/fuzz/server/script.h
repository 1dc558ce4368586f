/* Plays a fuzzer's input as a conversation of five callers with one server. A line that begins with
 * ! is a direction, and any other is sent. docs/testing.md lists the directions. */
#ifndef TESTS_FUZZ_SERVER_SCRIPT_H
#define TESTS_FUZZ_SERVER_SCRIPT_H

#include "tests/fuzz/server/wire.h"

/* With this in the environment the conversation is printed, and each !expect must come true. */
#define REHEARSAL_VARIABLE "MAZED_REHEARSE"

/* Callers 1 to 3 use wire. Without a folder, nothing outlasts a restart. */
void script_play(const struct wire *wire, bool has_folder, const uint8_t *bytes, size_t length);

#endif
