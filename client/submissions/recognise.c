#include "client/submissions/recognise.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/submissions/code.h"
#include "client/submissions/languages.h"
#include "client/submissions/own_commands.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

#define ENTRY_NAMES "bot main __main__"
#define ASIDE                                                                                 \
    "test tests test[-_.]* *[-_.]test.* *[-_.]tests.* *.spec.* tests.* conftest.py setup.py " \
    "build.rs module-info.java *.config.* .* old backup backups examples docs vendor obj"
#define SAY_HOW "a file " OWN_COMMANDS_FILE " with the line \"run: COMMAND\""

enum {
    MOST_SOURCES = 300 /* each is compared with every other */
};

/* How surely a program starts in a file. */
enum rank {
    RANK_MODULE,
    RANK_UNUSED_SCRIPT,
    RANK_USED_MAIN,
    RANK_MAIN,
    RANK_USED_NAMED,
    RANK_NAMED,
};

bool recognise_is_source(const char *path)
{
    return language_of(path) != NULL;
}

/* By letter case too, so that Contest.java is not a test. */
static bool is_test_class(const char *stem)
{
    const char *word = strstr(stem, "Test");
    return word && (text_fits(word, "Test Tests") || (word == stem && word[4] < 'a'));
}

static struct source examine(struct file *file, const struct language *language, bool is_alone)
{
    struct source source = {
        .file = file,
        .language = language,
        .stem = path_stem(file->path),
        .code = code_without_comments(&file->contents, language->is_python, language->is_script)};
    source.has_main = code_has_any(source.code, language->main);
    source.is_aside = path_has_part(file->path, ASIDE, &(size_t){0}) || is_test_class(source.stem);
    if (is_alone)
        return source;
    /* An import may name its file in quotes. */
    char *code = code_without_comments(&file->contents, language->is_python, language->imports);
    source.mentions = must(json_object());
    code_collect_words(code, language->imports, source.mentions);
    free(code);
    return source;
}

static bool fail_for_no_source(const struct file_set *files, struct error *error)
{
    if (files->count == 0)
        return fail(error, ERROR_BAD_REQUEST, "There are no files in it, or only compiled ones.");
    return fail(error, ERROR_BAD_REQUEST,
                "There is no Python, JavaScript, C, C++, C#, Java, Go or Rust in it, only %.80s%s. "
                "For another language, add " SAY_HOW ".",
                files->items[0].path, files->count > 1 ? " and other files" : "");
}

static bool find_sources(struct project *project, struct error *error)
{
    struct file_set *files = project->files;
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += recognise_is_source(files->items[i].path);
    if (count == 0)
        return fail_for_no_source(files, error);
    if (count > MOST_SOURCES)
        return fail(error, ERROR_BAD_REQUEST,
                    "There are more than %d source files. Add " SAY_HOW ".", MOST_SOURCES);
    project->sources = allocate(count * sizeof *project->sources);
    bool is_all_aside = true;
    for (size_t i = 0; i < files->count; i++) {
        const struct language *language = language_of(files->items[i].path);
        if (!language)
            continue;
        project->sources[project->count] = examine(&files->items[i], language, count == 1);
        is_all_aside &= project->sources[project->count++].is_aside;
    }
    for (size_t i = 0; i < project->count && is_all_aside; i++)
        project->sources[i].is_aside = false;
    return true;
}

static enum rank rank_of(const struct project *project, const struct source *source)
{
    bool is_used = false, is_used_by_named = false;
    for (size_t i = 0; i < project->count; i++) {
        const struct source *other = &project->sources[i];
        if (other->is_aside || !source_mentions(other, source))
            continue;
        is_used = true;
        is_used_by_named |= text_fits(other->stem, ENTRY_NAMES);
    }
    bool is_unused_script = source->language->is_script && !is_used;
    if (text_fits(source->stem, ENTRY_NAMES) && (source->has_main || is_unused_script))
        return is_used_by_named ? RANK_USED_NAMED : RANK_NAMED;
    if (source->has_main)
        return is_used ? RANK_USED_MAIN : RANK_MAIN;
    return is_unused_script && strcmp(source->stem, "__init__") != 0 ? RANK_UNUSED_SCRIPT
                                                                     : RANK_MODULE;
}

/* Between two of one rank: negative if the first is the entry, and 0 if nothing tells. */
static int break_tie(const struct source *one, const struct source *other, enum rank rank)
{
    if (one->language != other->language)
        return 0;
    /* Without a main the compiler says best what is wrong. */
    if (rank == RANK_MODULE && !one->language->is_script)
        return -1;
    return rank >= RANK_USED_NAMED ? path_depth(one->file->path) - path_depth(other->file->path)
                                   : 0;
}

static bool fail_for_rivals(const struct source *one, const struct source *other,
                            struct error *error)
{
    if (one->language != other->language)
        return fail(error, ERROR_BAD_REQUEST,
                    "It mixes %s (%.80s) and %s (%.80s). Keep one, or add " SAY_HOW ".",
                    one->language->name, one->file->path, other->language->name, other->file->path);
    return fail(error, ERROR_BAD_REQUEST,
                "The program may start in %.70s or in %.70s. Keep one, name only that one bot%s, "
                "or add " SAY_HOW ".",
                one->file->path, other->file->path, path_extension(one->file->path));
}

static bool choose_entry(struct project *project, struct error *error)
{
    const struct source *rival = NULL;
    enum rank best = RANK_MODULE;
    for (size_t i = 0; i < project->count; i++) {
        struct source *source = &project->sources[i];
        if (source->is_aside)
            continue;
        enum rank rank = rank_of(project, source);
        bool is_tie = project->entry && rank == best;
        int order = !project->entry ? 1
                    : is_tie        ? break_tie(project->entry, source, rank)
                                    : (int)rank - (int)best;
        if (order == 0)
            rival = source;
        if (order <= 0)
            continue;
        /* Lying nearer the top settles nothing against another language. */
        if (!is_tie || (rival && rival->language == source->language))
            rival = NULL;
        project->entry = source;
        best = rank;
    }
    return !rival || fail_for_rivals(project->entry, rival, error);
}

/* Students do hand in bot.py beside bot_final.py. */
static void note_other_program(struct project *project)
{
    for (const struct source *other = project->sources; other < project->sources + project->count;
         other++) {
        if (other == project->entry || other->is_aside || !other->has_main ||
            source_mentions(project->entry, other))
            continue;
        project_note(project, "%s was run, though %s looks like a program too.",
                     project->entry->file->path, other->file->path);
        return;
    }
}

static void write_recipe(struct project *project, struct recipe *recipe)
{
    const struct language *language = project->entry->language;
    struct commands commands = {.needs = language->needs};
    note_other_program(project);
    language->write(project, &commands);
    if (project->note.length > 0) {
        project->note.length--;
        recipe->note = text_take(&project->note);
        unicode_make_printable(recipe->note);
    }
    recipe->language = language->name;
    recipe->build = text_take(&commands.build);
    recipe->run = text_take(&commands.run);
    recipe->needs = commands.needs;
}

bool recognise(struct file_set *files, struct recipe *recipe, bool *has_main, struct error *error)
{
    file_set_unwrap(files);
    file_set_mend_scripts(files);
    if (!own_commands_read(files, recipe, error))
        return false;
    *has_main = recipe->run != NULL;
    if (recipe->run)
        return true;
    struct project project = {.files = files};
    bool is_understood = find_sources(&project, error) && choose_entry(&project, error);
    if (is_understood && project.entry) {
        *has_main = project.entry->has_main;
        write_recipe(&project, recipe);
    }
    for (size_t i = 0; i < project.count; i++) {
        free(project.sources[i].stem);
        free(project.sources[i].code);
        json_decref(project.sources[i].mentions);
    }
    free(project.sources);
    return is_understood;
}
