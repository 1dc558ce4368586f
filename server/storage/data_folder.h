/* The folder of --data: its lock, its database and the admin's token. */
#ifndef STORAGE_DATA_FOLDER_H
#define STORAGE_DATA_FOLDER_H

#include "server/storage/sqlite/store.h"

#include <stdio.h>

/* Zeroed memory holds nothing. */
struct data {
    char *folder; /* NULL if nothing is stored */
    struct store *store;
    char *admin_token; /* NULL if there can be no admin */
    FILE *lock;
};

/* wish is a folder, "off", or NULL for the usual one of that port. Prints why it fails. */
bool data_open(struct data *data, const char *wish, int port);
void data_close(struct data *data);

#endif
