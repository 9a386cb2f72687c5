/* One HTML page that needs no other file. It is written at the end, from the sections and from a sample of their rows.
 * The body is put together in memory, since the contents that precede it are known only then. */
#include "runtime/base/i18n.h"
#include "src/report/capture.h"
#include "src/report/compare.h"
#include "src/report/diagram/diagram.h"
#include "src/report/diagram/structure.h"
#include "src/report/escape.h"
#include "src/report/final_table.h"
#include "src/report/format/html.h"
#include "src/report/format/html_figure.h"
#include "src/report/format/html_table.h"
#include "src/report/format/page_assets.h"
#include "src/report/format/page_contents.h"
#include "src/report/format/page_footer.h"
#include "src/report/format/row_sample.h"
#include "src/report/format/writer.h"

#include <string.h>

/* A run's rows scroll in a box once they fill a screen. A summary is seen whole unless it is very long. */
enum { MAX_LISTED_LINES = 20000, TALL_ROWS = 20, TALL_SUMMARY_ROWS = 100 };

/* page.css leaves a diagram this much of a sheet. These are in points, as the size that Graphviz gives is. */
enum { PORTRAIT_WIDTH = 510, PORTRAIT_HEIGHT = 640, LANDSCAPE_WIDTH = 757, LANDSCAPE_HEIGHT = 440 };

typedef struct {
    Writer base;
    Destination destination;
    Sections sections;
    VEC(RowSample *) samples; /* Each section has one. */
    VEC(const char *) facts;  /* Each section has one text. */
    FigureOptions figure_options;

    bool has_model; /* The diagram and the structure have been taken from the first section that had a model. */
    const char *diagram;
    Tables structure;
} Page;

typedef struct {
    Arena *arena;
    FILE *stream;
    const FigureOptions *figure_options;
    PageContents contents;
} PageBody;

static void page_begin(Writer *writer, const Section *section)
{
    Page *page = (Page *)writer;
    Arena *arena = page->destination.arena;
    VEC_PUSH(arena, page->sections, section);
    VEC_PUSH(arena, page->samples, row_sample_new(arena, &section->headings));
    VEC_PUSH(arena, page->facts, "");
}

static void page_row(Writer *writer, const Section *section, const TableCell *cells)
{
    const Page *page = (Page *)writer;
    (void)section;
    row_sample_add(page->samples.items[page->samples.count - 1], cells);
}

static void page_end(Writer *writer, const Section *section)
{
    Page *page = (Page *)writer;
    Arena *arena = page->destination.arena;
    const Model *model = section->model;
    page->facts.items[page->facts.count - 1] = page_footer_facts(arena, section);
    if (page->has_model || !model)
        return;
    page->has_model = true;
    page->figure_options.time_title = arena_copy_string(arena, time_axis_title(arena, model));
    page->figure_options.time_units = arena_copy_string(arena, time_heading(model).units);
    page->diagram = diagram_svg(model, &(DiagramOptions){.untitled = true}, arena, NULL);
    if (model->scheme)
        page->structure = structure_tables(model->scheme, arena);
}

static void put_head(FILE *stream, const char *title)
{
    /* TRANSLATORS: the code of the language of the translation, for a page's "lang" attribute. */
    const char *language = _("en");
    fprintf(stream,
            "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n",
            language);
    html_put_element(stream, "title", title);
    fprintf(stream, "<style>\n%s</style>\n</head>\n<body>\n<main>\n", page_style);
    html_put_element(stream, "h1", title);
}

/* A chapter has an <h2>, and a part of one has an <h3>. Writes nothing if the title is NULL. */
static void put_heading(PageBody *body, const char *title, bool is_chapter)
{
    if (!title)
        return;
    const char *id = page_contents_add(&body->contents, body->arena, title, is_chapter);
    html_put_element(body->stream, arena_printf(body->arena, "h%d id=\"%s\"", is_chapter ? 2 : 3, id), title);
}

static void put_sample(PageBody *body, const Section *section, RowSample *sample)
{
    const Table *table = row_sample_finish(sample);
    if (!table)
        return;
    put_heading(body, section->leads_with_rows ? NULL : _("Table"), false);
    html_put_table(body->stream, table, section->leads_with_rows ? TALL_SUMMARY_ROWS : TALL_ROWS);
    html_put_element(body->stream, "p class=\"note\"", row_sample_omission(sample));
}

static void put_tables(PageBody *body, Table *const *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_heading(body, tables[i]->title, false);
        html_put_table(body->stream, tables[i], TALL_SUMMARY_ROWS);
    }
}

static void put_extremes(PageBody *body, const Section *section)
{
    if (!section->extremes)
        return;
    put_heading(body, section->extremes->title, false);
    html_put_element(body->stream, "p class=\"note extremes\"", section->extremes_note);
    html_put_table(body->stream, section->extremes, TALL_ROWS);
}

static void put_charts(PageBody *body, Chart *const *charts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (chart_is_empty(charts[i]))
            continue;
        const char *name = html_figure_name(body->arena, charts[i]);
        html_put_figure(body->stream, charts[i], page_contents_add(&body->contents, body->arena, name, false),
                        body->figure_options);
    }
}

static void put_section(const Page *page, PageBody *body, size_t number)
{
    FILE *stream = body->stream;
    const Section *section = page->sections.items[number];
    const bool named = page->sections.count > 1 || section->title;
    put_heading(body, named ? compare_section_title(body->arena, &page->sections, number) : _("Results"), true);
    html_put_element(stream, "p", section->preface);
    html_put_element(stream, "p class=\"remark\"", section->remark);
    for (size_t i = 0; i < section->cautions.count; i++)
        html_put_element(stream, "p class=\"remark\"", section->cautions.items[i]);
    if (section->leads_with_rows)
        put_sample(body, section, page->samples.items[number]);
    for (size_t i = 0; i < section->findings.count; i++)
        html_put_element(stream, "p", section->findings.items[i]);
    put_charts(body, section->charts.items, section->charts.count);
    put_tables(body, section->tables.items, section->tables.count);
    put_extremes(body, section);
    if (!section->leads_with_rows)
        put_sample(body, section, page->samples.items[number]);
}

static void put_comparisons(const Page *page, PageBody *body)
{
    const Charts comparisons = compare_sections(body->arena, &page->sections);
    Table *finals = final_table(body->arena, &page->sections);
    if (comparisons.count > 0 || finals)
        put_heading(body, _("The runs compared"), true);
    put_tables(body, &finals, finals != NULL);
    put_charts(body, comparisons.items, comparisons.count);
}

static void put_listing(PageBody *body, const Source *source)
{
    FILE *stream = body->stream;
    Arena *arena = body->arena;
    const size_t count = source->line_starts.count;
    put_heading(body, source->name, false);
    fputs("<pre tabindex=\"0\">", stream);
    for (size_t i = 0; i < count && i < MAX_LISTED_LINES && source->line_starts.items[i] < source->length; i++) {
        const uint32_t start = source->line_starts.items[i];
        fputs("<span>", stream);
        xml_put_text(stream, span_text(arena, span_whole_line((Span){source, start, start})));
        fputs("\n</span>", stream);
    }
    fputs("</pre>\n", stream);
    if (count > MAX_LISTED_LINES)
        html_put_element(stream, "p class=\"note\"",
                         arena_printf(arena, _("Lines past the first %d are not shown."), MAX_LISTED_LINES));
}

static double svg_size(const char *svg, const char *attribute)
{
    const char *found = strstr(svg, attribute);
    return found ? number_read(found + strlen(attribute), NULL) : NAN;
}

/* Tells whether the diagram's text would be small on an upright sheet, and clearly larger on one that is turned. */
static bool needs_landscape(const char *svg)
{
    const double width = svg_size(svg, " width=\""), height = svg_size(svg, " height=\"");
    const double upright = fmin(PORTRAIT_WIDTH / width, PORTRAIT_HEIGHT / height);
    return upright < 0.7 && fmin(LANDSCAPE_WIDTH / width, LANDSCAPE_HEIGHT / height) > 1.2 * upright;
}

static void put_diagram(PageBody *body, const char *svg)
{
    FILE *stream = body->stream;
    fputs(needs_landscape(svg) ? "<section class=\"landscape\">\n" : "<section>\n", stream);
    put_heading(body, _("Structure"), true);
    html_open_controls(stream);
    html_put_zoom_buttons(stream);
    fputs("</div>\n<div class=\"diagram\" tabindex=\"0\" role=\"group\"", stream);
    html_put_attribute(stream, "aria-label", _("Structure"));
    fprintf(stream, ">%s</div>\n</section>\n", svg);
}

static void put_model(const Page *page, PageBody *body)
{
    const OutputOptions *options = page->destination.options;
    if (page->diagram)
        put_diagram(body, page->diagram);
    else if (page->structure.count > 0)
        put_heading(body, _("Structure"), true);
    put_tables(body, page->structure.items, page->structure.count);
    if (options->source_count > 0)
        put_heading(body, _("Equations"), true);
    for (size_t i = 0; i < options->source_count; i++)
        put_listing(body, options->sources[i]);
}

static void put_footer(const Page *page, PageBody *body)
{
    fputs("<footer>\n", body->stream);
    put_heading(body, _("To repeat this"), true);
    page_footer_put(body->stream, body->arena, page->destination.options->command, &page->sections, page->facts.items);
    fputs("</footer>\n", body->stream);
}

static void page_finish(Writer *writer)
{
    const Page *page = (Page *)writer;
    FILE *stream = page->destination.stream;
    const OutputOptions *options = page->destination.options;
    put_head(stream, options->title          ? options->title
                     : options->source_count ? options->sources[0]->name
                                             : _("Results"));
    Capture capture;
    PageBody body = {
        .arena = page->destination.arena, .stream = capture_open(&capture), .figure_options = &page->figure_options};
    for (size_t i = 0; i < page->sections.count; i++)
        put_section(page, &body, i);
    put_comparisons(page, &body);
    put_model(page, &body);
    put_footer(page, &body);
    const char *text = capture_close(&capture, body.arena);
    page_contents_put(&body.contents, stream);
    fputs(text, stream);
    fprintf(stream, "</main>\n<div id=\"tip\" role=\"status\" hidden></div>\n<script>\n%s</script>\n</body>\n</html>\n",
            page_script);
}

Writer *page_writer_new(const Destination *destination)
{
    Page *page = NEW(destination->arena, Page);
    page->base = (Writer){.begin = page_begin, .row = page_row, .end = page_end, .finish = page_finish};
    page->destination = *destination;
    return &page->base;
}
