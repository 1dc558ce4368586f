/* Making a class's accounts so that, wherever it is cut off, every token is on the disk. */
#ifndef ADMIN_ROSTER_IMPORT_H
#define ADMIN_ROSTER_IMPORT_H

#include "client/admin/call.h"

/* Connects, imports the students of a class_list, and writes their tokens to out. Adds "was" to
 * each student. *made counts the new accounts, with those of an import that this one finishes. */
bool roster_import(struct call *call, json_t *students, const char *out, size_t *made);

#endif
