/* The data of a heat map: a value for each pair of levels of two quantities. The cells are all of one size, however the
 * levels are spaced. */
#ifndef IMITAK_REPORT_CHART_HEAT_MAP_H
#define IMITAK_REPORT_CHART_HEAT_MAP_H

#include "src/report/chart/chart.h"

struct HeatMap {
    size_t columns, rows;
    double *x, *y;  /* These are the levels of the columns and of the rows. They rise rightwards and upwards. */
    double *values; /* They are stored row by row from the bottom. A cell that has no value holds NaN. */
    bool diverges;  /* The values are differences, so the colours part at 0. */
    bool *marks;    /* Each cell has a flag, in the same order. A marked cell is drawn with a star. */
    const char *mark_meaning; /* This sentence explains the stars. It may be NULL. */
};

/* Gives a chart of the kind CHART_HEAT_MAP its map, with no values yet. The caller fills in the levels. */
HeatMap *heat_map_new(Chart *chart, size_t columns, size_t rows);

static inline double *heat_map_cell(const HeatMap *map, size_t column, size_t row)
{
    return &map->values[row * map->columns + column];
}

static inline bool *heat_map_mark(const HeatMap *map, size_t column, size_t row)
{
    return &map->marks[row * map->columns + column];
}

/* Returns the meaning of the stars, or NULL if no cell has one. */
const char *heat_map_footnote(const HeatMap *map);

/* Returns the values at the two ends of the scale of colours. It is empty if no cell has a finite value. */
Range heat_map_range(const HeatMap *map);

/* Returns where a value lies in that range, from 0 to 1, or the middle if the range is one number. */
double heat_map_fraction(Range range, double value);

#endif
