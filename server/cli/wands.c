#include "server/cli/wands.h"

#include "base/flags.h"
#include "engine/game/quest/fighter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COLOURS "grey, white, red, green, blue and amber"

/* Cuts word at its colon. Returns as flags_parse does. */
static int read_wand(const struct command_line *line, char *word, struct wand *wand)
{
    char *colon = strchr(word, ':');
    if (!colon || colon == word)
        return flags_mistake(line, "a wand is COLOUR:STRENGTH, as in red:3, not '%s'", word);
    *colon = '\0';
    if (!word_to_int(colon + 1, 1, WAND_MOST_STRENGTH, &wand->strength))
        return flags_mistake(line, "a wand's strength is a whole number from 1 to %d, not '%s'",
                             WAND_MOST_STRENGTH, colon + 1);
    struct guess guess = {.typed = word};
    for (wand->colour = 0; wand->colour < WAND_COLOUR_COUNT; wand->colour++) {
        if (strcasecmp(word, wand_colour(*wand)) == 0)
            return FLAGS_GO_ON;
        guess_offer(&guess, wand_colour(*wand));
    }
    return flags_no_such(line->name, "colour", &guess, COLOURS);
}

static void print_comparison(struct weapon a, struct weapon b)
{
    switch (wand_compare(a.wand, b.wand)) {
    case WAND_STRONGER:
        printf("%s is stronger than %s\n", a.name, b.name);
        break;
    case WAND_WEAKER:
        printf("%s is stronger than %s\n", b.name, a.name);
        break;
    case WAND_EQUAL:
        printf("%s and %s are equal in strength\n", a.name, b.name);
        break;
    case WAND_SAME:
        printf("%s and %s are the same\n", a.name, b.name);
        break;
    }
}

int wands_main(int argc, char **argv)
{
    struct command_line line = {.name = "mazed wands",
                                .synopsis = "COLOUR:STRENGTH COLOUR:STRENGTH",
                                .about =
                                    "Compares two wands as a quest does, and names the stronger.\n"
                                    "The colours are " COLOURS ".\n"
                                    "A strength is from 1 to 5.\n",
                                .examples = "  mazed wands red:3 blue:5\n",
                                .min_operands = 2,
                                .max_operands = 2};
    struct wand wands[2] = {0};
    int status = flags_parse(&line, argc, argv);
    for (size_t i = 0; i < COUNT_OF(wands) && status == FLAGS_GO_ON; i++)
        status = read_wand(&line, line.operands[i], &wands[i]);
    if (status != FLAGS_GO_ON)
        return status;
    print_comparison(weapon_of_wand(wands[0]), weapon_of_wand(wands[1]));
    return EXIT_SUCCESS;
}
