/* The URL of --database, which may have a password in it. */
#ifndef STORAGE_DATABASE_URL_H
#define STORAGE_DATABASE_URL_H

#include <stdbool.h>

bool is_database_url(const char *text);

/* Overwrites the passwords of the URLs among these words, which ps shows. Returns a copy of the
 * words as they were, which is one allocation. */
char **database_urls_conceal(int count, char **words);

#endif
