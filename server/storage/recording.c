#include "server/storage/recording.h"

#include "engine/replay/writer.h"
#include "server/storage/saving.h"
#include "server/storage/state.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 16 * 1024,
    MARK_CHUNK_BYTES = 128 * 1024, /* half the longest line that can be read */
    PLAYER_MARK_BYTES = 4 * 1024 * 1024,
    ROUND_MARK_BYTES = 16 * 1024 * 1024,
    MARK_SHARE_OF_FOLDER = 16,
    /* The cap counts only finished replays, so guests' running rounds have a budget besides. */
    GUESTS_GROWING_BYTES = 256 * 1024 * 1024,
    SHORT_REPLAY_BYTES = 64 * 1024,
};

struct recording {
    struct storage *storage;
    bool is_guests;
    struct replay_header header;
    struct maze *maze;
    struct buffer words, marks;
    int word_count;
    size_t mark_bytes;
    int64_t guests_bytes;   /* its share of guests_growing_bytes */
    struct buffer left_out; /* a bool for each player */
    bool is_overrun;
    bool keeps_news;
    struct buffer untaken; /* by the journal: this, and then words from taken_bytes on */
    size_t taken_bytes;

    /* The disk jobs'. They run in order, and the last one frees the recording. */
    struct job discard;
    struct replay_writer writer;
    int64_t bytes;
    int problem; /* an errno */
};

struct chunk {
    struct job job;
    struct recording *recording;
    struct buffer words, marks;
};

static int64_t *backlog_of(const struct recording *recording)
{
    return saving_backlog(recording->storage->saving, recording->is_guests);
}

/* With no owner but the host, so that a replay's pieces and its end keep their order. */
static void submit(const struct recording *recording, struct job *job)
{
    jobs_submit(recording->storage->jobs, recording->is_guests ? QUEUE_GUESTS_DISK : QUEUE_DISK,
                job);
}

/* The file is open only for this long, lest a thousand rooms cost a thousand descriptors. The last
 * piece has a result. */
static void write_piece(struct recording *recording, const struct buffer *words,
                        const struct buffer *marks, const struct result *result)
{
    const struct replay_folder *replays = &recording->storage->replays;
    struct replay_writer *writer = &recording->writer;
    if (recording->problem)
        return;
    char *path = replay_folder_growing_path(replays, recording->header.key);
    /* Appending would make a file that was removed anew, without its beginning. */
    writer->file = fopen(path, *writer->check ? "r+e" : "we");
    recording->problem = writer->file ? 0 : errno;
    free(path);
    if (!writer->file)
        return;

    fseek(writer->file, 0, SEEK_END);
    if (!*writer->check)
        replay_write_start(writer, &recording->header, recording->maze);
    replay_write_marked_inputs(writer, words, marks);
    if (result) {
        replay_write_left_out(writer, (const bool *)recording->left_out.bytes,
                              (int)recording->left_out.length);
        replay_write_result(writer, result);
    }
    if (fflush(writer->file) != 0 || ferror(writer->file) ||
        (result && !store_is_shared(replays->store) && fdatasync(fileno(writer->file)) != 0))
        recording->problem = errno ? errno : EIO;
    recording->bytes = ftell(writer->file);
    fclose(writer->file);

    if (!recording->problem && !result && recording->bytes > replays->cap)
        recording->problem = EFBIG;
    if (recording->problem)
        replay_folder_discard(replays, recording->header.key);
}

static void write_chunk(struct job *job)
{
    struct chunk *chunk = CONTAINER_OF(job, struct chunk, job);
    write_piece(chunk->recording, &chunk->words, &chunk->marks, NULL);
}

static void on_chunk_written(struct job *job)
{
    struct chunk *chunk = CONTAINER_OF(job, struct chunk, job);
    *backlog_of(chunk->recording) -= chunk->words.length + chunk->marks.length;
    buffer_clear(&chunk->marks);
    buffer_clear(&chunk->words);
    free(chunk);
}

struct recording *recording_start(struct storage *storage, const struct replay_header *header,
                                  struct maze *maze, bool is_guests)
{
    struct recording *recording = allocate(sizeof *recording);
    recording->storage = storage;
    recording->is_guests = is_guests;
    recording->header = *header;
    recording->maze = maze_hold(maze);
    return recording;
}

static void gather_untaken(struct recording *recording)
{
    const struct buffer *words = &recording->words;
    if (recording->keeps_news && words->length > recording->taken_bytes)
        buffer_add(&recording->untaken, words->bytes + recording->taken_bytes,
                   words->length - recording->taken_bytes);
    recording->taken_bytes = words->length;
}

void recording_keep_news(struct recording *recording)
{
    recording->keeps_news = true;
}

bool recording_take_news(struct recording *recording, struct buffer *news)
{
    gather_untaken(recording);
    *news = recording->untaken;
    recording->untaken = (struct buffer){0};
    return !recording->is_overrun;
}

void recording_give_up(struct recording *recording)
{
    recording->is_overrun = true;
}

static void send_chunk(struct recording *recording)
{
    struct storage *storage = recording->storage;
    recording->is_overrun = *backlog_of(recording) > BACKLOG_MOST_BYTES ||
                            (recording->guests_bytes > SHORT_REPLAY_BYTES &&
                             storage->guests_growing_bytes > GUESTS_GROWING_BYTES);
    if (recording->is_overrun)
        return;
    if (recording->is_guests) {
        recording->guests_bytes += recording->words.length + recording->marks.length;
        storage->guests_growing_bytes += recording->words.length + recording->marks.length;
    }
    gather_untaken(recording);
    recording->taken_bytes = 0;
    struct chunk *chunk = allocate(sizeof *chunk);
    *chunk = (struct chunk){.job = {.run = write_chunk, .done = on_chunk_written},
                            .recording = recording,
                            .words = recording->words,
                            .marks = recording->marks};
    recording->words = recording->marks = (struct buffer){0};
    recording->word_count = 0;
    *backlog_of(recording) += chunk->words.length + chunk->marks.length;
    submit(recording, &chunk->job);
}

void recording_add(struct recording *recording, const struct input *input)
{
    if (!recording->storage->replays.path || recording->is_overrun)
        return;
    replay_input_write(input, &recording->words);
    recording->word_count++;
    if (recording->words.length + recording->marks.length >= CHUNK_BYTES)
        send_chunk(recording);
}

/* Marks give way early, since they must not be the reason why a replay is lost. */
static bool has_room_for_marks(const struct recording *recording, size_t players_bytes)
{
    const struct storage *storage = recording->storage;
    return players_bytes < PLAYER_MARK_BYTES && recording->mark_bytes < ROUND_MARK_BYTES &&
           (int64_t)recording->mark_bytes < storage->replays.cap / MARK_SHARE_OF_FOLDER &&
           *backlog_of(recording) < BACKLOG_MOST_BYTES / 2 &&
           (!recording->is_guests ||
            storage->guests_growing_bytes < GUESTS_GROWING_BYTES / MARK_SHARE_OF_FOLDER);
}

bool recording_add_mark(struct recording *recording, player_id player,
                        const struct mark_change *change, size_t *bytes)
{
    static const struct mark_change wipe = {.clears = true};
    if (!recording->storage->replays.path || recording->is_overrun)
        return false;
    bool has_room = has_room_for_marks(recording, *bytes);
    size_t before = recording->marks.length;
    replay_mark_write(recording->word_count, player, has_room ? change : &wipe, &recording->marks);
    size_t start = before + (before > 0); /* past the comma */
    gather_untaken(recording);
    if (recording->keeps_news)
        buffer_printf(&recording->untaken, "\n%.*s\n", (int)(recording->marks.length - start),
                      recording->marks.bytes + start);
    *bytes += recording->marks.length - before;
    recording->mark_bytes += recording->marks.length - before;
    if (recording->marks.length >= MARK_CHUNK_BYTES)
        send_chunk(recording);
    return has_room;
}

void recording_leave_out(struct recording *recording, const bool *is_left_out, int players)
{
    buffer_add(&recording->left_out, is_left_out, (size_t)players);
}

int recording_write_end(struct recording *recording, const struct result *result, int64_t *bytes)
{
    if (recording->is_overrun)
        recording->problem = EBUSY;
    write_piece(recording, &recording->words, &recording->marks, result);
    *bytes = recording->problem ? 0 : recording->bytes;
    return recording->problem;
}

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    recording->storage->guests_growing_bytes -= recording->guests_bytes;
    maze_free(recording->maze);
    buffer_clear(&recording->untaken);
    buffer_clear(&recording->left_out);
    buffer_clear(&recording->words);
    buffer_clear(&recording->marks);
    free(recording);
}

static void discard_file(struct job *job)
{
    struct recording *recording = CONTAINER_OF(job, struct recording, discard);
    if (*recording->writer.check)
        replay_folder_discard(&recording->storage->replays, recording->header.key);
}

static void on_discarded(struct job *job)
{
    recording_free(CONTAINER_OF(job, struct recording, discard));
}

void recording_discard(struct recording *recording)
{
    if (!recording)
        return;
    recording->discard = (struct job){.run = discard_file, .done = on_discarded};
    submit(recording, &recording->discard);
}
