/* Is this ISBN-13 valid, and if not, which is? */
#include "engine/game/quest/riddle.h"

#include <ctype.h>
#include <string.h>

bool isbn_read(const char *text, char digits[ISBN_DIGITS + 1])
{
    int count = 0;
    for (; *text; text++) {
        if (strchr("- ,", *text))
            continue;
        if (!isdigit((unsigned char)*text) || count == ISBN_DIGITS)
            return false;
        digits[count++] = *text;
    }
    digits[count] = '\0';
    return count == ISBN_DIGITS;
}

bool isbn_has_book_prefix(const char *digits)
{
    return strncmp(digits, "978", 3) == 0 || strncmp(digits, "979", 3) == 0;
}

static char isbn_check_digit(const char *digits)
{
    int sum = 0;
    for (int i = 0; i < ISBN_DIGITS - 1; i++)
        sum += (digits[i] - '0') * (i % 2 == 0 ? 1 : 3);
    return (char)('0' + (10 - sum % 10) % 10);
}

static void draw(struct riddle *riddle, struct random *random)
{
    char digits[ISBN_DIGITS + 1] = "97";
    digits[2] = (char)('8' + random_below(random, 2));
    for (int i = 3; i < ISBN_DIGITS - 1; i++)
        digits[i] = (char)('0' + random_below(random, 10));
    int error = random_below(random, 3) == 0 ? 0 : random_between(random, 1, 9);
    digits[ISBN_DIGITS - 1] = (char)('0' + (isbn_check_digit(digits) - '0' + error) % 10);
    snprintf(riddle->isbn, sizeof riddle->isbn, "%.3s-%.1s-%.3s-%.5s-%.1s", digits, digits + 3,
             digits + 4, digits + 7, digits + 12);
}

static enum judgement judge(const struct riddle *riddle, const char *answer)
{
    char given[ISBN_DIGITS + 1];
    char wanted[ISBN_DIGITS + 1];
    if (!isbn_read(answer, given) || !isbn_read(riddle->isbn, wanted))
        return ANSWER_MALFORMED;
    wanted[ISBN_DIGITS - 1] = isbn_check_digit(wanted);
    return strcmp(given, wanted) == 0 ? ANSWER_RIGHT : ANSWER_WRONG;
}

static int ask(const struct riddle *riddle, FILE *out)
{
    int length = fprintf(out, "Is %s a valid ISBN, and if not, which is?", riddle->isbn);
    fputs(" Weighted 1, 3, 1, 3 and so on, its digits must add up to a multiple of 10, and only "
          "the last may change.",
          out);
    return length;
}

static int solve(const struct riddle *riddle, FILE *out)
{
    char digits[ISBN_DIGITS + 1];
    if (!isbn_read(riddle->isbn, digits))
        return 0;
    char check = isbn_check_digit(digits);
    int last = (int)strlen(riddle->isbn) - 1;
    while (!isdigit((unsigned char)riddle->isbn[last]))
        last--;
    if (check == digits[ISBN_DIGITS - 1])
        return fprintf(out, "%s is valid", riddle->isbn);
    return fprintf(out, "%s should be %.*s%c", riddle->isbn, last, riddle->isbn, check);
}

const struct riddle_kind riddle_isbn = {
    .name = "isbn",
    .form = "The answer is the valid ISBN: 13 digits, with hyphens or without.",
    .draw = draw,
    .judge = judge,
    .ask = ask,
    .solve = solve};
