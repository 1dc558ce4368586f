/* C, C++, Go and Rust, which compile to a program. */
#include "client/submissions/commands.h"

#include "base/memory.h"
#include "client/runner/shell.h"
#include "client/submissions/code.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

#define HEADERS "*.h *.hpp *.hh *.hxx"

static bool holds(const struct file *file, const char *text)
{
    return file->contents.length &&
           memmem(file->contents.bytes, file->contents.length, text, strlen(text));
}

/* A file that another includes would be compiled twice. */
static bool is_included(const struct project *project, const struct source *source)
{
    for (size_t i = 0; i < project->count && source != project->entry; i++) {
        const struct source *other = &project->sources[i];
        if (!other->is_aside && json_object_get(other->mentions, path_name(source->file->path)))
            return true;
    }
    return false;
}

static void add_header_folder(const char *path, json_t *added, struct buffer *build)
{
    size_t start = 0;
    bool is_in_include = path_has_part(path, "include", &start);
    char *folder = is_in_include ? text_copy(path, start + strlen("include")) : path_folder(path);
    if (!json_object_get(added, folder)) {
        json_object_set_new_nocheck(added, folder, json_true());
        /* With -I, a student's string.h or time.h would hide the system's. */
        buffer_add_text(build, is_in_include ? " -I" : " -iquote");
        command_add_path(build, *folder ? folder : ".");
    }
    free(folder);
}

/* Returns whether a header includes jansson. */
static bool add_header_folders(const struct project *project, struct buffer *build)
{
    bool is_flat = true, uses_jansson = false;
    for (size_t i = 0; i < project->files->count; i++) {
        const char *path = project->files->items[i].path;
        is_flat &= !path_depth(path) || !(text_fits(path, HEADERS) || language_of(path));
    }
    json_t *added = must(json_object());
    for (size_t i = 0; i < project->files->count; i++) {
        const struct file *file = &project->files->items[i];
        if (!text_fits(file->path, HEADERS))
            continue;
        uses_jansson |= holds(file, "jansson.h");
        if (!is_flat)
            add_header_folder(file->path, added, build);
    }
    json_decref(added);
    return uses_jansson;
}

void commands_for_c(struct project *project, struct commands *commands)
{
    const struct language *cpp = language_of("bot.cpp");
    struct buffer files = {0};
    bool uses_jansson = add_header_folders(project, &files), is_cpp = false;
    for (size_t i = 0; i < project->count; i++) {
        const struct source *source = &project->sources[i];
        if (!project_needs(project, source))
            continue;
        uses_jansson |= holds(source->file, "jansson.h");
        is_cpp |= source->language == cpp;
        if (!is_included(project, source))
            command_add_path(&files, source->file->path);
    }
    if (is_cpp)
        commands->needs = cpp->needs;
    buffer_printf(&commands->build, "%s -O2 -o %s%s%s -lm", is_cpp ? "g++ -std=gnu++20" : "gcc",
                  project_output(project), buffer_text(&files), uses_jansson ? " -ljansson" : "");
    buffer_printf(&commands->run, "./%s", project_output(project));
    buffer_clear(&files);
}

/* Makes the top the nearest folder above the entry that has this file, and returns the file.
 * entry is the path of that source, and is shortened to suit. */
static struct file *enter_folder_of(struct project *project, const char *manifest, char *entry)
{
    char *folder = path_folder(entry);
    while (*folder && !file_set_find(project->files, folder, manifest)) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
    }
    const char *rest = path_within(entry, folder);
    memmove(entry, rest, strlen(rest) + 1);
    file_set_enter(project->files, folder);
    free(folder);
    return file_set_find(project->files, "", manifest);
}

/* Before 1.21, Go cannot read the "go 1.22.1" and "toolchain" lines that later ones write. */
static void mend_go_mod(struct file *file)
{
    char *lines = text_take(&file->contents);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        if (text_starts_with(line, "go 1."))
            line[5 + strspn(line + 5, DIGITS)] = '\0';
        if (!text_starts_with(line, "toolchain "))
            buffer_printf(&file->contents, "%s%s", line, rest ? "\n" : "");
    }
    free(lines);
}

static void add_go_files(const struct project *project, const char *folder, struct buffer *build)
{
    for (size_t i = 0; i < project->count; i++) {
        const struct source *source = &project->sources[i];
        const char *name = path_within(source->file->path, folder);
        if (name && !path_depth(name) && project_needs(project, source))
            command_add_path(build, source->file->path);
    }
}

void commands_for_go(struct project *project, struct commands *commands)
{
    char *entry = must(strdup(project->entry->file->path));
    struct file *module = enter_folder_of(project, "go.mod", entry);
    char *folder = path_folder(entry);
    buffer_printf(&commands->build, "CGO_ENABLED=0 GOPROXY=off GOMAXPROCS=1 go build -o %s",
                  project_output(project));
    if (module) {
        mend_go_mod(module);
        char *package = path_under(".", folder);
        command_add_path(&commands->build, package);
        free(package);
    } else {
        add_go_files(project, folder, &commands->build);
    }
    buffer_printf(&commands->run, "./%s", project_output(project));
    free(folder);
    free(entry);
}

/* The first name that is set after the heading, as a new string; or NULL. */
static char *find_cargo_name(const char *manifest, const char *heading)
{
    const char *section = strstr(manifest, heading);
    const char *value = section ? code_find(section, "name =") : NULL;
    value = value ? strpbrk(value, "\"'") : NULL;
    return value ? text_copy(value + 1, strcspn(value + 1, "\"'\n")) : NULL;
}

static char *find_cargo_program(const struct file *manifest, const char *entry)
{
    char *text = code_without_comments(&manifest->contents, true, true);
    char *name = find_cargo_name(text, "[[bin]]");
    if (!name)
        name =
            path_within(entry, "src/bin") ? path_stem(entry) : find_cargo_name(text, "[package]");
    free(text);
    return name ? name : must(strdup("bot"));
}

static void build_with_cargo(struct project *project, char *program, struct commands *commands)
{
    static const struct recipe_need needs[] = {{"cargo", "cargo"}, {"rustc", "rustc"}, {0}};
    commands->needs = needs;
    buffer_add_text(&commands->build, "cargo build --offline --release -j 1");
    buffer_add_text(&commands->run, "./target/release/");
    shell_quote(&commands->run, program);
    free(program);
    /* One that locks no crate says nothing, in a format that an older cargo refuses. */
    struct file *lock = file_set_find(project->files, "", "Cargo.lock");
    if (lock && !holds(lock, "source = "))
        file_set_remove(project->files, lock);
}

void commands_for_rust(struct project *project, struct commands *commands)
{
    char *entry = must(strdup(project->entry->file->path));
    const struct file *manifest = enter_folder_of(project, "Cargo.toml", entry);
    if (manifest) {
        build_with_cargo(project, find_cargo_program(manifest, entry), commands);
    } else {
        /* rustc names the crate after the file, and refuses "my bot". */
        bool is_odd = text_fits(project->entry->stem, "-* *[!a-z0-9_-]*");
        buffer_printf(&commands->build, "rustc --edition 2021 -O%s -o %s",
                      is_odd ? " --crate-name bot" : "", project_output(project));
        command_add_path(&commands->build, entry);
        buffer_printf(&commands->run, "./%s", project_output(project));
    }
    free(entry);
}
