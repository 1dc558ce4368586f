/* libpq is loaded only when it is wanted. With the libraries that it brings along, it would cost a
 * server on SQLite megabytes, and double the time that it takes to start. */
#ifndef STORAGE_POSTGRESQL_LIBPQ_LIBRARY_H
#define STORAGE_POSTGRESQL_LIBPQ_LIBRARY_H

#include "protocol/error.h"

#include <libpq-fe.h>

/* Without their PQ. */
/* clang-format off */
#define LIBPQ_FUNCTIONS(EACH) \
    EACH(clear) EACH(connectdbParams) EACH(conninfoFree) EACH(conninfoParse) EACH(consumeInput) \
    EACH(enterPipelineMode) EACH(errorMessage) EACH(exitPipelineMode) EACH(finish) EACH(flush) \
    EACH(fname) EACH(freemem) EACH(ftype) EACH(getResult) EACH(getisnull) EACH(getvalue) \
    EACH(isBusy) EACH(nfields) EACH(notifies) EACH(ntuples) EACH(pipelineSync) EACH(putCopyData) \
    EACH(putCopyEnd) EACH(resultErrorField) EACH(resultErrorMessage) EACH(resultStatus) \
    EACH(sendPrepare) EACH(sendQuery) EACH(sendQueryPrepared) EACH(setNoticeProcessor) \
    EACH(setSingleRowMode) EACH(setnonblocking) EACH(socket) EACH(status) EACH(unescapeBytea)
/* clang-format on */

#define LIBPQ_MEMBER(name) __typeof__(PQ##name) *(name);

struct libpq {
    LIBPQ_FUNCTIONS(LIBPQ_MEMBER)
};

/* It stays loaded for good. */
bool libpq_load(struct libpq *pq, struct error *error);

#endif
