/* What a kind of database does for store.h and database.h. */
#ifndef STORAGE_SQL_DRIVER_H
#define STORAGE_SQL_DRIVER_H

#include "server/storage/sql/database.h"

enum {
    STATEMENTS_MOST = 192,
    ARGUMENTS_MOST = 24,
};

/* A statement of one store, and the row that it has come to. */
struct row {
    struct store *store;
    const char *text;
    void *statement; /* the driver's; NULL until it is prepared */
};

struct store {
    const struct driver *driver;
    bool is_in_memory, is_reader;
    bool (*is_wanted)(const void *context);
    const void *context;

    bool has_failed; /* since store_begin; statements are skipped from then on */
    bool is_away;
    struct error failure;
    struct row prepared[STATEMENTS_MOST], scan;

    union {
        struct {
            struct sqlite3 *database;
            struct database_file *file; /* the writer's, and lent to its readers */
            int rewrites;               /* of the file, when it was connected to */
            int failure_status;
        };
        struct {
            struct postgresql *postgresql;
            bool takes_its_time; /* in this transaction */
        };
    };
};

struct argument {
    char type; /* as for database_query */
    union {
        const char *text;
        int64_t number;
        double real;
        struct blob blob;
    };
};

/* Nothing is started once the store has failed. */
struct statement_calls {
    void (*start)(struct row *row, const struct argument *arguments, int count);
    void (*start_scan)(struct row *row);
    bool (*step)(struct row *row);
    void (*finish)(struct row *row);
    bool runs_when_started; /* and not at the first step */
    void (*script)(struct store *store, const char *script);
    void (*load)(struct store *store, const char *table, const char *columns, struct row *rows);

    int (*columns)(struct row *row);
    const char *(*column_name)(struct row *row, int column);
    enum column_type (*type)(struct row *row, int column);
    int64_t (*number)(struct row *row, int column);
    double (*real)(struct row *row, int column);
    const char *(*text)(struct row *row, int column); /* NULL for NULL */
    struct blob (*blob)(struct row *row, int column);
};

struct driver {
    bool is_shared;
    struct store *(*open_reader)(struct store *writer, struct error *error);
    void (*close)(struct store *store);
    void (*begin)(struct store *store);
    bool (*commit)(struct store *store, struct error *error);
    void (*heed_is_wanted)(struct store *store); /* may be NULL */

    struct store *(*open_listener)(struct store *writer, struct error *error);
    int (*socket)(const struct store *store);
    bool (*forget_notifications)(struct store *store);

    const struct statement_calls *statements;
};

#endif
