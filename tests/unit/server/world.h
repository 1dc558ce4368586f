/* A lobby on a clock that the test winds. All inline, so that the tests of every library above
 * rooms can use it too. */
#ifndef TESTS_SERVER_WORLD_H
#define TESTS_SERVER_WORLD_H

#include "tests/unit/engine/game/picture.h"

#include "base/buffer.h"
#include "protocol/rules.h"
#include "server/match/open_play.h"

/* Lives inside a client, which the world then owns. */
struct visitor {
    void (*work)(struct visitor *visitor); /* called whenever time has passed; may be NULL */
    void (*free)(struct visitor *visitor);
    struct link link;
};

struct world {
    struct timers timers;
    struct log log;
    struct lobby lobby;
    struct room *room; /* the main one */
    struct list visitors;
    struct buffer logged;
};

static inline bool world_write_log(void *context, const char *line)
{
    struct world *world = context;
    buffer_printf(&world->logged, "%s\n", line);
    return true;
}

/* From words such as "rate=0 fog=none". */
static inline struct rules rules_of(const char *words)
{
    struct rules rules = rules_default();
    struct error error;
    char name[32];
    char value[32];
    for (int used = 0; sscanf(words, " %31[^=]=%31s%n", name, value, &used) == 2; words += used)
        assert_true(rule_find(name) && rules_set_text(&rules, rule_find(name), value, &error));
    return rules;
}

/* Takes over playlist. Jobs run only when the test collects them or winds the clock. */
static inline struct world *world_with(struct playlist *playlist, const char *rules)
{
    struct world *world = allocate(sizeof *world);
    world->timers.now = 60 * MINUTE; /* 0 means long ago */
    world->log = (struct log){&world->timers, world_write_log, world};
    world->lobby = (struct lobby){&world->timers, jobs_new(false), &world->log};
    struct error error;
    world->room = open_play_start(&world->lobby, &(struct room_plan){.name = MAIN_ROOM},
                                  rules_of(rules), playlist, &error);
    assert_non_null(world->room);
    return world;
}

/* Takes over maze, and measures it. */
static inline struct world *world_new(struct maze *maze, const char *rules)
{
    struct world *world = world_with(playlist_of_mazes(&maze, 1), rules);
    jobs_collect(world->lobby.jobs);
    return world;
}

static inline void world_free(struct world *world)
{
    lobby_close(&world->lobby);
    LIST_EACH (struct visitor, visitor, &world->visitors, link)
        visitor->free(visitor);
    jobs_free(world->lobby.jobs);
    log_flush(&world->log);
    assert_int_equal(world->timers.count, 0);
    timers_release(&world->timers);
    buffer_clear(&world->logged);
    free(world);
}

/* Lets that much time pass, with every timer firing on the dot. */
static inline void wind(struct world *world, moment time)
{
    struct timers *timers = &world->timers;
    moment end = timers->now + time;
    do {
        jobs_collect(world->lobby.jobs);
        moment next = moment_later(timers_next(timers), timers->now);
        timers_run(timers, next < end ? next : end);
        LIST_EACH (struct visitor, visitor, &world->visitors, link)
            if (visitor->work)
                visitor->work(visitor);
    } while (timers->now < end || timers_next(timers) <= end);
}

#endif
