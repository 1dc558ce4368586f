/* Which numbers from a to b are happy? */
#include "engine/game/quest/riddle.h"

enum {
    UNHAPPY_LOOP = 4, /* every number that does not reach 1 comes round to this */
    FIRST_MOST = 90,
    SPAN_LEAST = 6,
    SPAN_MOST = 14,
    LIST_MOST = 64,
};

static int next_in_chain(int number)
{
    int sum = 0;
    for (; number > 0; number /= 10)
        sum += (number % 10) * (number % 10);
    return sum;
}

static bool happy_is(int number)
{
    while (number > 1 && number != UNHAPPY_LOOP)
        number = next_in_chain(number);
    return number == 1;
}

/* Of a happy number, down to 1. */
static void happy_write_chain(int number, FILE *out)
{
    for (; number != 1; number = next_in_chain(number))
        fprintf(out, "%d -> ", number);
    fputc('1', out);
}

static int count_happy(const struct riddle *riddle)
{
    int count = 0;
    for (int number = riddle->from; number <= riddle->to; number++)
        count += happy_is(number);
    return count;
}

/* Never an empty list, which would be an odd thing to type. */
static void draw(struct riddle *riddle, struct random *random)
{
    do {
        riddle->from = random_between(random, 1, FIRST_MOST);
        riddle->to = riddle->from + random_between(random, SPAN_LEAST, SPAN_MOST);
    } while (count_happy(riddle) == 0);
}

/* In any order. */
static enum judgement judge(const struct riddle *riddle, const char *answer)
{
    int numbers[LIST_MOST];
    int count = riddle_read_numbers(answer, numbers, LIST_MOST);
    if (count < 1)
        return ANSWER_MALFORMED;
    bool is_right = count == count_happy(riddle);
    for (int i = 0; i < count; i++) {
        is_right &= numbers[i] >= riddle->from && numbers[i] <= riddle->to && happy_is(numbers[i]);
        for (int earlier = 0; earlier < i; earlier++)
            is_right &= numbers[earlier] != numbers[i];
    }
    return is_right ? ANSWER_RIGHT : ANSWER_WRONG;
}

static int ask(const struct riddle *riddle, FILE *out)
{
    int length = fprintf(out, "Which numbers from %d to %d are happy?", riddle->from, riddle->to);
    fputs(" Summing the squares of the digits, again and again, takes a happy number to 1.", out);
    return length;
}

static int solve(const struct riddle *riddle, FILE *out)
{
    int length = fprintf(out, "from %d to %d:", riddle->from, riddle->to);
    int count = 0;
    for (int number = riddle->from; number <= riddle->to; number++)
        if (happy_is(number))
            length += fprintf(out, count++ > 0 ? ", %d" : " %d", number);
    if (count == 0)
        length += fprintf(out, " none");
    for (int number = riddle->from; number <= riddle->to; number++) {
        if (!happy_is(number))
            continue;
        fputc('\n', out);
        happy_write_chain(number, out);
    }
    return length;
}

const struct riddle_kind riddle_happy = {
    .name = "happy",
    .form = "The answer is a list of whole numbers, as in 7, 10, 13.",
    .draw = draw,
    .judge = judge,
    .ask = ask,
    .solve = solve};
