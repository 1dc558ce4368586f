#include "client/submissions/layout.h"

#include "base/memory.h"
#include "client/submissions/labels.h"
#include "client/submissions/paths.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

#define TEACHERS_FILES "README* LICENSE* *.csv *.tsv *.xlsx *.ods *.yml *.json index.html"
#define PROJECT_FILES \
    "bot.* main.* maze.txt Makefile CMakeLists.txt go.mod Cargo.toml pom.xml __init__.py"
#define PROJECT_FOLDERS "src lib include test tests"
#define CLASS_FOLDERS "*submissions* class students download* *abgaben* *entregas* *devoirs*"

static bool is_from_system(const char *name)
{
    struct label label = label_parse(name, true);
    bool is_from = label.sender.system != SYSTEM_NONE;
    sender_release(&label.sender);
    return is_from;
}

bool layout_child(const struct entry *entry, const char *folder, struct child *child)
{
    const char *rest = entry->is_stray ? NULL : path_within(entry->path, folder);
    if (!rest || !*rest)
        return false;
    size_t length = strcspn(rest, "/");
    *child = (struct child){.name = text_copy(rest, length),
                            .is_folder = rest[length] || entry->kind == ENTRY_FOLDER};
    bool is_teachers = (*rest == '.' && !entry->fault) ||
                       (!child->is_folder && text_fits(child->name, TEACHERS_FILES));
    if (!is_teachers || is_from_system(child->name))
        return true;
    free(child->name);
    return false;
}

/* What lies directly in a folder. */
struct survey {
    char *first; /* the name of a child; NULL if there is none */
    bool has_several, has_files;
    bool has_system_names;
    bool is_project;
};

static struct survey survey(const struct listing *listing, const char *folder)
{
    struct survey found = {0};
    for (size_t i = 0; i < listing->count; i++) {
        const struct entry *entry = &listing->entries[i];
        struct child child;
        found.is_project |= entry->is_clone && strcmp(entry->path, folder) == 0;
        if (!layout_child(entry, folder, &child))
            continue;
        bool is_archive = !child.is_folder && path_is_archive(child.name);
        found.has_system_names = found.has_system_names || is_from_system(child.name);
        found.is_project |=
            text_fits(child.name, child.is_folder ? PROJECT_FOLDERS : PROJECT_FILES);
        found.has_files |= !child.is_folder && !is_archive;
        found.has_several |= found.first && strcmp(found.first, child.name) != 0;
        if (found.first)
            free(child.name);
        else
            found.first = child.name;
    }
    return found;
}

enum verdict {
    VERDICT_STUDENT,
    VERDICT_CLASS,
    VERDICT_DOUBTFUL,
    VERDICT_LOOK_FURTHER,
};

static enum verdict judge(const char *name, const struct survey *inside, const char *download)
{
    if (inside->has_system_names)
        return VERDICT_CLASS;
    if (is_from_system(name) || !inside->first)
        return VERDICT_STUDENT;
    if (text_fits(name, "*submissions") && inside->has_several)
        return VERDICT_CLASS;
    if (inside->is_project)
        return VERDICT_STUDENT;
    if (text_fits(name, CLASS_FOLDERS) || strcmp(name, download) == 0)
        return VERDICT_CLASS;
    if (inside->has_several)
        return inside->has_files ? VERDICT_DOUBTFUL : VERDICT_CLASS;
    return VERDICT_LOOK_FURTHER;
}

struct layout layout_find(const struct listing *listing, const char *path)
{
    enum {
        DEEPEST = 16
    };
    struct layout layout = {.folder = must(strdup(""))};
    char *download = path_stem(path), *folder = must(strdup(""));
    struct survey found = survey(listing, folder);
    for (int depth = 0; found.first && !found.has_several && depth < DEEPEST; depth++) {
        char *inner = path_under(folder, found.first);
        free(folder);
        free(found.first);
        folder = inner;
        found = survey(listing, folder);
        enum verdict verdict = judge(path_name(folder), &found, download);
        if (verdict == VERDICT_STUDENT)
            break;
        if (verdict == VERDICT_DOUBTFUL)
            layout.doubtful = must(strdup(folder));
        if (verdict == VERDICT_CLASS) {
            free(layout.folder);
            layout.folder = must(strdup(folder));
        }
    }
    free(found.first);
    free(folder);
    free(download);
    return layout;
}

bool layout_is_from_system(const struct listing *listing)
{
    struct layout layout = layout_find(listing, "");
    struct survey found = survey(listing, layout.folder);
    free(found.first);
    free(layout.folder);
    free(layout.doubtful);
    return found.has_system_names;
}
