/* Takes the place of libpq/ in a build without that library. */
#include "server/storage/postgresql/store.h"

struct store *postgresql_connect(const char *url, struct error *error)
{
    (void)url;
    fail(error, ERROR_UNAVAILABLE,
         "this mazed was built without libpq: install libpq-dev, and build it again");
    return NULL;
}
