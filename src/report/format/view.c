#include "src/report/format/view.h"

#include "src/report/compare.h"
#include "src/report/format/html.h"
#include "src/report/format/page_body.h"

#include <string.h>

static const ViewOptions *options_of(const PageResults *results)
{
    return results->destination.options->view;
}

static void make_room_for_earlier(const ViewOptions *options, Chart *chart)
{
    for (size_t i = 0; i < chart->lines.count; i++) {
        ChartLine *line = chart->lines.items[i];
        for (const EarlierCurve *curve = options->earlier.items; curve != VEC_END(options->earlier); curve++)
            if (line->values.points.count && strcmp(curve->title, line->title) == 0) {
                VEC_PUSH(chart->arena, line->room.points, (Point){curve->x.low, curve->y.low});
                VEC_PUSH(chart->arena, line->room.points, (Point){curve->x.high, curve->y.high});
            }
    }
}

/* The new chart shares the line's points, and keeps the limits of its scale. */
static Chart *chart_of_line(Arena *arena, const Chart *whole, ChartLine line)
{
    Chart *chart = chart_new(arena, whole->kind, NULL, NULL);
    const Scale scale = whole->scales.items[line.scale];
    chart_copy_axes(chart, whole);
    line.scale = 0;
    chart_add_line(chart, line);
    chart->scales.items[0] = scale;
    return chart;
}

static void put_graphs(PageBody *body, size_t number)
{
    const ViewOptions *options = options_of(body->results);
    const Section *section = body->results->sections.items[number];
    Charts charts = {0};
    for (size_t i = 0; i < section->charts.count; i++) {
        Chart *chart = section->charts.items[i];
        const bool separates = options->separates_curves && chart->kind == CHART_LINES;
        make_room_for_earlier(options, chart);
        if (!separates)
            VEC_PUSH(body->arena, charts, chart);
        for (size_t j = 0; separates && j < chart->lines.count; j++)
            VEC_PUSH(body->arena, charts, chart_of_line(body->arena, chart, *chart->lines.items[j]));
    }
    html_put_element(body->stream, "p class=\"remark\"", section->remark);
    page_body_put_charts(body, charts.items, charts.count);
}

static void put_summary(PageBody *body, size_t number)
{
    const Section *section = body->results->sections.items[number];
    page_body_put_tables(body, section->tables.items, section->tables.count);
}

static void put_rows(PageBody *body, size_t number)
{
    page_body_put_rows(body, number, NULL);
}

/* The caller ends the pane, so that it can add to it. */
static void open_pane(PageBody *body, const char *name, void (*put)(PageBody *body, size_t number))
{
    const Sections *sections = &body->results->sections;
    fprintf(body->stream, "<div data-pane=\"%s\">\n", name);
    for (size_t i = 0; i < sections->count; i++) {
        fputs("<section>\n", body->stream);
        if (sections->count > 1)
            page_body_put_heading(body, compare_section_title(body->arena, sections, i), true);
        put(body, i);
        fputs("</section>\n", body->stream);
    }
}

static void put_panes(PageBody *body)
{
    open_pane(body, "graphs", put_graphs);
    page_body_put_comparisons(body);
    fputs("</div>\n", body->stream);
    open_pane(body, "summary", put_summary);
    fputs("</div>\n", body->stream);
    if (!options_of(body->results)->has_rows)
        return;
    open_pane(body, "table", put_rows);
    fputs("</div>\n", body->stream);
}

static void view_finish(Writer *writer)
{
    const PageResults *results = (PageResults *)writer;
    PageBody body = page_body_new(results, results->destination.stream);
    if (options_of(results)->has_panes) {
        put_panes(&body);
    } else {
        page_body_put_results(&body);
        page_body_put_footer(&body);
    }
}

Writer *view_writer_new(const Destination *destination)
{
    PageResults *results = NEW(destination->arena, PageResults);
    *results = page_results_new(destination, view_finish);
    const ViewOptions *options = options_of(results);
    results->figure_options.width = options->width;
    if (options->has_panes && !options->has_rows)
        results->base.row = NULL;
    return &results->base;
}
