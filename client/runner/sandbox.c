#include "client/runner/sandbox.h"

#include "base/buffer.h"
#include "base/folders.h"
#include "client/runner/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define MIB (INT64_C(1) << 20)
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin:/usr/local/go/bin"
#define SHARED_MEMORY "/dev/shm"

enum {
    /* How far above our limits the kernel's are. Runtimes reserve much that they never touch. */
    THREADS_SLACK = 4,
    MEMORY_SLACK = 8,
    DISK_SLACK = 2,
    OPEN_FILES = 1024,
    /* Ids that systemd keeps for users who come and go, so no file has them. */
    FIRST_PASSING_ID = 61184,
    PASSING_IDS = 4096,
};

/* Programs, libraries, and what they need of /etc. */
static const char *const system_files[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib*",
    "/etc/alternatives",
    "/etc/ld.so.*",
    "/etc/ld-musl*",
    "/etc/java*",
    "/etc/mono",
    "/etc/python*",
    "/etc/ssl/openssl.cnf",
};

bool sandbox_share(struct sandbox *sandbox, const char *path, struct error *error)
{
    char whole[PATH_MAX];
    if (!realpath(path, whole))
        return fail(error, ERROR_BAD_REQUEST, "cannot share %s: %s", path, strerror(errno));
    word_list_add(&sandbox->shared, "%s", whole);
    return true;
}

void sandbox_hide(struct sandbox *sandbox, const char *path)
{
    char whole[PATH_MAX];
    if (path && realpath(path, whole))
        word_list_add(&sandbox->hidden, "%s", whole);
}

void sandbox_release(struct sandbox *sandbox)
{
    word_list_release(&sandbox->shared);
    word_list_release(&sandbox->hidden);
}

static void add_system_files(struct word_list *words)
{
    glob_t found;
    for (size_t i = 0; i < COUNT_OF(system_files); i++)
        glob(system_files[i], i > 0 ? GLOB_APPEND : 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        char target[PATH_MAX] = "";
        if (!strchr(path + 1, '/') && readlink(path, target, sizeof target - 1) > 0)
            WORD_LIST_ADD(words, "--symlink", target, path);
        else
            WORD_LIST_ADD(words, "--ro-bind-try", path, path);
    }
    globfree(&found);
}

/* Made by hand, since those that bubblewrap makes on the way are closed to other users. */
static void add_parents(struct word_list *words, const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        WORD_LIST_ADD(words, "--dir");
        word_list_add(words, "%.*s", (int)(slash - path), path);
    }
}

static long long most_bytes_on_disk(const struct confinement *confinement)
{
    return MIB * (DISK_SLACK * confinement->limits.disk_mib + confinement->own_files_mib);
}

static void add_scratch_folder(struct word_list *words, const struct confinement *confinement,
                               const char *path)
{
    add_parents(words, path);
    if (confinement->sandbox->bounds_folders) {
        WORD_LIST_ADD(words, "--size");
        word_list_add(words, "%lld", most_bytes_on_disk(confinement));
    }
    WORD_LIST_ADD(words, "--perms", "1777", "--tmpfs", path);
}

static void add_readable(struct word_list *words, const struct word_list *paths)
{
    for (size_t i = 0; paths && i < paths->count; i++) {
        add_parents(words, paths->words[i]);
        WORD_LIST_ADD(words, "--ro-bind", paths->words[i], paths->words[i]);
    }
}

static bool is_inside_any(const char *path, const struct word_list *folders)
{
    for (size_t i = 0; folders && i < folders->count; i++)
        if (path_is_inside(path, folders->words[i]))
            return true;
    return false;
}

static void add_covers(struct word_list *words, const struct confinement *confinement)
{
    const struct sandbox *sandbox = confinement->sandbox;
    for (size_t i = 0; i < sandbox->hidden.count; i++) {
        const char *path = sandbox->hidden.words[i];
        struct stat status;
        bool is_in_sight = path_is_inside(path, "/usr") || is_inside_any(path, &sandbox->shared) ||
                           is_inside_any(path, confinement->files);
        if (!is_in_sight || is_inside_any(path, &sandbox->hidden) || stat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            WORD_LIST_ADD(words, "--tmpfs", path, "--remount-ro", path);
        else
            WORD_LIST_ADD(words, "--ro-bind", "/dev/null", path);
    }
}

static void add_environment(struct word_list *words, const struct confinement *confinement)
{
    const struct word_list *shared = &confinement->sandbox->shared;
    struct buffer path = {0};
    for (size_t i = 0; i < shared->count; i++)
        buffer_printf(&path, "%s/bin:", shared->words[i]);
    buffer_add_text(&path, SYSTEM_PATH);
    WORD_LIST_ADD(words, "--setenv", "PATH", buffer_text(&path), "--setenv", "HOME", SANDBOX_HOME,
                  "--setenv", "LANG", "C.UTF-8", "--setenv", "MAZE_MEMORY_MIB");
    word_list_add(words, "%d", confinement->limits.memory_mib);
    buffer_clear(&path);
}

/* No limit on processes binds root. An id for each sandbox keeps one from using up another's. */
static void add_change_of_user(struct word_list *words)
{
    int id = FIRST_PASSING_ID + getpid() % PASSING_IDS;
    WORD_LIST_ADD(words, "--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID",
                  "--", "setpriv", "--clear-groups", "--inh-caps=-all");
    word_list_add(words, "--reuid=%d", id);
    word_list_add(words, "--regid=%d", id);
}

static void add_kernel_limits(struct word_list *words, const struct confinement *confinement)
{
    const struct sandbox_limits *limits = &confinement->limits;
    WORD_LIST_ADD(words, "prlimit", "--core=0");
    word_list_add(words, "--nproc=%d", THREADS_SLACK * limits->threads);
    word_list_add(words, "--data=%lld", (long long)MIB * MEMORY_SLACK * limits->memory_mib);
    word_list_add(words, "--fsize=%lld", most_bytes_on_disk(confinement));
    word_list_add(words, "--nofile=%d", OPEN_FILES);
}

void sandbox_wrap(const struct confinement *confinement, char *const *command,
                  struct word_list *words)
{
    WORD_LIST_ADD(words, "bwrap", "--die-with-parent", "--new-session", "--unshare-pid",
                  "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
                  "--dir", "/etc", "--dir", "/etc/ssl", "--proc", "/proc", "--dev", "/dev");
    add_system_files(words);
    add_scratch_folder(words, confinement, SHARED_MEMORY);
    add_scratch_folder(words, confinement, SANDBOX_HOME);
    const char *folder = confinement->folder ? confinement->folder : SANDBOX_HOME;
    if (strcmp(folder, SANDBOX_HOME) != 0 && strcmp(folder, "/") != 0)
        add_scratch_folder(words, confinement, folder);
    add_readable(words, &confinement->sandbox->shared);
    add_readable(words, confinement->files);
    add_covers(words, confinement);
    WORD_LIST_ADD(words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder);
    add_environment(words, confinement);
    if (geteuid() == 0)
        add_change_of_user(words);
    else
        WORD_LIST_ADD(words, "--unshare-user");
    WORD_LIST_ADD(words, "--");
    add_kernel_limits(words, confinement);
    WORD_LIST_ADD(words, "--");
    word_list_add_all(words, (const char *const *)command);
}

static int64_t bytes_in_scratch_folder(pid_t process, const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/proc/%d/root%s", process, folder);
    int inside = open(path, O_PATH | O_CLOEXEC);
    struct stat theirs;
    struct stat ours;
    struct statvfs space;
    /* For its first moments the process still sees our own folders. */
    bool is_scratch = inside >= 0 && fstat(inside, &theirs) == 0 &&
                      (stat(folder, &ours) != 0 || ours.st_dev != theirs.st_dev) &&
                      fstatvfs(inside, &space) == 0 && !(space.f_flag & ST_RDONLY);
    if (inside >= 0)
        close(inside);
    return is_scratch ? (int64_t)((space.f_blocks - space.f_bfree) * space.f_frsize) : 0;
}

static int64_t bytes_written(const struct confinement *confinement, pid_t process)
{
    const char *folder = confinement->folder;
    return bytes_in_scratch_folder(process, SANDBOX_HOME) +
           bytes_in_scratch_folder(process, SHARED_MEMORY) +
           (folder && strcmp(folder, SANDBOX_HOME) != 0 ? bytes_in_scratch_folder(process, folder)
                                                        : 0);
}

bool sandbox_check(const struct confinement *confinement, const struct usage *usage, int64_t output,
                   struct error *fault)
{
    const struct sandbox_limits *limits = &confinement->limits;
    const struct {
        int64_t used, unit;
        int most;
        const char *what;
    } rows[] = {
        {usage->threads, 1, limits->threads, "processes and threads"},
        {usage->memory, MIB, limits->memory_mib, "MiB of memory"},
        {output, MIB, limits->output_mib, "MiB of output"},
        {bytes_written(confinement, usage->youngest) - MIB * confinement->own_files_mib, MIB,
         limits->disk_mib, "MiB of disk"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].used > rows[i].most * rows[i].unit)
            return fail(fault, ERROR_FORBIDDEN, "went past the limit of %d %s", rows[i].most,
                        rows[i].what);
    return true;
}

/* Runs script confined. False with errno set, or 0 and the first line that it printed in said. */
static bool run_briefly(const struct sandbox *sandbox, const char *script, const char *argument,
                        char *said, size_t size)
{
    const struct confinement confinement = {
        .sandbox = sandbox, .limits = {.threads = 16, .memory_mib = 64, .disk_mib = 1}};
    struct word_list words = {0};
    sandbox_wrap(&confinement, (char *const[]){"sh", "-c", (char *)script, (char *)argument, NULL},
                 &words);
    int output = memfd_create("trial", MFD_CLOEXEC);
    struct keeper keeper = {0};
    int cause = keeper_start(
        &keeper, &(struct launch){.command = words.words, .environment = (char *const[]){NULL}},
        (const int[]){output, output, output});
    bool has_worked = cause == 0 && keeper_read_end(&keeper, said, size);
    keeper_stop(&keeper);
    ssize_t count = pread(output, said, size - 1, 0);
    if (count > 0)
        said[count] = '\0';
    said[strcspn(said, "\n")] = '\0';
    close(output);
    word_list_release(&words);
    errno = cause;
    return has_worked;
}

bool sandbox_try(struct sandbox *sandbox, struct error *error)
{
    char said[120] = "";
    for (int attempt = 0; attempt < 2; attempt++) {
        sandbox->bounds_folders = attempt == 0;
        if (run_briefly(sandbox, "tar --version >/dev/null", NULL, said, sizeof said))
            return true;
    }
    if (errno != 0)
        return fail(error, ERROR_UNAVAILABLE,
                    "Bots cannot be confined without bubblewrap (bwrap: %s). Install it, as with: "
                    "sudo apt install bubblewrap.",
                    strerror(errno));
    return fail(
        error, ERROR_UNAVAILABLE,
        "Bots cannot be confined here (%s). Allow user namespaces: on Ubuntu, with sudo sysctl "
        "kernel.apparmor_restrict_unprivileged_userns=0; in a container, by running it as "
        "privileged.",
        said);
}

bool sandbox_has_program(const struct sandbox *sandbox, const char *name)
{
    char said[8] = "";
    return run_briefly(sandbox, "command -v \"$0\"", name, said, sizeof said);
}
