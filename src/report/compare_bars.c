/* The bars of one result stand together, in the order of the runs. */
#include "src/report/compare.h"

#include "runtime/base/map.h"

#include <string.h>

/* A chart of several results is not compared if that would take more bars, whose labels could not all be shown. */
enum { MAX_MIXED_BARS = 64 };

enum { MAX_TOLD_ENDINGS = 8 };

/* These are the bars of one result, each labelled with its run. */
typedef struct {
    const char *label;
    VEC(Bar) bars;
} BarCluster;

typedef struct {
    Chart *chart;
    Map by_label;
    VEC(BarCluster *) clusters;
    size_t sections, bars;
    bool is_needed; /* Some section does not draw its own bars. */
} BarComparison;

static bool is_drawn_in(const Section *section, const Chart *chart)
{
    for (size_t i = 0; i < section->charts.count; i++)
        if (section->charts.items[i] == chart)
            return true;
    return false;
}

static BarComparison *comparison_new(Arena *arena, const Chart *first)
{
    BarComparison *comparison = NEW(arena, BarComparison);
    comparison->chart = chart_new(arena, CHART_BARS, first->title, NULL);
    chart_copy_axes(comparison->chart, first);
    comparison->chart->automatic = true;
    return comparison;
}

static void add_bar(BarComparison *comparison, Bar bar, const char *run)
{
    Arena *arena = comparison->chart->arena;
    BarCluster *cluster = map_get(&comparison->by_label, bar.label);
    if (!cluster) {
        cluster = NEW(arena, BarCluster);
        cluster->label = bar.label;
        map_put(&comparison->by_label, arena, bar.label, cluster);
        VEC_PUSH(arena, comparison->clusters, cluster);
    }
    bar.label = run;
    VEC_PUSH(arena, cluster->bars, bar);
    comparison->bars++;
}

static void take_chart(BarComparison *comparison, const Section *section, const Chart *own, const char *run)
{
    Chart *chart = comparison->chart;
    const bool is_drawn = is_drawn_in(section, own);
    for (size_t i = 0; i < own->bars.count; i++)
        add_bar(comparison, own->bars.items[i], run);
    comparison->sections++;
    comparison->is_needed |= !is_drawn;
    chart->omitted += own->omitted;
    chart->automatic &= own->automatic || is_drawn;
    chart->band_title = chart->band_title ? chart->band_title : own->band_title;
    if (!chart->y_units || !own->y_units || strcmp(chart->y_units, own->y_units) != 0)
        chart->y_units = NULL;
}

/* A bar is the mean of the runs that finished, and is missing if none did, so the chart tells of any that did not.
 * Returns NULL if there is nothing to tell. */
static const char *endings_note(Arena *arena, const Sections *sections)
{
    const char *note = NULL;
    for (size_t i = 0, told = 0; i < sections->count && told <= MAX_TOLD_ENDINGS; i++) {
        const char *remark = sections->items[i]->remark;
        if (!remark)
            continue;
        const char *own = told++ < MAX_TOLD_ENDINGS
                              ? arena_printf(arena, "%s: %s", compare_section_title(arena, sections, i), remark)
                              : "…";
        note = note ? arena_printf(arena, "%s %s", note, own) : own;
    }
    return note;
}

static Chart *lay_out(const BarComparison *comparison, const char *note)
{
    Chart *chart = comparison->chart;
    chart->note = note;
    for (size_t i = 0; i < comparison->clusters.count; i++) {
        const BarCluster *cluster = comparison->clusters.items[i];
        for (size_t j = 0; j < cluster->bars.count; j++) {
            Bar bar = cluster->bars.items[j];
            bar.from = (double)chart->bars.count + 0.5;
            bar.to = bar.from + 1;
            if (comparison->clusters.count > 1)
                bar.label = arena_printf(chart->arena, "%s: %s", cluster->label, bar.label);
            VEC_PUSH(chart->arena, chart->bars, bar);
        }
    }
    return chart;
}

Charts compare_bars(Arena *arena, const Sections *sections)
{
    Map by_title = {0};
    VEC(BarComparison *) comparisons = {0};
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = sections->items[i];
        for (size_t j = 0; j < section->final_bars.count; j++) {
            const Chart *own = section->final_bars.items[j];
            if (own->bars.count == 0)
                continue;
            BarComparison *comparison = map_get(&by_title, own->title);
            if (!comparison) {
                map_put(&by_title, arena, own->title, comparison = comparison_new(arena, own));
                VEC_PUSH(arena, comparisons, comparison);
            }
            take_chart(comparison, section, own, compare_section_title(arena, sections, i));
        }
    }
    Charts charts = {0};
    const char *note = endings_note(arena, sections);
    for (size_t i = 0; i < comparisons.count; i++) {
        const BarComparison *comparison = comparisons.items[i];
        if (comparison->is_needed || (comparison->sections > 1 && comparison->bars <= MAX_MIXED_BARS))
            VEC_PUSH(arena, charts, lay_out(comparison, note));
    }
    return charts;
}
