/* Accounts for a whole class, from an uploaded list: all of them, or none. */
#include "base/secrets.h"
#include "protocol/message.h"
#include "protocol/new_names.h"
#include "server/room/look_alikes.h"
#include "server/session/admin/admin.h"
#include "server/session/deferred_reply.h"
#include "server/session/nodes/nodes.h"

#include <stdlib.h>
#include <string.h>

struct student {
    struct name name;
    char *details;
    struct account *account; /* until the roster is saved */
    bool is_new, was_listed;
    char *looks_like;                        /* the name of an account or a classmate, or NULL */
    char token[TOKEN_SIZE], hash[HASH_SIZE]; /* empty until one is offered or drawn */
};

struct roster_reply {
    struct deferred_reply reply;
    struct student *students;
    size_t count;
    struct account_record *records;
    const json_t *others; /* what the other nodes say of its look-alikes, while it is checked */
    FILE *tokens;         /* made first, since a token that cannot be told is lost */
};

static bool is_object_of_strings(json_t *object)
{
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each))
        if (!json_is_string(json_object_iter_value(each)))
            return false;
    return json_is_object(object);
}

/* A host who writes a token down before sending it cannot lose it with the reply. */
static bool read_offered_token(const json_t *offer, struct student *student, struct error *error)
{
    if (!offer || json_is_null(offer))
        return true;
    const char *token = json_string_value(offer);
    if (json_string_length(offer) != TOKEN_SIZE - 1 ||
        strspn(token, "0123456789abcdef") != TOKEN_SIZE - 1)
        return fail(error, ERROR_BAD_REQUEST, "The token of %s must be %d lower-case hex digits.",
                    student->name.text, TOKEN_SIZE - 1);
    memcpy(student->token, token, TOKEN_SIZE);
    secret_hash(token, student->hash);
    return true;
}

static bool read_student(const struct accounts *accounts, json_t *entry, struct student *student,
                         struct error *error)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    json_t *details = json_object_get(entry, "details");
    if (!name || !is_object_of_strings(details))
        return fail(
            error, ERROR_BAD_REQUEST,
            "Each entry of a roster needs a \"name\" and \"details\", an object of strings.");
    if (!account_name_parse(name, &student->name, error) ||
        !read_offered_token(json_object_get(entry, "token"), student, error))
        return false;
    student->details = must(json_dumps(details, JSON_COMPACT));
    student->account = accounts_find(accounts, student->name.key);
    student->is_new = !student->account;
    student->was_listed = student->account && student->account->details;
    return student->is_new || *student->account->token_hash ||
           fail(error, ERROR_RATE_LIMITED, "The account %s is being made or deleted. Try again.",
                student->name.text);
}

/* seen has the names' keys and the tokens' hashes so far. A hash is too long to be a name. */
static bool check_unique(const struct accounts *accounts, const struct student *student,
                         json_t *seen, struct error *error)
{
    if (json_object_get(seen, student->name.key))
        return fail(error, ERROR_NAME_TAKEN, "The roster has %s twice.", student->name.text);
    json_object_set_new(seen, student->name.key, json_true());
    if (!student->is_new || !*student->token)
        return true;
    if (json_object_get(seen, student->hash) || accounts_find_token(accounts, student->token))
        return fail(error, ERROR_BAD_REQUEST, "The token of %s is also somebody else's.",
                    student->name.text);
    json_object_set_new(seen, student->hash, json_true());
    return true;
}

static bool read_students(const struct accounts *accounts, json_t *list, struct roster_reply *self,
                          struct error *error)
{
    size_t size = json_array_size(list);
    if (size == 0 || size > ACCOUNTS_MAX)
        return fail(error, ERROR_BAD_REQUEST,
                    "A roster is an uploaded JSON array of 1 to %d entries.", ACCOUNTS_MAX);
    self->students = allocate(size * sizeof *self->students);
    json_t *seen = must(json_object());
    int total = accounts->all.count;
    bool is_sound = true;
    while (is_sound && self->count < size) {
        struct student *student = &self->students[self->count];
        is_sound = read_student(accounts, json_array_get(list, self->count++), student, error) &&
                   check_unique(accounts, student, seen, error);
        total += student->is_new;
    }
    json_decref(seen);
    return is_sound &&
           (total <= ACCOUNTS_MAX ||
            fail(error, ERROR_FORBIDDEN, "The server has a limit of %d accounts.", ACCOUNTS_MAX));
}

/* Names each seat that looks like one of the question's, under that one's key. */
json_t *answer_look_alikes(struct service *service, const json_t *question)
{
    const json_t *names = json_object_get(question, "names");
    json_t *seated = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        struct name name;
        struct looks looks;
        if (!name_parse(json_string_value(json_array_get(names, i)), &name, &(struct error){0}))
            continue;
        looks_of(&name, &looks);
        const struct name *other = look_alikes_find_seated(service->lobby, &looks);
        if (other)
            json_object_set_new(seated, name.key, json_string(other->text));
    }
    return json_pack("{so}", "seated", seated);
}

static const char *seated_elsewhere(const json_t *others, const struct name *name)
{
    const json_t *seated = NULL;
    for (size_t i = 0; !seated && i < json_array_size(others); i++)
        seated = json_object_get(json_object_get(json_array_get(others, i), "seated"), name->key);
    return json_string_value(seated);
}

/* False if the command has to wait for the answers. */
static bool ask_about_disguises(struct session *session, const struct request *request,
                                struct hearsay *heard)
{
    if (!session->service->cluster)
        return true;
    json_t *list = json_loads(buffer_text(admin_upload_of(session)), 0, NULL);
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct name name;
        if (name_parse(field_text(json_array_get(list, i), "name"), &name, &(struct error){0}) &&
            name_is_disguised(&name))
            json_array_append_new(names, json_string(name.text));
    }
    json_decref(list);
    return routing_ask_all(session, request,
                           json_pack("{ss so}", "ask", "look_alikes", "names", names), heard);
}

/* Real names may look alike, and each student needs an account all the same. A name in disguise is
 * a slip in the list. */
static bool check_looks(const struct service *service, const struct look_index *newcomers,
                        const json_t *others, struct student *student, struct error *error)
{
    const struct name *name = &student->name;
    struct error cause;
    if (!new_name_check(name, &cause))
        return fail(error, cause.code, "The roster has %s. %s", name->text, cause.message);
    struct looks looks;
    looks_of(name, &looks);
    const struct name *other = look_index_find(&service->accounts.looks, &looks);
    other = other ? other : look_index_find(newcomers, &looks);
    student->looks_like = other ? must(strdup(other->text)) : NULL;
    if (looks.is_ascii || !name_is_disguised(name))
        return true;
    other = other ? other : look_alikes_find_seated(service->lobby, &looks);
    const char *like = other ? other->text : seated_elsewhere(others, name);
    return !like || fail(error, ERROR_NAME_TAKEN,
                         "The roster's %s looks like %s, and mixes scripts or has styled letters. "
                         "Type it again.",
                         name->text, like);
}

static bool check_newcomers(const struct service *service, struct roster_reply *self,
                            struct error *error)
{
    struct look_index newcomers = {0};
    for (size_t i = 0; i < self->count; i++)
        if (self->students[i].is_new)
            look_index_add(&newcomers, &self->students[i].name);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < self->count; i++)
        is_sound = !self->students[i].is_new ||
                   check_looks(service, &newcomers, self->others, &self->students[i], error);
    for (size_t i = 0; i < self->count; i++)
        look_index_remove(&newcomers, &self->students[i].name);
    return is_sound;
}

static void release_students(struct roster_reply *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->students[i].details);
        free(self->students[i].looks_like);
    }
    free(self->students);
    free(self->records);
}

/* A new student gets an account, which nobody can use until it is saved. */
static struct account_record record_of(struct accounts *accounts, struct student *student)
{
    if (student->is_new)
        student->account = accounts_add(accounts, &student->name);
    if (student->is_new && !*student->token) {
        secret_token(student->token);
        secret_hash(student->token, student->hash);
    }
    return (struct account_record){.key = student->name.key,
                                   .name = student->name.text,
                                   .token_hash = student->is_new ? student->hash : NULL,
                                   .details = student->details,
                                   .is_new = student->is_new};
}

static const char *former_state(const struct student *student)
{
    return student->is_new ? "new" : student->was_listed ? "listed" : "registered";
}

/* Returns what the host is told of the student, or NULL if another node has just deleted it. */
static json_t *enrol(struct service *service, const struct student *student)
{
    struct account *account = accounts_find(&service->accounts, student->name.key);
    if (!account)
        return NULL;
    account_set_details(account, student->details);
    if (student->is_new) {
        account_set_hash(&service->accounts, account, student->hash);
        lobby_reserve_name(service->lobby, &student->name, NULL);
        look_alikes_put_out(service->lobby, &student->name);
    }
    bool has_token = strcmp(student->hash, account->token_hash) == 0;
    return json_pack("{ss ss ss* ss*}", "name", account->name.text, "was", former_state(student),
                     "token", has_token ? student->token : NULL, "looks_like", student->looks_like);
}

static void enrol_all(struct deferred_reply *reply)
{
    struct roster_reply *self = (struct roster_reply *)reply;
    json_t *list = must(json_array());
    for (size_t i = 0; i < self->count; i++)
        json_array_append_new(list, enrol(reply->service, &self->students[i]));
    log_line(reply->service->lobby->log, "a roster of %zu is imported", self->count);
    json_dumpf(list, self->tokens, JSON_COMPACT);
    json_decref(list);
}

static bool tell_tokens(struct deferred_reply *reply)
{
    struct roster_reply *self = (struct roster_reply *)reply;
    if (!reply->has_succeeded) {
        for (size_t i = 0; i < self->count; i++)
            if (self->students[i].is_new)
                accounts_remove(&reply->service->accounts, self->students[i].account);
        fclose(self->tokens);
    }
    release_students(self);
    return reply->has_succeeded && admin_send_file(reply->session, self->tokens);
}

/* Uses up the upload. NULL if it is refused. */
static struct roster_reply *take_roster(struct session *session, const json_t *others,
                                        struct error *error)
{
    struct buffer upload = admin_take_upload(session);
    json_t *list = json_loads(buffer_text(&upload), 0, NULL);
    buffer_clear(&upload);
    struct roster_reply *self = allocate(sizeof *self);
    self->others = others;
    if (read_students(&session->service->accounts, list, self, error) &&
        check_newcomers(session->service, self, error))
        self->tokens = admin_scratch_file(error);
    json_decref(list);
    if (self->tokens)
        return self;
    release_students(self);
    free(self);
    return NULL;
}

bool admin_roster_check(struct session *session, const struct request *request, struct error *error)
{
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if (!ask_about_disguises(session, request, &heard))
        return true;
    struct roster_reply *self = take_roster(session, heard.answers, error);
    if (!self)
        return false;
    json_t *list = must(json_array());
    for (size_t i = 0; i < self->count; i++)
        json_array_append_new(list, json_pack("{ss ss ss*}", "name", self->students[i].name.text,
                                              "was", former_state(&self->students[i]), "looks_like",
                                              self->students[i].looks_like));
    FILE *file = self->tokens;
    json_dumpf(list, file, JSON_COMPACT);
    json_decref(list);
    release_students(self);
    free(self);
    return admin_send_file(session, file);
}

bool admin_roster(struct session *session, const struct request *request, struct error *error)
{
    struct accounts *accounts = &session->service->accounts;
    struct hearsay heard = HEARSAY_OF_NOBODY;
    if (!ask_about_disguises(session, request, &heard))
        return true;
    struct roster_reply *self = take_roster(session, heard.answers, error);
    if (!self)
        return false;
    self->reply = (struct deferred_reply){.take_effect = enrol_all, .finish = tell_tokens};
    self->records = allocate(self->count * sizeof *self->records);
    for (size_t i = 0; i < self->count; i++)
        self->records[i] = record_of(accounts, &self->students[i]);
    storage_save_accounts(session_storage(session), self->records, self->count,
                          defer_admin_to_storage(session, &self->reply));
    return true;
}
