#include "client/lib/chart.h"

#include "base/memory.h"
#include "protocol/names.h"
#include "protocol/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A cell is its tile, or 0 while unseen, so the unseen pages of a huge maze cost nothing. */
enum {
    CELL_VISITED = 0x80,
    MOST_SIDE = 4096,
};

void chart_forget(struct chart *chart)
{
    struct chart fresh = {.edition = chart->edition + 1,
                          .is_watched = chart->is_watched,
                          .on_change = chart->on_change,
                          .context = chart->context};
    memcpy(fresh.self, chart->self, sizeof fresh.self);
    free(chart->cells);
    *chart = fresh;
}

bool chart_contains(const struct chart *chart, struct point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < chart->width && at.y < chart->height;
}

static uint8_t *cell_at(const struct chart *chart, struct point at)
{
    return &chart->cells[at.y * chart->width + at.x];
}

char chart_tile(const struct chart *chart, struct point at)
{
    if (!chart_contains(chart, at))
        return TILE_WALL;
    char tile = (char)(*cell_at(chart, at) & ~CELL_VISITED);
    return tile ? tile : (char)TILE_UNSEEN;
}

bool chart_is_visited(const struct chart *chart, struct point at)
{
    return chart_contains(chart, at) && (*cell_at(chart, at) & CELL_VISITED);
}

bool chart_is_lit(const struct chart *chart, struct point at)
{
    int x = at.x - chart->lit_centre.x + chart->radius;
    int y = at.y - chart->lit_centre.y + chart->radius;
    return x >= 0 && y >= 0 && x < VIEW_MAX_SIDE && y < VIEW_MAX_SIDE && (chart->lit[y] >> x & 1);
}

bool chart_has_riddle(const struct chart *chart)
{
    return *chart->riddle.kind && !chart->is_finished && chart_tile(chart, chart->at) == TILE_CHEST;
}

const char *chart_refusal(const struct chart *chart, struct action action)
{
    if (action.kind == ACTION_ANSWER && chart_tile(chart, chart->at) != TILE_CHEST)
        return "There is no chest here.";
    if (action.kind != ACTION_CAST)
        return NULL;
    for (int i = 0; i < chart->spell_count; i++)
        if (strcasecmp(chart->spells[i].name, action.word) == 0)
            return chart->spells[i].wait > 0 ? "That spell is not ready yet." : NULL;
    return chart->spell_count > 0 ? "There is no such spell." : "Only a wizard has spells.";
}

void chart_pass_turn(struct chart *chart)
{
    for (int i = 0; i < chart->spell_count; i++)
        if (chart->spells[i].wait > 0 && (chart->saw_blow || !chart->spells[i].heals))
            chart->spells[i].wait--;
    chart->saw_blow = false;
}

static void set_tile(struct chart *chart, struct point at, char tile)
{
    if (!chart_contains(chart, at) || tile == TILE_UNSEEN)
        return;
    uint8_t *cell = cell_at(chart, at);
    uint8_t visited = tile == TILE_VISITED ? CELL_VISITED : *cell & CELL_VISITED;
    if (tile != TILE_WALL && (tile < 'A' || tile > 'Z'))
        tile = TILE_FLOOR;
    bool is_changed = chart_tile(chart, at) != tile;
    *cell = (uint8_t)tile | visited;
    if (is_changed && chart->on_change)
        chart->on_change(chart->context, at);
}

static struct point point_of(const json_t *object)
{
    return (struct point){field_int(object, "x"), field_int(object, "y")};
}

static void lay_rows(struct chart *chart, struct point corner, const json_t *rows)
{
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (int x = 0; row && row[x]; x++)
            set_tile(chart, (struct point){corner.x + x, corner.y + (int)y}, row[x]);
    }
}

static bool begin_round(struct chart *chart, const json_t *json)
{
    chart->rival_count = chart->more_rivals = chart->orc.life = 0;
    chart->riddle.kind[0] = '\0';
    chart->is_returning = false;
    if (chart->cells && strcmp(chart->key, field_text(json, "key")) == 0)
        return false;
    chart_forget(chart);
    snprintf(chart->key, sizeof chart->key, "%s", field_text(json, "key"));
    chart->round = field_int(json, "round");
    while (chart->mode < MODE_COUNT &&
           strcmp(mode_name(chart->mode), field_text(json, "mode")) != 0)
        chart->mode++;
    chart->width = int_max(int_min(field_int(json, "width"), MOST_SIDE), 0);
    chart->height = int_max(int_min(field_int(json, "height"), MOST_SIDE), 0);
    chart->left = chart->treasures = field_int(json, "treasures");
    chart->exits = field_int(json, "exits");
    chart->orcs_left = chart->orcs = field_int(json, "orcs");
    chart->cells = allocate((size_t)chart->width * (size_t)chart->height);
    return true;
}

static void stand(struct chart *chart, const json_t *json)
{
    chart->steps = field_number(json, "steps");
    chart->score = field_int(json, "score");
    chart->is_placed = chart_contains(chart, point_of(json));
    if (!chart->is_placed)
        return;
    chart->at = point_of(json);
    *cell_at(chart, chart->at) |= CELL_VISITED;
}

static void take_fighter(struct chart *chart, const json_t *view)
{
    const json_t *spells = json_object_get(view, "spells");
    chart->life = field_int(view, "life");
    chart->orcs_left = field_int(view, "orcs");
    COPY_TEXT(chart->weapon, view, "weapon");
    chart->has_only_fists = strcmp(field_text(view, "weapon_kind"), "fists") == 0;
    chart->spell_count = int_min((int)json_array_size(spells), SPELL_COUNT);
    for (int i = 0; i < chart->spell_count; i++) {
        const json_t *spell = json_array_get(spells, (size_t)i);
        COPY_TEXT(chart->spells[i].name, spell, "name");
        chart->spells[i].power = field_int(spell, "power");
        chart->spells[i].wait = field_int(spell, "wait");
        chart->spells[i].heals = strcmp(chart->spells[i].name, "heal") == 0;
    }
    chart->saw_blow = false;
}

static void take_riddle(struct chart_riddle *riddle, const json_t *json)
{
    COPY_TEXT(riddle->kind, json, "kind");
    COPY_TEXT(riddle->text, json, "text");
    COPY_TEXT(riddle->isbn, json, "isbn");
    riddle->from = field_int(json, "from");
    riddle->to = field_int(json, "to");
    riddle->percent = field_int(json, "percent");
}

static void take_view(struct chart *chart, const json_t *json)
{
    if (chart->mode == MODE_QUEST)
        take_fighter(chart, json);
    stand(chart, json);
    chart->turn = field_number(json, "turn");
    chart->left = field_int(json, "left");
    chart->bumped = field_is_true(json, "bump");

    const json_t *rows = json_object_get(json, "rows");
    int side = (int)json_array_size(rows);
    if (!chart->is_placed || side > VIEW_MAX_SIDE)
        return;
    chart->radius = side / 2;
    chart->lit_centre = chart->at;
    memset(chart->lit, 0, sizeof chart->lit);
    for (int y = 0; y < side; y++) {
        const char *row = json_string_value(json_array_get(rows, (size_t)y));
        for (int x = 0; row && row[x] && x < side; x++)
            chart->lit[y] |= (uint32_t)(row[x] != TILE_UNSEEN) << x;
    }
    lay_rows(chart, (struct point){chart->at.x - chart->radius, chart->at.y - chart->radius}, rows);
}

/* No view comes with the last move, so what it took has to be worked out. */
static void take_finish(struct chart *chart, const json_t *json)
{
    int before = chart->score;
    chart->is_finished = true;
    chart->bumped = false;
    chart->rival_count = chart->more_rivals = chart->orc.life = 0;
    /* One that comes with a seat may be of the round before, and so of another maze. */
    if (chart->is_returning)
        return;
    stand(chart, json);
    if (chart->is_placed && chart->score > before) {
        chart->left = int_max(chart->left - 1, 0);
        set_tile(chart, chart->at, TILE_FLOOR);
    }
}

static struct chart_rival rival_of(const json_t *json)
{
    struct chart_rival rival = {.at = point_of(json), .life = field_int(json, "life")};
    COPY_TEXT(rival.name, json, "name");
    return rival;
}

static void take_others(struct chart *chart, const json_t *json)
{
    const json_t *players = json_object_get(json, "players");
    chart->rival_count = chart->orc.life = 0;
    chart->more_rivals = field_int(json, "more");
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (strcmp(field_text(player, "kind"), "orc") == 0)
            chart->orc = rival_of(player);
        else if (chart->rival_count < OTHERS_MAX)
            chart->rivals[chart->rival_count++] = rival_of(player);
    }
}

static void take_frame(struct chart *chart, const json_t *json)
{
    const json_t *patches = json_object_get(json, "tiles");
    chart->orc = rival_of(json_object_get(json, "orc"));
    chart->turn = field_number(json, "turn");
    chart->left = field_int(json, "left");
    for (size_t i = 0; i < json_array_size(patches); i++) {
        const json_t *patch = json_array_get(patches, i);
        lay_rows(chart, point_of(patch), json_object_get(patch, "rows"));
    }
}

static void take_welcome(struct chart *chart, const json_t *json)
{
    if (chart->is_watched || !field_is_true(json, "resumed"))
        chart_forget(chart);
    COPY_TEXT(chart->self, json, "name");
    chart->is_watched = false;
    chart->is_returning = true;
}

bool chart_update(struct chart *chart, const struct message *message)
{
    const json_t *json = message->json;
    switch (message->type) {
    case EVENT_ROUND:
        return begin_round(chart, json);
    case EVENT_WELCOME:
        take_welcome(chart, json);
        break;
    case EVENT_WATCHING: /* another view of the same round may show less */
        chart_forget(chart);
        chart->is_watched = true;
        break;
    case EVENT_MAP:
        lay_rows(chart, point_of(json), json_object_get(json, "rows"));
        break;
    case EVENT_VIEW:
        chart->is_finished = false;
        take_view(chart, json);
        break;
    case EVENT_FINISH:
        take_finish(chart, json);
        break;
    case EVENT_TAKEN:
        chart->left = int_max(chart->left - 1, 0);
        set_tile(chart, point_of(json), TILE_FLOOR);
        break;
    case EVENT_OTHERS:
        take_others(chart, json);
        break;
    case EVENT_FIGHT:
        chart->saw_blow |= strcmp(field_text(json, "what"), "blow") == 0;
        break;
    case EVENT_RIDDLE:
        take_riddle(&chart->riddle, json);
        break;
    case EVENT_FRAME:
        take_frame(chart, json);
        break;
    default:
        break;
    }
    return false;
}
