#include "client/runner/child.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "protocol/lines.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 16 * 1024,
    UNREAD_MAX_MIB = 32, /* the largest map, twice over */
    PIPE_MAX_CHUNKS = 64,
};

struct child {
    const struct child_calls *calls;
    void *context;
    struct event_base *base;
    struct keeper keeper;
    bool has_exited;
    char crash[80]; /* empty after an exit with 0 */
    int64_t output_bytes;

    struct event *input, *output, *errors; /* each owns our end of a pipe */
    struct event *exit;
    struct buffer unsent, printed;
    bool is_held, is_input_closing, is_output_over, has_ended;
    char fault[128];
};

static void close_stream(struct event **stream)
{
    if (!*stream)
        return;
    int descriptor = event_get_fd(*stream);
    event_free(*stream);
    close(descriptor);
    *stream = NULL;
}

/* Returns whether there may be more at once. */
static bool pass_errors(struct child *child)
{
    char bytes[CHUNK_BYTES];
    ssize_t count = child->errors ? read(event_get_fd(child->errors), bytes, sizeof bytes) : 0;
    child->output_bytes += count > 0 ? count : 0;
    if (count > 0)
        child->calls->on_errors(child->context, bytes, (size_t)count);
    else if (count == 0)
        close_stream(&child->errors);
    return count > 0;
}

static void pass_last_errors(struct child *child)
{
    for (int i = 0; i < PIPE_MAX_CHUNKS && pass_errors(child); i++)
        continue;
}

static void on_errors(evutil_socket_t descriptor, short what, void *context)
{
    (void)descriptor;
    (void)what;
    pass_errors(context);
}

static void stop(struct child *child)
{
    if (child->exit)
        event_free(child->exit);
    child->exit = NULL;
    keeper_stop(&child->keeper);
}

void child_free(struct child *child)
{
    if (!child)
        return;
    stop(child);
    pass_last_errors(child);
    close_stream(&child->input);
    close_stream(&child->output);
    close_stream(&child->errors);
    buffer_clear(&child->unsent);
    buffer_clear(&child->printed);
    free(child);
}

static void end(struct child *child)
{
    if (!*child->fault && *child->crash)
        snprintf(child->fault, sizeof child->fault, "crashed: %s", child->crash);
    child->has_ended = true;
    stop(child);
    event_del(child->output);
    pass_last_errors(child);
    child->calls->on_end(child->context, *child->fault ? child->fault : NULL);
}

/* Returns whether it is ready for more bytes. */
static bool pass_lines(struct child *child)
{
    enum line_status status = LINE_FOUND;
    while (status == LINE_FOUND && !child->is_held) {
        struct line line;
        status =
            line_split(child->printed.bytes, child->printed.length, child->is_output_over, &line);
        if (status == LINE_FOUND)
            child->calls->on_line(child->context, line.text, line.length);
        buffer_take(&child->printed, line.used);
    }
    if (status == LINE_TOO_LONG)
        snprintf(child->fault, sizeof child->fault, "printed a line of more than %d bytes",
                 REQUEST_MAX_BYTES);
    return status == LINE_INCOMPLETE;
}

/* One read at a time, so that a child that never stops printing cannot starve the others. */
static void read_output(struct child *child)
{
    char bytes[CHUNK_BYTES];
    ssize_t count = read(event_get_fd(child->output), bytes, sizeof bytes);
    if (count > 0) {
        buffer_add(&child->printed, bytes, (size_t)count);
        child->output_bytes += count;
    } else if (count == 0 || child->has_exited) {
        child->is_output_over = true;
        event_del(child->output);
    }
}

static void on_output(evutil_socket_t descriptor, short what, void *context)
{
    (void)descriptor;
    (void)what;
    struct child *child = context;
    if (pass_lines(child) && !child->is_output_over)
        read_output(child);
    bool is_drained = pass_lines(child);
    if (*child->fault || (is_drained && child->is_output_over && child->has_exited))
        end(child);
    else if (is_drained && child->has_exited)
        event_active(child->output, EV_READ, 0);
}

static void look_again(struct child *child)
{
    if (!child->has_ended)
        event_active(child->output, EV_READ, 0);
}

static void on_gone(evutil_socket_t descriptor, short what, void *context)
{
    (void)descriptor;
    (void)what;
    struct child *child = context;
    keeper_read_end(&child->keeper, child->crash, sizeof child->crash);
    child->has_exited = true;
    look_again(child);
}

pid_t child_keeper(const struct child *child)
{
    return child->keeper.process;
}

int64_t child_output_bytes(const struct child *child)
{
    return child->output_bytes;
}

void child_discount_output(struct child *child, size_t count)
{
    child->output_bytes -= (int64_t)count;
}

void child_hold(struct child *child, bool is_held)
{
    if (child->is_held == is_held || child->has_ended)
        return;
    child->is_held = is_held;
    if (is_held) {
        event_del(child->output);
        return;
    }
    if (!child->is_output_over)
        event_add(child->output, NULL);
    look_again(child);
}

bool child_is_mid_line(const struct child *child)
{
    return !child->is_held && child->printed.length > 0;
}

static void on_room_for_input(evutil_socket_t descriptor, short what, void *context)
{
    (void)what;
    struct child *child = context;
    struct buffer *unsent = &child->unsent;
    ssize_t count = unsent->length > 0 ? write(descriptor, unsent->bytes, unsent->length) : 0;
    if (count > 0)
        buffer_take(unsent, (size_t)count);
    if ((count < 0 && errno != EAGAIN) || (unsent->length == 0 && child->is_input_closing))
        close_stream(&child->input);
    else if (unsent->length > 0)
        event_add(child->input, NULL);
}

void child_send(struct child *child, const char *line, size_t length)
{
    if (!child->input || child->is_input_closing)
        return;
    if (child->unsent.length > UNREAD_MAX_MIB << 20) {
        snprintf(child->fault, sizeof child->fault, "has left more than %d MiB of its input unread",
                 UNREAD_MAX_MIB);
        look_again(child);
        return;
    }
    buffer_add(&child->unsent, line, length);
    buffer_add_byte(&child->unsent, '\n');
    event_active(child->input, EV_WRITE, 0);
}

void child_close_input(struct child *child)
{
    child->is_input_closing = true;
    if (child->input)
        event_active(child->input, EV_WRITE, 0);
}

/* Returns the child's end of the pipe, or -1. */
static int open_stream(struct child *child, struct event **stream, short what,
                       event_callback_fn on_ready)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    int ours = what == EV_WRITE;
    evutil_make_socket_nonblocking(ends[ours]);
    *stream = must(event_new(child->base, ends[ours], what, on_ready, child));
    event_add(*stream, NULL);
    return ends[!ours];
}

static int start_program(struct child *child, const struct launch *launch)
{
    int streams[STANDARD_STREAMS];
    streams[STDIN_FILENO] = open_stream(child, &child->input, EV_WRITE, on_room_for_input);
    streams[STDOUT_FILENO] = open_stream(child, &child->output, EV_READ | EV_PERSIST, on_output);
    streams[STDERR_FILENO] = open_stream(child, &child->errors, EV_READ | EV_PERSIST, on_errors);
    int cause = child->input && child->output && child->errors
                    ? keeper_start(&child->keeper, launch, streams)
                    : EMFILE;
    for (int i = 0; i < STANDARD_STREAMS; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return cause;
}

static const char *advice(const char *name, int cause)
{
    if (cause == EACCES || cause == ENOEXEC)
        return " Put its interpreter first, as in: python3 bot.py";
    if (cause == ENOENT && !strchr(name, '/') && access(name, F_OK) == 0)
        return " A program in this folder needs ./ before its name, or its interpreter.";
    if (cause == ENOENT && strchr(name, ' '))
        return " Give the command as separate words, without quotes.";
    if (cause == ENOENT && !strchr(name, '/'))
        return " Is it installed, and on your PATH?";
    return "";
}

static bool cannot_start(const char *name, int cause, struct error *error)
{
    return fail(error, ERROR_BAD_REQUEST, "Cannot start %.100s: %s.%s", name, strerror(cause),
                advice(name, cause));
}

bool child_find_program(const char *name, struct error *error)
{
    if (strchr(name, '/'))
        return access(name, X_OK) == 0 || cannot_start(name, errno, error);
    const char *rest = getenv("PATH");
    bool is_found = !rest; /* then libc has a list of its own */
    while (!is_found && rest) {
        int length = (int)strcspn(rest, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, rest, length > 0 ? "/" : "", name);
        is_found = access(path, X_OK) == 0;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return is_found || cannot_start(name, ENOENT, error);
}

struct child *child_start(struct event_base *base, const struct launch *launch,
                          const struct child_calls *calls, void *context, struct error *error)
{
    struct child *child = allocate(sizeof *child);
    *child = (struct child){.calls = calls, .context = context, .base = base};
    int cause = start_program(child, launch);
    if (cause != 0) {
        cannot_start(launch->command[0], cause, error);
        child_free(child);
        return NULL;
    }
    child->exit = must(event_new(base, child->keeper.channel, EV_READ, on_gone, child));
    event_add(child->exit, NULL);
    return child;
}
