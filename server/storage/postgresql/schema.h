/* The tables. */
#ifndef STORAGE_POSTGRESQL_SCHEMA_H
#define STORAGE_POSTGRESQL_SCHEMA_H

/* Step n takes a database from version n to n + 1. A step that has been released never changes. */
extern const char *const postgresql_steps[];
extern const int postgresql_version;

#endif
