/* The latest lines of chat and news. */
#ifndef TUI_JOURNAL_H
#define TUI_JOURNAL_H

#include "client/tui/theme.h"
#include "protocol/names.h"

enum {
    JOURNAL_LINES = 8
};

struct journal_line {
    char text[NAME_SIZE + 4 * CHAT_MAX_CHARACTERS + 8]; /* printable */
    struct ink ink;
    int lead_width; /* so many columns are in lead_ink: the speaker's name */
    struct ink lead_ink;
    bool is_passing; /* the next line takes its place, so that small news cannot drown the chat */
};

/* Zeroed memory is an empty one. */
struct journal {
    struct journal_line lines[JOURNAL_LINES]; /* the newest first */
};

void journal_note(struct journal *journal, enum ink_id ink, const char *format, ...)
    PRINTF_LIKE(3, 4);
void journal_chat(struct journal *journal, const char *name, struct ink ink, const char *text);

int journal_rows(const struct journal *journal, int width); /* that all of it takes; width > 1 */

/* As many of the newest as fit, wrapped. */
void journal_draw(const struct journal *journal, const struct canvas *canvas, struct rect area);

#endif
