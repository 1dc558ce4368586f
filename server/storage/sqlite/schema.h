/* The tables. */
#ifndef STORAGE_SQLITE_SCHEMA_H
#define STORAGE_SQLITE_SCHEMA_H

/* Step n takes a database from version n to n + 1. A step that has been released never changes. */
extern const char *const schema_steps[];
extern const int schema_version;

#endif
