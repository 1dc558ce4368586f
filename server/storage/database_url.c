#include "server/storage/database_url.h"

#include "base/memory.h"

#include <string.h>

bool is_database_url(const char *text)
{
    return strstr(text, "postgresql://") == text || strstr(text, "postgres://") == text;
}

/* Rather too much than too little, since it may be malformed. */
static void conceal(char *word)
{
    char *url = strstr(word, "postgres");
    char *rest = url ? strstr(url, "://") : NULL;
    if (!rest)
        return;
    char *parameter = strstr(rest, "password=");
    if (parameter)
        memset(parameter + strlen("password="), '*', strlen(parameter) - strlen("password="));
    char *colon = strchr(rest + 1, ':');
    char *at = strrchr(rest, '@');
    if (colon && at && colon < at)
        memset(colon + 1, '*', (size_t)(at - colon - 1));
}

char **database_urls_conceal(int count, char **words)
{
    size_t size = ((size_t)count + 1) * sizeof *words;
    for (int i = 0; i < count; i++)
        size += strlen(words[i]) + 1;
    char **copy = allocate(size);
    char *text = (char *)(copy + count + 1);
    for (int i = 0; i < count; i++) {
        copy[i] = text;
        text = stpcpy(text, words[i]) + 1;
        conceal(words[i]);
    }
    return copy;
}
