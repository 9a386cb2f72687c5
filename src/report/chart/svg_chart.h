/* Charts drawn as SVG, for a file or a page. */
#ifndef IMITAK_REPORT_CHART_SVG_CHART_H
#define IMITAK_REPORT_CHART_SVG_CHART_H

#include "src/report/chart/canvas.h"

/* This many scales can stand beside one frame, half on each side. */
enum { MAX_CHART_SCALES = 6 };

#define BAND_OPACITY 0.2

typedef struct {
    const Chart *chart;
    const char *body; /* These SVG elements fill a box of `width` by `height`. */
    double width, height;

    /* These map the chart's points to coordinates in the body. */
    Rectangle frame;
    ChartAxis x, scales[MAX_CHART_SCALES];
} SvgChart;

typedef VEC(SvgChart *) SvgCharts;

/* Appends the drawing of a chart. An empty chart gives none, and one with more than MAX_CHART_SCALES gives several. */
void svg_chart_draw(SvgCharts *svgs, Arena *arena, const Chart *chart);

/* Does the same at a width other than CANVAS_WIDTH, from 300 up. The text keeps its size. A narrower chart has room for
 * fewer scales, so a chart may give more drawings than at full width. */
void svg_chart_draw_at_width(SvgCharts *svgs, Arena *arena, const Chart *chart, double width);

/* Returns the colour of one of the chart's lines, or of its area. */
const char *svg_chart_line_colour(const Chart *chart, size_t number, Arena *arena);

/* Only svg_chart_draw calls the rest. */
bool svg_chart_has_labelled_bars(const Chart *chart);

/* The first tells whether the bars must lie in rows. The second draws them so, with their axis, and sets the frame. */
bool svg_chart_needs_rows(const Chart *chart, const Canvas *canvas);
void svg_chart_draw_bar_rows(SvgChart *svg, Canvas *canvas);

/* The first three draw inside the frame, and the others draw a whole chart. */
void svg_chart_draw_bars(const SvgChart *svg, const Canvas *canvas);
void svg_chart_draw_curves(const SvgChart *svg, const Canvas *canvas);
void svg_chart_draw_areas(const SvgChart *svg, const Canvas *canvas);
void svg_chart_draw_gantt(const Chart *chart, Canvas *canvas);
void svg_chart_draw_tornado(const Chart *chart, Canvas *canvas);
void svg_chart_draw_heat_map(const Chart *chart, Canvas *canvas);

#endif
