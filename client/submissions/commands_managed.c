/* Java and C#, which run on a virtual machine. */
#include "client/submissions/commands.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "client/runner/shell.h"
#include "client/submissions/code.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

/* Left alone, a JVM sizes its heap and its threads by the whole machine. The heap gets half of the
 * memory, and the rest is for stacks, classes and compiled code. */
#define JAVAC "javac -J-XX:+UseSerialGC -J-XX:ActiveProcessorCount=1 -J-Xmx256m -encoding UTF-8"
#define JAVA                                                                    \
    "java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=1 -Xss8m " \
    "-Xmx$((${MAZE_MEMORY_MIB:-512} / 2))m"

/* javac refuses a byte order mark, and the accents that an editor on Windows saves. */
static void recode(struct file *file)
{
    if (!file->contents.length)
        return;
    struct decoded decoded =
        encoding_decode(ENCODING_UNKNOWN, file->contents.bytes, file->contents.length);
    buffer_clear(&file->contents);
    buffer_add(&file->contents, must(decoded.text), decoded.length);
    free(decoded.text);
}

/* javac insists on Bot.java, which arrives as ada.java or "Bot (1).java". */
static void name_after_class(struct project *project, const struct source *source)
{
    enum {
        LONGEST_NAME = 200
    };
    char *type = code_outer_type(source->code, strchr(source->code, '\0'), true);
    if (type && *type && strlen(type) < LONGEST_NAME) {
        char *folder = path_folder(source->file->path), *name = text_format("%s.java", type);
        if (!file_set_find(project->files, folder, name)) {
            project_note(project, "%s was renamed to %s, after its class.", source->file->path,
                         name);
            free(source->file->path);
            source->file->path = path_under(folder, name);
        }
        free(folder);
        free(name);
    }
    free(type);
}

static void add_main_class(const struct source *entry, struct buffer *run)
{
    const char *main = code_find(entry->code, entry->language->main);
    const char *declared = code_find(entry->code, "package");
    char *type = code_outer_type(entry->code, main ? main : strchr(entry->code, '\0'), false);
    char *package = code_next_name(declared ? declared : "");
    char *name = text_format("%s%s%s", package, *package ? "." : "", type ? type : entry->stem);
    command_add_path(run, name);
    free(name);
    free(package);
    free(type);
}

static void add_class_path(const struct file_set *files, struct commands *commands)
{
    struct buffer path = {0};
    buffer_add_text(&path, "classes");
    for (size_t i = 0; i < files->count; i++)
        if (text_fits(files->items[i].path, "lib/*.jar libs/*.jar") ||
            (text_fits(files->items[i].path, "*.jar") && !path_depth(files->items[i].path)))
            buffer_printf(&path, ":%s", files->items[i].path);
    if (strchr(buffer_text(&path), ':')) {
        buffer_add_text(&commands->build, " -cp");
        command_add_path(&commands->build, path.bytes);
    }
    buffer_add_text(&commands->run, " -cp");
    command_add_path(&commands->run, path.bytes);
    buffer_clear(&path);
}

void commands_for_java(struct project *project, struct commands *commands)
{
    buffer_add_text(&commands->build, JAVAC " -d classes");
    buffer_add_text(&commands->run, JAVA);
    add_class_path(project->files, commands);
    for (size_t i = 0; i < project->count; i++) {
        const struct source *source = &project->sources[i];
        if (!project_needs(project, source))
            continue;
        recode(source->file);
        name_after_class(project, source);
        command_add_path(&commands->build, source->file->path);
    }
    add_main_class(project->entry, &commands->run);
}

void commands_for_csharp(struct project *project, struct commands *commands)
{
    buffer_add_text(&commands->build, "mcs -optimize+ -out:bot.exe");
    for (size_t i = 0; i < project->count; i++)
        if (project_needs(project, &project->sources[i]))
            command_add_path(&commands->build, project->sources[i].file->path);
    buffer_add_text(&commands->run, "mono bot.exe");
}
