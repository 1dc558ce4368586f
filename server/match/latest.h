/* A node's copy of the latest contest or cup is out of date unless it is being played there. */
#ifndef MATCH_LATEST_H
#define MATCH_LATEST_H

#include "server/match/operations.h"

enum series {
    SERIES_OF_CONTESTS,
    SERIES_OF_CUPS,
};

/* Whether this node knows more of it than the database does. */
bool latest_is_in_hand(const struct matches *matches, enum series series);
const char *latest_running_in(const struct matches *matches, enum series series); /* or NULL */
/* Brings the copy up to date, unless it is in hand by then. */
void latest_refresh(struct matches *matches, enum series series, struct completion done);

#endif
