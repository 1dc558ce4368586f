#include "engine/strategies/riddle_solver.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    ISBN_LENGTH = 13,
    DAYS_IN_A_YEAR = 365,
    UNHAPPY_LOOP = 4, /* every chain that misses 1 comes round to this */
};

static bool solve_isbn(const struct known_riddle *riddle, char *answer)
{
    int count = 0;
    int sum = 0;
    for (const char *each = riddle->isbn; *each && count < ISBN_LENGTH - 1; each++) {
        if (!isdigit((unsigned char)*each))
            continue;
        sum += (*each - '0') * (1 + count % 2 * 2);
        answer[count++] = *each;
    }
    snprintf(answer + count, 2, "%u", (unsigned)(9 * sum) % 10);
    return count == ISBN_LENGTH - 1;
}

static bool is_happy(int number)
{
    while (number > 1 && number != UNHAPPY_LOOP) {
        int rest = number;
        for (number = 0; rest > 0; rest /= 10)
            number += (rest % 10) * (rest % 10);
    }
    return number == 1;
}

static bool solve_happy(const struct known_riddle *riddle, char *answer)
{
    int length = 0;
    for (int number = int_max(riddle->from, 1); number <= riddle->to && length < ANSWER_SIZE;
         number++)
        if (is_happy(number))
            length += snprintf(answer + length, (size_t)(ANSWER_SIZE - length),
                               length > 0 ? ",%d" : "%d", number);
    return length > 0 && length < ANSWER_SIZE;
}

static bool solve_birthday(const struct known_riddle *riddle, char *answer)
{
    double all_differ = 1;
    for (int people = 2; people <= DAYS_IN_A_YEAR; people++) {
        all_differ *= (double)(DAYS_IN_A_YEAR + 1 - people) / DAYS_IN_A_YEAR;
        if (100 * (1 - all_differ) > riddle->percent)
            return snprintf(answer, ANSWER_SIZE, "%d", people) > 0;
    }
    return false;
}

bool solve_riddle(const struct known_riddle *riddle, char answer[ANSWER_SIZE])
{
    static const struct {
        const char *kind;
        bool (*solve)(const struct known_riddle *riddle, char *answer);
    } solvers[] = {{"isbn", solve_isbn}, {"happy", solve_happy}, {"birthday", solve_birthday}};
    for (size_t i = 0; i < COUNT_OF(solvers); i++)
        if (strcmp(solvers[i].kind, riddle->kind) == 0)
            return solvers[i].solve(riddle, answer);
    return false;
}
