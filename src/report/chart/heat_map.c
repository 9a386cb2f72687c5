#include "src/report/chart/heat_map.h"

/* Values that differ by less than this share of their size differ only by rounding, and get one colour. */
static const double LEAST_SPAN = 1e-12;

HeatMap *heat_map_new(Chart *chart, size_t columns, size_t rows)
{
    const size_t cells = columns * rows;
    HeatMap *map = NEW(chart->arena, HeatMap);
    *map = (HeatMap){columns,
                     rows,
                     .x = NEW_ARRAY(chart->arena, double, columns),
                     .y = NEW_ARRAY(chart->arena, double, rows),
                     .values = NEW_ARRAY(chart->arena, double, cells),
                     .marks = NEW_ARRAY(chart->arena, bool, cells)};
    for (size_t i = 0; i < cells; i++)
        map->values[i] = NAN;
    chart->heat_map = map;
    return map;
}

const char *heat_map_footnote(const HeatMap *map)
{
    for (size_t i = 0; i < map->columns * map->rows; i++)
        if (map->marks[i])
            return map->mark_meaning;
    return NULL;
}

Range heat_map_range(const HeatMap *map)
{
    Range range = EMPTY_RANGE;
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        if (!isfinite(map->values[i]))
            continue;
        range_include(&range, map->values[i]);
        if (map->diverges)
            range_include(&range, 0 - map->values[i]);
    }
    if (range.low < range.high && range.high - range.low < LEAST_SPAN * fabs(range.low))
        range.high = range.low;
    return range;
}

/* Halves are subtracted, since the whole difference may overflow. */
double heat_map_fraction(Range range, double value)
{
    const double span = range.high / 2 - range.low / 2;
    return span > 0 ? (value / 2 - range.low / 2) / span : 0.5;
}
