/* What the host has set on a running server, and wants to last: a text for each name. */
#ifndef STORAGE_SETTINGS_H
#define STORAGE_SETTINGS_H

#include "server/storage/storage.h"

#define KEPT_ROOM_PREFIX "room/" /* of a setting's name, before the room's key */

/* Copies both. A NULL value removes the setting. */
void storage_save_setting(struct storage *storage, const char *name, const char *value,
                          struct completion done);
/* Sets *settings to an object of them all, which is the caller's. */
void storage_read_settings(struct storage *storage, json_t **settings, struct completion done);

#endif
