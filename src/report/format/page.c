/* One HTML page that needs no other file. It is written at the end, from the sections and from a sample of their rows:
 * whenever the sample is full, every other row of it is dropped. */
#include "runtime/base/i18n.h"
#include "src/report/compare.h"
#include "src/report/diagram/diagram.h"
#include "src/report/diagram/structure.h"
#include "src/report/escape.h"
#include "src/report/final_table.h"
#include "src/report/format/html.h"
#include "src/report/format/page_assets.h"
#include "src/report/format/writer.h"

#include <string.h>

enum { MAX_ROWS = 1024, MAX_COLUMNS = 100, MAX_LISTED_LINES = 20000 };

/* A sample holds every `stride`th row of a section, and its last. */
typedef struct {
    Table table;
    uint64_t seen, stride;
    bool provisional; /* The last row is off the stride, and gives way to the next that comes. */
} Sample;

typedef struct {
    Writer base;
    Destination destination;
    Sections sections;
    VEC(Sample) samples; /* Each section has one. */
    Map texts;           /* Each distinct text of a sampled cell is kept once, here. */

    bool has_model; /* The diagram and the structure have been taken from the first section that had a model. */
    const char *diagram;
    Tables structure;
} Page;

static void page_begin(Writer *writer, const Section *section)
{
    Page *page = (Page *)writer;
    Sample sample = {.table.headings = section->headings, .stride = 1};
    if (sample.table.headings.count > MAX_COLUMNS)
        sample.table.headings.count = MAX_COLUMNS;
    VEC_PUSH(page->destination.arena, page->sections, section);
    VEC_PUSH(page->destination.arena, page->samples, sample);
}

static TableCell keep_cell(Page *page, TableCell cell)
{
    if (cell.text && !map_get(&page->texts, cell.text)) {
        char *copy = arena_text(page->destination.arena, cell.text, strlen(cell.text));
        map_put(&page->texts, page->destination.arena, copy, copy);
    }
    cell.text = cell.text ? map_get(&page->texts, cell.text) : NULL;
    return cell;
}

static void halve(Sample *sample)
{
    Table *table = &sample->table;
    const size_t width = table->headings.count;
    for (size_t row = 1; row < MAX_ROWS / 2; row++)
        memcpy(table->cells.items + row * width, table_row(table, 2 * row), width * sizeof(TableCell));
    table->cells.count /= 2;
    sample->stride *= 2;
}

static void page_row(Writer *writer, const Section *section, const TableCell *cells)
{
    Page *page = (Page *)writer;
    Sample *sample = &page->samples.items[page->samples.count - 1];
    Table *table = &sample->table;
    (void)section;
    if (sample->provisional)
        table->cells.count -= table->headings.count;
    if (table_row_count(table) == MAX_ROWS)
        halve(sample);
    for (size_t i = 0; i < table->headings.count; i++)
        VEC_PUSH(page->destination.arena, table->cells, keep_cell(page, cells[i]));
    sample->provisional = sample->seen++ % sample->stride != 0;
}

static void page_end(Writer *writer, const Section *section)
{
    Page *page = (Page *)writer;
    const Model *model = section->model;
    if (page->has_model || !model)
        return;
    page->has_model = true;
    page->diagram = diagram_svg(model, &(DiagramOptions){.untitled = true}, page->destination.arena, NULL);
    if (model->scheme)
        page->structure = structure_tables(model->scheme, page->destination.arena);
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

static void put_sample(const Page *page, const Section *section, const Sample *sample)
{
    FILE *stream = page->destination.stream;
    Arena *arena = page->destination.arena;
    if (sample->seen == 0)
        return;
    html_put_element(stream, "h3", section->leads_with_rows ? NULL : _("Table"));
    html_put_table(stream, &sample->table);
    if (sample->stride > 1 || section->headings.count > MAX_COLUMNS)
        html_put_element(
            stream, "p class=\"note\"",
            arena_printf(arena,
                         _("Shown here: rows, %zu of %llu; columns, %zu of %zu. A .csv or .xlsx file holds them all."),
                         table_row_count(&sample->table), (unsigned long long)sample->seen,
                         sample->table.headings.count, section->headings.count));
}

static void put_tables(FILE *stream, Table *const *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        html_put_element(stream, "h3", tables[i]->title);
        html_put_table(stream, tables[i]);
    }
}

static void put_section(const Page *page, size_t number)
{
    FILE *stream = page->destination.stream;
    const Section *section = page->sections.items[number];
    const bool named = page->sections.count > 1 || section->title;
    html_put_element(stream, "h2",
                     named ? compare_section_title(page->destination.arena, &page->sections, number) : _("Results"));
    html_put_element(stream, "p", section->preface);
    html_put_element(stream, "p class=\"remark\"", section->remark);
    for (size_t i = 0; i < section->cautions.count; i++)
        html_put_element(stream, "p class=\"remark\"", section->cautions.items[i]);
    if (section->leads_with_rows)
        put_sample(page, section, &page->samples.items[number]);
    for (size_t i = 0; i < section->findings.count; i++)
        html_put_element(stream, "p", section->findings.items[i]);
    html_put_charts(stream, section->charts.items, section->charts.count);
    put_tables(stream, section->tables.items, section->tables.count);
    if (!section->leads_with_rows)
        put_sample(page, section, &page->samples.items[number]);
}

static void put_listing(FILE *stream, Arena *arena, const Source *source)
{
    const size_t count = source->line_starts.count;
    html_put_element(stream, "h3", source->name);
    fputs("<pre>", stream);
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

static void put_model(const Page *page)
{
    FILE *stream = page->destination.stream;
    const OutputOptions *options = page->destination.options;
    if (page->diagram || page->structure.count > 0)
        html_put_element(stream, "h2", _("Structure"));
    if (page->diagram)
        fprintf(stream, "<div class=\"diagram\">%s</div>\n", page->diagram);
    put_tables(stream, page->structure.items, page->structure.count);
    if (options->source_count > 0)
        html_put_element(stream, "h2", _("Equations"));
    for (size_t i = 0; i < options->source_count; i++)
        put_listing(stream, page->destination.arena, options->sources[i]);
}

static void put_how_to_repeat(const Page *page)
{
    FILE *stream = page->destination.stream;
    Arena *arena = page->destination.arena;
    html_put_element(stream, "h2", _("To repeat this"));
    html_put_element(stream, "pre id=\"command\"", page->destination.options->command);
    for (size_t i = 0; i < page->sections.count; i++) {
        const Section *section = page->sections.items[i];
        const char *line = page->sections.count > 1
                               ? arena_printf(arena, "%s. ", compare_section_title(arena, &page->sections, i))
                               : "";
        for (size_t j = 0; j < section->facts.count; j++)
            line = arena_printf(arena, "%s%s: %s. ", line, section->facts.items[j].label, section->facts.items[j].text);
        html_put_element(stream, "p", section->facts.count ? line : NULL);
    }
    html_put_element(stream, "p class=\"note\"", PACKAGE_STRING);
}

static void page_finish(Writer *writer)
{
    const Page *page = (Page *)writer;
    FILE *stream = page->destination.stream;
    const OutputOptions *options = page->destination.options;
    put_head(stream, options->title          ? options->title
                     : options->source_count ? options->sources[0]->name
                                             : _("Results"));
    const Charts comparisons = compare_sections(page->destination.arena, &page->sections);
    for (size_t i = 0; i < page->sections.count; i++)
        put_section(page, i);
    Table *finals = final_table(page->destination.arena, &page->sections);
    if (comparisons.count > 0 || finals)
        html_put_element(stream, "h2", _("The runs compared"));
    put_tables(stream, &finals, finals != NULL);
    html_put_charts(stream, comparisons.items, comparisons.count);
    put_model(page);
    put_how_to_repeat(page);
    fprintf(stream, "</main>\n<div id=\"tip\" hidden></div>\n<script>\n%s</script>\n</body>\n</html>\n", page_script);
}

Writer *page_writer_new(const Destination *destination)
{
    Page *page = NEW(destination->arena, Page);
    page->base = (Writer){.begin = page_begin, .row = page_row, .end = page_end, .finish = page_finish};
    page->destination = *destination;
    return &page->base;
}
