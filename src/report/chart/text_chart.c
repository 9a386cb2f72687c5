/* Curves are drawn into a grid of cells, with x running across. Each curve has its plot character, and where two meet
 * the earlier one shows, as in DYNAMO. The scales stand side by side on the left, for as many as there is room; the
 * legend gives the limits of all. Bars lie on their sides, so that their labels can be read. */
#include "src/report/chart/text_chart.h"

#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/report/chart/axis.h"
#include "src/report/escape.h"
#include "src/report/table.h"

#include <string.h>
#include <utf8proc.h>

enum { INTERVALS_DOWN = 20, DEFAULT_WIDTH = 80, MIN_WIDTH = 40, MAX_WIDTH = 200, MAX_BAR_ROWS = 200 };

typedef struct {
    Arena *arena;
    const Chart *chart;
    FILE *stream;
    const char **symbols; /* Each line has a plot character here. */
    ChartAxis x, *scales;
    int *label_widths;   /* Each scale that is shown has a width here. */
    size_t shown_scales; /* Only so many scales, from the first, have room for their labels. */
    int margin, columns;
    const char **cells; /* The grid is stored row by row from the bottom. An empty cell is NULL. */
} TextChart;

static int width_of(const char *text)
{
    return (int)text_width(text, strlen(text));
}

static void print_sentence(FILE *stream, const char *text)
{
    if (text)
        plain_put_line(stream, text);
}

/* Returns the first character of the text, or NULL unless it is visible and fills exactly one cell. */
static const char *first_character(Arena *arena, const char *text)
{
    int32_t character;
    const utf8proc_ssize_t length = text ? utf8proc_iterate((const uint8_t *)text, -1, &character) : 0;
    if (length <= 0 || character == ' ' || utf8proc_charwidth(character) != 1)
        return NULL;
    return arena_text(arena, text, (size_t)length);
}

static bool is_free(const TextChart *plot, const char *symbol)
{
    if (!symbol)
        return false;
    const char *key = text_key(plot->arena, symbol, strlen(symbol));
    for (size_t i = 0; i < plot->chart->lines.count; i++)
        if (plot->symbols[i] && strcmp(text_key(plot->arena, plot->symbols[i], strlen(plot->symbols[i])), key) == 0)
            return false;
    return true;
}

/* A line without a character of its own takes its initial, or a ring for observations, or else a spare one. */
static void choose_symbols(TextChart *plot)
{
    static const char spares[] = "*+#@%&$=123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ?!<>~^";
    _Static_assert(sizeof spares > MAX_LINES, "there is a spare character for each line");
    const Chart *chart = plot->chart;
    plot->symbols = NEW_ARRAY(plot->arena, const char *, chart->lines.count);
    for (size_t i = 0; i < chart->lines.count; i++)
        plot->symbols[i] = first_character(plot->arena, chart->lines.items[i]->symbol);
    for (size_t i = 0; i < chart->lines.count; i++) {
        if (plot->symbols[i])
            continue;
        const char *symbol = chart->lines.count > 1 ? first_character(plot->arena, chart->lines.items[i]->title) : NULL;
        if (chart->lines.items[i]->is_scatter)
            symbol = "o";
        for (const char *spare = spares; !is_free(plot, symbol); spare++)
            symbol = arena_text(plot->arena, spare, 1);
        plot->symbols[i] = symbol;
    }
}

/* Returns the plot characters of the lines on a scale, which stand above its labels. */
static const char *scale_header(const TextChart *plot, size_t scale)
{
    const char *header = "";
    for (size_t i = 0; i < plot->chart->lines.count && width_of(header) < 8; i++)
        if (plot->chart->lines.items[i]->scale == scale)
            header = arena_printf(plot->arena, "%s%s", header, plot->symbols[i]);
    return header;
}

static void lay_out(TextChart *plot, int width)
{
    const size_t count = plot->chart->scales.count;
    plot->scales = NEW_ARRAY(plot->arena, ChartAxis, count);
    plot->label_widths = NEW_ARRAY(plot->arena, int, count);
    axis_fit_scales(plot->chart, 0, count, INTERVALS_DOWN, plot->scales);
    for (size_t i = 0; i < count; i++) {
        int widest = width_of(scale_header(plot, i));
        for (int tick = 0; tick < plot->scales[i].ticks; tick++)
            widest = (int)fmax(widest, width_of(axis_full_label(&plot->scales[i], tick).text));
        if (i > 0 && plot->margin + widest >= width * 2 / 5)
            break;
        plot->label_widths[plot->shown_scales++] = widest;
        plot->margin += widest + 1;
    }
    plot->columns = width - plot->margin - 2;
    plot->x = axis_along_x(plot->chart, chart_x_range(plot->chart), plot->columns < 24 ? 2 : plot->columns / 8);
    plot->cells = NEW_ARRAY(plot->arena, const char *, (size_t)plot->columns *(INTERVALS_DOWN + 1));
}

static int column_of(const TextChart *plot, double x)
{
    return (int)lround(fmin(fmax(axis_fraction(&plot->x, x), 0), 1) * (plot->columns - 1));
}

/* Fills the cells of a column between two heights, except those that are taken or off the scale. */
static void fill(TextChart *plot, int column, const ChartAxis *scale, Range heights, const char *symbol)
{
    const double low = round(axis_fraction(scale, heights.low) * INTERVALS_DOWN);
    const double high = round(axis_fraction(scale, heights.high) * INTERVALS_DOWN);
    for (int row = 0; row <= INTERVALS_DOWN; row++) {
        const char **cell = &plot->cells[row * plot->columns + column];
        if (row >= low && row <= high && !*cell)
            *cell = symbol;
    }
}

static double column_x(const TextChart *plot, int column)
{
    return plot->x.low + (plot->x.high - plot->x.low) * column / (plot->columns - 1);
}

/* A column spans all the points that fall in it, so no spike is lost. One that has none is interpolated. */
static void draw_curve(TextChart *plot, const ChartLine *line, const char *symbol)
{
    const Point *points = line->values.points.items;
    size_t next = 0;
    for (int column = 0; column < plot->columns; column++) {
        Range heights = EMPTY_RANGE;
        for (; next < line->values.points.count && column_of(plot, points[next].x) <= column; next++)
            range_include(&heights, points[next].y);
        if (heights.low > heights.high && !plot->chart->has_markers)
            range_include(&heights, series_at(&line->values, column_x(plot, column)));
        if (heights.low <= heights.high)
            fill(plot, column, &plot->scales[line->scale], heights, symbol);
    }
}

static void draw_path(TextChart *plot, const ChartLine *line, const char *symbol)
{
    for (size_t i = 0; i < line->values.points.count; i++) {
        const Point point = line->values.points.items[i];
        fill(plot, column_of(plot, point.x), &plot->scales[line->scale], (Range){point.y, point.y}, symbol);
    }
}

/* A cell shows the area that covers the middle of its share of the height. */
static void draw_areas(TextChart *plot)
{
    const ChartAxis *scale = plot->scales;
    for (int column = 0; column < plot->columns; column++) {
        const double x = fmin(column_x(plot, column), plot->x.high);
        int row = 0;
        for (size_t i = 0; i < plot->chart->lines.count; i++) {
            const double top = axis_fraction(scale, chart_stack_height(plot->chart, i + 1, x));
            for (; row <= INTERVALS_DOWN && row + 0.5 < top * (INTERVALS_DOWN + 1); row++)
                plot->cells[row * plot->columns + column] = plot->symbols[i];
        }
    }
}

/* Bands are counted from the outermost. A lone band has the second symbol. */
static const char *band_symbol(const Chart *chart, size_t band)
{
    static const char *const symbols[1 + MAX_INNER_BANDS] = {".", ":", ";", "!"};
    return symbols[chart->inner_band_count ? band : 1];
}

static void draw_band(TextChart *plot, const ChartLine *line, size_t number)
{
    const Band band = number ? line->inner_bands[number - 1] : (Band){line->low, line->high};
    for (int column = 0; column < plot->columns; column++) {
        const double x = column_x(plot, column);
        const Range heights = {series_at(&band.low, x), series_at(&band.high, x)};
        if (heights.low <= heights.high)
            fill(plot, column, &plot->scales[line->scale], heights, band_symbol(plot->chart, number));
    }
}

static void print_scale_headers(const TextChart *plot)
{
    for (size_t i = 0; i < plot->shown_scales; i++) {
        const char *header = scale_header(plot, i);
        fprintf(plot->stream, "%*s%s", plot->label_widths[i] - width_of(header) + (i > 0), "", header);
    }
    putc('\n', plot->stream);
}

static void print_row(const TextChart *plot, int row)
{
    const int place = row * (plot->scales->ticks - 1);
    const bool on_tick = place % INTERVALS_DOWN == 0;
    for (size_t i = 0; i < plot->shown_scales; i++)
        fprintf(plot->stream, "%*s ", plot->label_widths[i],
                on_tick ? axis_full_label(&plot->scales[i], place / INTERVALS_DOWN).text : "");
    putc(on_tick ? '+' : '|', plot->stream);
    int blanks = 0;
    for (int column = 0; column < plot->columns; column++) {
        const char *cell = plot->cells[row * plot->columns + column];
        if (cell) {
            fprintf(plot->stream, "%*s%s", blanks, "", cell);
            blanks = 0;
        } else {
            blanks++;
        }
    }
    putc('\n', plot->stream);
}

static void print_x_axis(const TextChart *plot)
{
    char *rule = memset(NEW_ARRAY(plot->arena, char, (size_t)plot->columns + 1), '-', (size_t)plot->columns);
    for (int tick = 0; tick < plot->x.ticks; tick++)
        rule[column_of(plot, axis_tick(&plot->x, tick))] = '+';
    fprintf(plot->stream, "%*s%s\n", plot->margin + 1, "", rule);

    const int left = plot->margin + 1, right = left + plot->columns;
    int cursor = 0;
    for (int tick = 0; tick < plot->x.ticks; tick++) {
        const NumberText label = axis_full_label(&plot->x, tick);
        const int width = width_of(label.text), centre = left + column_of(plot, axis_tick(&plot->x, tick));
        const int reach = centre + (width + 1) / 2, end = reach < right ? reach : right;
        if (end - width > cursor)
            cursor += fprintf(plot->stream, "%*s", end - cursor, label.text);
    }
    putc('\n', plot->stream);
    if (plot->chart->x_title) {
        fprintf(plot->stream, "%*s", (int)fmax(0, right - width_of(plot->chart->x_title)), "");
        print_sentence(plot->stream, plot->chart->x_title);
    }
}

static void print_legend(const TextChart *plot)
{
    const Chart *chart = plot->chart;
    Table *legend = table_new(plot->arena, NULL, NULL);
    enum { SYMBOL, TITLE, LIMITS, DESCRIPTION, LEGEND_COLUMNS };
    for (int i = 0; i < LEGEND_COLUMNS; i++)
        table_add_heading(legend, (Heading){.title = "", .kind = COLUMN_TEXT});
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        const ChartAxis *scale = &plot->scales[line->scale];
        const char *limits = arena_printf(plot->arena, "(%s, %s)", axis_full_label(scale, 0).text,
                                          axis_full_label(scale, scale->ticks - 1).text);
        table_add_cell(legend, TEXT_CELL(plot->symbols[i]));
        table_add_cell(legend, TEXT_CELL(with_units(plot->arena, line->title, line->units)));
        table_add_cell(legend, TEXT_CELL(chart->scales.count > 1 ? limits : NULL));
        table_add_cell(legend, TEXT_CELL(line->description));
    }
    for (size_t row = 0; row < table_row_count(legend); row++)
        table_print_row(&legend->headings, table_row(legend, row), plot->stream);
    for (size_t i = 0; chart->band_title && i <= chart->inner_band_count; i++)
        print_sentence(plot->stream, arena_printf(plot->arena, "%s  %s", band_symbol(chart, i),
                                                  i ? chart->inner_band_titles[i - 1] : chart->band_title));
}

/* Observations come first, so that no curve hides them. */
static void draw_lines(TextChart *plot)
{
    const Chart *chart = plot->chart;
    for (size_t i = 0; i < chart->lines.count; i++)
        if (chart->lines.items[i]->is_scatter)
            draw_path(plot, chart->lines.items[i], plot->symbols[i]);
    for (size_t i = 0; i < chart->lines.count; i++)
        if (!chart->lines.items[i]->is_scatter)
            (chart->kind == CHART_PHASE ? draw_path : draw_curve)(plot, chart->lines.items[i], plot->symbols[i]);
    for (size_t band = chart->inner_band_count + 1; band-- > 0;)
        for (size_t i = 0; i < chart->lines.count; i++)
            draw_band(plot, chart->lines.items[i], band);
    for (int column = 0; column < plot->columns && chart_is_scatter(chart); column++)
        fill(plot, column, plot->scales, (Range){0, 0}, "-");
}

static void print_lines(TextChart *plot, int width)
{
    const Chart *chart = plot->chart;
    choose_symbols(plot);
    lay_out(plot, width);
    (chart->kind == CHART_STACKED ? draw_areas : draw_lines)(plot);
    if (chart->scales.count > 1)
        print_scale_headers(plot);
    for (int row = INTERVALS_DOWN; row >= 0; row--)
        print_row(plot, row);
    print_x_axis(plot);
    print_legend(plot);
}

static void print_bars(const TextChart *plot, int width)
{
    const Chart *chart = plot->chart;
    const size_t count = chart->bars.count < MAX_BAR_ROWS ? chart->bars.count : MAX_BAR_ROWS;
    Table *table = table_new(plot->arena, NULL, NULL);
    table_add_heading(table, (Heading){.title = chart->x_title ? chart->x_title : ""});
    table_add_heading(table, (Heading){.title = chart->y_title ? chart->y_title : "", .digits = chart->digits});
    if (chart->band_title)
        table_add_heading(table, (Heading){.title = chart->band_title});
    table_add_heading(table, (Heading){.title = "", .kind = COLUMN_TEXT});
    for (size_t i = 0; i < count; i++) {
        table_add_cell(table, TEXT_CELL(chart_bar_title(plot->arena, &chart->bars.items[i])));
        table_add_cell(table, NUMBER_CELL(chart->bars.items[i].height));
        if (chart->band_title)
            table_add_cell(table, TEXT_CELL(chart_bar_interval(plot->arena, chart, &chart->bars.items[i])));
        table_add_cell(table, EMPTY_CELL);
    }
    const size_t last = table->headings.count - 1;
    double room = width - 1;
    for (size_t i = 0; i < last; i++)
        room = fmax(10, room - (double)(table->headings.items[i].width + COLUMN_GAP));
    const ChartAxis axis = axis_across(chart_y_range(chart, 0), 1);
    const long zero = lround(axis_fraction(&axis, 0) * room);
    for (size_t i = 0; i < count; i++) {
        const long tip = lround(fmin(fmax(axis_fraction(&axis, chart->bars.items[i].height), 0), 1) * room);
        const size_t start = (size_t)(tip < zero ? tip : zero), end = (size_t)(tip < zero ? zero : tip);
        char *text = NEW_ARRAY(plot->arena, char, end + 1);
        memset(memset(text, '#', end), ' ', start < end ? start : 0);
        table->cells.items[(last + 1) * i + last].text = start < end ? text : NULL;
    }
    table_print(table, plot->stream);
    print_sentence(plot->stream, chart_omitted_bars(plot->arena, chart->bars.count - count));
}

void text_chart_print(const Chart *chart, int width, FILE *stream)
{
    if (chart->kind == CHART_GANTT || chart_is_empty(chart))
        return;
    width = width == 0 ? DEFAULT_WIDTH : width < MIN_WIDTH ? MIN_WIDTH : width > MAX_WIDTH ? MAX_WIDTH : width;
    TextChart plot = {.arena = arena_new(), .chart = chart, .stream = stream};
    print_sentence(stream, chart->title);
    if (chart->kind == CHART_TORNADO)
        text_chart_print_tornado(chart, width, plot.arena, stream);
    else if (chart->kind == CHART_HEAT_MAP)
        text_chart_print_heat_map(chart, width, plot.arena, stream);
    else if (chart->bars.count > 0)
        print_bars(&plot, width);
    else
        print_lines(&plot, width);
    print_sentence(stream, chart_mean_note(chart));
    print_sentence(stream, chart->note);
    print_sentence(stream, chart_omission(chart, plot.arena));
    arena_free(plot.arena);
}
