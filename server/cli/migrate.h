/* mazed migrate: copies a data folder into PostgreSQL, or back out. */
#ifndef CLI_MIGRATE_H
#define CLI_MIGRATE_H

/* argv[0] is "migrate". Returns the exit status. */
int migrate_main(int argc, char **argv);

#endif
