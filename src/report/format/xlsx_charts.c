/* Writes charts as Excel's own. A chart's points need not be rows of the table, so each chart's numbers are a block on
 * a separate sheet, with a pair of columns for each series. The library has no second y axis, so each scale becomes a
 * chart. */
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/report/chart/axis.h"
#include "src/report/chart/palette.h"
#include "src/report/compare.h"
#include "src/report/format/xlsx_book.h"

/* A chart's size is counted in cells of the default size. */
enum { CHART_ROWS = 21, CHART_COLUMNS = 11, CHARTS_ACROSS = 2, MAX_SMALL_TORNADO_ROWS = 12 };

enum { GRID_RGB = 0xd9d9d9 };

typedef struct {
    XlsxBook *book;
    XlsxSheet pictures, data, heat_maps;
    size_t placed;
} ChartSheets;

/* This is one series of an Excel chart: a line's values, or an edge of its band. */
typedef struct {
    const char *title;
    const Series *series;
    size_t line;
    bool edge;
} XlsxSeries;

static lxw_chart *start_chart(ChartSheets *sheets, uint8_t type, const char *title, const char *x_title,
                              const char *y_title)
{
    XlsxBook *book = sheets->book;
    if (sheets->placed == 0) {
        sheets->pictures = xlsx_book_add_sheet(book, _("Graphs"));
        sheets->data = xlsx_book_add_sheet(book, _("Graph data"));
    }
    lxw_chart *native = book->fault ? NULL : workbook_add_chart(book->workbook, type);
    if (!native)
        return NULL;
    if (title) {
        chart_title_set_name(native, xlsx_book_chart_text(book, title));
        chart_title_set_name_font(native, &(lxw_chart_font){.size = 12});
    } else {
        chart_title_off(native);
    }
    chart_axis_set_name(native->x_axis, xlsx_book_chart_text(book, x_title));
    chart_axis_set_name(native->y_axis, xlsx_book_chart_text(book, y_title));
    chart_axis_set_label_position(native->x_axis, LXW_CHART_AXIS_LABEL_POSITION_LOW);
    chart_axis_set_label_position(native->y_axis, LXW_CHART_AXIS_LABEL_POSITION_LOW);
    chart_axis_major_gridlines_set_line(native->y_axis, &(lxw_chart_line){.color = GRID_RGB});
    chart_legend_set_position(native, type == LXW_CHART_COLUMN ? LXW_CHART_LEGEND_NONE : LXW_CHART_LEGEND_BOTTOM);
    return native;
}

/* The series has its x and y values in two columns, from the row that is about to be written. */
static lxw_chart_series *add_series(const ChartSheets *sheets, lxw_chart *native, size_t x, size_t y, size_t count)
{
    const XlsxSheet *data = &sheets->data;
    const lxw_row_t last = data->row + (lxw_row_t)count - 1;
    lxw_chart_series *series = chart_add_series(native, NULL, NULL);
    chart_series_set_categories(series, data->name, data->row, (lxw_col_t)x, last, (lxw_col_t)x);
    chart_series_set_values(series, data->name, data->row, (lxw_col_t)y, last, (lxw_col_t)y);
    return series;
}

/* The chart is `size` times as wide and as tall as the usual one, and that is 1 or CHARTS_ACROSS. */
static void place_chart(ChartSheets *sheets, lxw_chart *native, size_t size)
{
    sheets->placed = (sheets->placed + size - 1) / size * size;
    const size_t row = sheets->placed / CHARTS_ACROSS, column = sheets->placed % CHARTS_ACROSS;
    const double scale = 1.4 * (double)size;
    worksheet_insert_chart_opt(sheets->pictures.worksheet, (lxw_row_t)(row * CHART_ROWS),
                               (lxw_col_t)(column * CHART_COLUMNS), native,
                               &(lxw_chart_options){.x_scale = scale, .y_scale = scale});
    sheets->placed += size * size;
    xlsx_sheet_next_row(&sheets->data);
}

static size_t list_series(Arena *arena, const Chart *chart, size_t scale, XlsxSeries *sources)
{
    size_t count = 0;
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        if (line->scale != scale || line->values.points.count == 0)
            continue;
        sources[count++] = (XlsxSeries){chart_line_caption(arena, line), &line->values, i, false};
        if (line->low.points.count == 0)
            continue;
        sources[count++] = (XlsxSeries){arena_printf(arena, _("%s, lower bound"), line->title), &line->low, i, true};
        sources[count++] = (XlsxSeries){arena_printf(arena, _("%s, upper bound"), line->title), &line->high, i, true};
        for (size_t j = 0; j < chart->inner_band_count && line->inner_bands[j].low.points.count > 0; j++) {
            const char *title = arena_printf(arena, "%s, %s", line->title, chart->inner_band_titles[j]);
            sources[count++] =
                (XlsxSeries){arena_printf(arena, _("%s, lower bound"), title), &line->inner_bands[j].low, i, true};
            sources[count++] =
                (XlsxSeries){arena_printf(arena, _("%s, upper bound"), title), &line->inner_bands[j].high, i, true};
        }
    }
    return count;
}

static uint8_t dashes_of(const XlsxSeries *source)
{
    static const uint8_t dashes[PALETTE_SIZE] = {LXW_CHART_LINE_DASH_SOLID,
                                                 LXW_CHART_LINE_DASH_DASH,
                                                 LXW_CHART_LINE_DASH_ROUND_DOT,
                                                 LXW_CHART_LINE_DASH_DASH_DOT,
                                                 LXW_CHART_LINE_DASH_LONG_DASH,
                                                 LXW_CHART_LINE_DASH_SQUARE_DOT,
                                                 LXW_CHART_LINE_DASH_LONG_DASH_DOT_DOT};
    return source->edge ? LXW_CHART_LINE_DASH_DASH : dashes[palette_dash_number(source->line)];
}

static void style_series(lxw_chart_series *series, const Chart *chart, const XlsxSeries *source)
{
    const bool is_scatter = chart->lines.items[source->line]->is_scatter && !source->edge;
    const bool is_cloud = (chart->kind == CHART_PHASE || is_scatter) && source->series->thinned;
    const bool dots_only = is_scatter || is_cloud;
    const lxw_color_t colour = palette_line_rgb(source->line);
    chart_series_set_line(series, &(lxw_chart_line){.color = colour,
                                                    .none = dots_only,
                                                    .width = source->edge ? 0.75F : 1.75F,
                                                    .dash_type = dashes_of(source)});
    if (dots_only || (!source->edge && (chart->has_markers || source->series->points.count == 1))) {
        chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
        chart_series_set_marker_size(series, is_cloud ? 2 : 5);
        chart_series_set_marker_fill(series, &(lxw_chart_fill){.color = colour});
    }
}

static void put_points(XlsxSheet *data, const XlsxSeries *sources, size_t count)
{
    for (size_t row = 0, live = count; live > 0; row++, xlsx_sheet_next_row(data)) {
        for (size_t i = 0; i < count; i++) {
            if (row >= sources[i].series->points.count)
                continue;
            const Point point = sources[i].series->points.items[row];
            xlsx_sheet_put(data, 2 * i, NUMBER_CELL(point.x), NULL);
            xlsx_sheet_put(data, 2 * i + 1, NUMBER_CELL(point.y), NULL);
            live -= row + 1 == sources[i].series->points.count;
        }
    }
}

static void set_limits(lxw_chart_axis *axis, double low, double high)
{
    if (isfinite(low))
        chart_axis_set_min(axis, low);
    if (isfinite(high))
        chart_axis_set_max(axis, high);
}

static void add_scale(ChartSheets *sheets, const Chart *chart, const char *title, size_t scale)
{
    XlsxBook *book = sheets->book;
    XlsxSeries sources[(3 + 2 * MAX_INNER_BANDS) * MAX_LINES];
    const size_t count = list_series(book->arena, chart, scale, sources);
    const char *y_caption = chart_y_caption(book->arena, chart);
    lxw_chart *native =
        count ? start_chart(sheets, LXW_CHART_SCATTER_STRAIGHT, title, chart_x_caption(book->arena, chart),
                            y_caption ? y_caption : chart_scale_units(chart, scale))
              : NULL;
    if (!native)
        return;
    for (size_t i = 0; i < count; i++) {
        xlsx_sheet_put(&sheets->data, 2 * i, TEXT_CELL(chart->x_title), book->bold);
        xlsx_sheet_put(&sheets->data, 2 * i + 1, TEXT_CELL(sources[i].title), book->bold);
    }
    xlsx_sheet_next_row(&sheets->data);
    for (size_t i = 0; i < count; i++) {
        lxw_chart_series *series = add_series(sheets, native, 2 * i, 2 * i + 1, sources[i].series->points.count);
        chart_series_set_name(series, xlsx_book_chart_text(book, sources[i].title));
        style_series(series, chart, &sources[i]);
    }
    put_points(&sheets->data, sources, count);
    const Range x = chart_x_range(chart);
    if (chart->kind == CHART_LINES && x.low < x.high)
        set_limits(native->x_axis, x.low, x.high);
    set_limits(native->y_axis, chart->scales.items[scale].low, chart->scales.items[scale].high);
    place_chart(sheets, native, 1);
}

static void add_bars(ChartSheets *sheets, const Chart *chart, const char *title)
{
    Arena *arena = sheets->book->arena;
    lxw_chart *native =
        start_chart(sheets, LXW_CHART_COLUMN, title, chart_x_caption(arena, chart), chart_y_caption(arena, chart));
    if (!native)
        return;
    xlsx_sheet_put(&sheets->data, 0, TEXT_CELL(title), sheets->book->bold);
    if (chart->band_title)
        xlsx_sheet_put(&sheets->data, 2, TEXT_CELL(chart->band_title), sheets->book->bold);
    xlsx_sheet_next_row(&sheets->data);
    chart_series_set_fill(add_series(sheets, native, 0, 1, chart->bars.count),
                          &(lxw_chart_fill){.color = palette_line_rgb(0)});
    chart_set_series_gap(native, chart->kind == CHART_HISTOGRAM ? 4 : 50);
    for (size_t i = 0; i < chart->bars.count; i++) {
        const Bar *bar = &chart->bars.items[i];
        const TableCell cells[] = {TEXT_CELL(chart_bar_title(arena, bar)), NUMBER_CELL(bar->height),
                                   NUMBER_CELL(bar->interval.low), NUMBER_CELL(bar->interval.high)};
        xlsx_sheet_put_row(&sheets->data, cells, chart_bar_has_interval(bar) ? 4 : 2);
    }
    place_chart(sheets, native, 1);
}

static void add_areas(ChartSheets *sheets, const Chart *chart, const char *title)
{
    XlsxBook *book = sheets->book;
    lxw_chart *native = start_chart(sheets, LXW_CHART_AREA_STACKED, title, chart->x_title,
                                    chart->y_title ? chart->y_title : chart_scale_units(chart, 0));
    if (!native)
        return;
    const Series *first = &chart->lines.items[0]->values;
    xlsx_sheet_put(&sheets->data, 0, TEXT_CELL(chart->x_title), book->bold);
    for (size_t i = 0; i < chart->lines.count; i++)
        xlsx_sheet_put(&sheets->data, i + 1, TEXT_CELL(chart_line_caption(book->arena, chart->lines.items[i])),
                       book->bold);
    xlsx_sheet_next_row(&sheets->data);
    for (size_t i = 0; i < chart->lines.count; i++) {
        lxw_chart_series *series = add_series(sheets, native, 0, i + 1, first->points.count);
        chart_series_set_name(series, xlsx_book_chart_text(book, chart->lines.items[i]->title));
        chart_series_set_fill(series, &(lxw_chart_fill){.color = palette_area_rgb(i)});
    }
    for (const Point *point = first->points.items; point < VEC_END(first->points); point++) {
        xlsx_sheet_put(&sheets->data, 0, NUMBER_CELL(point->x), NULL);
        for (size_t i = 0; i < chart->lines.count; i++)
            xlsx_sheet_put(&sheets->data, i + 1, NUMBER_CELL(series_at(&chart->lines.items[i]->values, point->x)),
                           NULL);
        xlsx_sheet_next_row(&sheets->data);
    }
    ChartAxis scale;
    axis_fit_scales(chart, 0, 1, 0, &scale);
    /* The library forgets to mark this axis of an area chart, and would refuse its limits. */
    native->y_axis->is_value = LXW_TRUE;
    set_limits(native->y_axis, scale.low, scale.high);
    place_chart(sheets, native, 1);
}

/* The library cannot give each bar a whisker of its own, so the margins are only among the numbers. */
static void put_tornado_rows(XlsxSheet *data, const Tornado *tornado)
{
    for (const TornadoRow *row = tornado->rows.items; row < VEC_END(tornado->rows); row++) {
        TableCell cells[] = {TEXT_CELL(row->label), NUMBER_CELL(row->ends[0]), EMPTY_CELL, NUMBER_CELL(row->ends[1]),
                             EMPTY_CELL};
        for (size_t bar = 0; bar < 2; bar++)
            if (row->margins[bar] > 0)
                cells[2 * bar + 2] = NUMBER_CELL(row->margins[bar]);
        xlsx_sheet_put_row(data, cells, COUNT_OF(cells));
    }
}

/* In a chart of horizontal bars, the library's y axis is that of the labels. */
static void add_tornado(ChartSheets *sheets, const Chart *chart, const char *title)
{
    const Tornado *tornado = &chart->tornado;
    lxw_chart *native = start_chart(sheets, LXW_CHART_BAR, title, chart->x_title, chart->y_title);
    if (!native)
        return;
    const char *headings[] = {title, tornado->titles[0], "±", tornado->titles[1], "±"};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        xlsx_sheet_put(&sheets->data, i, TEXT_CELL(headings[i]), sheets->book->bold);
    xlsx_sheet_next_row(&sheets->data);
    for (size_t bar = 0; bar < 2; bar++) {
        lxw_chart_series *series = add_series(sheets, native, 0, 2 * bar + 1, tornado->rows.count);
        chart_series_set_name(series, xlsx_book_chart_text(sheets->book, tornado->titles[bar]));
        chart_series_set_fill(series, &(lxw_chart_fill){.color = palette_line_rgb(bar)});
    }
    put_tornado_rows(&sheets->data, tornado);
    chart_set_series_gap(native, 50);
    chart_axis_set_reverse(native->y_axis);
    chart_axis_set_interval_unit(native->y_axis, 1);
    chart_axis_set_crossing_max(native->y_axis);
    chart_axis_set_crossing(native->x_axis, tornado->baseline);
    chart_axis_set_label_position(native->x_axis, LXW_CHART_AXIS_LABEL_POSITION_NEXT_TO);
    chart_axis_major_gridlines_set_visible(native->y_axis, LXW_FALSE);
    chart_axis_major_gridlines_set_line(native->x_axis, &(lxw_chart_line){.color = GRID_RGB});
    place_chart(sheets, native, tornado->rows.count > MAX_SMALL_TORNADO_ROWS ? CHARTS_ACROSS : 1);
}

static void add_heat_map(ChartSheets *sheets, const Chart *chart, const char *title)
{
    if (!sheets->heat_maps.book)
        sheets->heat_maps = xlsx_book_add_sheet(sheets->book, _("Heat maps"));
    xlsx_sheet_put_heat_map(&sheets->heat_maps, chart, title);
}

static void make_room(ChartSheets *sheets)
{
    if (sheets->data.row > LXW_ROW_MAX - 2 * PATH_LIMIT)
        sheets->data = xlsx_book_add_sheet(sheets->book, _("Graph data"));
}

/* `run` names the section. Either text may be NULL. */
static const char *full_title(Arena *arena, const char *run, const char *title)
{
    return run && title ? arena_printf(arena, "%s: %s", run, title) : run ? run : title;
}

static void add_plot(ChartSheets *sheets, const Chart *chart, const char *run)
{
    Arena *arena = sheets->book->arena;
    if (chart->bars.count > 0)
        add_bars(sheets, chart, full_title(arena, run, chart->title));
    for (size_t scale = 0; scale < chart->scales.count; scale++) {
        make_room(sheets);
        add_scale(sheets, chart, full_title(arena, run, chart_scale_caption(arena, chart, scale)), scale);
    }
}

/* `run` names the section, or is NULL. */
static void add_chart(ChartSheets *sheets, const Chart *chart, const char *run)
{
    const char *title = full_title(sheets->book->arena, run, chart->title);
    if (chart_is_empty(chart))
        return;
    make_room(sheets);
    if (chart->kind == CHART_STACKED)
        add_areas(sheets, chart, title);
    else if (chart->kind == CHART_TORNADO)
        add_tornado(sheets, chart, title);
    else if (chart->kind == CHART_HEAT_MAP)
        add_heat_map(sheets, chart, title);
    else
        add_plot(sheets, chart, run);
}

void xlsx_book_add_charts(XlsxBook *book, const Sections *sections)
{
    ChartSheets sheets = {.book = book};
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = sections->items[i];
        const char *run = sections->count > 1 ? compare_section_title(book->arena, sections, i) : NULL;
        for (size_t j = 0; j < section->charts.count; j++)
            add_chart(&sheets, section->charts.items[j], run);
    }
    const Charts comparisons = compare_sections(book->arena, sections);
    for (size_t i = 0; i < comparisons.count; i++)
        add_chart(&sheets, comparisons.items[i], NULL);
}
