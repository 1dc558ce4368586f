#include "client/arena/bout.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "client/arena/contender.h"
#include "client/arena/progress_bar.h"
#include "client/bots/bot.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOOK_MICROSECONDS = 25000,
    SHOWN_LINES = 10,
};

struct bout {
    struct event_base *base;
    struct venue *venue;
    int move_seconds;
    struct progress_bar progress;
    bool has_started, is_finished;
    struct error *error;
    struct bout_seat *places; /* one for each seat */
};

struct bout_seat {
    struct bout *bout;
    const struct entry *entry;
    struct bot *bot; /* one of these two */
    struct contender *contender;
    struct error last_notice;
};

static void print_last_lines(const char *text)
{
    size_t skipped = strlen(text);
    for (int lines = 0; skipped > 0; skipped--)
        if (text[skipped - 1] == '\n' && text[skipped] && ++lines == SHOWN_LINES)
            break;
    char *copy = must(strdup(text + skipped));
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t'))
            *tab = ' ';
        unicode_make_printable(line);
        fprintf(stderr, "  | %s\n", line);
    }
    free(copy);
}

static void on_notice(void *context, const char *sentence, const char *last_errors)
{
    struct bout_seat *place = context;
    if (strcmp(sentence, place->last_notice.message) == 0)
        return;
    fail(&place->last_notice, ERROR_BAD_REQUEST, "%s", sentence);
    progress_bar_erase(&place->bout->progress);
    fprintf(stderr, "maze arena: %s: %s\n", place->entry->name.text, sentence);
    print_last_lines(last_errors);
}

static void on_lost(void *context, const char *why)
{
    const struct bout_seat *place = context;
    fail(place->bout->error, ERROR_UNAVAILABLE, "%s lost its seat: %s", place->entry->name.text,
         why ? why : "The server closed.");
    event_base_loopbreak(place->bout->base);
}

static void on_bot_end(void *context, struct bot *bot, const char *why)
{
    (void)bot;
    on_lost(context, why);
}

static bool enter(struct bout_seat *place, struct identity identity, struct error *error)
{
    const struct bout *bout = place->bout;
    const struct entry *entry = place->entry;
    if (entry->strategy) {
        /* One seed for all, so that copies of a strategy play alike. */
        const struct bot_plan plan = {entry->strategy,
                                      identity,
                                      agent_seed(bout->venue->plan->rules.seed),
                                      .is_private = true,
                                      .on_end = on_bot_end,
                                      .context = place};
        place->bot = bot_start(bout->base, &plan, error);
    } else {
        const struct contender_plan plan = {{entry->command.we_wordv, entry->dialect},
                                            identity,
                                            bout->move_seconds,
                                            on_notice,
                                            on_lost,
                                            place};
        place->contender = contender_start(bout->base, &plan, error);
    }
    return place->bot || place->contender;
}

static bool seat(struct bout_seat *place)
{
    const struct venue *venue = place->bout->venue;
    const char *name = place->entry->name.text;
    json_t *request = with_text(admin_request("token"), "name", name);
    json_object_set_new(request, "create", json_true());
    struct error why;
    json_t *reply = admin_ask(venue->admin, request, &why);
    const struct identity identity = {venue->server.address, name,
                                      .token = field_text(reply, "token")};
    bool is_entered = reply && enter(place, identity, &why);
    json_decref(reply);
    return is_entered || fail(place->bout->error, why.code, "%s: %s", name, why.message);
}

/* The admin may hear of the end before a seat has read how its last maze went. */
static bool is_anyone_playing(const struct bout *bout)
{
    for (int i = 0; i < bout->venue->plan->seats; i++)
        if (bout->places[i].contender && contender_is_playing(bout->places[i].contender))
            return true;
    return false;
}

static void remark_on_steps(struct bout_seat *place)
{
    int count = place->contender ? contender_exhaustions(place->contender) : 0;
    if (count == 0)
        return;
    struct error sentence;
    fail(&sentence, ERROR_BAD_REQUEST,
         "The program ran out of steps in %d %s (--max-steps), and an unfinished maze scores 0.",
         count, count == 1 ? "maze" : "mazes");
    on_notice(place, sentence.message, "");
}

/* Returns whether the contest goes on. */
static bool follow(struct bout *bout, const json_t *status)
{
    const struct venue_plan *plan = bout->venue->plan;
    progress_bar_draw(&bout->progress, field_int(status, "played"), plan->mazes);
    if (!bout->has_started && field_int(status, "connected") == plan->seats) {
        bout->has_started = true;
        return venue_start_contest(bout->venue, bout->error);
    }
    bout->is_finished =
        strcmp(field_text(status, "state"), "finished") == 0 && !is_anyone_playing(bout);
    return !bout->is_finished;
}

static void on_look(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct bout *bout = context;
    json_t *status = admin_ask(bout->venue->admin, admin_request("contest_status"), bout->error);
    if (!status || !follow(bout, status))
        event_base_loopbreak(bout->base);
    json_decref(status);
}

bool bout_play(struct event_base *base, struct venue *venue, const struct lineup *lineup,
               int move_seconds, struct error *error)
{
    struct bout_seat *places = allocate((size_t)lineup->count * sizeof *places);
    struct bout bout = {base, venue, move_seconds, .error = error, .places = places};
    bool are_seated = true;
    for (int i = 0; are_seated && i < lineup->count; i++) {
        places[i] = (struct bout_seat){&bout, &lineup->entries[i]};
        are_seated = seat(&places[i]);
    }
    if (are_seated) {
        struct event *look = must(event_new(base, -1, EV_PERSIST, on_look, &bout));
        event_add(look, &(struct timeval){.tv_usec = LOOK_MICROSECONDS});
        /* Whatever else breaks the loop gives its own reason. */
        fail(error, ERROR_UNAVAILABLE, "Interrupted, so there is no table.");
        event_base_dispatch(base);
        event_free(look);
    }
    progress_bar_erase(&bout.progress);
    for (int i = 0; i < lineup->count; i++) {
        remark_on_steps(&places[i]);
        bot_free(places[i].bot);
        contender_free(places[i].contender);
    }
    free(places);
    return bout.is_finished;
}
