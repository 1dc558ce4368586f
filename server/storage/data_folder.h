/* The folder of --data: its lock, its database and the admin's token. With --database it is only
 * a scratch place, and the stores are PostgreSQL's. */
#ifndef STORAGE_DATA_FOLDER_H
#define STORAGE_DATA_FOLDER_H

#include "server/storage/sql/store.h"
#include "server/storage/storage.h"

#include <stdio.h>

#define DATABASE_FILE "mazed.db"

/* Zeroed memory holds nothing. */
struct data_folder {
    char *path;                    /* NULL if nothing is stored */
    bool is_temporary;             /* a scratch place that nobody asked for */
    const char *remote_kind;       /* of its file system; NULL if that is local */
    struct store *store;           /* which writes */
    struct store *lists, *exports; /* which read; NULL without a path */
    char *admin_token;             /* NULL if there can be no admin */
    char *node_secret;             /* NULL without --database */
    bool has_token_file;
    FILE *lock;
};

/* As storage_open. Close it whatever this returns. */
bool data_folder_open(struct data_folder *data, const struct storage_plan *plan,
                      struct buffer *remarks);
/* Only a convenience, which is not worth failing for. */
void data_folder_link(const struct data_folder *data, int tls_port);
void data_folder_close(struct data_folder *data);

/* For this user alone. False with errno set. */
bool admin_token_write(const char *path, const char *token);

#endif
