#include "client/submissions/claims.h"

#include "base/memory.h"
#include "client/submissions/spelling.h"
#include "client/submissions/text.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS "-_ "
#define JOINERS "and und et y"
/* Words that name nobody, as in "ada final v2". */
#define FILLERS                                                                                \
    JOINERS " [0-9] [0-9][0-9] v[0-9] hw hw[0-9]* lab[0-9]* homework* assignment* submission " \
            "bot maze final late new old copy main master team group"

json_t *claims_find_prefixes(const struct submissions *submissions)
{
    json_t *counts = must(json_object()), *shared = must(json_object()), *count;
    json_int_t plain = 0;
    for (size_t i = 0; i < submissions->count; i++) {
        const struct sender *sender = &submissions->items[i].sender;
        if (sender->system != SYSTEM_NONE)
            continue;
        plain++;
        for (const char *end = sender->name; (end = strpbrk(end, SEPARATORS));) {
            char *prefix = text_copy(sender->name, (size_t)(++end - sender->name));
            json_int_t before = json_integer_value(json_object_get(counts, prefix));
            json_object_set_new(counts, prefix, json_integer(before + 1));
            free(prefix);
        }
    }
    const char *prefix;
    json_object_foreach (counts, prefix, count) {
        if (json_integer_value(count) >= 2 && 2 * json_integer_value(count) > plain)
            json_object_set_new(shared, prefix, json_true());
    }
    json_decref(counts);
    return shared;
}

size_t claims_prefix_length(const json_t *prefixes, const char *name)
{
    size_t longest = 0;
    for (const char *end = name; (end = strpbrk(end, SEPARATORS));) {
        char *prefix = text_copy(name, (size_t)(++end - name));
        if (json_object_get(prefixes, prefix))
            longest = strlen(prefix);
        free(prefix);
    }
    return longest;
}

static const json_t *find(const struct matcher *self, enum roster_key key, const char *text)
{
    return roster_index_find(self->index, key, text);
}

static void add_places(struct claim *claim, const json_t *places)
{
    for (size_t i = 0; i < json_array_size(places); i++)
        if (!places_hold(claim->places, place_at(places, i)))
            json_array_append(claim->places, json_array_get(places, i));
}

/* Returns true, since the search ends here. */
static bool doubt(const struct matcher *self, const json_t *places, struct claim *claim)
{
    enum {
        MOST_NAMED = 4
    };
    struct buffer names = {0};
    size_t count = json_array_size(places);
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        buffer_printf(&names, "%s%s", i ? " or " : "",
                      self->students->items[place_at(places, i)].name.text);
    text_add_sentence(&claim->remark, "It could be from %s%s, so it counts for none of them.",
                      buffer_text(&names), count > MOST_NAMED ? " or others" : "");
    buffer_clear(&names);
    json_array_clear(claim->places);
    json_array_extend(claim->places, (json_t *)places);
    claim->certainty = CERTAIN_NOT;
    return true;
}

/* For a name that should be one student's. False if it is nobody's. */
static bool claim_one(const struct matcher *self, const json_t *places, enum certainty certainty,
                      struct claim *claim)
{
    if (json_array_size(places) > 1)
        return doubt(self, places, claim);
    add_places(claim, places);
    claim->certainty = places ? certainty : CERTAIN_NOT;
    return places != NULL;
}

static bool claim_group(const struct matcher *self, const char *name, struct claim *claim)
{
    const json_t *members = find(self, BY_GROUP, name);
    if (members) {
        json_array_extend(claim->places, (json_t *)members);
        claim->certainty = CERTAIN_BY_GROUP;
    }
    return members != NULL;
}

static bool claim_whole(const struct matcher *self, const char *name, bool may_be_login,
                        struct claim *claim)
{
    /* "Ben Sample" must not go to whichever of the two has that as an identifier. */
    const json_t *exact =
        may_be_login && !strchr(name, ' ') ? find(self, BY_EXACT_LOGIN, name) : NULL;
    return claim_one(self, exact ? exact : find(self, BY_ANY_NAME, name), CERTAIN_BY_NAME, claim) ||
           claim_group(self, name, claim);
}

/* The longest run of words from *first that is a key. Steps over it, or else over one word. */
static const json_t *find_run(const struct matcher *self, const struct words *words, int *first,
                              enum roster_key key)
{
    for (int end = words->count; end > *first; end--) {
        char *run = words_join(words, *first, end);
        const json_t *places = find(self, key, run);
        free(run);
        if (places) {
            *first = end;
            return places;
        }
    }
    ++*first;
    return NULL;
}

static bool word_fits(const struct words *words, int place, const char *patterns)
{
    char *word = words_join(words, place, place + 1);
    bool fits = text_fits(word, patterns);
    free(word);
    return fits;
}

/* First names count only in a list: "Ben Thomas" is one stranger, and not Ben and Thomas. */
static bool is_list(const char *name, const struct words *words)
{
    for (int i = 1; i + 1 < words->count; i++)
        if (word_fits(words, i, JOINERS))
            return true;
    return strpbrk(name, "&+") != NULL;
}

/* For a label made of several names, or of a name and other words. With BY_ANY_NAME, whose keys
 * are short enough to turn up by chance, those words must all be fillers. */
static bool claim_parts(const struct matcher *self, const char *name, enum roster_key key,
                        struct claim *claim)
{
    struct words words = words_of(name);
    const json_t *shared = NULL;
    bool has_first_names = key == BY_ANY_NAME && is_list(name, &words), is_explained = true;
    for (int next = 0; next < words.count && is_explained;) {
        int first = next;
        const json_t *places = find_run(self, &words, &next, key);
        if (!places && has_first_names) {
            next = first;
            places = find_run(self, &words, &next, BY_FIRST_NAME);
        }
        is_explained = places || key != BY_ANY_NAME || word_fits(&words, first, FILLERS);
        shared = json_array_size(places) > 1 ? places : shared;
        if (json_array_size(places) == 1)
            add_places(claim, places);
    }
    words_release(&words);
    if (is_explained && shared)
        return doubt(self, shared, claim);
    if (!is_explained)
        json_array_clear(claim->places);
    size_t count = json_array_size(claim->places);
    claim->certainty = count > 1 ? CERTAIN_BY_GROUP : count ? CERTAIN_IN_PART : CERTAIN_NOT;
    if (count > 1)
        text_add_sentence(&claim->remark, "\"%s\" names %zu students, and counts for each.", name,
                          count);
    return count > 0;
}

/* Tries what follows each separator, up to limit. */
static bool claim_after_prefix(const struct matcher *self, const char *name, size_t limit,
                               struct claim *claim)
{
    for (size_t cut = 1; cut <= limit; cut++)
        if (strchr(SEPARATORS, name[cut - 1]) && claim_whole(self, name + cut, true, claim))
            return true;
    return false;
}

/* For a prefix that no other label bears out. */
static bool claim_after_dash(const struct matcher *self, const char *name, struct claim *claim)
{
    for (const char *dash = name; (dash = strchr(dash, '-'));) {
        if (!claim_whole(self, ++dash, true, claim))
            continue;
        if (claim->certainty != CERTAIN_NOT)
            claim->certainty = CERTAIN_IN_PART;
        return true;
    }
    return false;
}

static bool claim_plain(const struct matcher *self, const char *name, struct claim *claim)
{
    size_t prefix = claims_prefix_length(self->prefixes, name);
    /* Once the assignment's prefix is known, maze-mary-ann is not ann's. */
    return claim_whole(self, name, true, claim) || claim_after_prefix(self, name, prefix, claim) ||
           claim_parts(self, name, BY_ANY_NAME, claim) ||
           (prefix && claim_parts(self, name + prefix, BY_ANY_NAME, claim)) ||
           claim_parts(self, name, BY_FULL_NAME, claim) ||
           (!prefix && claim_after_dash(self, name, claim)) ||
           claim_one(self, find(self, BY_HALF_NAME, name + prefix), CERTAIN_IN_PART, claim);
}

/* Whether nothing in a label's name speaks against the student whom its number points to. */
static bool resembles(const struct matcher *self, const char *name, size_t place)
{
    const char *real_name = self->students->items[place].real_name;
    const char *moodle_word = self->index->rows[place].moodle_word;
    char *folded = spelling_fold(name);
    struct words words = words_of(real_name ? real_name : "");
    bool does = !real_name || (moodle_word && strstr(folded, moodle_word));
    for (int i = 0; i < words.count && !does; i++) {
        char *word = words_join(&words, i, i + 1);
        does = strlen(word) > 1 && strstr(folded, word);
        free(word);
    }
    words_release(&words);
    free(folded);
    return does;
}

static bool claim_by_id(const struct matcher *self, const struct sender *sender,
                        struct claim *claim)
{
    bool is_moodle = sender->system == SYSTEM_MOODLE;
    const json_t *numbered = find(self, is_moodle ? BY_MOODLE_ID : BY_CANVAS_ID, sender->id);
    if (json_array_size(numbered) != 1)
        return false;
    size_t place = place_at(numbered, 0);
    const json_t *named = find(self, BY_ANY_NAME, sender->name);
    if (named && !places_hold(named, place)) {
        json_t *both = must(json_copy((json_t *)numbered));
        json_array_extend(both, (json_t *)named);
        doubt(self, both, claim);
        json_decref(both);
        return true;
    }
    /* Under a group's name, Moodle puts the group's number and Canvas that of a member. */
    bool is_alike = named || resembles(self, sender->name, place);
    if (!is_alike && is_moodle)
        return false;
    if (!is_alike)
        text_add_sentence(&claim->remark, "Matched by the ID %s alone: Canvas calls it \"%s\".",
                          sender->id, sender->name);
    return claim_one(self, numbered, CERTAIN_BY_ID, claim);
}

static void remark_on_other_id(const struct matcher *self, const struct sender *sender,
                               struct claim *claim)
{
    if (claim->certainty != CERTAIN_BY_NAME || !*sender->id)
        return;
    const struct roster_row *row = &self->index->rows[place_at(claim->places, 0)];
    if (sender->system == SYSTEM_MOODLE ? row->moodle_word != NULL : row->has_canvas_id)
        text_add_sentence(&claim->remark,
                          "Matched by name, though the roster has another number than %s.",
                          sender->id);
}

static void claim_from_system(const struct matcher *self, const struct sender *sender,
                              struct claim *claim)
{
    if (claim_group(self, sender->name, claim) || claim_by_id(self, sender, claim))
        return;
    /* Moodle may put a group's name and a dash in front. */
    if (!claim_whole(self, sender->name, false, claim) &&
        !claim_after_dash(self, sender->name, claim))
        claim_parts(self, sender->name, BY_FULL_NAME, claim);
    remark_on_other_id(self, sender, claim);
}

struct claim claim_make(const struct matcher *matcher, const struct submission *submission)
{
    struct claim claim = {.places = must(json_array())};
    if (submission->sender.system == SYSTEM_NONE)
        claim_plain(matcher, submission->sender.name, &claim);
    else
        claim_from_system(matcher, &submission->sender, &claim);
    if (claim.certainty == CERTAIN_IN_PART)
        text_add_sentence(&claim.remark, "\"%s\" matches only in part. Check that it is theirs.",
                          submission->sender.name);
    return claim;
}

void claim_release(struct claim *claim)
{
    json_decref(claim->places);
    free(claim->remark);
}
