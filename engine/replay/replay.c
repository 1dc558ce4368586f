#include "engine/replay/replay.h"

#include "base/memory.h"
#include "base/words.h"
#include "protocol/names.h"

#include <ctype.h>
#include <limits.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char direction_marks[] = "nesw.";
static const char action_marks[] = {
    [ACTION_CAST] = '*', [ACTION_ANSWER] = '?', [ACTION_RESET] = '<', [ACTION_STOP] = '$'};
static const char diagonal_marks[] = "ABCD"; /* clockwise from north-east */
static const char wizard_mark = '^';
static const char kind_marks[] = {[INPUT_JOIN] = '+',
                                  [INPUT_LEAVE] = '-',
                                  [INPUT_RETURN] = '=',
                                  [INPUT_TURN] = '/',
                                  [INPUT_END] = '!'};

struct round_setup replay_round_setup(const struct replay_header *header, const struct maze *maze)
{
    return (struct round_setup){.number = header->round,
                                .key = header->key,
                                .maze = maze,
                                .rules = &header->rules,
                                .seed = header->seed};
}

bool replay_key_is_valid(const char *key)
{
    size_t length = strspn(key, "0123456789abcdefghijklmnopqrstuvwxyz");
    return length > 0 && length < REPLAY_KEY_SIZE && key[length] == '\0';
}

static void check_text(char check[REPLAY_CHECK_SIZE], const char *text)
{
    uint8_t hash[SHA256_DIGEST_LENGTH];
    SHA256((const uint8_t *)text, strlen(text), hash);
    for (size_t i = 0; i < REPLAY_CHECK_SIZE / 2; i++)
        snprintf(check + 2 * i, 3, "%02x", hash[i]);
}

void replay_check(char check[REPLAY_CHECK_SIZE], json_t *line)
{
    json_t *facts = must(json_copy(line));
    json_object_del(facts, "timings");
    json_object_set_new(facts, "check", json_string(check));
    char *text = must(json_dumps(facts, REPLAY_JSON | JSON_SORT_KEYS));
    check_text(check, text);
    free(text);
    json_decref(facts);
}

void replay_check_inputs(char check[REPLAY_CHECK_SIZE], const char *words, size_t length)
{
    struct buffer text = {0};
    buffer_printf(&text, "{\"check\":\"%s\",\"inputs\":\"", check);
    buffer_add(&text, words, length);
    buffer_add_text(&text, "\",\"type\":\"inputs\"}");
    check_text(check, buffer_text(&text));
    buffer_clear(&text);
}

char replay_letter_of(enum direction direction)
{
    return direction_marks[direction];
}

enum direction replay_direction_of(char letter)
{
    const char *mark = memchr(direction_marks, letter, STAY);
    return mark ? (enum direction)(mark - direction_marks) : STAY;
}

static bool is_plain_move(const struct action *action)
{
    return action->kind == ACTION_MOVE &&
           (action->drive.turns | action->drive.halts | action->drive.diagonal) == 0;
}

void replay_action_write(struct action action, struct buffer *out)
{
    buffer_add_byte(out, action.kind == ACTION_MOVE ? direction_marks[action.direction]
                                                    : action_marks[action.kind]);
    if (action.drive.turns > 0)
        buffer_printf(out, "%d", action.drive.turns);
    if (action.drive.halts)
        buffer_add_byte(out, ',');
    if (action.drive.diagonal)
        buffer_add_byte(out, diagonal_marks[action.drive.diagonal / 2]);
}

bool replay_action_read(const char **text, struct action *action)
{
    char letter = *(*text)++;
    *action = (struct action){.direction = replay_direction_of(letter),
                              .kind = letter == action_marks[ACTION_RESET]  ? ACTION_RESET
                                      : letter == action_marks[ACTION_STOP] ? ACTION_STOP
                                                                            : ACTION_MOVE};
    if (action->kind == ACTION_MOVE && letter != direction_marks[action->direction])
        return false;
    int turns = 0;
    while (isdigit((unsigned char)**text) && turns <= UINT8_MAX)
        turns = 10 * turns + *(*text)++ - '0';
    action->drive = (struct drive){.turns = (uint8_t)turns, .halts = **text == ','};
    *text += action->drive.halts;
    const char *diagonal = **text ? strchr(diagonal_marks, **text) : NULL;
    action->drive.diagonal = diagonal ? (uint8_t)(2 * (diagonal - diagonal_marks) + 1) : 0;
    *text += diagonal != NULL;
    return turns <= UINT8_MAX;
}

/* By hand, since it runs for every move. */
static void write_move(const struct input *input, struct buffer *out)
{
    unsigned rest = (unsigned)input->player;
    uint32_t digits = 1;
    for (uint64_t power = 10; power <= rest; power *= 10)
        digits++;
    char *word = buffer_reserve(out, digits + 2);
    out->length += digits + 2;
    word[digits] = direction_marks[input->action.direction];
    word[digits + 1] = ' ';
    for (; digits > 0; rest /= 10)
        word[--digits] = (char)('0' + rest % 10);
}

/* An answer has only digits and separators, among which a comma is as good as a blank. */
static void write_other_action(const struct input *input, struct buffer *out)
{
    buffer_printf(out, "%d", input->player);
    replay_action_write(input->action, out);
    for (const char *letter = input->action.word; letter && *letter; letter++)
        buffer_add_byte(out, *letter == ' ' ? ',' : *letter);
    buffer_add_byte(out, ' ');
}

void replay_input_write(const struct input *input, struct buffer *out)
{
    if (input->kind == INPUT_ACT) {
        (is_plain_move(&input->action) ? write_move : write_other_action)(input, out);
        return;
    }
    buffer_add_byte(out, input->role == ROLE_WIZARD ? wizard_mark : kind_marks[input->kind]);
    if (input->kind == INPUT_JOIN)
        buffer_add_text(out, input->name);
    else if (input->kind == INPUT_LEAVE || input->kind == INPUT_RETURN)
        buffer_printf(out, "%d", input->player);
    buffer_add_byte(out, ' ');
}

static bool read_action(const char *word, struct input *input)
{
    char *rest = NULL;
    long player = strtol(word, &rest, 10);
    const char *kind = *rest ? memchr(action_marks, *rest, ACTION_ANSWER + 1) : NULL;
    if (kind && player <= INT_MAX) {
        *input = (struct input){.kind = INPUT_ACT,
                                .player = (player_id)player,
                                .action = {.direction = STAY,
                                           .kind = (enum action_kind)(kind - action_marks),
                                           .word = rest + 1}};
        return true;
    }
    const char *text = rest;
    *input = (struct input){.kind = INPUT_ACT, .player = (player_id)player};
    return player <= INT_MAX && replay_action_read(&text, &input->action) && *text == '\0';
}

bool replay_input_read(const char *word, struct input *input)
{
    if (isdigit((unsigned char)*word))
        return read_action(word, input);
    bool is_wizard = *word == wizard_mark;
    const char *mark = is_wizard ? &kind_marks[INPUT_JOIN]
                       : *word   ? memchr(kind_marks, *word, sizeof kind_marks)
                                 : NULL;
    if (!mark)
        return false;
    *input = (struct input){.kind = (enum input_kind)(mark - kind_marks),
                            .name = word + 1,
                            .role = is_wizard ? ROLE_WIZARD : ROLE_USUAL};
    struct name name;
    switch (input->kind) {
    case INPUT_JOIN:
        return name_parse(input->name, &name, &(struct error){0}) &&
               strcmp(name.text, input->name) == 0;
    case INPUT_LEAVE:
    case INPUT_RETURN:
        return word_to_int(word + 1, 0, INT_MAX, &input->player);
    default:
        return word[1] == '\0';
    }
}
