#include "client/submissions/unpacker.h"

#include "base/memory.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIB = 1 << 20,
    LINK_HOPS = 8,
};

struct unpacker {
    const struct submission_limits *limits;
    size_t *download_bytes;
    size_t bytes, count; /* so far, archives and links included */
    struct effort effort;
    struct file_set files;
    struct file_set links; /* the contents of each are the path that it leads to */
    bool is_refused;
    struct error refusal;
};

struct unpacker *unpacker_new(const struct submission_limits *limits, size_t *download_bytes)
{
    struct unpacker *unpacker = allocate(sizeof *unpacker);
    *unpacker = (struct unpacker){.limits = limits,
                                  .download_bytes = download_bytes,
                                  .effort = {.entries = 100000, .bytes = (int64_t)1024 * MIB}};
    return unpacker;
}

/* What it held is given back, so that one student's excess costs the others nothing. */
static bool refuse(struct unpacker *unpacker, const char *name, const char *reason)
{
    *unpacker->download_bytes -= unpacker->bytes;
    unpacker->bytes = 0;
    unpacker->is_refused = true;
    file_set_release(&unpacker->files);
    return fail(&unpacker->refusal, ERROR_BAD_REQUEST, "%.150s is refused: it %s.", name, reason);
}

static bool refuse_excess(struct unpacker *unpacker, const char *name, const char *whole,
                          size_t limit, const char *unit)
{
    char *reason = text_format("takes the %s past %zu %s", whole, limit, unit);
    refuse(unpacker, name, reason);
    free(reason);
    return false;
}

static bool check_room(struct unpacker *unpacker, const char *name, size_t size)
{
    const struct submission_limits *limits = unpacker->limits;
    if (unpacker->count >= limits->files)
        return refuse_excess(unpacker, name, "submission", limits->files, "files");
    if (size > limits->bytes - unpacker->bytes)
        return refuse_excess(unpacker, name, "submission", limits->bytes / MIB, "MiB");
    if (size > limits->download_bytes - *unpacker->download_bytes)
        return refuse_excess(unpacker, name, "whole download", limits->download_bytes / MIB, "MiB");
    return true;
}

static bool charge(struct unpacker *unpacker, const char *name, size_t size)
{
    if (!check_room(unpacker, name, size))
        return false;
    unpacker->count++;
    unpacker->bytes += size;
    *unpacker->download_bytes += size;
    return true;
}

/* Where the entries of a listing belong. */
struct origin {
    struct listing *listing;
    const char *home, *place;
    const char *archive; /* how messages name it; NULL for the download itself */
    int nesting;
};

static void add_entry(struct unpacker *unpacker, const struct origin *origin,
                      const struct entry *entry);

static void add_archive(struct unpacker *unpacker, const struct file *file, const char *name)
{
    if (file->nesting >= unpacker->limits->nesting) {
        refuse_excess(unpacker, name, "submission", (size_t)unpacker->limits->nesting,
                      "archives, one inside another");
        return;
    }
    struct listing listing;
    struct error error;
    char *folder = path_folder(file->path);
    struct origin origin = {.listing = &listing,
                            .home = "",
                            .place = folder,
                            .archive = name,
                            .nesting = file->nesting + 1};
    if (!listing_of_archive(&listing, NULL, &file->contents, &unpacker->effort, &error))
        refuse(unpacker, name, error.message);
    for (size_t i = 0; i < listing.count && !unpacker->is_refused; i++)
        add_entry(unpacker, &origin, &listing.entries[i]);
    listing_release(&listing);
    free(folder);
}

static bool load(struct unpacker *unpacker, struct listing *listing, const struct entry *entry,
                 const char *name, struct buffer *contents)
{
    struct error error;
    if (!check_room(unpacker, name, (size_t)entry->size))
        return false;
    if (!listing_load(listing, entry, unpacker->limits->bytes - unpacker->bytes, contents, &error))
        return refuse(unpacker, name, error.message);
    /* Again, since the size in a header may be a lie. */
    return charge(unpacker, name, contents->length);
}

static void add_file(struct unpacker *unpacker, const struct origin *origin,
                     const struct entry *entry, const char *name)
{
    struct file file = {.path = path_under(origin->place, path_within(entry->path, origin->home)),
                        .nesting = origin->nesting};
    if (load(unpacker, origin->listing, entry, name, &file.contents)) {
        if (!path_is_archive(file.path)) {
            file_set_add(&unpacker->files, file);
            return;
        }
        add_archive(unpacker, &file, name);
    }
    free(file.path);
    buffer_clear(&file.contents);
}

static void add_link(struct unpacker *unpacker, const struct origin *origin,
                     const struct entry *entry, const char *name)
{
    const char *target = entry->target ? path_within(entry->target, origin->home) : NULL;
    if (!target) {
        refuse(unpacker, name, "is a link that points outside its folder");
    } else if (charge(unpacker, name, 0)) {
        struct file link = {.path =
                                path_under(origin->place, path_within(entry->path, origin->home)),
                            .nesting = origin->nesting};
        char *path = path_under(origin->place, target);
        buffer_add_text(&link.contents, path);
        free(path);
        file_set_add(&unpacker->links, link);
    }
}

static void add_entry(struct unpacker *unpacker, const struct origin *origin,
                      const struct entry *entry)
{
    const char *rest = path_within(entry->path, origin->home);
    char *name = origin->archive ? text_format("%s in %s", entry->path, origin->archive)
                                 : text_format("%s", *rest ? rest : entry->path);
    if (entry->fault)
        refuse(unpacker, name, entry->fault);
    else if (entry->kind == ENTRY_LINK)
        add_link(unpacker, origin, entry, name);
    else if (entry->kind == ENTRY_FILE)
        add_file(unpacker, origin, entry, name);
    free(name);
}

void unpacker_add(struct unpacker *unpacker, struct listing *listing, const struct entry *entry,
                  const char *home, const char *place)
{
    if (!unpacker->is_refused)
        add_entry(unpacker, &(struct origin){.listing = listing, .home = home, .place = place},
                  entry);
}

/* A link becomes a copy of the file or folder that it leads to, among the first count files. */
static void copy_target(struct unpacker *unpacker, struct file *link, size_t count)
{
    struct file *last = link, *next;
    for (int hops = 0; hops < LINK_HOPS; hops++)
        if ((next = file_set_find(&unpacker->links, "", buffer_text(&last->contents))))
            last = next;
    const char *target = buffer_text(&last->contents);
    if (path_within(link->path, target))
        return;
    for (size_t i = 0; i < count && !unpacker->is_refused; i++) {
        const struct file *original = &unpacker->files.items[i];
        const char *rest = path_within(original->path, target);
        if (!rest || !charge(unpacker, link->path, original->contents.length))
            continue;
        struct file copy = {.path = path_under(link->path, rest), .nesting = link->nesting};
        buffer_add(&copy.contents, original->contents.bytes, original->contents.length);
        file_set_add(&unpacker->files, copy);
    }
}

bool unpacker_finish(struct unpacker *unpacker, struct file_set *files, struct error *error)
{
    for (size_t i = 0, count = unpacker->files.count;
         i < unpacker->links.count && !unpacker->is_refused; i++)
        copy_target(unpacker, &unpacker->links.items[i], count);
    bool is_whole = !unpacker->is_refused;
    *files = unpacker->files;
    *error = unpacker->refusal;
    file_set_release(&unpacker->links);
    free(unpacker);
    return is_whole;
}
