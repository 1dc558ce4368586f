#include "client/runner/child.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "protocol/lines.h"

#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 16 * 1024,
    UNREAD_MAX_MIB = 32, /* the largest map, twice over */
    PIPE_MAX_CHUNKS = 64,
    STREAMS = 3,
};

struct child {
    const struct child_calls *calls;
    void *context;
    pid_t process, keeper; /* 0 once reaped */
    int status;
    int lifeline;

    struct event *input, *output, *errors; /* each owns our end of a pipe */
    struct event *exit;
    struct buffer unsent, printed;
    bool is_held, is_input_closing, is_output_over, has_ended;
    char fault[96];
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

static void reap(pid_t *process, int *status)
{
    while (*process && waitpid(*process, status, 0) < 0 && errno == EINTR)
        continue;
    *process = 0;
}

/* The group's id stays ours to use for as long as its leader, the keeper, is not reaped. */
static void kill_all(struct child *child)
{
    if (child->keeper)
        kill(-child->keeper, SIGKILL);
    if (child->process)
        kill(child->process, SIGKILL);
}

/* Returns whether there may be more at once. */
static bool pass_errors(struct child *child)
{
    char bytes[CHUNK_BYTES];
    ssize_t count = child->errors ? read(event_get_fd(child->errors), bytes, sizeof bytes) : 0;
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

void child_free(struct child *child)
{
    if (!child)
        return;
    kill_all(child);
    reap(&child->process, NULL);
    reap(&child->keeper, NULL);
    pass_last_errors(child);
    close_stream(&child->input);
    close_stream(&child->output);
    close_stream(&child->errors);
    if (child->lifeline >= 0)
        close(child->lifeline);
    event_free(child->exit);
    buffer_clear(&child->unsent);
    buffer_clear(&child->printed);
    free(child);
}

static void end(struct child *child)
{
    int status = child->status;
    if (!*child->fault && WIFSIGNALED(status))
        snprintf(child->fault, sizeof child->fault, "crashed: it was killed by signal %d (%s)",
                 WTERMSIG(status), strsignal(WTERMSIG(status)));
    else if (!*child->fault && WEXITSTATUS(status) != 0)
        snprintf(child->fault, sizeof child->fault, "crashed: it exited with status %d",
                 WEXITSTATUS(status));
    child->has_ended = true;
    kill_all(child);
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
    } else if (count == 0 || !child->process) {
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
    if (*child->fault || (is_drained && child->is_output_over && !child->process))
        end(child);
    else if (is_drained && !child->process)
        event_active(child->output, EV_READ, 0);
}

static void look_again(struct child *child)
{
    if (!child->has_ended)
        event_active(child->output, EV_READ, 0);
}

static void on_exit_signal(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    struct child *child = context;
    if (!child->process || waitpid(child->process, &child->status, WNOHANG) <= 0)
        return;
    child->process = 0;
    kill_all(child);
    look_again(child);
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

/* Joins group, or leads a new one if that is 0. Returns an error number. */
static int spawn(pid_t *process, char *const *command, pid_t group, const int *streams, int count)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);

    sigset_t ignored_by_us;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);

    int cause = posix_spawnp(process, command[0], &actions, &attributes, command, environ);
    if (cause != 0)
        *process = 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* The keeper waits for the lifeline to close, as it does even if we are killed, and then takes the
 * group with it. PR_SET_PDEATHSIG would miss a bot that a script or a build tool has started. */
static int start_keeper(struct child *child)
{
    char *const command[] = {"/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0", NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    child->lifeline = ends[1];
    int cause = spawn(&child->keeper, command, 0, ends, 1);
    close(ends[0]);
    return cause;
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
    *stream = must(event_new(event_get_base(child->exit), ends[ours], what, on_ready, child));
    event_add(*stream, NULL);
    return ends[!ours];
}

static int start_program(struct child *child, char *const *command)
{
    int streams[STREAMS];
    streams[STDIN_FILENO] = open_stream(child, &child->input, EV_WRITE, on_room_for_input);
    streams[STDOUT_FILENO] = open_stream(child, &child->output, EV_READ | EV_PERSIST, on_output);
    streams[STDERR_FILENO] = open_stream(child, &child->errors, EV_READ | EV_PERSIST, on_errors);
    int cause = child->input && child->output && child->errors
                    ? spawn(&child->process, command, child->keeper, streams, STREAMS)
                    : EMFILE;
    for (int i = 0; i < STREAMS; i++)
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
    return "";
}

struct child *child_start(struct event_base *base, char *const *command,
                          const struct child_calls *calls, void *context, struct error *error)
{
    struct child *child = allocate(sizeof *child);
    *child = (struct child){.calls = calls, .context = context, .lifeline = -1};
    child->exit = must(evsignal_new(base, SIGCHLD, on_exit_signal, child));
    event_add(child->exit, NULL);
    int cause = start_keeper(child);
    if (cause == 0)
        cause = start_program(child, command);
    if (cause == 0)
        return child;
    fail(error, ERROR_BAD_REQUEST, "Cannot start %.100s: %s.%s", command[0], strerror(cause),
         advice(command[0], cause));
    child_free(child);
    return NULL;
}
