/* A chart as data, which each format draws in its own way. */
#ifndef IMITAK_REPORT_CHART_CHART_H
#define IMITAK_REPORT_CHART_CHART_H

#include "runtime/base/number.h"
#include "runtime/model/model.h"
#include "src/report/chart/series.h"

typedef enum {
    CHART_LINES,     /* The curves run against time, or against anything else that never decreases. */
    CHART_PHASE,     /* The lines are paths, which may go in any direction. */
    CHART_HISTOGRAM, /* The bars touch each other. */
    CHART_BARS,
    CHART_GANTT,
    CHART_STACKED, /* The lines have the same x, and each is an area on top of those before it, on one scale. */
    CHART_TORNADO, /* Each row has two horizontal bars, which start from one baseline. */
    CHART_HEAT_MAP,
} ChartKind;

/* No reader can tell more curves apart, so further ones are only counted. */
enum { MAX_LINES = 48 };

enum { MAX_INNER_BANDS = 3 };

typedef struct {
    Series low, high;
} Band;

typedef struct {
    const char *title;
    const char *description; /* The description may be NULL. */
    const char *symbol;      /* Plain text draws the line with this character. If it is NULL, one is chosen. */
    size_t scale;            /* This is an index into Chart.scales. */
    const char *units;       /* They may be NULL. */
    bool is_scatter;         /* Its points are observations, which are drawn as dots and not joined. */
    /* If the title makes sense only within its chart, this tells the line from those of other charts too. */
    const char *full_title;
    Series values;
    Series low, high; /* These are the edges of a band around the values, and are empty if there is none. */
    Band inner_bands[MAX_INNER_BANDS]; /* Each lies inside the one before. The chart says how many there are. */
    Series room;                       /* These points are not drawn, but the axes make room for them. */
    /* chart_add_line counts the lines from 0. The number gives a colour and dashes, and stays in a part of the chart.
     */
    size_t number;
} ChartLine;

typedef struct {
    double from, to; /* The bar covers this interval of x. */
    double height;
    const char *label; /* The label may be NULL. */
    Range interval;    /* The height is uncertain within this, unless its ends are equal. */
} Bar;

typedef struct {
    const char *label;
    double ends[2];    /* Each bar reaches this x. A bar whose end is NaN is not drawn. */
    double margins[2]; /* An end is uncertain by so much either way, or is exact if this is 0. */
} TornadoRow;

typedef struct {
    double baseline;
    const char *titles[2]; /* The legend names the two bars of a row so. */
    VEC(TornadoRow) rows;  /* The first is at the top. */
} Tornado;

typedef struct Gantt Gantt;
typedef struct HeatMap HeatMap;

/* Any of the texts may be NULL. */
typedef struct {
    Arena *arena;
    ChartKind kind;
    const char *title;
    const char *x_title;
    const char *y_title;
    const char *x_units, *y_units; /* A picture adds these to the titles of the axes. */
    const char *band_title;        /* The legend explains the bands, or the intervals of the bars, with this text. */
    const char *inner_band_titles[MAX_INNER_BANDS];
    size_t inner_band_count;
    const char *note; /* This is shown under the chart. */
    int digits;       /* Values are written with so many significant digits. With 0 they have the usual 6. */
    bool shows_means; /* Each point or bar is a mean of several runs, which the chart then says. */
    bool has_markers; /* Each point is a result of its own, and gets a dot. */
    bool automatic;   /* The model did not ask for the chart, so plain text leaves it out. */
    VEC(ChartLine *) lines;
    VEC(Scale) scales;
    size_t omitted; /* This counts the lines past MAX_LINES, or the bars that are left out. */
    VEC(Bar) bars;
    Tornado tornado;
    const Gantt *gantt;
    const HeatMap *heat_map;
} Chart;

/* These copy the texts that they are given. A text that is assigned to a member must live as long as the arena. */
Chart *chart_new(Arena *arena, ChartKind kind, const char *title, const char *x_title);

/* Scales up to the line's own are made as needed, with their limits left to the data. Returns NULL past MAX_LINES. */
ChartLine *chart_add_line(Chart *chart, ChartLine line);

/* Both do nothing if the line is NULL. In a stacked chart, a y that is negative or not finite counts as 0. */
void chart_add_point(Chart *chart, ChartLine *line, double x, double y);
void chart_add_band(Chart *chart, ChartLine *line, double x, double low, double high);

/* Adds to one of the line's inner bands, counted from 0. */
void chart_add_inner_band(Chart *chart, ChartLine *line, size_t band, double x, double low, double high);

/* Gives a chart the same axes, digits and kinds of bands as another. */
void chart_copy_axes(Chart *chart, const Chart *from);

/* These return what a picture shows as the title of the chart, and of each axis. Any may be NULL. A chart of curves
 * that has no title is named after them. */
const char *chart_caption(Arena *arena, const Chart *chart);
const char *chart_x_caption(Arena *arena, const Chart *chart);
const char *chart_y_caption(Arena *arena, const Chart *chart);

/* Returns the title for a drawing of just one of the scales. */
const char *chart_scale_caption(Arena *arena, const Chart *chart, size_t scale);

bool chart_is_empty(const Chart *chart);

/* These return the range of the data along x, and along one of the scales. A chart of bars has one scale. */
Range chart_x_range(const Chart *chart);
Range chart_y_range(const Chart *chart, size_t scale);

/* Returns the height at x of the first `count` lines of a stacked chart, one on top of another. */
double chart_stack_height(const Chart *chart, size_t count, double x);

/* Tells whether the chart has only observations. Such a chart marks y = 0, about which residuals should scatter. */
bool chart_is_scatter(const Chart *chart);

/* Returns a value as the chart writes it. The ticks of an axis are not written so. */
NumberText chart_number(const Chart *chart, double value);

/* Returns a sentence which says that the chart shows means, or NULL if it does not. */
const char *chart_mean_note(const Chart *chart);

/* Returns a text such as "0.31 ± 0.02" for one of the two bars of a tornado's row. */
const char *chart_tornado_value(Arena *arena, const Chart *chart, const TornadoRow *row, size_t bar);

/* Returns the units that all the lines on a scale have, or NULL if they have none to show or differ. */
const char *chart_scale_units(const Chart *chart, size_t scale);

/* Returns a sentence on the lines or bars that are left out, or NULL if there are none. */
const char *chart_omission(const Chart *chart, Arena *arena);

/* Returns the sentence that so many bars are left out, or NULL if that is 0. */
const char *chart_omitted_bars(Arena *arena, size_t count);

bool chart_bar_has_interval(const Bar *bar);

/* Returns a text such as "3.5 .. 4.25", or NULL if the bar has no interval. */
const char *chart_bar_interval(Arena *arena, const Chart *chart, const Bar *bar);

/* Returns the bar's label, or else the interval that it covers. */
const char *chart_bar_title(Arena *arena, const Bar *bar);

/* Returns the line's title, followed by its units and its description if it has those. */
const char *chart_line_caption(Arena *arena, const ChartLine *line);

#endif
