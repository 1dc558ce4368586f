#include "server/storage/recording.h"

#include "engine/replay/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 16 * 1024,
    QUEUE_MOST_BYTES = 64 * 1024 * 1024, /* past this the disk is not keeping up */
};

struct recording {
    struct archive *archive;
    struct replay_header header;
    struct stage *stage;
    struct link link;
    struct buffer words;
    bool is_overrun, is_finished;
    void (*on_stored)(void *context, bool is_saved);
    void *context;

    /* The disk jobs'. They run in order, and the last one frees the recording. */
    struct job discard;
    struct replay_writer writer;
    int problem; /* an errno */
    struct round_record record;
    struct standing *ranking;
    struct buffer strings;
};

struct chunk {
    struct job job;
    struct recording *recording;
    struct buffer words;
};

/* Many rounds share one commit, and so one wait for the disk. */
struct commit {
    struct job job;
    struct archive *archive;
    struct list recordings;
    bool is_committed;
    struct error error;
};

/* The file is open only for this long, lest a thousand rooms cost a thousand descriptors. */
static void write_piece(struct recording *recording, const struct buffer *words, bool is_last)
{
    struct replay_writer *writer = &recording->writer;
    if (recording->problem)
        return;
    char *path = archive_growing_path(recording->archive, recording->header.key);
    /* Appending would make a file that was removed anew, without its beginning. */
    writer->file = fopen(path, *writer->check ? "r+e" : "we");
    recording->problem = writer->file ? 0 : errno;
    free(path);
    if (!writer->file)
        return;

    fseek(writer->file, 0, SEEK_END);
    if (!*writer->check)
        replay_write_start(writer, &recording->header, recording->stage->maze);
    replay_write_inputs(writer, words);
    if (is_last)
        replay_write_result(writer, &recording->record.result);
    if (fflush(writer->file) != 0 || ferror(writer->file) ||
        (is_last && fdatasync(fileno(writer->file)) != 0))
        recording->problem = errno ? errno : EIO;
    long bytes = ftell(writer->file);
    fclose(writer->file);

    if (!recording->problem && !is_last && bytes > recording->archive->replay_cap)
        recording->problem = EFBIG;
    if (recording->problem)
        archive_discard(recording->archive, recording->header.key);
    else if (is_last)
        recording->record.replay_bytes = bytes;
}

static void write_chunk(struct job *job)
{
    struct chunk *chunk = CONTAINER_OF(job, struct chunk, job);
    write_piece(chunk->recording, &chunk->words, false);
}

static void on_chunk_written(struct job *job)
{
    struct chunk *chunk = CONTAINER_OF(job, struct chunk, job);
    chunk->recording->archive->queued_bytes -= chunk->words.length;
    buffer_clear(&chunk->words);
    free(chunk);
}

struct recording *recording_start(struct archive *archive, const struct replay_header *header,
                                  struct stage *stage)
{
    struct recording *recording = allocate(sizeof *recording);
    recording->archive = archive;
    recording->header = *header;
    recording->stage = stage_hold(stage);
    return recording;
}

void recording_add(struct recording *recording, const struct input *input)
{
    struct archive *archive = recording->archive;
    if (!archive->folder || recording->is_overrun)
        return;
    replay_input_write(input, &recording->words);
    if (recording->words.length < CHUNK_BYTES)
        return;
    recording->is_overrun = archive->queued_bytes > QUEUE_MOST_BYTES;
    if (recording->is_overrun)
        return;
    struct chunk *chunk = allocate(sizeof *chunk);
    *chunk = (struct chunk){{write_chunk, on_chunk_written}, recording, recording->words};
    recording->words = (struct buffer){0};
    archive->queued_bytes += chunk->words.length;
    jobs_submit(archive->jobs, QUEUE_DISK, &chunk->job);
}

static void recording_free(struct recording *recording)
{
    stage_release(recording->stage);
    buffer_clear(&recording->words);
    buffer_clear(&recording->strings);
    free(recording->ranking);
    free(recording);
}

static void write_replays(struct commit *commit)
{
    LIST_EACH (struct recording, recording, &commit->recordings, link) {
        if (recording->is_overrun)
            recording->problem = EBUSY;
        write_piece(recording, &recording->words, true);
    }
    int problem = archive_sync(commit->archive);
    LIST_EACH (struct recording, recording, &commit->recordings, link)
        recording->problem = recording->problem ? recording->problem : problem;
}

static void shelve_replays(struct commit *commit)
{
    struct archive *archive = commit->archive;
    int64_t added = 0;
    LIST_EACH (struct recording, recording, &commit->recordings, link) {
        const char *key = recording->header.key;
        if (!commit->is_committed || recording->record.replay_bytes == 0)
            archive_discard(archive, key);
        else if (!archive_shelve(archive, key))
            recording->problem = errno;
        added += commit->is_committed ? recording->record.replay_bytes : 0;
    }
    archive_prune(archive, added);
}

static void run_commit(struct job *job)
{
    struct commit *commit = CONTAINER_OF(job, struct commit, job);
    struct archive *archive = commit->archive;
    if (archive->folder)
        write_replays(commit);
    store_begin(archive->store);
    LIST_EACH (struct recording, recording, &commit->recordings, link)
        store_add_round(archive->store, &recording->record);
    commit->is_committed = store_commit(archive->store, &commit->error);
    if (archive->folder)
        shelve_replays(commit);
}

static void tell_host(struct archive *archive, const char *trouble)
{
    if (trouble && !archive->is_failing)
        log_line(archive->log, "RESULTS ARE NOT BEING SAVED: %s. Play goes on.", trouble);
    else if (!trouble && archive->is_failing)
        log_line(archive->log, "results are being saved again");
    archive->is_failing = trouble != NULL;
}

static void start_commit(struct archive *archive);

static void on_committed(struct job *job)
{
    struct commit *commit = CONTAINER_OF(job, struct commit, job);
    struct archive *archive = commit->archive;
    LIST_EACH (struct recording, recording, &commit->recordings, link) {
        tell_host(archive, !commit->is_committed ? commit->error.message
                           : recording->problem  ? strerror(recording->problem)
                                                 : NULL);
        list_remove(&commit->recordings, &recording->link);
        if (recording->on_stored)
            recording->on_stored(recording->context, archive->folder && !archive->is_failing);
        recording_free(recording);
    }
    free(commit);
    archive->is_committing = false;
    start_commit(archive);
}

static void start_commit(struct archive *archive)
{
    if (archive->is_committing || archive->finished.count == 0)
        return;
    struct commit *commit = allocate(sizeof *commit);
    *commit = (struct commit){{run_commit, on_committed}, archive};
    LIST_EACH (struct recording, recording, &archive->finished, link) {
        list_remove(&archive->finished, &recording->link);
        list_append(&commit->recordings, &recording->link);
    }
    archive->is_committing = true;
    jobs_submit(archive->jobs, QUEUE_DISK, &commit->job);
}

/* The round may be gone before the disk gets to it. */
static void copy_result(struct recording *recording, const struct result *from)
{
    struct buffer *strings = &recording->strings;
    buffer_add(strings, from->seed, strlen(from->seed) + 1);
    for (int i = 0; i < from->players; i++)
        buffer_add(strings, from->ranking[i].name, strlen(from->ranking[i].name) + 1);

    recording->ranking = allocate((size_t)from->players * sizeof *recording->ranking);
    const char *string = strings->bytes;
    for (int i = 0; i < from->players; i++) {
        string += strlen(string) + 1;
        recording->ranking[i] = from->ranking[i];
        recording->ranking[i].name = string;
    }
    struct result *result = &recording->record.result;
    result->key = recording->header.key;
    result->seed = strings->bytes;
    result->ranking = recording->ranking;
}

void recording_finish(struct recording *recording, const struct round_record *record,
                      void (*on_stored)(void *context, bool is_saved), void *context)
{
    recording->record = *record;
    copy_result(recording, &record->result);
    recording->on_stored = on_stored;
    recording->context = context;
    recording->is_finished = true;
    list_append(&recording->archive->finished, &recording->link);
    start_commit(recording->archive);
}

static void discard_file(struct job *job)
{
    struct recording *recording = CONTAINER_OF(job, struct recording, discard);
    if (*recording->writer.check)
        archive_discard(recording->archive, recording->header.key);
}

static void on_discarded(struct job *job)
{
    recording_free(CONTAINER_OF(job, struct recording, discard));
}

void recording_forget(struct recording *recording)
{
    if (!recording)
        return;
    recording->on_stored = NULL;
    recording->discard = (struct job){discard_file, on_discarded};
    if (!recording->is_finished)
        jobs_submit(recording->archive->jobs, QUEUE_DISK, &recording->discard);
}
