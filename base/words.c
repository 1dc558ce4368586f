#include "base/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 32
};

bool word_to_int(const char *text, int low, int high, int *number)
{
    if (!isdigit((unsigned char)text[text[0] == '-']))
        return false;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (*end || value < low || value > high)
        return false;
    *number = (int)value;
    return true;
}

bool word_to_share(const char *text, double *share)
{
    char *end = NULL;
    *share = strtod(text, &end);
    return end != text && !*end && *share >= 0 && *share <= 1;
}

bool word_to_bytes(const char *text, int64_t *bytes)
{
    static const char units[] = "KMGT";
    char *rest = NULL;
    long long number = isdigit((unsigned char)*text) ? strtoll(text, &rest, 10) : -1;
    if (number < 0)
        return false;
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    rest += unit != NULL;
    if ((*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0) ||
        number > INT64_MAX >> 1 >> shift)
        return false;
    *bytes = (int64_t)number << shift;
    return true;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits that turn a into b, where swapping two neighbours is one edit. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = int_min(int_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = int_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void guess_offer(struct guess *guess, const char *word)
{
    int typed_length = (int)strnlen(guess->typed, LONGEST_WORD);
    int length = (int)strnlen(word, LONGEST_WORD);
    bool is_prefix = typed_length >= 2 && !strncasecmp(guess->typed, word, (size_t)typed_length);
    int distance = is_prefix ? 1 : edit_distance(guess->typed, typed_length, word, length);
    if (distance <= (length + 2) / 3 && (!guess->best || distance < guess->distance)) {
        guess->best = word;
        guess->distance = distance;
    }
}
