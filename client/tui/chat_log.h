/* The latest lines of chat and news. */
#ifndef TUI_CHAT_LOG_H
#define TUI_CHAT_LOG_H

#include "client/tui/theme.h"
#include "protocol/names.h"

enum {
    CHAT_LOG_LINES = 16
};

struct chat_log_line {
    char text[NAME_SIZE + 4 * CHAT_MAX_CHARACTERS + 8]; /* printable */
    struct ink ink;
    int lead_width; /* so many columns are in lead_ink: the speaker's name */
    struct ink lead_ink;
    bool is_passing; /* the next line takes its place, so that small news cannot drown the chat */
};

/* Zeroed memory is an empty one. */
struct chat_log {
    struct chat_log_line lines[CHAT_LOG_LINES]; /* the newest first */
};

void chat_log_note(struct chat_log *chat_log, enum ink_id ink, const char *format, ...)
    PRINTF_LIKE(3, 4);
void chat_log_say(struct chat_log *chat_log, const char *name, struct ink ink, const char *text);

int chat_log_rows(const struct chat_log *chat_log, int width); /* that all of it takes; width > 1 */

/* As many of the newest as fit, wrapped. */
void chat_log_draw(const struct chat_log *chat_log, const struct canvas *canvas, struct rect area);

#endif
