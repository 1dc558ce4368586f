/* What the tests of the maze library share. */
#ifndef TESTS_ENGINE_MAZE_SUPPORT_H
#define TESTS_ENGINE_MAZE_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/maze/spec.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the test unless the maze is accepted. */
struct maze *must_read(const char *bytes, size_t length);
struct maze_spec must_parse(const char *text);
struct maze *must_generate(const char *text, const char *seed);
void assert_same_maze(const struct maze *a, const struct maze *b);
void assert_contains(const char *text, const char *part);
/* Its counts are true, it has a goal, and it starts on an open tile from which one is in reach. */
void assert_playable(const struct maze *maze);
int count_open(const struct maze *maze);
int count_reachable(const struct maze *maze);
/* Of a connected maze: the steps between tiles beyond those that a tree would have. */
int count_loops(const struct maze *maze);
int count_dead_ends(const struct maze *maze);

#endif
