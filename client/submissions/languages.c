#include "client/submissions/languages.h"

#include "client/runner/shell.h"
#include "client/submissions/commands.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <string.h>

#define NEEDS(...) ((const struct recipe_need[]){__VA_ARGS__, {0}})

static const struct language languages[] = {
    {.name = "Python",
     .files = "*.py",
     .main = "__main__|stdin|input (",
     .imports = "import",
     .is_script = true,
     .is_python = true,
     .write = commands_for_python,
     .needs = NEEDS({"python3", "python3"})},
    {.name = "JavaScript",
     .files = "*.js *.mjs *.cjs",
     .main = "stdin|require . main|readFileSync ( 0|readSync ( 0",
     .imports = "require|import|from",
     .is_script = true,
     .write = commands_for_javascript,
     .needs = NEEDS({"node", "nodejs"})},
    {.name = "C",
     .files = "*.c",
     .main = "main (",
     .imports = "include",
     .write = commands_for_c,
     .needs = NEEDS({"gcc", "gcc"})},
    {.name = "C++",
     .files = "*.cpp *.cc *.cxx *.c++",
     .main = "main (",
     .imports = "include",
     .write = commands_for_c,
     .needs = NEEDS({"g++", "g++"})},
    {.name = "Java",
     .files = "*.java",
     .main = "void main (",
     .write = commands_for_java,
     .needs = NEEDS({"javac", "default-jdk-headless"}, {"java", "default-jdk-headless"})},
    {.name = "C#",
     .files = "*.cs",
     .main = "void Main (|int Main (|Task Main (|> Main (",
     .write = commands_for_csharp,
     .needs = NEEDS({"mcs", "mono-mcs"}, {"mono", "mono-runtime"})},
    {.name = "Go",
     .files = "*.go",
     .main = "func main (",
     .imports = "import",
     .write = commands_for_go,
     .needs = NEEDS({"go", "golang-go"})},
    {.name = "Rust",
     .files = "*.rs",
     .main = "fn main (",
     .imports = "mod",
     .write = commands_for_rust,
     .needs = NEEDS({"rustc", "rustc"})},
};

const struct language *language_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (text_fits(path_extension(path), languages[i].files))
            return &languages[i];
    return NULL;
}

bool source_mentions(const struct source *source, const struct source *other)
{
    /* Two files named bot are rivals, whatever they say. */
    return source->language->write == other->language->write &&
           strcmp(source->stem, other->stem) != 0 && json_object_get(source->mentions, other->stem);
}

void command_add_path(struct buffer *command, const char *path)
{
    /* Compilers read further arguments from @FILE. */
    char *word = text_format("%s%s", *path == '-' || *path == '@' ? "./" : "", path);
    buffer_add_byte(command, ' ');
    shell_quote(command, word);
    free(word);
}

bool project_needs(const struct project *project, const struct source *source)
{
    const struct source *entry = project->entry;
    if (source == entry)
        return true;
    if (source->language->write != entry->language->write)
        return false;
    if (!source->is_aside && !source->has_main)
        return true;
    /* A module may have a main of its own, to try it by. A namesake is then an old copy. */
    bool is_used = false;
    for (size_t i = 0; i < project->count; i++) {
        const struct source *other = &project->sources[i];
        if (other == source || (other != entry && (other->is_aside || other->has_main)))
            continue;
        if (strcmp(other->stem, source->stem) == 0)
            return false;
        is_used = is_used || source_mentions(other, source);
    }
    return is_used;
}

const char *project_output(const struct project *project)
{
    return file_set_has_folder(project->files, "bot") ? "bot.out" : "bot";
}
