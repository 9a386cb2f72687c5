/* Which results vary over the grid is known only at its end, so more maps are filled than may be shown. Where they are
 * too many, those of one colour are the first to be left out. */
#include "src/session/study/heat_maps.h"

#include "runtime/base/i18n.h"
#include "src/report/chart/heat_map.h"
#include "src/session/study/baseline.h"
#include "src/session/study/result_names.h"

#include <gsl/gsl_sort_double.h>

enum {
    MAX_SHOWN = 16,
    MAX_LEVELS = 128,
    COARSEST_LEVELS = 8,     /* A side is never thinned to make room once it has so few. */
    MAX_SHOWN_CELLS = 20000, /* All the maps of a page share so many. With its tooltip, a cell takes about 100 bytes. */
    MAX_KEPT_CELLS = 1 << 20
};

/* A side of the maps shows every `stride`th level of a factor, in rising order. */
typedef struct {
    const Factor *factor;
    uint64_t stride;
    size_t count;
    double levels[MAX_LEVELS];
    size_t places[MAX_LEVELS]; /* Level i * stride is levels[places[i]]. */
} MapSide;

typedef struct {
    size_t result;
    Chart *chart;
} ResultMap;

struct StudyHeatMaps {
    Section *section;
    const ResultName *names;
    MapSide x, y;
    VEC(ResultMap) maps;
};

static void lay_out_side(MapSide *side, const Factor *factor, size_t most_levels)
{
    side->factor = factor;
    side->stride = (factor->count + most_levels - 1) / most_levels;
    side->count = (size_t)((factor->count - 1) / side->stride + 1);
    double values[MAX_LEVELS];
    size_t order[MAX_LEVELS];
    for (size_t i = 0; i < side->count; i++)
        values[i] = factor_value(factor, i * side->stride);
    gsl_sort_index(order, values, 1, side->count);
    for (size_t i = 0; i < side->count; i++) {
        side->levels[i] = values[order[i]];
        side->places[order[i]] = i;
    }
}

/* `count` is the number of maps that a page may come to have. */
static void lay_out(StudyHeatMaps *maps, const Factor *x, const Factor *y, size_t count)
{
    size_t levels = MAX_LEVELS;
    do {
        lay_out_side(&maps->x, x, levels);
        lay_out_side(&maps->y, y, levels);
    } while (count * maps->x.count * maps->y.count > MAX_SHOWN_CELLS && --levels >= COARSEST_LEVELS);
}

static Chart *new_map(const StudyHeatMaps *maps, const Design *design, size_t number, bool are_differences)
{
    const Result *result = &design->results.items[number];
    Arena *arena = maps->section->arena;
    const char *name = arena_printf(arena, "%s%s", are_differences ? DIFFERENCE_MARK : "", maps->names[number].full);
    const char *title = with_units(arena, result_final_title(design, name, arena), maps->names[number].units);
    Chart *chart = chart_new(arena, CHART_HEAT_MAP, title, maps->x.factor->name);
    chart->y_title = arena_copy_string(arena, maps->y.factor->name);
    chart->x_units = section_units_of(maps->section, maps->x.factor->name);
    chart->y_units = section_units_of(maps->section, maps->y.factor->name);
    chart->automatic = !result->plotted;
    if (maps->x.stride > 1 || maps->y.stride > 1)
        chart->note = _("The grid is finer than this map, which shows only some of its points.");
    HeatMap *map = heat_map_new(chart, maps->x.count, maps->y.count);
    map->diverges = are_differences;
    map->mark_meaning = _("A star marks a cell in which runs failed. Its mean is of those that finished.");
    for (size_t i = 0; i < map->columns; i++)
        map->x[i] = maps->x.levels[i];
    for (size_t i = 0; i < map->rows; i++)
        map->y[i] = maps->y.levels[i];
    return chart;
}

static bool is_wanted(const Output *output, const Result *result)
{
    return result->plotted || output_has_pictures(output);
}

StudyHeatMaps *study_heat_maps_new(const Output *output, Section *section, const Design *design, bool are_differences,
                                   size_t sections)
{
    const Factor *varied[2];
    size_t count = 0;
    for (size_t i = 0; i < design->factors.count; i++)
        if (design->factors.items[i].count > 1)
            varied[count++ % 2] = &design->factors.items[i];
    if (count != 2 || !design->final || !output_draws(output, CHART_HEAT_MAP))
        return NULL;
    StudyHeatMaps *maps = NEW(section->arena, StudyHeatMaps);
    maps->section = section;
    size_t wanted = 0;
    for (size_t i = 0; i < design->results.count && wanted < MAX_SHOWN; i++)
        wanted += is_wanted(output, &design->results.items[i]);
    if (wanted == 0)
        return NULL;
    maps->names = result_names(design, section->arena);
    lay_out(maps, varied[1], varied[0], wanted * sections);
    for (size_t i = 0; i < design->results.count && maps->maps.count * maps->x.count * maps->y.count < MAX_KEPT_CELLS;
         i++)
        if (is_wanted(output, &design->results.items[i]))
            VEC_PUSH(section->arena, maps->maps, (ResultMap){i, new_map(maps, design, i, are_differences)});
    return maps;
}

/* A map stretches its colours over whatever range it has, so rounding would look like a strong effect. */
static double shown_mean(Accumulator *accumulator, const OperandSizes *operands, size_t column)
{
    if (!accumulator_row_count(accumulator))
        return NAN;
    return operands_clean_mean(operands, accumulator_statistics(accumulator, 0, column), 0, column);
}

void study_heat_maps_take(const StudyHeatMaps *maps, uint64_t point, Accumulator *accumulator,
                          const OperandSizes *operands, bool has_failures)
{
    const uint64_t x = point % maps->x.factor->count, y = point / maps->x.factor->count;
    if (x % maps->x.stride || y % maps->y.stride)
        return;
    const size_t column = maps->x.places[x / maps->x.stride], row = maps->y.places[y / maps->y.stride];
    for (const ResultMap *map = maps->maps.items; map < VEC_END(maps->maps); map++) {
        *heat_map_cell(map->chart->heat_map, column, row) = shown_mean(accumulator, operands, 1 + map->result);
        *heat_map_mark(map->chart->heat_map, column, row) = has_failures;
    }
}

void study_heat_maps_finish(const StudyHeatMaps *maps)
{
    Section *section = maps->section;
    Chart *const *others = section->charts.items;
    const size_t other_count = section->charts.count;
    section->charts.items = NULL;
    section->charts.count = section->charts.capacity = 0;
    for (const ResultMap *map = maps->maps.items; map < VEC_END(maps->maps) && section->charts.count < MAX_SHOWN;
         map++) {
        const Range range = heat_map_range(map->chart->heat_map);
        if (range.low < range.high || maps->maps.count <= MAX_SHOWN)
            VEC_PUSH(section->arena, section->charts, map->chart);
    }
    for (size_t i = 0; i < other_count; i++)
        VEC_PUSH(section->arena, section->charts, others[i]);
}
