/* What the table in command.c runs. */
#ifndef ADMIN_SUBCOMMANDS_H
#define ADMIN_SUBCOMMANDS_H

#include "client/admin/call.h"

/* reports.c */
subcommand_function run_status, run_players, run_bans, run_accounts, run_nodes;

/* controls.c */
subcommand_function run_pause, run_step, run_resume, run_restart, run_kick, run_mute, run_unmute,
    run_announce, run_close, run_token, run_registration, run_drain;

/* bans.c */
subcommand_function run_ban, run_unban;

/* deletion.c */
subcommand_function run_delete_account;

/* mazes.c */
subcommand_function run_load, run_open;

/* contest.c */
subcommand_function run_contest;

/* ladder.c */
subcommand_function run_ladder;

/* cup.c */
subcommand_function run_cup;

/* roster.c */
subcommand_function run_roster;

/* downloads.c */
subcommand_function run_backup, run_export;

#endif
