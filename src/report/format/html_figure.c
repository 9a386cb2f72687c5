/* A chart that is scaled down to a phone cannot be read. So each is drawn at two widths, and page.css shows one. */
#include "src/report/format/html_figure.h"

#include "runtime/base/i18n.h"
#include "src/report/chart/svg_chart.h"
#include "src/report/escape.h"
#include "src/report/format/html.h"
#include "src/report/table.h"

#include <string.h>

enum { PHONE_WIDTH = 366 };

const char *html_figure_name(Arena *arena, const Chart *chart)
{
    const char *caption = chart_caption(arena, chart);
    return caption ? caption : _("Graph");
}

/* With 0 digits, y has the usual 6 and x is exact. */
static void put_series(FILE *stream, const Series *series, int x_digits, int y_digits)
{
    const Heading across = {.kind = x_digits ? COLUMN_NUMBER : COLUMN_EXACT, .digits = x_digits};
    const Heading up = {.kind = COLUMN_NUMBER, .digits = y_digits};
    putc('[', stream);
    for (size_t i = 0; i < series->points.count; i++) {
        const Point point = series->points.items[i];
        NumberText x, y;
        fputs(i ? "," : "", stream);
        fputs(heading_cell_text(&across, NUMBER_CELL(point.x), &x), stream);
        putc(',', stream);
        fputs(heading_cell_text(&up, NUMBER_CELL(point.y), &y), stream);
    }
    putc(']', stream);
}

static void put_band(FILE *stream, const char *separator, const Band *band, int digits)
{
    fprintf(stream, "%s[", separator);
    put_series(stream, &band->low, 0, digits);
    putc(',', stream);
    put_series(stream, &band->high, 0, digits);
    putc(']', stream);
}

static void put_lines(FILE *stream, const Chart *chart)
{
    const int digits = chart->digits;
    /* The x of a path is a result like its y, and is rounded too. */
    const int x_digits = chart->kind != CHART_PHASE ? 0 : digits ? digits : SHORT_DIGITS;
    fputs(",\"lines\":[", stream);
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        fprintf(stream, "%s\n{\"title\":", i ? "," : "");
        json_put_text(stream, line->title);
        fputs(",\"units\":", stream);
        json_put_text(stream, units_shown(line->units));
        fputs(line->is_scatter ? ",\"scatter\":true" : "", stream);
        fputs(",\"points\":", stream);
        put_series(stream, &line->values, 0, 0);
        if (digits || x_digits) {
            fputs(",\"rounded\":", stream);
            put_series(stream, &line->values, x_digits, digits);
        }
        put_band(stream, ",\"bands\":[", &(Band){line->low, line->high}, digits);
        for (size_t j = 0; j < chart->inner_band_count; j++)
            put_band(stream, ",", &line->inner_bands[j], digits);
        fputs("]}", stream);
    }
    putc(']', stream);
}

static void put_limits(FILE *stream, const char *key, const ChartAxis *axis)
{
    fprintf(stream, ",\"%s\":[%s,%s]", key, number_exact(axis->low).text, number_exact(axis->high).text);
}

static void put_layout(FILE *stream, Arena *arena, const SvgChart *svg)
{
    const Rectangle frame = svg->frame;
    fprintf(stream, "\n{\"frame\":[%g,%g,%g,%g]", frame.left, frame.top, frame.right, frame.bottom);
    put_limits(stream, "x", &svg->x);
    fputs(",\"lines\":[", stream);
    for (size_t i = 0, written = 0; i < svg->chart->lines.count; i++) {
        const ChartLine *line = svg->chart->lines.items[i];
        if (line->values.points.count == 0)
            continue;
        fprintf(stream, "%s{\"number\":%zu,\"colour\":\"%s\"", written++ ? "," : "", line->number,
                svg_chart_line_colour(svg->chart, i, arena));
        put_limits(stream, "scale", &svg->scales[line->scale]);
        putc('}', stream);
    }
    fputs("]}", stream);
}

static void put_data(FILE *stream, Arena *arena, const Chart *chart, const SvgCharts *svgs,
                     const FigureOptions *options)
{
    /* The title of an axis of time includes its units, which a tooltip puts after the value. */
    const bool is_time = chart->x_title && options->time_title && strcmp(chart->x_title, options->time_title) == 0;
    fprintf(stream, "<script type=\"application/json\">{\"path\":%s,\"stacked\":%s,\"xTitle\":",
            chart->kind == CHART_PHASE ? "true" : "false", chart->kind == CHART_STACKED ? "true" : "false");
    json_put_text(stream, is_time ? _("time") : chart->x_title);
    fputs(",\"xUnits\":", stream);
    json_put_text(stream, units_shown(is_time ? options->time_units : chart->x_units));
    put_lines(stream, chart);
    fputs(",\"drawings\":[", stream);
    for (size_t i = 0; i < svgs->count; i++) {
        fputs(i ? "," : "", stream);
        put_layout(stream, arena, svgs->items[i]);
    }
    fputs("]}</script>\n", stream);
}

static void put_curve_menu(FILE *stream, const Chart *chart)
{
    html_open_controls(stream);
    fputs("<label>", stream);
    html_put_element(stream, "span", _("Pick out a curve"));
    fputs("<select>", stream);
    html_put_element(stream, "option", _("none"));
    for (size_t i = 0; i < chart->lines.count; i++)
        html_put_element(stream, "option", chart->lines.items[i]->title);
    fputs("</select></label>\n</div>\n", stream);
}

static void put_gantt_controls(FILE *stream)
{
    html_open_controls(stream);
    html_put_zoom_buttons(stream);
    html_put_button(stream, "earlier", "←", _("Earlier"));
    html_put_button(stream, "later", "→", _("Later"));
    fputs("<label>", stream);
    html_put_element(stream, "span", _("Mark signal number"));
    fputs("<input type=\"number\" min=\"1\"></label>\n</div>\n", stream);
}

void html_put_figure(FILE *stream, const Chart *chart, const char *id, const FigureOptions *options)
{
    Arena *arena = arena_new();
    SvgCharts svgs = {0};
    if (!options->width)
        svg_chart_draw(&svgs, arena, chart);
    svg_chart_draw_at_width(&svgs, arena, chart, options->width ? options->width : PHONE_WIDTH);
    fprintf(stream, "<figure id=\"%s\">\n", id);
    if (chart->kind == CHART_GANTT)
        put_gantt_controls(stream);
    if (chart->lines.count > 1)
        put_curve_menu(stream, chart);
    for (size_t i = 0; i < svgs.count; i++) {
        const SvgChart *svg = svgs.items[i];
        fprintf(stream, "<svg class=\"%s\" viewBox=\"0 0 %g %g\" " CANVAS_FONT,
                options->width              ? "fitted"
                : svg->width == PHONE_WIDTH ? "narrow"
                                            : "wide",
                svg->width, svg->height);
        html_put_attribute(stream, "aria-label", html_figure_name(arena, svg->chart));
        fprintf(stream, ">\n%s</svg>\n", svg->body);
    }
    if (chart->kind == CHART_GANTT) {
        fputs("<output", stream);
        html_put_attribute(stream, "data-missing", _("No signal in the chart has this number."));
        fputs("></output>\n", stream);
    }
    if (chart->lines.count > 0)
        put_data(stream, arena, chart, &svgs, options);
    fputs("</figure>\n", stream);
    arena_free(arena);
}
