/* Getting rid of the bytes of deleted rows. secure_delete would miss the copies in pages that were
 * freed earlier, such as the journal's. */
#include "server/storage/sql/journal.h"
#include "server/storage/sqlite/file.h"

#define WIPE_DUE "wipe_due" /* a setting */

void store_note_wipe_due(struct store *writer)
{
    store_put_setting(writer, WIPE_DUE, writer->is_in_memory ? NULL : "true");
}

static bool wipe(struct store *writer, struct error *error)
{
    writer->file->delay = "the database is being wiped of a deleted account";
    database_script(writer, "VACUUM");
    bool is_emptied = !writer->has_failed && file_empty_log(writer);
    writer->file->delay = NULL;
    if (writer->has_failed)
        *error = writer->failure;
    else if (!is_emptied)
        fail(error, ERROR_UNAVAILABLE, "its log is being read, or could not be emptied");
    return is_emptied;
}

bool store_wipe_if_due(struct store *writer, struct error *error)
{
    store_begin(writer);
    bool is_due = database_number(
        writer, database_query(writer, "SELECT 1 FROM settings WHERE name = '" WIPE_DUE "'", ""));
    if (!store_commit(writer, error) || (is_due && !wipe(writer, error)))
        return false;
    if (!is_due)
        return true;
    store_begin(writer);
    store_put_setting(writer, WIPE_DUE, NULL);
    store_commit(writer, error); /* if not, it is only done once more */
    return true;
}
