/* What storage has to know of the file system under it. */
#ifndef STORAGE_FILE_SYSTEM_H
#define STORAGE_FILE_SYSTEM_H

#include <stdbool.h>

/* The name of its kind, such as "NFS", if other machines may share it. Else NULL. */
const char *file_system_if_remote(const char *path);

/* These make the names in a folder safe from a power cut, and return an errno or 0. */
int folder_sync(const char *path);
int folder_sync_above(const char *path); /* the folder that holds path */

/* In TMPDIR. The caller frees its path, which is NULL with errno set on failure. */
char *temporary_folder_make(void);
void folder_remove(const char *path); /* and all that is in it */

/* Makes a new file for this user alone. False with errno set. */
bool file_duplicate(const char *original, const char *copy);

#endif
