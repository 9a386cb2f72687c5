#include "src/report/chart/chart.h"

#include "runtime/base/i18n.h"
#include "src/report/chart/gantt.h"
#include "src/report/chart/heat_map.h"
#include "src/report/table.h"

#include <string.h>

#define ALL_SCALES SIZE_MAX

Chart *chart_new(Arena *arena, ChartKind kind, const char *title, const char *x_title)
{
    Chart *chart = NEW(arena, Chart);
    chart->arena = arena;
    chart->kind = kind;
    chart->title = arena_copy_string(arena, title);
    chart->x_title = arena_copy_string(arena, x_title);
    return chart;
}

ChartLine *chart_add_line(Chart *chart, ChartLine line)
{
    if (chart->lines.count == MAX_LINES) {
        chart->omitted++;
        return NULL;
    }
    line.title = arena_copy_string(chart->arena, line.title);
    line.full_title = arena_copy_string(chart->arena, line.full_title);
    line.description = arena_copy_string(chart->arena, line.description);
    line.units = arena_copy_string(chart->arena, units_shown(line.units));
    line.symbol = arena_copy_string(chart->arena, line.symbol);
    while (chart->scales.count <= line.scale)
        VEC_PUSH(chart->arena, chart->scales, (Scale){NAN, NAN});
    line.number = chart->lines.count;
    ChartLine *copy = arena_copy(chart->arena, &line, 1, sizeof line);
    VEC_PUSH(chart->arena, chart->lines, copy);
    return copy;
}

void chart_add_point(Chart *chart, ChartLine *line, double x, double y)
{
    if (!line)
        return;
    if (chart->kind == CHART_STACKED)
        series_add_averaged(&line->values, chart->arena, x, isfinite(y) && y > 0 ? y : 0);
    else if (chart->kind == CHART_PHASE || line->is_scatter)
        series_add_path_point(&line->values, chart->arena, x, y);
    else
        series_add(&line->values, chart->arena, x, y);
}

void chart_add_band(Chart *chart, ChartLine *line, double x, double low, double high)
{
    if (!line || !isfinite(low) || !isfinite(high))
        return;
    series_add(&line->low, chart->arena, x, low);
    series_add(&line->high, chart->arena, x, high);
}

void chart_add_inner_band(Chart *chart, ChartLine *line, size_t band, double x, double low, double high)
{
    if (!line || !isfinite(low) || !isfinite(high))
        return;
    series_add(&line->inner_bands[band].low, chart->arena, x, low);
    series_add(&line->inner_bands[band].high, chart->arena, x, high);
}

void chart_copy_axes(Chart *chart, const Chart *from)
{
    chart->x_title = from->x_title;
    chart->y_title = from->y_title;
    chart->x_units = from->x_units;
    chart->y_units = from->y_units;
    chart->digits = from->digits;
    chart->shows_means = from->shows_means;
    chart->has_markers = from->has_markers;
    chart->band_title = from->band_title;
    chart->inner_band_count = from->inner_band_count;
    memcpy(chart->inner_band_titles, from->inner_band_titles, sizeof chart->inner_band_titles);
}

const char *chart_scale_caption(Arena *arena, const Chart *chart, size_t scale)
{
    enum { MOST_NAMED = 6 };
    if (chart->title || chart->kind != CHART_LINES)
        return chart->title;
    const char *names = NULL;
    for (size_t i = 0, count = 0; i < chart->lines.count && count <= MOST_NAMED; i++) {
        if (scale != ALL_SCALES && chart->lines.items[i]->scale != scale)
            continue;
        const char *name = count++ < MOST_NAMED ? chart->lines.items[i]->title : "…";
        names = names ? arena_printf(arena, "%s, %s", names, name) : name;
    }
    return names ? arena_printf(arena, _("%s over time"), names) : NULL;
}

const char *chart_caption(Arena *arena, const Chart *chart)
{
    return chart_scale_caption(arena, chart, ALL_SCALES);
}

const char *chart_x_caption(Arena *arena, const Chart *chart)
{
    return chart->x_title ? with_units(arena, chart->x_title, chart->x_units) : units_shown(chart->x_units);
}

const char *chart_y_caption(Arena *arena, const Chart *chart)
{
    return chart->y_title ? with_units(arena, chart->y_title, chart->y_units) : units_shown(chart->y_units);
}

bool chart_is_empty(const Chart *chart)
{
    const Range range = chart->heat_map ? heat_map_range(chart->heat_map) : chart_x_range(chart);
    return range.low > range.high;
}

static Range tornado_range(const Tornado *tornado)
{
    Range x = EMPTY_RANGE;
    for (const TornadoRow *row = tornado->rows.items; row < VEC_END(tornado->rows); row++)
        for (size_t bar = 0; bar < 2; bar++) {
            if (!isfinite(row->ends[bar]))
                continue;
            const double margin = isfinite(row->margins[bar]) ? row->margins[bar] : 0;
            range_include(&x, tornado->baseline);
            range_include(&x, row->ends[bar] - margin);
            range_include(&x, row->ends[bar] + margin);
        }
    return x;
}

Range chart_x_range(const Chart *chart)
{
    if (chart->gantt)
        return chart->gantt->lanes.count ? chart->gantt->time : EMPTY_RANGE;
    if (chart->kind == CHART_TORNADO)
        return tornado_range(&chart->tornado);
    Range x = EMPTY_RANGE, y = EMPTY_RANGE;
    for (size_t i = 0; i < chart->lines.count; i++) {
        series_measure(&chart->lines.items[i]->values, &x, &y);
        series_measure(&chart->lines.items[i]->room, &x, &y);
    }
    for (size_t i = 0; i < chart->bars.count; i++) {
        range_include(&x, chart->bars.items[i].from);
        range_include(&x, chart->bars.items[i].to);
    }
    return x;
}

double chart_stack_height(const Chart *chart, size_t count, double x)
{
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height += fmax(0, series_at(&chart->lines.items[i]->values, x));
    return height;
}

static Range stack_range(const Chart *chart)
{
    const Series *first = &chart->lines.items[0]->values;
    Range y = {0, 0};
    for (size_t i = 0; i < first->points.count; i++)
        range_include(&y, chart_stack_height(chart, chart->lines.count, first->points.items[i].x));
    return y;
}

Range chart_y_range(const Chart *chart, size_t scale)
{
    if (chart->kind == CHART_STACKED && chart->lines.count > 0)
        return stack_range(chart);
    Range x = EMPTY_RANGE, y = EMPTY_RANGE;
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        if (line->scale != scale)
            continue;
        series_measure(&line->values, &x, &y);
        series_measure(&line->low, &x, &y);
        series_measure(&line->high, &x, &y);
        series_measure(&line->room, &x, &y);
    }
    for (size_t i = 0; i < chart->bars.count; i++) {
        range_include(&y, 0);
        range_include(&y, chart->bars.items[i].height);
        if (!chart_bar_has_interval(&chart->bars.items[i]))
            continue;
        range_include(&y, chart->bars.items[i].interval.low);
        range_include(&y, chart->bars.items[i].interval.high);
    }
    return y;
}

bool chart_is_scatter(const Chart *chart)
{
    for (size_t i = 0; i < chart->lines.count; i++)
        if (!chart->lines.items[i]->is_scatter)
            return false;
    return chart->lines.count > 0;
}

NumberText chart_number(const Chart *chart, double value)
{
    return number_rounded(value, chart->digits ? chart->digits : SHORT_DIGITS);
}

const char *chart_mean_note(const Chart *chart)
{
    if (!chart->shows_means)
        return NULL;
    return chart->kind == CHART_BARS ? _("Each bar is the mean of the runs.") : _("Each line is the mean of the runs.");
}

const char *chart_tornado_value(Arena *arena, const Chart *chart, const TornadoRow *row, size_t bar)
{
    const NumberText end = chart_number(chart, row->ends[bar]);
    if (row->margins[bar] > 0 && isfinite(row->margins[bar]))
        return arena_printf(arena, "%s ± %s", end.text,
                            chart_number(chart, table_rough_margin(row->margins[bar])).text);
    return arena_copy_string(arena, end.text);
}

const char *chart_scale_units(const Chart *chart, size_t scale)
{
    const char *units = NULL;
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        if (line->scale != scale)
            continue;
        if (!line->units || (units && strcmp(units, line->units) != 0))
            return NULL;
        units = line->units;
    }
    return units;
}

const char *chart_omitted_bars(Arena *arena, size_t count)
{
    return count ? arena_printf(arena, P_("%zu more bar is not drawn.", "%zu more bars are not drawn.", count), count)
                 : NULL;
}

const char *chart_omission(const Chart *chart, Arena *arena)
{
    if (chart->omitted == 0)
        return NULL;
    if (chart->kind == CHART_BARS)
        return chart_omitted_bars(arena, chart->omitted);
    return arena_printf(arena, P_("%zu more curve is not drawn.", "%zu more curves are not drawn.", chart->omitted),
                        chart->omitted);
}

bool chart_bar_has_interval(const Bar *bar)
{
    return bar->interval.low < bar->interval.high;
}

const char *chart_bar_interval(Arena *arena, const Chart *chart, const Bar *bar)
{
    if (!chart_bar_has_interval(bar))
        return NULL;
    return arena_printf(arena, "%s .. %s", chart_number(chart, bar->interval.low).text,
                        chart_number(chart, bar->interval.high).text);
}

const char *chart_bar_title(Arena *arena, const Bar *bar)
{
    return bar->label ? bar->label
                      : arena_printf(arena, "%s .. %s", number_short(bar->from).text, number_short(bar->to).text);
}

const char *chart_line_caption(Arena *arena, const ChartLine *line)
{
    const char *title = with_units(arena, line->title, line->units);
    return line->description ? arena_printf(arena, "%s — %s", title, line->description) : title;
}
