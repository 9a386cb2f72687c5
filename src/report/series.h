/* The points of one curve, in bounded memory. Up to SERIES_LIMIT of them are kept as they are; more are thinned in a
 * way that loses no spike. A series is empty when zeroed. */
#ifndef IMITAK_REPORT_SERIES_H
#define IMITAK_REPORT_SERIES_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { SERIES_LIMIT = 4096 };

typedef struct {
    double x, y;
} Point;

typedef struct {
    VEC(Point) points;
    bool thinned;
    uint64_t stretch, filled; /* how many points each kept pair stands for, and how many the last pair does so far */
    Point last;
} Series;

/* Adds a point whose x is not below the one before. One that is not finite is left out. */
void series_add(Series *series, Arena *arena, double x, double y);

/* Adds a point of a path that may go anywhere. Once thinned, such points are a cloud, and must not be joined. */
void series_scatter(Series *series, Arena *arena, double x, double y);

#endif
