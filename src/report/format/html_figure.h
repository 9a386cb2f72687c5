/* Writes a chart as a <figure>, with its controls and the data that page_graph.js shows under the pointer. */
#ifndef IMITAK_REPORT_FORMAT_HTML_FIGURE_H
#define IMITAK_REPORT_FORMAT_HTML_FIGURE_H

#include "src/report/chart/chart.h"

#include <stdio.h>

typedef struct {
    const char *time_title, *time_units; /* These are of an axis of time. Either may be NULL. */
    double width; /* The chart is drawn at this width alone. With 0 it is drawn both for a desktop and for a phone. */
} FigureOptions;

/* Returns the name of the chart in the contents, which is never NULL. */
const char *html_figure_name(Arena *arena, const Chart *chart);

/* The chart must not be empty. */
void html_put_figure(FILE *stream, const Chart *chart, const char *id, const FigureOptions *options);

#endif
