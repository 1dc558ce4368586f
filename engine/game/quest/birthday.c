/* How many people make a shared birthday more likely than p%? */
#include "engine/game/quest/riddle.h"

enum {
    DAYS = 365
};

/* Only products and quotients, which every platform rounds alike. */
static double chance_of_none(int people)
{
    double chance = 1;
    for (int taken = 1; taken < people; taken++)
        chance = chance * (DAYS - taken) / DAYS;
    return chance;
}

double birthday_chance(int people)
{
    return 1 - chance_of_none(people);
}

/* The fewest for whom the chance is above percent. */
static int birthday_people(int percent)
{
    int people = BIRTHDAY_FEWEST;
    while (people < BIRTHDAY_MOST && chance_of_none(people) * 100 >= 100 - percent)
        people++;
    return people;
}

static void draw(struct riddle *riddle, struct random *random)
{
    static const int percents[] = {10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 95, 99};
    riddle->percent = percents[random_below(random, COUNT_OF(percents))];
}

static enum judgement judge(const struct riddle *riddle, const char *answer)
{
    int people = 0;
    if (riddle_read_numbers(answer, &people, 1) != 1)
        return ANSWER_MALFORMED;
    return people == birthday_people(riddle->percent) ? ANSWER_RIGHT : ANSWER_WRONG;
}

static int ask(const struct riddle *riddle, FILE *out)
{
    int length = fprintf(out, "How many people make a shared birthday more likely than %d%%?",
                         riddle->percent);
    fprintf(out, " The fewest, from %d to %d, in a year of %d days.", BIRTHDAY_FEWEST,
            BIRTHDAY_MOST, DAYS);
    return length;
}

static int solve(const struct riddle *riddle, FILE *out)
{
    int people = birthday_people(riddle->percent);
    return fprintf(out, "%d for %d%%, where the chance is %.2f%%", people, riddle->percent,
                   100 * birthday_chance(people));
}

const struct riddle_kind riddle_birthday = {.name = "birthday",
                                            .form = "The answer is one whole number.",
                                            .draw = draw,
                                            .judge = judge,
                                            .ask = ask,
                                            .solve = solve};
