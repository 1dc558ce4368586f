/* The host's operations, for the table in admin.c. They are commands like any other. */
#ifndef SESSION_ADMIN_ADMIN_H
#define SESSION_ADMIN_ADMIN_H

#include "server/session/commands.h"

/* On which of several nodes an operation is carried out. */
enum venue {
    VENUE_ANY,
    VENUE_ROOM,       /* that it names, else the main one */
    VENUE_NAMED_ROOM, /* else any */
    VENUE_LADDER,     /* that it names, else the usual one */
    VENUE_NEW_ROOM,
    VENUE_CONTEST, /* where the latest is running; else any, once that has read it */
    VENUE_CUP,
    VENUE_NEW_CONTEST, /* its room's, once that has read the latest */
    VENUE_NEW_CUP,
    VENUE_TABLES,   /* any, once that has read which nodes, rooms, accounts and bans there are */
    VENUE_NODE,     /* that it names */
    VENUE_DOWNLOAD, /* where the file is */
};

enum venue admin_venue(const struct request *request);

/* Takes over fields, which may be NULL. Does nothing without a session. Returns true. */
bool admin_reply(struct session *session, json_t *fields);

/* False, with an error, if the value of that field is NULL. */
bool admin_needs(const void *value, const char *field, struct error *error);
/* Fields that only some operation knows. */
bool admin_switch(const struct request *request, const char *field, bool otherwise);
const char *admin_text(const struct request *request, const char *field);

/* The room that the request names, private or not; else the main one. */
struct room *admin_room(const struct session *session, const struct request *request,
                        struct error *error);

/* The same, for what only open play allows. */
struct room *admin_free_room(const struct session *session, const struct request *request,
                             struct error *error);

/* rooms.c */
command_function admin_players, admin_pause, admin_step, admin_resume, admin_restart, admin_close;

/* in_rooms.c */
command_function admin_kick_or_mute, admin_announce;
answer_function answer_in_rooms;

/* mazes.c */
command_function admin_load, admin_open;

/* settings.c. The last two reply, and return true. */
command_function admin_registration;
void service_close_registration(struct service *service, bool on); /* on this node */
bool admin_keep_room(struct session *session, struct room *room, json_t *fields /* taken over */);
bool admin_close_kept_room(struct session *session, struct room *room);

/* files.c */
command_function admin_upload, admin_download, admin_backup, admin_export;
/* A file in memory, or NULL. */
FILE *admin_scratch_file(struct error *error);
/* Takes over file, and replies with its first part. Without a session it only closes it. Returns
 * true. */
bool admin_send_file(struct session *session, FILE *file);
struct buffer *admin_upload_of(struct session *session);
/* Hands over what has been uploaded. */
struct buffer admin_take_upload(struct session *session);

/* matches.c */
struct hearsay;
/* Of the accounts, for a contest's status. As routing_ask_all, but on a single server too. */
bool ask_whereabouts(struct session *session, const struct request *request, const char *room,
                     struct hearsay *heard);
bool admin_run_match_operation(struct session *session, const struct request *request,
                               match_operation *operation, struct error *error);

/* contest.c, roster.c */
command_function admin_contest_status, admin_contest_table, admin_contest_publish, admin_roster,
    admin_roster_check;
answer_function answer_look_alikes;

/* bans.c, registers.c, deletion.c */
command_function admin_ban, admin_unban, admin_bans, admin_accounts, admin_delete_account;
answer_function answer_deletable;
/* Between these the account cannot be used on this node. */
void deletion_begin(struct service *service, const struct name *name);
void deletion_end(struct service *service, const struct name *name);

#define ACCOUNT_IS_GOING \
    ((struct bye_event){.reason = "kicked", .message = "The host is deleting your account."})

/* nodes.c */
command_function admin_nodes, admin_drain;
const struct node *admin_node(const struct session *session,
                              const struct request *request); /* or NULL */

/* ladder.c */
command_function admin_ladder_export, admin_cup_start;

/* ../accounts.c */
command_function admin_token;
answer_function answer_name;
void service_count_registration(struct service *service); /* against their pace */
bool name_is_for_guests(const struct name *name);         /* as guest7 is */
bool account_name_parse(const char *text, struct name *name, struct error *error);

#endif
