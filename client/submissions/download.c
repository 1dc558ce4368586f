#include "client/submissions/download.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/submissions/layout.h"
#include "client/submissions/paths.h"
#include "client/submissions/recognise.h"
#include "client/submissions/text.h"
#include "client/submissions/unpacker.h"

#include <ctype.h>
#include <jansson.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

struct draft {
    struct submission submission;
    struct unpacker *unpacker;
};

struct download {
    struct listing *listing;
    const struct submission_limits *limits;
    size_t bytes;
    struct draft *drafts;
    size_t count, capacity;
    json_t *places; /* in drafts, by sender */
};

static char *printable(const char *text)
{
    char *copy = must(strdup(text));
    unicode_make_printable(copy);
    return copy;
}

/* A course system gives one student several files or folders. Any other label stands alone. */
static struct draft *draft_for(struct download *self, const char *text, const struct label *label)
{
    const struct sender *sender = &label->sender;
    char *key = sender->system == SYSTEM_NONE
                    ? text_format("/%s", text)
                    : text_format("%d/%s/%s", sender->system, sender->id, sender->name);
    const json_t *known = json_object_get(self->places, key);
    size_t place = known ? (size_t)json_integer_value(known) : self->count;
    if (place >= self->count) {
        json_object_set_new_nocheck(self->places, key, json_integer((json_int_t)place));
        self->drafts =
            array_grow(self->drafts, &self->capacity, self->count + 1, sizeof *self->drafts);
        self->drafts[self->count++] =
            (struct draft){.submission = {.label = printable(text),
                                          .sender = {.system = sender->system,
                                                     .name = printable(sender->name),
                                                     .id = printable(sender->id)}},
                           .unpacker = unpacker_new(self->limits, &self->bytes)};
    }
    struct draft *draft = &self->drafts[place];
    draft->submission.is_late |= label->is_late;
    free(key);
    return draft;
}

/* What a child of the class's folder is called in its submission. A new string. */
static char *place_of(const struct child *child, const struct label *label)
{
    const char *name = label->file_name;
    if (!child->is_folder && (!*name || text_fits(name, ". ..")))
        return must(strdup("file"));
    if (child->is_folder && text_fits(name, ". .."))
        return must(strdup(""));
    /* ada.py bears its student's name, which is no part of the program. */
    if (label->sender.system == SYSTEM_NONE && recognise_is_source(name)) {
        char *place = text_format("bot%s", path_extension(name));
        for (char *letter = place; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        return place;
    }
    /* Canvas makes bot.tar-2.gz, which has to be known for an archive at once. */
    char *bare = label_without_attempt(name);
    if (path_is_archive(bare))
        return bare;
    free(bare);
    return must(strdup(name));
}

static void add_to_child(struct download *self, const struct entry *entry, const char *folder,
                         const struct child *child)
{
    struct label label = label_parse(child->name, child->is_folder);
    struct draft *draft = draft_for(self, child->name, &label);
    char *home = path_under(folder, child->name), *place = place_of(child, &label);
    draft->submission.is_clone |= entry->is_clone && strcmp(entry->path, home) == 0;
    unpacker_add(draft->unpacker, self->listing, entry, home, place);
    free(home);
    free(place);
    sender_release(&label.sender);
}

static struct draft *draft_named(struct download *self, const char *text)
{
    struct label label = {.sender = {.name = (char *)text, .id = ""}};
    return draft_for(self, text, &label);
}

/* Files that would then have the same name, like level-1.txt and level-2.txt, keep their own. */
static void drop_attempt_numbers(struct file_set *files)
{
    json_t *counts = must(json_object());
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < files->count; i++) {
            struct file *file = &files->items[i];
            if (file->nesting || path_depth(file->path))
                continue;
            char *bare = label_without_attempt(file->path);
            json_int_t count = json_integer_value(json_object_get(counts, bare));
            if (pass == 0)
                json_object_set_new_nocheck(counts, bare, json_integer(count + 1));
            else if (count == 1)
                memcpy(file->path, bare, strlen(bare) + 1);
            free(bare);
        }
    }
    json_decref(counts);
}

static void make_digest(struct submission *submission)
{
    const struct recipe *recipe = &submission->recipe;
    uint8_t hash[SHA256_DIGEST_LENGTH];
    SHA256((const uint8_t *)submission->files.bytes, submission->files.length, hash);
    struct buffer text = {0};
    for (size_t i = 0; i < sizeof hash; i++)
        buffer_printf(&text, "%02x", hash[i]);
    buffer_printf(&text, "\n%s\n%s\n%d\n%s", recipe->build ? recipe->build : "",
                  recipe->run ? recipe->run : "", recipe->speaks_mms,
                  submission->problem ? submission->problem : "");
    secret_hash(buffer_text(&text), submission->digest);
    buffer_clear(&text);
}

/* Returns whether it shows where it starts. */
static bool finish_draft(struct draft *draft)
{
    struct submission *submission = &draft->submission;
    struct file_set files;
    struct error error;
    bool has_main = false, is_whole = unpacker_finish(draft->unpacker, &files, &error);
    if (submission->sender.system == SYSTEM_CANVAS)
        drop_attempt_numbers(&files);
    if (is_whole && file_set_settle(&files, &error) &&
        recognise(&files, &submission->recipe, &has_main, &error))
        file_set_write_tar(&files, &submission->files);
    else
        submission->problem = must(strdup(error.message));
    file_set_release(&files);
    make_digest(submission);
    return has_main;
}

static int compare_labels(const void *one, const void *other)
{
    return strcmp(((const struct submission *)one)->label,
                  ((const struct submission *)other)->label);
}

static size_t finish(struct download *self, struct submissions *submissions)
{
    size_t programs = 0;
    *submissions = (struct submissions){
        .items = allocate((self->count + 1) * sizeof *submissions->items), .count = self->count};
    for (size_t i = 0; i < self->count; i++) {
        programs += finish_draft(&self->drafts[i]);
        submissions->items[i] = self->drafts[i].submission;
    }
    qsort(submissions->items, submissions->count, sizeof *submissions->items, compare_labels);
    free(self->drafts);
    json_decref(self->places);
    return programs;
}

size_t download_split(struct listing *listing, const char *folder,
                      const struct submission_limits *limits, struct submissions *submissions)
{
    struct download self = {.listing = listing, .limits = limits, .places = must(json_object())};
    for (size_t i = 0; i < listing->count; i++) {
        const struct entry *entry = &listing->entries[i];
        struct child child;
        if (entry->is_stray) {
            unpacker_add(draft_named(&self, entry->path)->unpacker, listing, entry, "", "");
        } else if (layout_child(entry, folder, &child)) {
            add_to_child(&self, entry, folder, &child);
            free(child.name);
        }
    }
    return finish(&self, submissions);
}

void download_take_whole(struct listing *listing, const char *label,
                         const struct submission_limits *limits, struct submissions *submissions)
{
    struct download self = {.listing = listing, .limits = limits, .places = must(json_object())};
    struct draft *draft = draft_named(&self, label);
    for (size_t i = 0; i < listing->count; i++)
        unpacker_add(draft->unpacker, listing, &listing->entries[i], "", "");
    finish(&self, submissions);
}
