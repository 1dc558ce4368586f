#include "server/cli/riddle.h"

#include "base/buffer.h"
#include "base/flags.h"
#include "base/words.h"
#include "engine/game/quest/riddle.h"

#include <stdlib.h>
#include <string.h>

enum {
    HAPPY_MOST = 1000000
};

static int work_isbn(const struct command_line *line)
{
    /* It may have been typed with blanks, and so be several words. */
    struct buffer text = {0};
    for (int i = 1; i < line->operand_count; i++)
        buffer_printf(&text, i > 1 ? " %s" : "%s", line->operands[i]);
    struct riddle riddle = {0};
    char digits[ISBN_DIGITS + 1];
    bool is_isbn = isbn_read(buffer_text(&text), digits);
    if (is_isbn)
        snprintf(riddle.isbn, sizeof riddle.isbn, "%s",
                 text.length < sizeof riddle.isbn ? text.bytes : digits);
    buffer_clear(&text);

    if (!is_isbn)
        return flags_mistake(line, "an ISBN has 13 digits, as in 978-3-8274-1631-5");
    if (!isbn_has_book_prefix(digits)) {
        printf("%s is no ISBN: it must start with 978 or 979\n", riddle.isbn);
        return EXIT_FAILURE;
    }
    riddle_isbn.solve(&riddle, stdout);
    putchar('\n');
    return EXIT_SUCCESS;
}

/* Takes the operand, or asks for it if it is missing. */
static bool read_bound(const struct command_line *line, int index, const char *prompt, int *bound)
{
    char typed[64] = "";
    if (index >= line->operand_count) {
        fprintf(stderr, "%s: ", prompt);
        if (!fgets(typed, sizeof typed, stdin))
            return false;
    }
    char *word = typed + strspn(typed, " \t");
    word[strcspn(word, " \t\r\n")] = '\0';
    return word_to_int(index < line->operand_count ? line->operands[index] : word, 1, HAPPY_MOST,
                       bound);
}

static int work_happy(const struct command_line *line)
{
    struct riddle riddle = {0};
    if (line->operand_count > 3 || !read_bound(line, 1, "From", &riddle.from) ||
        !read_bound(line, 2, "To", &riddle.to) || riddle.from > riddle.to)
        return flags_mistake(line, "happy takes two whole numbers from 1 to %d, the smaller first",
                             HAPPY_MOST);
    riddle_happy.solve(&riddle, stdout);
    putchar('\n');
    return EXIT_SUCCESS;
}

static int work_birthday(const struct command_line *line)
{
    struct riddle riddle = {.percent = 50};
    if (line->operand_count > 2 ||
        (line->operand_count == 2 && !word_to_int(line->operands[1], 1, 99, &riddle.percent)))
        return flags_mistake(line, "birthday takes a percentage from 1 to 99, or nothing");
    if (line->operand_count == 1)
        puts("People  Chance of a shared birthday");
    for (int people = BIRTHDAY_FEWEST; line->operand_count == 1 && people <= BIRTHDAY_MOST;
         people++)
        printf("%6d  %6.2f%%\n", people, 100 * birthday_chance(people));
    riddle_birthday.solve(&riddle, stdout);
    putchar('\n');
    return EXIT_SUCCESS;
}

int riddle_main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*work)(const struct command_line *line);
    } riddles[] = {{"isbn", work_isbn}, {"happy", work_happy}, {"birthday", work_birthday}};
    struct command_line line = {
        .name = "mazed riddle",
        .synopsis = "isbn NUMBER | happy [FROM [TO]] | birthday [PERCENT]",
        .about =
            "Works out the riddles that a quest's chests ask. happy asks for missing bounds.\n",
        .examples = "  mazed riddle isbn 978-3-446-44073-2\n"
                    "  mazed riddle happy 5 30\n"
                    "  mazed riddle birthday\n",
        .min_operands = 1,
        .max_operands = ANY_NUMBER};
    int status = flags_parse(&line, argc, argv);
    if (status != FLAGS_GO_ON)
        return status;
    struct guess guess = {.typed = line.operands[0]};
    for (size_t i = 0; i < COUNT_OF(riddles); i++) {
        if (strcmp(riddles[i].name, guess.typed) == 0)
            return riddles[i].work(&line);
        guess_offer(&guess, riddles[i].name);
    }
    return flags_no_such(line.name, "riddle", &guess, "isbn, happy and birthday");
}
