/* Python and JavaScript, whose build only checks the syntax. */
#include "client/submissions/commands.h"

#include "base/memory.h"
#include "client/runner/shell.h"
#include "client/submissions/code.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

typedef void source_adder(const struct source *source, struct buffer *command);

/* Adds the entry and what it imports. A broken draft beside them harms nobody. */
static void add_imported(const struct project *project, source_adder *add, struct buffer *command)
{
    size_t *queue = allocate(project->count * sizeof *queue), count = 1;
    bool *is_queued = allocate(project->count * sizeof *is_queued);
    queue[0] = (size_t)(project->entry - project->sources);
    is_queued[queue[0]] = true;
    for (size_t next = 0; next < count; next++) {
        const struct source *source = &project->sources[queue[next]];
        add(source, command);
        for (size_t i = 0; i < project->count; i++) {
            const struct source *other = &project->sources[i];
            if (!is_queued[i] && !other->is_aside && source_mentions(source, other)) {
                is_queued[i] = true;
                queue[count++] = i;
            }
        }
    }
    free(queue);
    free(is_queued);
}

/* The folder above the outermost package that holds the entry; else its own. A new string. */
static char *find_import_root(const struct project *project)
{
    char *folder = path_folder(project->entry->file->path);
    while (*folder && file_set_find(project->files, folder, "__init__.py")) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
    }
    return folder;
}

/* path is the entry's, from the import root. */
static bool imports_own_package(const struct source *entry, const char *path)
{
    if (!strchr(path, '/'))
        return false;
    int length = (int)strcspn(path, "/");
    char *phrases = text_format("from .|from %.*s|import %.*s", length, path, length, path);
    bool is_plain = (size_t)length <= strcspn(path, " |-.");
    bool does = code_has_any(entry->code, is_plain ? phrases : "from .");
    free(phrases);
    return does;
}

static void run_as_module(const char *root, const char *path, struct buffer *run)
{
    char *module = text_copy(path, (size_t)(path_extension(path) - path));
    for (char *slash = module; (slash = strchr(slash, '/'));)
        *slash = '.';
    if (*root) {
        buffer_add_text(run, "env PYTHONPATH=");
        shell_quote(run, root);
        buffer_add_byte(run, ' ');
    }
    buffer_add_text(run, "python3 -m ");
    shell_quote(run, module);
    free(module);
}

static void add_python_file(const struct source *source, struct buffer *build)
{
    command_add_path(build, source->file->path);
}

void commands_for_python(struct project *project, struct commands *commands)
{
    buffer_add_text(&commands->build, "python3 -m py_compile");
    add_imported(project, add_python_file, &commands->build);
    const char *path = project->entry->file->path;
    char *root = find_import_root(project);
    if (imports_own_package(project->entry, path_within(path, root))) {
        run_as_module(root, path_within(path, root), &commands->run);
    } else {
        buffer_add_text(&commands->run, "python3");
        command_add_path(&commands->run, path);
    }
    free(root);
}

static bool is_module(const char *code)
{
    for (const char *line = code; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        if (text_starts_with(line, "import ") || text_starts_with(line, "export "))
            return true;
    }
    return false;
}

static void add_javascript_check(const struct source *source, struct buffer *build)
{
    /* node --check passes any .js file in which it meets an import, unless it is told the type. */
    bool needs_type = text_fits(source->file->path, "*.js") && is_module(source->code);
    buffer_printf(build, "%snode --check%s", build->length ? " && " : "",
                  needs_type ? " --input-type=module <" : "");
    command_add_path(build, source->file->path);
}

void commands_for_javascript(struct project *project, struct commands *commands)
{
    add_imported(project, add_javascript_check, &commands->build);
    buffer_add_text(&commands->run, "node");
    command_add_path(&commands->run, project->entry->file->path);
}
