/* From a teacher's file to an account name for each student. */
#ifndef ADMIN_CLASS_LIST_H
#define ADMIN_CLASS_LIST_H

#include "protocol/error.h"

#include <jansson.h>

struct class_list {
    json_t *students; /* of {"name", "line", "details"} */
    json_t *columns;  /* the headings that the names were made from */
};

/* column is the heading to take names from, or NULL to choose. Each fault of a row, and each row
 * that is left out, goes to standard error as PATH:LINE. Release the list either way. */
bool class_list_read(struct class_list *list, const char *path, const char *column,
                     struct error *error);
/* The same, but a file of our own, such as an export, gives the accounts that it names. */
bool class_list_read_accounts(struct class_list *list, const char *path, const char *column,
                              struct error *error);
void class_list_release(struct class_list *list);

#endif
