#include "protocol/rules.h"

#include "base/memory.h"
#include "base/words.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    HOUR_MS = 60 * 60 * 1000,
    WEEK_SECONDS = 7 * 24 * 60 * 60,
    MOST_PLAYERS = 100000,
    TICK_MS = 200,
    EMBERS_TICK_MS = 400,   /* at 300, one who reacts to each step loses every other turn */
    EMBERS_PAUSE_MS = 8000, /* for people to read the result */
    LOCKSTEP_MS = 1000,
    MOST_EMBERS = 1000, /* in a round */
};

#define NAMED(member) #member, offsetof(struct rules, member)

/* clang-format off */
static const struct rule table[] = {
    {NAMED(mode), RULE_CHOICE, MODE_HUNT, .words = {"hunt", "race", "quest", "embers", "laps"},
     .help = "the game: hunt, race, quest, embers or laps "
             "(hunt if there are treasures, else race)"},
    {NAMED(clock), RULE_CHOICE, CLOCK_FREE, .words = {"free", "tick", "lockstep"},
     .help = "moves count at once, at each tick, or once all have moved: "
             "free, tick or lockstep (free)"},
    {NAMED(rate), RULE_NUMBER, 30, 0, 1000000,
     .help = "moves a second on the free clock; 0 is no limit (30)"},
    {NAMED(turn_ms), RULE_NUMBER, TICK_MS, 0, HOUR_MS,
     .help = "length of a turn; in lockstep, 0 waits for ever "
             "(tick 200, embers 400; lockstep 1000)"},
    {NAMED(fog), RULE_NUMBER, 1, 1, FOG_MAX, .words = {"none"},
     .help = "how far one sees: 1 to 8 tiles, or none for no fog (1; embers 2)"},
    {NAMED(rivals), RULE_CHOICE, RIVALS_SHOWN, .words = {"shown", "hidden"},
     .help = "where the other players are: shown or hidden (shown)"},
    {NAMED(spectate), RULE_CHOICE, SPECTATE_EXPLORED, .words = {"full", "explored", "none"},
     .help = "what watchers see: full, explored or none (explored)"},
    {NAMED(chat), RULE_SWITCH, true,
     .help = "whether players may talk (true)"},
    {NAMED(guests), RULE_SWITCH, true,
     .help = "whether one may join without an account (true)"},
    {NAMED(min_players), RULE_NUMBER, 1, 1, MOST_PLAYERS,
     .help = "players that a round waits for (1)"},
    {NAMED(max_players), RULE_NUMBER, 10000, 1, MOST_PLAYERS,
     .help = "seats in the room (10000)"},
    {NAMED(late_join), RULE_SWITCH, true,
     .help = "whether a newcomer enters a running round (true; quest false)"},
    {NAMED(pause_ms), RULE_NUMBER, 3000, 0, HOUR_MS,
     .help = "pause between rounds (3000)"},
    {NAMED(rounds), RULE_NUMBER, 0, 0, INT_MAX,
     .help = "rounds to play; 0 is no end (0)"},
    {NAMED(max_steps), RULE_NUMBER, 1000000, 0, INT_MAX,
     .help = "moves per player and round; 0 is no limit (1000000)"},
    {NAMED(round_seconds), RULE_NUMBER, 0, 0, WEEK_SECONDS,
     .help = "time limit of a round; 0 is none (0)"},
    {NAMED(grace_seconds), RULE_NUMBER, 60, 0, WEEK_SECONDS,
     .help = "a race ends this long after its first finisher; 0 is no limit (60)"},
    {NAMED(resume_seconds), RULE_NUMBER, 60, 0, WEEK_SECONDS,
     .help = "how long a lost connection keeps its seat (60)"},
    {NAMED(orcs), RULE_NUMBER, 10, 1, 1000,
     .help = "how many orcs the players have to beat (10)"},
    {NAMED(turns), RULE_NUMBER, 600, 1, 100000, .is_for_embers = true,
     .help = "length of a round, in turns (600)"},
    {NAMED(alone), RULE_SWITCH, false, .is_for_embers = true,
     .help = "whether each player has the embers to itself (false)"},
    {NAMED(ember_first), RULE_NUMBER, 3, 0, EMBERS_MAX, .is_for_embers = true,
     .help = "embers that burn at the start (3)"},
    {NAMED(ember_every), RULE_NUMBER, 15, 1, 100000, .is_for_embers = true,
     .help = "turns from one new ember to the next (15)"},
    {NAMED(ember_life), RULE_NUMBER, 120, 2, 10000, .is_for_embers = true,
     .help = "turns that an ember burns (120)"},
    {NAMED(ember_big), RULE_NUMBER, 5, 1, 100, .is_for_embers = true,
     .help = "size of a big ember; the others have 1 (5)"},
    {NAMED(ember_big_odds), RULE_NUMBER, 5, 1, 1000, .is_for_embers = true,
     .help = "one ember in N is big (5)"},
    {NAMED(seed), RULE_SECRET,
     .help = "the same seed gives the same rounds (random)"},
};
/* clang-format on */

_Static_assert(COUNT_OF(table) <= 32, "rules.given has a bit for each rule");

const struct rule *rule_at(size_t index)
{
    return index < COUNT_OF(table) ? &table[index] : NULL;
}

const struct rule *rule_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (strcmp(table[i].name, name) == 0)
            return &table[i];
    return NULL;
}

static uint32_t bit_of(const struct rule *rule)
{
    return UINT32_C(1) << (rule - table);
}

static int *place_of(struct rules *rules, const struct rule *rule)
{
    return (int *)(void *)((char *)rules + rule->offset);
}

static int value_of(const struct rules *rules, const struct rule *rule)
{
    return *(const int *)(const void *)((const char *)rules + rule->offset);
}

static int word_count(const struct rule *rule)
{
    int count = 0;
    while (count < (int)COUNT_OF(rule->words) && rule->words[count])
        count++;
    return count;
}

static bool word_from_text(const struct rule *rule, const char *text, int *value)
{
    for (int i = 0; i < word_count(rule); i++) {
        if (strcasecmp(rule->words[i], text) == 0) {
            *value = i;
            return true;
        }
    }
    return false;
}

bool switch_from_text(const char *text, int *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(words[i], text) == 0) {
            *value = (int)(i % 2);
            return true;
        }
    }
    return false;
}

void rule_describe(const struct rule *rule, char *text, size_t size)
{
    int count = word_count(rule);
    int used = 0;
    if (rule->kind == RULE_SWITCH)
        snprintf(text, size, "true or false");
    else if (rule->kind == RULE_SECRET)
        snprintf(text, size, "a whole number, or text of 1 to %d bytes", SEED_RULE_SIZE - 1);
    else if (rule->kind == RULE_NUMBER)
        used = snprintf(text, size, "a whole number from %d to %d", rule->low, rule->high);
    for (int i = 0; i < count && (size_t)used < size; i++) {
        const char *joint = used == 0 ? "" : i == count - 1 ? " or " : ", ";
        used += snprintf(text + used, size - (size_t)used, "%s%s", joint, rule->words[i]);
    }
}

static bool refuse(const struct rule *rule, const char *advice, struct error *error)
{
    char accepted[80];
    rule_describe(rule, accepted, sizeof accepted);
    return fail(error, ERROR_BAD_REQUEST, "The rule %s must be %s%s.", rule->name, accepted,
                advice);
}

struct rules rules_default(void)
{
    struct rules rules = {.version = RULES_VERSION};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].kind != RULE_SECRET)
            *place_of(&rules, &table[i]) = table[i].standard;
    return rules;
}

static bool read_text(struct rules *rules, const struct rule *rule, const char *text)
{
    if (rule->kind == RULE_SECRET) {
        if (!*text || strlen(text) >= sizeof rules->seed)
            return false;
        snprintf(rules->seed, sizeof rules->seed, "%s", text);
        return true;
    }
    int *place = place_of(rules, rule);
    if (rule->kind == RULE_SWITCH)
        return switch_from_text(text, place);
    return word_from_text(rule, text, place) ||
           (rule->kind == RULE_NUMBER && word_to_int(text, rule->low, rule->high, place));
}

bool rules_set_text(struct rules *rules, const struct rule *rule, const char *text,
                    struct error *error)
{
    if (!read_text(rules, rule, text))
        return refuse(rule, "", error);
    rules->given |= bit_of(rule);
    return true;
}

void rules_get_text(const struct rules *rules, const struct rule *rule, char text[SEED_RULE_SIZE])
{
    if (rule->kind == RULE_SECRET)
        memcpy(text, rules->seed, SEED_RULE_SIZE);
    else if (value_of(rules, rule) < word_count(rule))
        snprintf(text, SEED_RULE_SIZE, "%s", rule->words[value_of(rules, rule)]);
    else
        snprintf(text, SEED_RULE_SIZE, "%d", value_of(rules, rule));
}

static bool refuse_name(const char *name, struct error *error)
{
    struct guess guess = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        guess_offer(&guess, table[i].name);
    if (guess.best)
        return fail(error, ERROR_BAD_REQUEST, "There is no rule \"%.40s\". Did you mean %s?", name,
                    guess.best);
    return fail(error, ERROR_BAD_REQUEST, "There is no rule \"%.40s\".", name);
}

bool rules_set_json(struct rules *rules, const char *name, const json_t *value, struct error *error)
{
    const struct rule *rule = rule_find(name);
    if (!rule)
        return refuse_name(name, error);

    if (json_is_boolean(value) && rule->kind == RULE_SWITCH)
        return rules_set_text(rules, rule, json_is_true(value) ? "true" : "false", error);
    if (json_is_integer(value) && (rule->kind == RULE_NUMBER || rule->kind == RULE_SECRET)) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        return rules_set_text(rules, rule, digits, error);
    }
    const char *text = json_string_value(value);
    int word = 0;
    if (text && strlen(text) == json_string_length(value) &&
        (rule->kind == RULE_SECRET || word_from_text(rule, text, &word)))
        return rules_set_text(rules, rule, text, error);
    struct rules trial = *rules;
    bool is_quoted = text && rule->kind != RULE_SECRET && rules_set_text(&trial, rule, text, error);
    return refuse(rule, is_quoted ? ", without quotes" : "", error);
}

bool rules_set_object(struct rules *rules, json_t *object, struct error *error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value)
        if (!json_is_null(value) && !rules_set_json(rules, name, value, error))
            return false;
    return true;
}

bool rules_is_given(const struct rules *rules, size_t offset)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].offset == offset)
            return rules->given & bit_of(&table[i]);
    return false;
}

void rules_override(struct rules *rules, const struct rules *from)
{
    for (const struct rule *rule = table; rule < table + COUNT_OF(table); rule++) {
        if (!(from->given & bit_of(rule)))
            continue;
        if (rule->kind == RULE_SECRET)
            memcpy(rules->seed, from->seed, sizeof rules->seed);
        else
            *place_of(rules, rule) = value_of(from, rule);
    }
    rules->given |= from->given;
}

void rules_forget_embers(struct rules *rules)
{
    for (const struct rule *rule = table; rule < table + COUNT_OF(table); rule++)
        if (rule->is_for_embers)
            *place_of(rules, rule) = rule->standard;
}

/* Where a mode's own defaults differ from the table's. */
static bool settle_mode(struct rules *rules, struct error *error)
{
    static const struct {
        bool needs_turns, starts_together;
        int fog;
    } needs[MODE_COUNT] = {[MODE_QUEST] = {.needs_turns = true, .starts_together = true},
                           [MODE_EMBERS] = {.needs_turns = true, .fog = 2}};
    if (needs[rules->mode].fog && !RULE_IS_GIVEN(rules, fog))
        rules->fog = needs[rules->mode].fog;
    if (needs[rules->mode].starts_together && !RULE_IS_GIVEN(rules, late_join))
        rules->late_join = false;
    if (!needs[rules->mode].needs_turns || rules->clock != CLOCK_FREE)
        return true;
    rules->clock = CLOCK_TICK;
    return !RULE_IS_GIVEN(rules, clock) ||
           fail(error, ERROR_BAD_REQUEST, "A %s needs turns: its clock is tick or lockstep.",
                mode_noun((enum mode_id)rules->mode));
}

static bool check_embers(const struct rules *rules, struct error *error)
{
    for (const struct rule *rule = table; rule < table + COUNT_OF(table); rule++)
        if (rule->is_for_embers && rules->mode != MODE_EMBERS &&
            value_of(rules, rule) != rule->standard)
            return fail(error, ERROR_BAD_REQUEST, "The rule %s is only for the mode embers.",
                        rule->name);
    int later = int_min(rules->ember_life, rules->turns) - 1;
    int at_once = later / rules->ember_every + int_max(rules->ember_first, 1);
    if (at_once > EMBERS_MAX)
        return fail(error, ERROR_BAD_REQUEST,
                    "At most %d embers may burn at once, and these rules make %d. Raise "
                    "ember_every, or lower ember_life.",
                    EMBERS_MAX, at_once);
    return embers_in_all(rules) <= MOST_EMBERS ||
           fail(error, ERROR_BAD_REQUEST,
                "A round has at most %d embers, and these rules make %d. Raise ember_every, or "
                "lower turns.",
                MOST_EMBERS, embers_in_all(rules));
}

bool rules_settle(struct rules *rules, struct error *error)
{
    if (!settle_mode(rules, error) || !check_embers(rules, error))
        return false;
    if (!RULE_IS_GIVEN(rules, turn_ms))
        rules->turn_ms = rules->clock == CLOCK_LOCKSTEP ? LOCKSTEP_MS
                         : rules->mode == MODE_EMBERS   ? EMBERS_TICK_MS
                                                        : TICK_MS;
    if (!RULE_IS_GIVEN(rules, pause_ms) && rules->mode == MODE_EMBERS && rules->clock == CLOCK_TICK)
        rules->pause_ms = EMBERS_PAUSE_MS;
    if (rules->clock == CLOCK_TICK && rules->turn_ms == 0)
        return fail(error, ERROR_BAD_REQUEST,
                    "The rule turn_ms may be 0 on the lockstep clock, but not on tick.");
    if (rules->min_players > rules->max_players)
        return fail(error, ERROR_BAD_REQUEST,
                    "No round could start: min_players (%d) is above max_players (%d).",
                    rules->min_players, rules->max_players);
    return true;
}

static json_t *value_to_json(const struct rule *rule, int value)
{
    if (rule->kind == RULE_SWITCH)
        return json_boolean(value);
    return value < word_count(rule) ? json_string(rule->words[value]) : json_integer(value);
}

json_t *rules_given_to_json(const struct rules *rules)
{
    json_t *object = must(json_object());
    for (const struct rule *rule = table; rule < table + COUNT_OF(table); rule++)
        if (rules_is_given(rules, rule->offset))
            json_object_set_new(object, rule->name,
                                rule->kind == RULE_SECRET
                                    ? json_string(rules->seed)
                                    : value_to_json(rule, value_of(rules, rule)));
    return object;
}

json_t *rules_to_json(const struct rules *rules)
{
    json_t *object = must(json_object());
    for (const struct rule *rule = table; rule < table + COUNT_OF(table); rule++)
        if (rule->kind != RULE_SECRET && (!rule->is_for_embers || rules->mode == MODE_EMBERS))
            json_object_set_new(object, rule->name, value_to_json(rule, value_of(rules, rule)));
    return object;
}

const char *mode_name(enum mode_id mode)
{
    return rule_find("mode")->words[mode];
}

enum mode_id mode_find(const char *name)
{
    enum mode_id mode = 0;
    while (mode < MODE_COUNT && strcmp(mode_name(mode), name) != 0)
        mode++;
    return mode;
}

const char *mode_noun(enum mode_id mode)
{
    return mode == MODE_EMBERS ? "game of embers"
           : mode == MODE_LAPS ? "game of laps"
                               : mode_name(mode);
}

const char *clock_name(enum clock_id clock)
{
    return rule_find("clock")->words[clock];
}
