/* What the targets for the readers share. */
#ifndef TESTS_FUZZ_ENGINE_MAZE_READER_H
#define TESTS_FUZZ_ENGINE_MAZE_READER_H

#include "tests/fuzz/fuzz.h"

/* Reads the bytes as that format, and as what they are recognised to be. Either gives a maze that
 * can be played and written, or a printable refusal with a place. Returns 0. */
int fuzz_reader(const char *format, const uint8_t *bytes, size_t length);

#endif
