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
    struct unpacker *self = allocate(sizeof *self);
    *self = (struct unpacker){.limits = limits,
                              .download_bytes = download_bytes,
                              .effort = {.entries = 100000, .bytes = (int64_t)1024 * MIB}};
    return self;
}

/* What it held is given back, so that one student's excess costs the others nothing. */
static bool refuse(struct unpacker *self, const char *name, const char *reason)
{
    *self->download_bytes -= self->bytes;
    self->bytes = 0;
    self->is_refused = true;
    file_set_release(&self->files);
    return fail(&self->refusal, ERROR_BAD_REQUEST, "%.150s is refused: it %s.", name, reason);
}

static bool refuse_excess(struct unpacker *self, const char *name, const char *whole, size_t limit,
                          const char *unit)
{
    char *reason = text_format("takes the %s past %zu %s", whole, limit, unit);
    refuse(self, name, reason);
    free(reason);
    return false;
}

static bool check_room(struct unpacker *self, const char *name, size_t size)
{
    const struct submission_limits *limits = self->limits;
    if (self->count >= limits->files)
        return refuse_excess(self, name, "submission", limits->files, "files");
    if (size > limits->bytes - self->bytes)
        return refuse_excess(self, name, "submission", limits->bytes / MIB, "MiB");
    if (size > limits->download_bytes - *self->download_bytes)
        return refuse_excess(self, name, "whole download", limits->download_bytes / MIB, "MiB");
    return true;
}

static bool charge(struct unpacker *self, const char *name, size_t size)
{
    if (!check_room(self, name, size))
        return false;
    self->count++;
    self->bytes += size;
    *self->download_bytes += size;
    return true;
}

/* Where the entries of a listing belong. */
struct origin {
    struct listing *listing;
    const char *home, *place;
    const char *archive; /* how messages name it; NULL for the download itself */
    int nesting;
};

static void add_entry(struct unpacker *self, const struct origin *origin,
                      const struct entry *entry);

static void add_archive(struct unpacker *self, const struct file *file, const char *name)
{
    if (file->nesting >= self->limits->nesting) {
        refuse_excess(self, name, "submission", (size_t)self->limits->nesting,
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
    if (!listing_of_archive(&listing, NULL, &file->contents, &self->effort, &error))
        refuse(self, name, error.message);
    for (size_t i = 0; i < listing.count && !self->is_refused; i++)
        add_entry(self, &origin, &listing.entries[i]);
    listing_release(&listing);
    free(folder);
}

static bool load(struct unpacker *self, struct listing *listing, const struct entry *entry,
                 const char *name, struct buffer *contents)
{
    struct error error;
    if (!check_room(self, name, (size_t)entry->size))
        return false;
    if (!listing_load(listing, entry, self->limits->bytes - self->bytes, contents, &error))
        return refuse(self, name, error.message);
    /* Again, since the size in a header may be a lie. */
    return charge(self, name, contents->length);
}

static void add_file(struct unpacker *self, const struct origin *origin, const struct entry *entry,
                     const char *name)
{
    struct file file = {.path = path_under(origin->place, path_within(entry->path, origin->home)),
                        .nesting = origin->nesting};
    if (load(self, origin->listing, entry, name, &file.contents)) {
        if (!path_is_archive(file.path)) {
            file_set_add(&self->files, file);
            return;
        }
        add_archive(self, &file, name);
    }
    free(file.path);
    buffer_clear(&file.contents);
}

static void add_link(struct unpacker *self, const struct origin *origin, const struct entry *entry,
                     const char *name)
{
    const char *target = entry->target ? path_within(entry->target, origin->home) : NULL;
    if (!target) {
        refuse(self, name, "is a link that points outside its folder");
    } else if (charge(self, name, 0)) {
        struct file link = {.path =
                                path_under(origin->place, path_within(entry->path, origin->home)),
                            .nesting = origin->nesting};
        char *path = path_under(origin->place, target);
        buffer_add_text(&link.contents, path);
        free(path);
        file_set_add(&self->links, link);
    }
}

static void add_entry(struct unpacker *self, const struct origin *origin, const struct entry *entry)
{
    const char *rest = path_within(entry->path, origin->home);
    char *name = origin->archive ? text_format("%s in %s", entry->path, origin->archive)
                                 : text_format("%s", *rest ? rest : entry->path);
    if (entry->fault)
        refuse(self, name, entry->fault);
    else if (entry->kind == ENTRY_LINK)
        add_link(self, origin, entry, name);
    else if (entry->kind == ENTRY_FILE)
        add_file(self, origin, entry, name);
    free(name);
}

void unpacker_add(struct unpacker *self, struct listing *listing, const struct entry *entry,
                  const char *home, const char *place)
{
    if (!self->is_refused)
        add_entry(self, &(struct origin){.listing = listing, .home = home, .place = place}, entry);
}

/* A link becomes a copy of the file or folder that it leads to, among the first count files. */
static void copy_target(struct unpacker *self, struct file *link, size_t count)
{
    struct file *last = link, *next;
    for (int hops = 0; hops < LINK_HOPS; hops++)
        if ((next = file_set_find(&self->links, "", buffer_text(&last->contents))))
            last = next;
    const char *target = buffer_text(&last->contents);
    if (path_within(link->path, target))
        return;
    for (size_t i = 0; i < count && !self->is_refused; i++) {
        const struct file *original = &self->files.items[i];
        const char *rest = path_within(original->path, target);
        if (!rest || !charge(self, link->path, original->contents.length))
            continue;
        struct file copy = {.path = path_under(link->path, rest), .nesting = link->nesting};
        buffer_add(&copy.contents, original->contents.bytes, original->contents.length);
        file_set_add(&self->files, copy);
    }
}

bool unpacker_finish(struct unpacker *self, struct file_set *files, struct error *error)
{
    for (size_t i = 0, count = self->files.count; i < self->links.count && !self->is_refused; i++)
        copy_target(self, &self->links.items[i], count);
    bool is_whole = !self->is_refused;
    *files = self->files;
    *error = self->refusal;
    file_set_release(&self->links);
    free(self);
    return is_whole;
}
