/* The bracket as one HTML page. It is cut into trees of at most sixteen lines, each of which fits
 * a screen of 16:9, and the one that ends in the final comes first. */
#include "client/cup/cup.h"

#include "base/unicode.h"
#include "engine/scoring/html.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "<main id=\"maze-cup\">"

enum {
    TREE_STAGES = 4,
    TREE_MATCHES = 1 << (TREE_STAGES - 1), /* in its first stage */
    SHORT_NAME_COLUMNS = 13,
    LONG_NAME_COLUMNS = 18,
    HEAD_BYTES = 8192, /* SIGNATURE is within so many */
};

static const char style[] =
    "<style>body{max-width:none;min-width:55em;margin:.6em .4em;padding:0;"
    "font-size:max(14px,1.75vw)}"
    "h1{font-size:2em;line-height:1.3;margin:0;text-align:center}"
    "h2{font-size:1.1em;margin:1.2em .5em 0}"
    ".trees{display:flex;flex-wrap:wrap;justify-content:center}"
    ".tree{display:flex;break-inside:avoid;margin-bottom:.6em}"
    ".stage{display:flex;flex-direction:column;width:13.7em}"
    ".stages-1,.stages-2{font-size:1.5em}.stages-3{font-size:1.3em}"
    ".stages-1 .slot,.stages-2 .slot,.stages-3 .slot{padding-block:.6em}"
    "h3{font-size:.8em;margin:0;color:#555;text-align:center}"
    ".slot{flex:1;display:flex;align-items:center;position:relative;padding:.15em .5em}"
    ".slot::before,.slot::after{position:absolute;width:.5em;border:0 solid #777}"
    ".stage+.stage .slot::before{content:'';left:0;top:50%;border-top-width:2px}"
    ".stage:not(:last-child) .slot::after{content:'';right:-1px;height:50%;"
    "box-sizing:border-box;border-right-width:2px}"
    ".slot:nth-of-type(odd)::after{top:50%;border-top-width:2px}"
    ".slot:nth-of-type(even)::after{top:0;border-bottom-width:2px}"
    ".match{flex:1;min-width:0;border:1px solid #777;border-radius:.25em;overflow:hidden;"
    "color:#444;text-decoration:none}"
    ".side{display:flex;align-items:center;gap:.35em;height:1.42em;padding:0 .3em}"
    ".won{background:#ffe9a8;color:#000}.score{font-size:.75em}.won .score{font-weight:600}"
    ".seed{font-size:.6em;min-width:1.9em;text-align:right}"
    ".name{flex:1;min-width:0;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}"
    ".long{font-size:.7em;line-height:1;overflow:visible;white-space:normal;word-break:break-all}"
    ".bye{color:#777;font-style:italic}"
    ".notes{font-size:max(14px,.7em);margin:2em}td:not(:last-child){white-space:nowrap}"
    ".notes :is(th,td){text-align:left;vertical-align:top}"
    "tr:target{background:#ffe9a8}code{font-size:.8em;overflow-wrap:anywhere}</style>\n";

static const struct bracket_match *match_at(const struct bracket *bracket, int stage, int place)
{
    int lines = bracket->match_count + 1;
    return &bracket->matches[lines - (lines >> (stage - 1)) + place];
}

static bool is_played(const struct bracket_match *match)
{
    return match->decision != UNDECIDED && match->decision != DECIDED_BY_BYE;
}

/* Empties text. */
static void put_element(const char *tag, struct buffer *text, FILE *out)
{
    html_put_element(tag, buffer_text(text), out);
    buffer_clear(text);
}

/* A long name is set smaller, and a very long one may take two lines. */
static void put_name(const char *name, FILE *out)
{
    double columns = unicode_width(name);
    for (const char *letter = name; *letter; letter++)
        columns += *letter >= 'A' && *letter <= 'Z' ? 0.5 : 0;
    if (columns > LONG_NAME_COLUMNS)
        fputs("<span class=\"name long\">", out);
    else if (columns > SHORT_NAME_COLUMNS)
        fprintf(out, "<span class=\"name\" style=\"font-size:%d%%\">",
                (int)(100 * SHORT_NAME_COLUMNS / columns));
    else
        fputs("<span class=\"name\">", out);
    html_put_text(name, out);
    fputs("</span>", out);
}

static void put_side(const struct bracket *bracket, const struct bracket_match *match, int side,
                     FILE *out)
{
    int seed = match->sides[side];
    if (seed == NOBODY) {
        fprintf(out, "<div class=\"side bye\"><span class=\"seed\"></span>%s</div>",
                match->decision == DECIDED_BY_BYE ? "bye" : "");
        return;
    }
    bool has_won = match->decision != UNDECIDED && match->winner == side;
    fprintf(out, "<div class=\"side%s\"><span class=\"seed\">%d</span>", has_won ? " won" : "",
            seed + 1);
    put_name(bracket->players[seed].text, out);
    if (match->leg_count > 0)
        fprintf(out, "<span class=\"score\">%s%d</span>",
                has_won && match->decision == DECIDED_BY_SEEDING ? "*" : "",
                legs_total(match->legs, match->leg_count, side));
    fputs("</div>", out);
}

static void put_match(const struct bracket *bracket, const struct bracket_match *match, FILE *out)
{
    fputs("<div class=\"slot\"><a class=\"match\"", out);
    if (is_played(match))
        fprintf(out, " href=\"#match-%d\"", bracket_match_number(bracket, match));
    fputs(">", out);
    put_side(bracket, match, 0, out);
    put_side(bracket, match, 1, out);
    fputs("</a></div>\n", out);
}

/* The stages from first to last, for one part of the draw. */
static void put_tree(const struct bracket *bracket, int first, int last, int part, FILE *out)
{
    struct buffer text = {0};
    int height = int_min(TREE_MATCHES, 1 << (bracket->stages - first));
    fprintf(out, "<div class=\"tree stages-%d\">\n", bracket->stages);
    for (int stage = first; stage <= last; stage++, height /= 2) {
        fputs("<div class=\"stage\">", out);
        cup_add_stage(bracket, stage, &text);
        put_element("h3", &text, out);
        for (int i = 0; i < height; i++)
            put_match(bracket, match_at(bracket, stage, part * height + i), out);
        fputs("</div>\n", out);
    }
    fputs("</div>\n", out);
}

static void put_trees(const struct bracket *bracket, FILE *out)
{
    for (int last = bracket->stages; last >= 1; last -= TREE_STAGES) {
        int first = int_max(1, last - TREE_STAGES + 1);
        if (last < bracket->stages)
            fprintf(out, "<h2>The way to the last %d</h2>\n", 1 << (bracket->stages - last));
        fputs("<div class=\"trees\">\n", out);
        for (int part = 0; part * TREE_MATCHES < 1 << (bracket->stages - first); part++)
            put_tree(bracket, first, last, part, out);
        fputs("</div>\n", out);
    }
}

static void put_legs(const struct cup *cup, const struct bracket_match *match, FILE *out)
{
    fputs("<td>", out);
    for (int leg = 0; leg < match->leg_count; leg++) {
        const int *scores = match->legs[leg].scores;
        fprintf(out, "<div>%d to %d ", scores[match->winner], scores[!match->winner]);
        char *path = cup->arena->replays ? cup_leg_path(cup, match, leg) : NULL;
        html_put_element("code", path ? strrchr(path, '/') + 1 : NULL, out);
        free(path);
        fputs("</div>", out);
    }
    fputs("</td>", out);
}

static void put_table(const struct cup *cup, FILE *out)
{
    const struct bracket *bracket = &cup->bracket;
    struct buffer text = {0};
    fprintf(out, "<table>\n<tr><th>Match<th>Stage<th>Winner<th>Against<th>Score<th>Legs%s\n",
            cup->arena->replays ? ", and their files for <code>maze replay</code>" : "");
    for (int i = bracket->match_count - 1; i >= 0; i--) {
        const struct bracket_match *match = &bracket->matches[i];
        if (!is_played(match))
            continue;
        fprintf(out, "<tr id=\"match-%d\"><td>%d</td>", i + 1, i + 1);
        cup_add_stage(bracket, match->stage, &text);
        put_element("td", &text, out);
        html_put_element("td", bracket->players[match->sides[match->winner]].text, out);
        html_put_element("td", bracket->players[match->sides[!match->winner]].text, out);
        cup_add_score(match, &text);
        put_element("td", &text, out);
        put_legs(cup, match, out);
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}

static void put_notes(const struct cup *cup, FILE *out)
{
    struct buffer text = {0};
    fputs("<div class=\"notes\">\n", out);
    buffer_printf(&text,
                  "A match is a maze of embers played from both starts, and the higher total wins. "
                  "A tie is played on, and after %d legs the better seed goes on (*). "
                  "The small numbers are the seeds, 1 to %d. ",
                  MOST_LEGS, cup->player_count);
    cup_add_seeding(cup, &text);
    put_element("p", &text, out);
    put_table(cup, out);
    fputs("</div>\n", out);
}

void cup_write_page(const struct cup *cup, FILE *out)
{
    const struct name *winner = bracket_winner(&cup->bracket);
    char title[NAME_SIZE + sizeof " wins the cup"] = "The cup was stopped";
    if (winner)
        snprintf(title, sizeof title, "%s wins the cup", winner->text);
    html_begin(title, out);
    fputs(SIGNATURE "\n", out);
    fputs(style, out);
    put_trees(&cup->bracket, out);
    put_notes(cup, out);
    fputs("</main>\n</html>\n", out);
}

bool cup_page_is_ours(const char *path)
{
    char head[HEAD_BYTES];
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    size_t length = fread(head, 1, sizeof head, file);
    fclose(file);
    return memmem(head, length, SIGNATURE, strlen(SIGNATURE)) != NULL;
}
