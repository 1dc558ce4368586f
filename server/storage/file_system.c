#include "server/storage/file_system.h"

#include "base/basics.h"
#include "base/folders.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/vfs.h>
#include <unistd.h>

const char *file_system_if_remote(const char *path)
{
    /* By number, since linux/magic.h lacks several. FUSE may be local, but does not say. */
    static const struct {
        uint32_t type;
        const char *name;
    } kinds[] = {{0x6969, "NFS"},        {0x517b, "SMB"},        {0xff534d42, "SMB"},
                 {0xfe534d42, "SMB"},    {0x5346414f, "AFS"},    {0x6b414653, "AFS"},
                 {0x01021997, "9p"},     {0x65735546, "FUSE"},   {0x00c36400, "Ceph"},
                 {0x73757245, "Coda"},   {0x0bd00bd0, "Lustre"}, {0x47504653, "GPFS"},
                 {0x19830326, "BeeGFS"}, {0x01161970, "GFS2"},   {0x7461636f, "OCFS2"},
                 {0x786f4256, "vboxsf"}};
    struct statfs facts;
    if (statfs(path, &facts) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].type == (uint32_t)facts.f_type)
            return kinds[i].name;
    return NULL;
}

int folder_sync(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some network file systems have no such thing, and leave names to their server. */
    int problem = folder >= 0 && (fsync(folder) == 0 || errno == EINVAL) ? 0 : errno;
    if (folder >= 0)
        close(folder);
    return problem;
}

int folder_sync_above(const char *path)
{
    char *copy = must(strdup(path));
    int problem = folder_sync(dirname(copy));
    free(copy);
    return problem;
}

char *temporary_folder_make(void)
{
    const char *place = getenv("TMPDIR");
    char *path = path_join(place && *place ? place : "/var/tmp", "mazed-XXXXXX");
    if (mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool file_duplicate(const char *original, const char *copy)
{
    int from = open(original, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return false;
    int to = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    ssize_t count = to < 0 ? -1 : 1;
    while (count > 0)
        count = sendfile(to, from, NULL, INT32_MAX);
    int problem = errno;
    close(from);
    if (to >= 0)
        close(to);
    errno = problem;
    return count == 0;
}
