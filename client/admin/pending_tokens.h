/* Tokens that may have reached a server, and are not yet in the file of tokens. They are on the
 * disk before they are sent, so that an import which is cut off can be finished by the next. */
#ifndef ADMIN_PENDING_TOKENS_H
#define ADMIN_PENDING_TOKENS_H

#include "protocol/error.h"

#include <jansson.h>

struct pending_tokens {
    json_t *rows; /* as token_file.h has them */
    char *path;
    int folder; /* a descriptor that holds the lock, or -1 */
};

/* Whether tokens that go to out are poured into a pipe or a device, and not kept in a file. */
bool tokens_go_to_stream(const char *out);

/* Waits for any other import into out's folder, and reads what earlier ones left for out. Close it
 * either way. */
bool pending_tokens_open(struct pending_tokens *pending, const char *out, struct error *error);
/* Makes the disk hold just these rows, safely. Without any, there is no file. */
bool pending_tokens_save(const struct pending_tokens *pending, struct error *error);
void pending_tokens_close(struct pending_tokens *pending);

#endif
