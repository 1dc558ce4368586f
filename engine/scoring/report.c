/* The report: the table, a plot of the intervals, and each bot's worst maze. */
#include "engine/scoring/table.h"

#include "base/memory.h"
#include "engine/maze/formats/svg.h"
#include "engine/replay/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWN_TILES_MOST = 128 * 128,
    PLOT_WIDTH = 600,
    PLOT_LEFT = 200,
    PLOT_ROW = 22,
};

static const char style[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#222;"
    "max-width:60rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse}"
    "th,td{padding:.2rem .8rem;text-align:right;border-bottom:1px solid #ddd}"
    "th:nth-child(2),td:nth-child(2){text-align:left}td{font-variant-numeric:tabular-nums}"
    "tr.leads td{border-bottom:2px solid #222}"
    ".mazes{display:grid;grid-template-columns:repeat(auto-fill,minmax(22rem,1fr));gap:1.5rem}"
    "figure{margin:0;break-inside:avoid}svg{max-width:100%;height:auto}"
    ".own{color:#0072b2}.par{color:#d55e00}";

/* One maze of the contest, read back from its replay. */
struct replayed_maze {
    FILE *file;
    struct replay_reader reader;
    struct route par;
    bool is_drawable;
};

static void put_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            putc(*text, out);
    }
}

static const char *lead_of(const struct table *table, int place)
{
    const struct table_row *row = &table->rows[place];
    if (place + 1 == table->row_count)
        return "";
    return row[1].rank == row->rank ? "tie" : row->leads_next ? "clearly" : "not clearly";
}

static void write_table(const struct table *table, FILE *out)
{
    fputs("<table><tr><th>Rank<th>Bot<th>Score<th>95% interval<th>Finished<th>Present<th>Ahead of "
          "the next\n",
          out);
    for (int i = 0; i < table->row_count; i++) {
        const struct table_row *row = &table->rows[i];
        fprintf(out, "<tr%s><td>%d<td>", row->leads_next ? " class=\"leads\"" : "", row->rank);
        put_text(row->name.text, out);
        fprintf(out, "<td>%.3f<td>%.3f to %.3f<td>%d<td>%d<td>%s\n", row->estimate.mean,
                row->estimate.low, row->estimate.high, row->finished, row->attended,
                lead_of(table, i));
    }
    fputs(
        "</table>\n<p>A maze scores par divided by steps, at most 1, or 0 if it is not finished. "
        "The interval is a bootstrap's. A bot is clearly ahead if a paired permutation test says "
        "so at the 5% level, which it also does for about one pair of equal bots in twenty.</p>\n",
        out);
}

static void write_plot(const struct table *table, FILE *out)
{
    int height = (table->row_count + 1) * PLOT_ROW;
    fprintf(
        out,
        "<h2>Scores and their intervals</h2>\n<svg role=\"img\" aria-label=\"The table as a plot\" "
        "width=\"%d\" viewBox=\"0 0 %d %d\" font-size=\"13\">\n",
        PLOT_LEFT + PLOT_WIDTH + 20, PLOT_LEFT + PLOT_WIDTH + 20, height + PLOT_ROW);
    for (int tenth = 0; tenth <= 10; tenth++) {
        int x = PLOT_LEFT + PLOT_WIDTH * tenth / 10;
        fprintf(out,
                "<path d=\"M%d %dV%d\" stroke=\"#e4e4e4\"/><text x=\"%d\" y=\"13\" "
                "text-anchor=\"middle\">%.1f</text>\n",
                x, PLOT_ROW, height + PLOT_ROW / 2, x, tenth / 10.0);
    }
    for (int i = 0; i < table->row_count; i++) {
        const struct estimate *estimate = &table->rows[i].estimate;
        int y = (i + 2) * PLOT_ROW - PLOT_ROW / 4;
        fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", PLOT_LEFT - 12, y + 4);
        put_text(table->rows[i].name.text, out);
        fprintf(out,
                "</text><path d=\"M%.1f %dH%.1f\" stroke=\"#0072b2\" stroke-width=\"3\"/>"
                "<circle cx=\"%.1f\" cy=\"%d\" r=\"4\"/>\n",
                PLOT_LEFT + PLOT_WIDTH * estimate->low, y, PLOT_LEFT + PLOT_WIDTH * estimate->high,
                PLOT_LEFT + PLOT_WIDTH * estimate->mean, y);
    }
    fputs("</svg>\n", out);
}

/* Of those at which it was present; -1 if there is none. */
static int worst_maze(const struct table *table, const struct table_row *row)
{
    int worst = -1;
    for (int i = 0; i < table->played; i++)
        if (row->marks[i].state != MARK_ABSENT &&
            (worst < 0 || row->scores[i] < row->scores[worst]))
            worst = i;
    return worst;
}

static void replayed_open(struct replayed_maze *replayed, struct replay_opener replays,
                          const char *key)
{
    *replayed = (struct replayed_maze){.file = replays.open(replays.context, key)};
    replayed->is_drawable =
        replayed->file && replay_open(&replayed->reader, replayed->file) &&
        replayed->reader.maze->width * replayed->reader.maze->height <= DRAWN_TILES_MOST &&
        maze_par_route(replayed->reader.maze, &replayed->par);
}

static void replayed_close(struct replayed_maze *replayed)
{
    if (replayed->is_drawable)
        route_release(&replayed->par);
    replay_close(&replayed->reader);
    if (replayed->file)
        fclose(replayed->file);
}

/* The steps of one player that were not bumps, as directions. */
static void trace(struct replay_reader *reader, const char *name, struct buffer *steps)
{
    player_id joined = 0;
    player_id player = NO_PLAYER;
    struct point at = reader->maze->start;
    for (bool more = replay_rewind(reader); more && replay_next(reader);
         more = reader->input_count > 0) {
        for (const struct input *input = reader->inputs;
             input < reader->inputs + reader->input_count; input++) {
            if (input->kind == INPUT_JOIN && strcmp(input->name, name) == 0)
                player = joined;
            joined += input->kind == INPUT_JOIN;
            struct point to = point_step(at, input->action.direction);
            if (input->kind != INPUT_ACT || input->player != player || point_equal(to, at) ||
                maze_tile(reader->maze, to) == TILE_WALL)
                continue;
            buffer_add_byte(steps, (char)input->action.direction);
            at = to;
        }
    }
}

static void draw(struct replayed_maze *replayed, const char *name, FILE *out)
{
    struct buffer steps = {0};
    trace(&replayed->reader, name, &steps);
    const struct svg_trail trails[] = {
        {(const uint8_t *)steps.bytes, steps.length, "stroke=\"#56b4e9\" stroke-width=\".55\""},
        {replayed->par.directions, replayed->par.par.steps,
         "stroke=\"#d55e00\" stroke-width=\".16\""},
    };
    svg_write_inline(replayed->reader.maze, trails, COUNT_OF(trails), out);
    buffer_clear(&steps);
}

static void write_figure(const struct table *table, const struct table_row *row, int index,
                         struct replayed_maze *replayed, FILE *out)
{
    const struct mark *mark = &row->marks[index];
    fprintf(out, "<figure><figcaption><b>%d. ", row->rank);
    put_text(row->name.text, out);
    fprintf(out,
            "</b>, maze %d: <span class=\"own\">%" PRId64
            " steps%s</span>, <span class=\"par\">par %" PRId64 "</span></figcaption>\n",
            index + 1, mark->steps, mark->state == MARK_FINISHED ? "" : " and unfinished",
            table->mazes[index].par);
    if (replayed->is_drawable)
        draw(replayed, row->name.text, out);
    else
        fputs("<p>This maze is too large to draw, or its replay is not kept.</p>", out);
    fputs("</figure>\n", out);
}

/* Each replay is opened once, for all whose worst maze it is, so figures are made out of order. */
static void write_figures(const struct table *table, struct replay_opener replays, FILE *out)
{
    char **figures = allocate((size_t)table->row_count * sizeof *figures);
    int *worst = allocate((size_t)table->row_count * sizeof *worst);
    for (int i = 0; i < table->row_count; i++)
        worst[i] = worst_maze(table, &table->rows[i]);

    fputs("<h2>Each bot's worst maze</h2>\n"
          "<p>Its <span class=\"own\">own route</span> is the broad one, and the "
          "<span class=\"par\">par route</span> the thin one.</p>\n<div class=\"mazes\">\n",
          out);
    for (int i = 0; i < table->row_count; i++) {
        if (worst[i] >= 0 && !figures[i]) {
            struct replayed_maze replayed;
            replayed_open(&replayed, replays, table->mazes[worst[i]].key);
            for (int other = i; other < table->row_count; other++) {
                if (worst[other] != worst[i])
                    continue;
                size_t length = 0;
                FILE *figure = must(open_memstream(&figures[other], &length));
                write_figure(table, &table->rows[other], worst[i], &replayed, figure);
                fclose(figure);
            }
            replayed_close(&replayed);
        }
        fputs(figures[i] ? figures[i] : "", out);
        free(figures[i]);
    }
    fputs("</div>\n", out);
    free(figures);
    free(worst);
}

void table_write_report(const struct table *table, struct replay_opener replays, FILE *out)
{
    int present = 0;
    for (int i = 0; i < table->row_count; i++)
        present += table->rows[i].attended > 0;
    fprintf(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Maze contest %d</title>\n"
        "<style>%s</style>\n<h1>Maze contest %d</h1>\n<p>%d of %d mazes played, by %d of %d "
        "bots.</p>\n",
        table->number, style, table->number, table->played, table->planned, present,
        table->row_count);
    write_table(table, out);
    write_plot(table, out);
    write_figures(table, replays, out);
    fputs("</html>\n", out);
}
