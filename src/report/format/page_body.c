#include "src/report/format/page_body.h"

#include "runtime/base/i18n.h"
#include "src/report/compare.h"
#include "src/report/final_table.h"
#include "src/report/format/html.h"
#include "src/report/format/html_table.h"
#include "src/report/format/page_footer.h"

/* A run's rows scroll in a box once they fill a screen. A summary is seen whole unless it is very long. */
enum { TALL_ROWS = 20, TALL_SUMMARY_ROWS = 100 };

static void results_begin(Writer *writer, const Section *section)
{
    PageResults *results = (PageResults *)writer;
    Arena *arena = results->destination.arena;
    VEC_PUSH(arena, results->sections, section);
    VEC_PUSH(arena, results->samples, row_sample_new(arena, &section->headings));
    VEC_PUSH(arena, results->facts, "");
}

static void results_row(Writer *writer, const Section *section, const TableCell *cells)
{
    const PageResults *results = (PageResults *)writer;
    (void)section;
    row_sample_add(results->samples.items[results->samples.count - 1], cells);
}

void page_results_end(Writer *writer, const Section *section)
{
    PageResults *results = (PageResults *)writer;
    Arena *arena = results->destination.arena;
    results->facts.items[results->facts.count - 1] = page_footer_facts(arena, section);
    if (results->figure_options.time_title || !section->model)
        return;
    results->figure_options.time_title = arena_copy_string(arena, time_axis_title(arena, section->model));
    results->figure_options.time_units = arena_copy_string(arena, time_heading(section->model).units);
}

PageResults page_results_new(const Destination *destination, void (*finish)(Writer *writer))
{
    return (PageResults){
        .base = {.begin = results_begin, .row = results_row, .end = page_results_end, .finish = finish},
        .destination = *destination};
}

PageBody page_body_new(const PageResults *results, FILE *stream)
{
    return (PageBody){.results = results, .arena = results->destination.arena, .stream = stream};
}

void page_body_put_heading(PageBody *body, const char *title, bool is_chapter)
{
    if (!title)
        return;
    const char *id = page_contents_add(&body->contents, body->arena, title, is_chapter);
    html_put_element(body->stream, arena_printf(body->arena, "h%d id=\"%s\"", is_chapter ? 2 : 3, id), title);
}

void page_body_put_rows(PageBody *body, size_t number, const char *title)
{
    RowSample *sample = body->results->samples.items[number];
    const Table *table = row_sample_finish(sample);
    if (!table)
        return;
    page_body_put_heading(body, title, false);
    html_put_table(body->stream, table,
                   body->results->sections.items[number]->leads_with_rows ? TALL_SUMMARY_ROWS : TALL_ROWS);
    html_put_element(body->stream, "p class=\"note\"", row_sample_omission(sample));
}

void page_body_put_tables(PageBody *body, Table *const *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        page_body_put_heading(body, tables[i]->title, false);
        html_put_table(body->stream, tables[i], TALL_SUMMARY_ROWS);
    }
}

static void put_extremes(PageBody *body, const Section *section)
{
    if (!section->extremes)
        return;
    page_body_put_heading(body, section->extremes->title, false);
    html_put_element(body->stream, "p class=\"note extremes\"", section->extremes_note);
    html_put_table(body->stream, section->extremes, TALL_ROWS);
}

void page_body_put_charts(PageBody *body, Chart *const *charts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (chart_is_empty(charts[i]))
            continue;
        const char *name = html_figure_name(body->arena, charts[i]);
        html_put_figure(body->stream, charts[i], page_contents_add(&body->contents, body->arena, name, false),
                        &body->results->figure_options);
    }
}

static void put_section(PageBody *body, size_t number)
{
    FILE *stream = body->stream;
    const Sections *sections = &body->results->sections;
    const Section *section = sections->items[number];
    const bool named = sections->count > 1 || section->title;
    page_body_put_heading(body, named ? compare_section_title(body->arena, sections, number) : _("Results"), true);
    html_put_element(stream, "p", section->preface);
    html_put_element(stream, "p class=\"remark\"", section->remark);
    for (size_t i = 0; i < section->cautions.count; i++)
        html_put_element(stream, "p class=\"remark\"", section->cautions.items[i]);
    if (section->leads_with_rows)
        page_body_put_rows(body, number, NULL);
    for (size_t i = 0; i < section->findings.count; i++)
        html_put_element(stream, "p", section->findings.items[i]);
    page_body_put_charts(body, section->charts.items, section->charts.count);
    page_body_put_tables(body, section->tables.items, section->tables.count);
    put_extremes(body, section);
    if (!section->leads_with_rows)
        page_body_put_rows(body, number, _("Table"));
}

void page_body_put_comparisons(PageBody *body)
{
    const Charts comparisons = compare_sections(body->arena, &body->results->sections);
    Table *finals = final_table(body->arena, &body->results->sections);
    if (comparisons.count > 0 || finals)
        page_body_put_heading(body, _("The runs compared"), true);
    page_body_put_tables(body, &finals, finals != NULL);
    page_body_put_charts(body, comparisons.items, comparisons.count);
}

void page_body_put_results(PageBody *body)
{
    for (size_t i = 0; i < body->results->sections.count; i++)
        put_section(body, i);
    page_body_put_comparisons(body);
}

void page_body_put_footer(PageBody *body)
{
    const PageResults *results = body->results;
    fputs("<footer>\n", body->stream);
    page_body_put_heading(body, _("To repeat this"), true);
    page_footer_put(body->stream, body->arena, results->destination.options->command, &results->sections,
                    results->facts.items);
    fputs("</footer>\n", body->stream);
}
