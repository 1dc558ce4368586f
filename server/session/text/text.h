/* Text mode, for people: a second parser and a second renderer around the same commands. */
#ifndef SESSION_TEXT_TEXT_H
#define SESSION_TEXT_TEXT_H

#include "protocol/event.h"

/* As a raw terminal sends them. A backspace erases a character too. */
enum {
    ERASE_CHARACTER = 0x7f,
    ERASE_LINE = 'U' & 0x1f,
};

struct session;
struct text;

struct text *text_new(struct session *session);
void text_free(struct text *text); /* accepts NULL */

/* Each of these leaves at most one request to be answered. */
void text_read_line(struct text *text, const char *line, size_t length);
/* Takes the next step of a run such as "3n 2e". False if there is none. */
bool text_continue(struct text *text);

/* Whether input starts with something for text_read_key rather than with a line. Accepts NULL. */
bool text_takes_key(const struct text *text, const struct buffer *input);
/* Returns how many bytes it used: none if the key is incomplete, or if it is a line after all. */
size_t text_read_key(struct text *text, const char *bytes, size_t count);

/* Executes a request that has been held back. */
void text_execute(struct text *text, struct request *request);

/* packing.c */
json_t *text_pack(const struct text *text);
struct text *text_unpack(struct session *session, const json_t *packed);
/* Another node's text mode has turned the keys on or off. */
void text_follow_keys(struct text *text, bool on);
/* Says the lines that another node's text mode has shown. */
void text_say_shown(struct text *text, const char *shown);

void text_interrupt(struct text *text);
void text_resized(struct text *text);

void text_show(struct text *text, const struct wire_event *event);
/* With keys, the screen is drawn only here: once, however many events have come. */
void text_flush(struct text *text);

#endif
