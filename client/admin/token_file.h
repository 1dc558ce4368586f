/* A class's tokens as CSV. It holds the only copy of each, so it never loses one. */
#ifndef ADMIN_TOKEN_FILE_H
#define ADMIN_TOKEN_FILE_H

#include "protocol/error.h"

#include <jansson.h>
#include <stdio.h>

#define TOKEN_COLUMN "token"
#define OLD_TOKENS_COLUMN "old tokens"

/* A new object of the rows that are at path already, if any. NULL if that is some other file. */
json_t *token_file_read(const char *path, struct error *error);

/* Adds or updates a student's row; token is "" if there is no new one. Returns whether the row has
 * a token. */
bool token_file_put(json_t *rows, const char *name, json_t *details, const char *token);

/* "" if that student has none. */
const char *token_file_token(const json_t *rows, const char *name);
/* Puts a token that this server does not know among the old ones of a student who has a row. */
void token_file_set_aside(json_t *rows, const char *name, const char *token);
void token_file_remove(json_t *rows, const char *name);

void token_file_write(json_t *rows, FILE *out);

#endif
