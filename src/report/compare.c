#include "src/report/compare.h"

#include "runtime/base/i18n.h"
#include "runtime/base/map.h"

#include <string.h>

enum { MAX_COMPARISONS = 24 };

typedef struct {
    Chart *chart;
    const Section *last; /* This section added the latest line. A curve that it plots twice is taken once. */
} Comparison;

typedef struct {
    Arena *arena;
    Map by_title;
    Charts charts;
} ComparisonSet;

const char *compare_section_title(Arena *arena, const Sections *sections, size_t number)
{
    const char *title = sections->items[number]->title;
    return title ? title : arena_printf(arena, _("Run %zu"), number + 1);
}

static Comparison *find_comparison(ComparisonSet *set, const Chart *chart, const ChartLine *line)
{
    const char *title = line->full_title ? line->full_title : line->title;
    Comparison *comparison = map_get(&set->by_title, title);
    if (comparison)
        return comparison;
    ChartLine named = *line;
    named.title = title;
    const char *caption = chart_line_caption(set->arena, &named);
    comparison = NEW(set->arena, Comparison);
    comparison->chart = chart_new(set->arena, CHART_LINES, caption, NULL);
    chart_copy_axes(comparison->chart, chart);
    map_put(&set->by_title, set->arena, title, comparison);
    VEC_PUSH(set->arena, set->charts, comparison->chart);
    return comparison;
}

/* The new line shares the points of the old. */
static void add_line(Chart *chart, const ChartLine *line, const char *name)
{
    ChartLine copy = {
        .title = name, .units = line->units, .values = line->values, .low = line->low, .high = line->high};
    memcpy(copy.inner_bands, line->inner_bands, sizeof copy.inner_bands);
    chart_add_line(chart, copy);
}

static void take_section(ComparisonSet *set, const Section *section, const char *name)
{
    for (size_t i = 0; i < section->charts.count; i++) {
        const Chart *chart = section->charts.items[i];
        for (size_t j = 0; chart->kind == CHART_LINES && j < chart->lines.count; j++) {
            const ChartLine *line = chart->lines.items[j];
            /* Observations are no result of a run. */
            if (line->is_scatter)
                continue;
            Comparison *comparison = find_comparison(set, chart, line);
            if (comparison->last != section)
                add_line(comparison->chart, line, name);
            comparison->last = section;
        }
    }
}

Charts compare_sections(Arena *arena, const Sections *sections)
{
    ComparisonSet set = {.arena = arena};
    for (size_t i = 0; i < sections->count; i++)
        take_section(&set, sections->items[i], compare_section_title(arena, sections, i));
    Charts shared = compare_bars(arena, sections);
    for (size_t i = 0, most = shared.count + MAX_COMPARISONS; i < set.charts.count && shared.count < most; i++)
        if (set.charts.items[i]->lines.count > 1)
            VEC_PUSH(arena, shared, set.charts.items[i]);
    return shared;
}
