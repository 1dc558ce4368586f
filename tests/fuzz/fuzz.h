/* What libFuzzer asks of a target. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Tries one input, and returns 0. A fault is a crash, a failed assert or a sanitizer's report. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

#endif
