#include "src/report/format/html.h"

#include "src/report/chart/svg_chart.h"
#include "src/report/escape.h"

#include <string.h>

void html_put_element(FILE *stream, const char *tag, const char *text)
{
    if (!text)
        return;
    fprintf(stream, "<%s>", tag);
    xml_put_text(stream, text);
    fprintf(stream, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

static void start_cell(FILE *stream, const char *tag, const Heading *heading, const char *text)
{
    fprintf(stream, "<%s%s>", tag, heading->kind == COLUMN_TEXT ? " class=\"text\"" : "");
    xml_put_text(stream, text);
}

/* The end tags of cells and rows are optional, and would be a third of the page. */
void html_put_table(FILE *stream, const Table *table)
{
    const Heading *headings = table->headings.items;
    fputs("<div class=\"scroll\"><table>\n<thead><tr>", stream);
    for (size_t i = 0; i < table->headings.count; i++) {
        start_cell(stream, "th", &headings[i], heading_caption(&headings[i]));
        html_put_element(stream, "small", units_shown(headings[i].units));
        html_put_element(stream, "small", headings[i].description);
    }
    fputs("\n<tbody>", stream);
    for (size_t row = 0; row < table_row_count(table); row++) {
        fputs("\n<tr>", stream);
        for (size_t i = 0; i < table->headings.count; i++) {
            NumberText buffer;
            start_cell(stream, "td", &headings[i],
                       table_cell_text(table_row(table, row)[i], headings[i].kind, &buffer));
        }
    }
    fputs("\n</table></div>\n", stream);
}

static void put_series(FILE *stream, const char *key, const Series *series)
{
    fprintf(stream, ",\"%s\":[", key);
    for (size_t i = 0; i < series->points.count; i++) {
        const Point point = series->points.items[i];
        NumberText buffer;
        fprintf(stream, "%s%s,%s", i ? "," : "", table_cell_text(NUMBER_CELL(point.x), COLUMN_EXACT, &buffer),
                number_short(point.y).text);
    }
    putc(']', stream);
}

static void put_limits(FILE *stream, const char *key, const ChartAxis *axis)
{
    fprintf(stream, ",\"%s\":[%s,%s]", key, number_exact(axis->low).text, number_exact(axis->high).text);
}

static void put_data(FILE *stream, const SvgChart *svg, Arena *arena)
{
    const Chart *chart = svg->chart;
    const Rectangle frame = svg->frame;
    fprintf(stream, "<script type=\"application/json\">{\"frame\":[%g,%g,%g,%g],\"path\":%s,\"xTitle\":", frame.left,
            frame.top, frame.right, frame.bottom, chart->kind == CHART_PHASE ? "true" : "false");
    json_put_text(stream, chart->x_title);
    put_limits(stream, "x", &svg->x);
    fputs(chart->kind == CHART_STACKED ? ",\"stacked\":true" : "", stream);
    fputs(",\"lines\":[", stream);
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        fprintf(stream, "%s\n{\"colour\":\"%s\",\"title\":", i ? "," : "", svg_chart_line_colour(chart, i, arena));
        json_put_text(stream, line->title);
        fputs(line->is_scatter ? ",\"scatter\":true" : "", stream);
        put_limits(stream, "scale", &svg->scales[line->scale]);
        put_series(stream, "points", &line->values);
        put_series(stream, "low", &line->low);
        put_series(stream, "high", &line->high);
        putc('}', stream);
    }
    fputs("]}</script>\n", stream);
}

void html_put_charts(FILE *stream, Chart *const *charts, size_t count)
{
    Arena *arena = arena_new();
    SvgCharts svgs = {0};
    for (size_t i = 0; i < count; i++)
        svg_chart_draw(&svgs, arena, charts[i]);
    for (size_t i = 0; i < svgs.count; i++) {
        const SvgChart *svg = svgs.items[i];
        fprintf(stream, "<figure>\n<svg viewBox=\"0 0 %d %g\" " CANVAS_FONT ">\n%s</svg>\n", CANVAS_WIDTH, svg->height,
                svg->body);
        if (svg->chart->lines.count > 0)
            put_data(stream, svg, arena);
        fputs("</figure>\n", stream);
    }
    arena_free(arena);
}
