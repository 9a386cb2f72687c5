/* Plain text. Rows are written as they come. */
#include "src/report/chart/text_chart.h"
#include "src/report/compare.h"
#include "src/report/escape.h"
#include "src/report/final_table.h"
#include "src/report/format/writer.h"
#include "src/report/row_printer.h"

#include <string.h>

typedef struct {
    Writer base;
    Destination destination;
    Sections sections;
    RowPrinter rows; /* It is zeroed until the section's first row. */
    bool started;    /* Something has been printed, so a new part needs an empty line before it. */
} Plain;

static void start_part(Plain *plain)
{
    if (plain->started)
        putc('\n', plain->destination.stream);
    plain->started = true;
}

static void print_sentences(Plain *plain, const char *const *texts, size_t count)
{
    if (count)
        start_part(plain);
    for (size_t i = 0; i < count; i++)
        plain_put_line(plain->destination.stream, texts[i]);
}

static void print_sentence(Plain *plain, const char *text)
{
    print_sentences(plain, &text, text != NULL);
}

static void plain_begin(Writer *writer, const Section *section)
{
    Plain *plain = (Plain *)writer;
    if (!plain->started)
        print_sentence(plain, plain->destination.options->title);
    print_sentence(plain, section->title);
    print_sentence(plain, section->preface);
    VEC_PUSH(plain->destination.arena, plain->sections, section);
    plain->rows = (RowPrinter){0};
}

static void plain_row(Writer *writer, const Section *section, const TableCell *cells)
{
    Plain *plain = (Plain *)writer;
    if (!plain->rows.headings) {
        start_part(plain);
        plain->rows = row_printer_begin(&section->headings, cells, plain->destination.arena, plain->destination.stream);
    }
    row_printer_print(&plain->rows, cells);
}

static int chart_width(const Destination *destination)
{
    StreamWidth *const width = destination->options->stream_width;
    return width && !destination->name ? width(destination->stream) : 0;
}

static void print_charts(Plain *plain, Chart *const *charts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (charts[i]->automatic || charts[i]->kind == CHART_GANTT || chart_is_empty(charts[i]))
            continue;
        start_part(plain);
        text_chart_print(charts[i], chart_width(&plain->destination), plain->destination.stream);
    }
}

static void print_conclusion(Plain *plain, const char *text)
{
    if (!text)
        return;
    start_part(plain);
    for (char *rest = arena_text(plain->destination.arena, text, strlen(text)); rest;)
        plain_put_line(plain->destination.stream, strsep(&rest, "\n"));
}

static void plain_end(Writer *writer, const Section *section)
{
    Plain *plain = (Plain *)writer;
    print_charts(plain, section->charts.items, section->charts.count);
    for (size_t i = 0; i < section->tables.count && !plain->destination.options->charts_only; i++) {
        start_part(plain);
        table_print(section->tables.items[i], plain->destination.stream);
    }
    print_conclusion(plain, section->conclusion);
    print_sentences(plain, section->findings.items, section->findings.count);
    /* Only a file needs the rest. Whoever reads the caller's stream gets diagnostics that say as much. */
    if (!plain->destination.name)
        return;
    print_sentences(plain, section->cautions.items, section->cautions.count);
    print_sentence(plain, section->remark);
}

static void plain_finish(Writer *writer)
{
    Plain *plain = (Plain *)writer;
    const Charts bars = compare_bars(plain->destination.arena, &plain->sections);
    print_charts(plain, bars.items, bars.count);
    const Table *table = final_table(plain->destination.arena, &plain->sections);
    if (!table)
        return;
    start_part(plain);
    table_print(table, plain->destination.stream);
}

Writer *plain_writer_new(const Destination *destination)
{
    Plain *plain = NEW(destination->arena, Plain);
    plain->base = (Writer){.begin = plain_begin, .row = plain_row, .end = plain_end, .finish = plain_finish};
    plain->destination = *destination;
    return &plain->base;
}
