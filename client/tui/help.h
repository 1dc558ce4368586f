/* The page that lists the role's keys, and the signs on the board. */
#ifndef TUI_HELP_H
#define TUI_HELP_H

#include "client/tui/app.h"

struct dialog help_dialog(void);

#endif
