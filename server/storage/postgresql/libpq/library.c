#include "server/storage/postgresql/libpq/library.h"

#include <dlfcn.h>
#include <string.h>

#define LIBPQ_ROW(name) {"PQ" #name, offsetof(struct libpq, name)},

bool libpq_load(struct libpq *pq, struct error *error)
{
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {LIBPQ_FUNCTIONS(LIBPQ_ROW)};
    void *library = dlopen("libpq.so.5", RTLD_NOW | RTLD_NODELETE);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = library ? dlsym(library, functions[i].name) : NULL;
        if (!function)
            return fail(error, ERROR_UNAVAILABLE, "it needs libpq 14 or later, as in libpq5 (%s)",
                        dlerror());
        memcpy((char *)pq + functions[i].offset, &function, sizeof function);
    }
    return true;
}
