#include "engine/scoring/html.h"

#include <string.h>

enum {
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
    "figure{margin:0;max-width:36rem;break-inside:avoid}svg{max-width:100%;height:auto}"
    ".plain :nth-child(2){text-align:right}.remark{font-size:13px;overflow-wrap:anywhere}"
    "figcaption::first-letter{text-transform:uppercase}"
    "th.text,td.text{text-align:left}pre{background:#f4f4f4;padding:.6rem;white-space:pre-wrap;"
    "overflow-wrap:anywhere}"
    ".own{color:#0072b2}.par{color:#d55e00}";

void html_put_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            putc(*text, out);
    }
}

void html_put_element(const char *tag, const char *text, FILE *out)
{
    if (!text || !*text)
        return;
    fprintf(out, "<%s>", tag);
    html_put_text(text, out);
    fprintf(out, "</%s>\n", tag);
}

void html_begin(const char *title, FILE *out)
{
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n",
          out);
    html_put_element("title", title, out);
    fprintf(out, "<style>%s</style>\n", style);
    html_put_element("h1", title, out);
}

void html_plot_intervals(const struct table *table, FILE *out)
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
        html_put_text(table->rows[i].name.text, out);
        fprintf(out,
                "</text><path d=\"M%.1f %dH%.1f\" stroke=\"#0072b2\" stroke-width=\"3\"/>"
                "<circle cx=\"%.1f\" cy=\"%d\" r=\"4\"/>\n",
                PLOT_LEFT + PLOT_WIDTH * estimate->low, y, PLOT_LEFT + PLOT_WIDTH * estimate->high,
                PLOT_LEFT + PLOT_WIDTH * estimate->mean, y);
    }
    fputs("</svg>\n", out);
}
