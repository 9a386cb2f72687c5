/* Charts drawn in characters. */
#ifndef IMITAK_REPORT_CHART_TEXT_CHART_H
#define IMITAK_REPORT_CHART_TEXT_CHART_H

#include "src/report/chart/chart.h"

#include <stdio.h>

/* Fits the chart to `width` columns, held between 40 and 200. A width of 0 means 80. A Gantt chart is not drawn. */
void text_chart_print(const Chart *chart, int width, FILE *stream);

/* Only text_chart_print calls these. They draw what lies between a chart's title and its note. */
void text_chart_print_tornado(const Chart *chart, int width, Arena *arena, FILE *stream);
void text_chart_print_heat_map(const Chart *chart, int width, Arena *arena, FILE *stream);

#endif
