/* The pieces of a page that needs no other file. */
#ifndef SCORING_HTML_H
#define SCORING_HTML_H

#include "engine/scoring/table.h"

/* Up to and with the title as a heading. The caller ends the html element. */
void html_begin(const char *title, FILE *out);
void html_put_text(const char *text, FILE *out);
/* Nothing at all, if text is NULL or empty. */
void html_put_element(const char *tag, const char *text, FILE *out);
/* Takes a ranked table. */
void html_plot_intervals(const struct table *table, FILE *out);

#endif
