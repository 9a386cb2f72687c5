/* Writes a chart as a <figure>, with its controls and the data that page_graph.js shows under the pointer. */
#ifndef IMITAK_REPORT_FORMAT_HTML_FIGURE_H
#define IMITAK_REPORT_FORMAT_HTML_FIGURE_H

#include "src/report/chart/chart.h"

#include <stdio.h>

/* Returns a short name for the chart: its title, or else the names of its first curves. */
const char *html_figure_name(Arena *arena, const Chart *chart);

/* The chart must not be empty. */
void html_put_figure(FILE *stream, const Chart *chart, const char *id);

#endif
