/* cmocka, and dice, for the tests of this library and of those above it. No functions to link. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The name is the wire's, in protocol/error.h. */
#undef fail
#undef fail_msg
#define fail_msg(format, ...) \
    (print_error("ERROR: " format "\n", __VA_ARGS__), _fail(__FILE__, __LINE__), abort())

#include "protocol/types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* The head of a for loop in which `row` points at each row of an array. */
#define EACH_ROW(rows)                   \
    __typeof__(&(rows)[0]) row = (rows); \
    row < (rows) + COUNT_OF(rows);       \
    row++

/* From 0 to bound - 1. Any value of *dice is a seed. */
static inline int roll(uint64_t *dice, int bound)
{
    *dice = *dice * UINT64_C(6364136223846793005) + 1;
    return (int)((*dice >> 32) * (uint64_t)bound >> 32);
}

#define PICK(dice, array) ((array)[roll(dice, (int)COUNT_OF(array))])

#endif
