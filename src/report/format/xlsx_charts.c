/* Writes charts as Excel's own. A chart's points need not be rows of the table, so each chart's numbers are a block on
 * a separate sheet, with a pair of columns for each series. The library has no second y axis, so each scale becomes a
 * chart. */
#include "runtime/base/i18n.h"
#include "src/report/chart/palette.h"
#include "src/report/compare.h"
#include "src/report/format/xlsx_book.h"

#include <stdlib.h>

/* A chart's size is counted in cells of the default size. */
enum { CHART_ROWS = 21, CHART_COLUMNS = 11, CHARTS_ACROSS = 2 };

typedef struct {
    XlsxBook *book;
    XlsxSheet pictures, data;
    size_t placed;
} ChartSheets;

/* This is one series of an Excel chart: a line's values, or an edge of its band. */
typedef struct {
    const char *title;
    const Series *series;
    size_t line;
    bool edge;
} XlsxSeries;

static lxw_color_t colour_of(size_t line)
{
    return (lxw_color_t)strtoul(palette_colour(line) + 1, NULL, 16);
}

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
    chart_axis_major_gridlines_set_line(native->y_axis, &(lxw_chart_line){.color = 0xd9d9d9});
    chart_legend_set_position(native, type == LXW_CHART_COLUMN ? LXW_CHART_LEGEND_NONE : LXW_CHART_LEGEND_BOTTOM);
    return native;
}

/* The series has its x values in `column` and its y values in the next, from the row that is about to be written. */
static lxw_chart_series *add_series(const ChartSheets *sheets, lxw_chart *native, size_t column, size_t count)
{
    const XlsxSheet *data = &sheets->data;
    const lxw_row_t last = data->row + (lxw_row_t)count - 1;
    lxw_chart_series *series = chart_add_series(native, NULL, NULL);
    chart_series_set_categories(series, data->name, data->row, (lxw_col_t)column, last, (lxw_col_t)column);
    chart_series_set_values(series, data->name, data->row, (lxw_col_t)column + 1, last, (lxw_col_t)column + 1);
    return series;
}

static void place_chart(ChartSheets *sheets, lxw_chart *native)
{
    const size_t row = sheets->placed / CHARTS_ACROSS, column = sheets->placed % CHARTS_ACROSS;
    worksheet_insert_chart_opt(sheets->pictures.worksheet, (lxw_row_t)(row * CHART_ROWS),
                               (lxw_col_t)(column * CHART_COLUMNS), native,
                               &(lxw_chart_options){.x_scale = 1.4, .y_scale = 1.4});
    sheets->placed++;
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
    }
    return count;
}

static void style_series(lxw_chart_series *series, const Chart *chart, const XlsxSeries *source)
{
    const bool dots_only = chart->kind == CHART_PHASE && source->series->thinned;
    const lxw_color_t colour = colour_of(source->line);
    chart_series_set_line(
        series, &(lxw_chart_line){.color = colour,
                                  .none = dots_only,
                                  .width = source->edge ? 0.75F : 1.75F,
                                  .dash_type = source->edge ? LXW_CHART_LINE_DASH_DASH : LXW_CHART_LINE_DASH_SOLID});
    if (dots_only || (!source->edge && (chart->has_markers || source->series->points.count == 1))) {
        chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
        chart_series_set_marker_size(series, dots_only ? 2 : 5);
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
    XlsxSeries sources[3 * MAX_LINES];
    const size_t count = list_series(book->arena, chart, scale, sources);
    lxw_chart *native = count ? start_chart(sheets, LXW_CHART_SCATTER_STRAIGHT, title, chart->x_title,
                                            chart->y_title ? chart->y_title : chart_scale_units(chart, scale))
                              : NULL;
    if (!native)
        return;
    for (size_t i = 0; i < count; i++) {
        xlsx_sheet_put(&sheets->data, 2 * i, TEXT_CELL(chart->x_title), book->bold);
        xlsx_sheet_put(&sheets->data, 2 * i + 1, TEXT_CELL(sources[i].title), book->bold);
    }
    xlsx_sheet_next_row(&sheets->data);
    for (size_t i = 0; i < count; i++) {
        lxw_chart_series *series = add_series(sheets, native, 2 * i, sources[i].series->points.count);
        chart_series_set_name(series, xlsx_book_chart_text(book, sources[i].title));
        style_series(series, chart, &sources[i]);
    }
    put_points(&sheets->data, sources, count);
    const Range x = chart_x_range(chart);
    if (chart->kind == CHART_LINES && x.low < x.high)
        set_limits(native->x_axis, x.low, x.high);
    set_limits(native->y_axis, chart->scales.items[scale].low, chart->scales.items[scale].high);
    place_chart(sheets, native);
}

static void add_bars(ChartSheets *sheets, const Chart *chart, const char *title)
{
    lxw_chart *native = start_chart(sheets, LXW_CHART_COLUMN, title, chart->x_title, chart->y_title);
    if (!native)
        return;
    xlsx_sheet_put(&sheets->data, 0, TEXT_CELL(title), sheets->book->bold);
    xlsx_sheet_next_row(&sheets->data);
    chart_series_set_fill(add_series(sheets, native, 0, chart->bars.count), &(lxw_chart_fill){.color = colour_of(0)});
    chart_set_series_gap(native, chart->kind == CHART_HISTOGRAM ? 4 : 50);
    for (size_t i = 0; i < chart->bars.count; i++) {
        const Bar *bar = &chart->bars.items[i];
        xlsx_sheet_put_row(
            &sheets->data,
            (TableCell[]){TEXT_CELL(chart_bar_title(sheets->book->arena, bar)), NUMBER_CELL(bar->height)}, 2);
    }
    place_chart(sheets, native);
}

/* `run` names the section, or is NULL. */
static void add_chart(ChartSheets *sheets, const Chart *chart, const char *run)
{
    const char *title = run && chart->title ? arena_printf(sheets->book->arena, "%s: %s", run, chart->title)
                        : run               ? run
                                            : chart->title;
    if (chart->bars.count > 0)
        add_bars(sheets, chart, title);
    for (size_t scale = 0; scale < chart->scales.count; scale++) {
        if (sheets->data.row > LXW_ROW_MAX - 2 * PATH_LIMIT)
            sheets->data = xlsx_book_add_sheet(sheets->book, _("Graph data"));
        add_scale(sheets, chart, title, scale);
    }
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
