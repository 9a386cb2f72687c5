/* A thinned curve is its first point, then the lowest and the highest point of each bucket of equally many points, then
 * its last point. Whenever it fills up, the buckets double in size.
 *
 * An averaged curve is its first point, and then the mean of each bucket at the bucket's last x.
 *
 * A thinned path keeps one point in each cell of a grid. The grid grows when a point falls outside it, and gets coarser
 * when too many cells are taken. */
#include "src/report/chart/series.h"

#include <string.h>

enum { GRID_CELLS = 1024 };

struct OccupancyGrid {
    Range x, y;
    size_t cells; /* The grid has this many cells along each side. */
    uint8_t taken[GRID_CELLS * GRID_CELLS / 8];
};

void range_include(Range *range, double value)
{
    if (value < range->low)
        range->low = value;
    if (value > range->high)
        range->high = value;
}

void series_measure(const Series *series, Range *x, Range *y)
{
    for (size_t i = 0; i < series->points.count; i++) {
        range_include(x, series->points.items[i].x);
        range_include(y, series->points.items[i].y);
    }
}

/* Returns how many points lie before x. */
static size_t count_before(const Series *series, double x)
{
    size_t low = 0, high = series->points.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (series->points.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double series_at(const Series *series, double x)
{
    const size_t next = count_before(series, x);
    if (next == series->points.count)
        return NAN;
    const Point right = series->points.items[next];
    if (next == 0 || right.x == x)
        return right.x == x ? right.y : NAN;
    const Point left = series->points.items[next - 1];
    const double share = (x - left.x) / (right.x - left.x);
    return left.y * (1 - share) + right.y * share;
}

Range series_range(const Series *series, Range x)
{
    Range y = EMPTY_RANGE;
    range_include(&y, series_at(series, x.low));
    range_include(&y, series_at(series, x.high));
    for (size_t i = count_before(series, x.low); i < series->points.count && series->points.items[i].x <= x.high; i++)
        range_include(&y, series->points.items[i].y);
    return y;
}

/* Writes the lowest and the highest of the points to `pair`, in their order. The two may overlap. */
static void keep_extremes(Point *pair, const Point *points, size_t count)
{
    size_t low = 0, high = 0;
    for (size_t i = 1; i < count; i++) {
        if (points[i].y < points[low].y)
            low = i;
        if (points[i].y >= points[high].y)
            high = i;
    }
    const Point first = points[low < high ? low : high], second = points[low < high ? high : low];
    pair[0] = first;
    pair[1] = second;
}

static void double_buckets(Series *series)
{
    Point *pairs = series->points.items + 1;
    const size_t count = series->points.count - (series->thinned ? 2 : 1);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += 4, kept += 2)
        keep_extremes(pairs + kept, pairs + i, count - i < 4 ? count - i : 4);
    series->points.count = kept + 2; /* The caller sets the last point. */
    series->bucket_size = series->last_bucket_size = series->thinned ? 2 * series->bucket_size : 4;
    series->thinned = true;
}

void series_add(Series *series, Arena *arena, double x, double y)
{
    if (!isfinite(x) || !isfinite(y))
        return;
    const Point point = {x, y};
    if (series->points.count == SERIES_LIMIT && series->last_bucket_size == series->bucket_size)
        double_buckets(series);
    if (!series->thinned) {
        VEC_PUSH(arena, series->points, point);
        return;
    }
    if (series->last_bucket_size == series->bucket_size) {
        series->points.items[series->points.count - 1] = point;
        VEC_PUSH(arena, series->points, point);
        VEC_PUSH(arena, series->points, point);
        series->last_bucket_size = 0;
    }
    Point *pair = VEC_END(series->points) - 3;
    pair[2] = point;
    keep_extremes(pair, pair, 3);
    series->last_bucket_size++;
}

/* The first point stays by itself, so an odd number of points is merged. */
static void merge_means(Series *series)
{
    Point *points = series->points.items;
    series->points.count = series->points.count / 2 + 1;
    for (size_t i = 1; i < series->points.count; i++)
        points[i] = (Point){points[2 * i].x, points[2 * i - 1].y / 2 + points[2 * i].y / 2};
    series->bucket_size = series->last_bucket_size = series->thinned ? 2 * series->bucket_size : 2;
    series->thinned = true;
}

void series_add_averaged(Series *series, Arena *arena, double x, double y)
{
    if (!isfinite(x) || !isfinite(y))
        return;
    if (series->last_bucket_size < series->bucket_size) {
        Point *last = VEC_END(series->points) - 1;
        *last = (Point){x, last->y + (y - last->y) / (double)++series->last_bucket_size};
        return;
    }
    if (series->points.count > SERIES_LIMIT)
        merge_means(series);
    VEC_PUSH(arena, series->points, (Point){x, y});
    series->last_bucket_size = series->thinned;
}

static size_t cell_of(Range range, size_t cells, double value)
{
    const double share = (value / 2 - range.low / 2) / (range.high / 2 - range.low / 2);
    return share > 0 ? (size_t)fmin(share * (double)cells, (double)cells - 1) : 0;
}

/* Takes the point's cell, and tells whether it was free. */
static bool take_cell(struct OccupancyGrid *grid, Point point)
{
    const size_t cell = cell_of(grid->y, grid->cells, point.y) * grid->cells + cell_of(grid->x, grid->cells, point.x);
    const uint8_t bit = (uint8_t)(1U << cell % 8);
    const bool was_free = !(grid->taken[cell / 8] & bit);
    grid->taken[cell / 8] |= bit;
    return was_free;
}

static void rebuild_grid(Series *series)
{
    memset(series->grid->taken, 0, sizeof series->grid->taken);
    size_t kept = 0;
    for (size_t i = 0; i < series->points.count; i++)
        if (take_cell(series->grid, series->points.items[i]))
            series->points.items[kept++] = series->points.items[i];
    series->points.count = kept;
}

/* Leaves a margin, so that a path which keeps growing needs few new grids. Tells whether the range changed. */
static bool extend_range(Range *range, double value)
{
    const double margin = range->high / 4 - range->low / 4;
    if (value < range->low)
        range->low = value - margin;
    else if (value > range->high)
        range->high = value + margin;
    else
        return false;
    return true;
}

static void start_grid(Series *series, Arena *arena)
{
    struct OccupancyGrid *grid = series->grid = NEW(arena, struct OccupancyGrid);
    grid->x = grid->y = EMPTY_RANGE;
    grid->cells = GRID_CELLS;
    series_measure(series, &grid->x, &grid->y);
    series->thinned = true;
    rebuild_grid(series);
}

void series_add_path_point(Series *series, Arena *arena, double x, double y)
{
    if (!isfinite(x) || !isfinite(y))
        return;
    const Point point = {x, y};
    if (!series->thinned && series->points.count == PATH_LIMIT)
        start_grid(series, arena);
    if (series->thinned) {
        const bool wider = extend_range(&series->grid->x, x), taller = extend_range(&series->grid->y, y);
        if (wider || taller)
            rebuild_grid(series);
        while (series->points.count == PATH_LIMIT) {
            series->grid->cells = series->grid->cells * 3 / 4;
            rebuild_grid(series);
        }
        if (!take_cell(series->grid, point))
            return;
    }
    VEC_PUSH(arena, series->points, point);
}
