/* The pieces of a page that needs no other file. */
#ifndef SCORING_HTML_H
#define SCORING_HTML_H

#include "engine/maze/par.h"
#include "engine/scoring/table.h"

/* Up to and with the title as a heading. The caller ends the html element. */
void html_begin(const char *title, FILE *out);
void html_put_text(const char *text, FILE *out);
/* Nothing at all, if text is NULL or empty. */
void html_put_element(const char *tag, const char *text, FILE *out);
/* Takes a ranked table. */
void html_plot_intervals(const struct table *table, FILE *out);

/* False if the maze is too large to draw. Else the caller releases par. */
bool html_find_par_route(const struct maze *maze, struct route *par);
/* The words for html_draw_routes. maze counts from 0. */
void html_caption_routes(int maze, int64_t steps, bool is_finished, int64_t par, FILE *out);
/* The maze with two routes on it. moves has a letter each, as in a replay. */
void html_draw_routes(const struct maze *maze, const char *moves, const struct route *par,
                      FILE *out);
#define HTML_ROUTES_LEGEND                                                   \
    "<p>Its <span class=\"own\">own route</span> is the broad one, and the " \
    "<span class=\"par\">par route</span> the thin one.</p>\n"

#endif
