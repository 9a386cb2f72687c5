/* The points of one curve, in bounded memory. Up to SERIES_LIMIT of them are kept as they are; more are thinned in a
 * way that loses no spike. A series is empty when zeroed. */
#ifndef IMITAK_REPORT_CHART_SERIES_H
#define IMITAK_REPORT_CHART_SERIES_H

#include "runtime/base/arena.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* A path needs more than a curve, because it may pass the same x many times. */
enum { SERIES_LIMIT = 4096, PATH_LIMIT = 4 * SERIES_LIMIT };

typedef struct {
    double x, y;
} Point;

typedef struct {
    VEC(Point) points;
    bool thinned;
    uint64_t bucket_size;       /* A thinned curve keeps the extremes, or the mean, of each so many points. */
    uint64_t last_bucket_size;  /* The last bucket has taken this many points so far. */
    struct OccupancyGrid *grid; /* This records the cells that a thinned path has visited. */
} Series;

/* Adds a point whose x is not below the one before. One that is not finite is left out. */
void series_add(Series *series, Arena *arena, double x, double y);

/* Does the same, but thins the curve to the mean of each stretch. Curves that are given the same x then keep the same
 * x, and their sum is kept too. */
void series_add_averaged(Series *series, Arena *arena, double x, double y);

/* Adds a point of a path that may go anywhere. Once it is thinned, its points must be drawn as dots and not joined. */
void series_add_path_point(Series *series, Arena *arena, double x, double y);

/* A range holds the least and the greatest of some numbers. It is empty if low > high. */
typedef struct {
    double low, high;
} Range;

#define EMPTY_RANGE ((Range){INFINITY, -INFINITY})

/* Widens the range to hold the value. NaN changes nothing. */
void range_include(Range *range, double value);

/* Widens the ranges to hold every point. */
void series_measure(const Series *series, Range *x, Range *y);

/* Returns the curve's height at x by linear interpolation, or NaN beyond its ends. */
double series_at(const Series *series, double x);

/* Returns the range of the heights that the curve takes over an interval of x. */
Range series_range(const Series *series, Range x);

#endif
