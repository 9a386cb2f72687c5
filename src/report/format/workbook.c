/* An Excel workbook: a sheet of rows for each section, with its header in the first row so that any program can read it
 * back; then sheets for the small tables, the charts, and what repeats the run. */
#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/report/compare.h"
#include "src/report/final_table.h"
#include "src/report/format/writer.h"
#include "src/report/format/xlsx_book.h"

#include <string.h>

enum { MIN_WIDTH = 12, MAX_WIDTH = 40 };

typedef struct {
    Writer base;
    Destination destination;
    XlsxBook book;
    XlsxSheet rows;
    Sections sections;
} WorkbookWriter;

static void set_widths(const XlsxSheet *sheet, size_t first, size_t last, double width)
{
    if (!sheet->book->fault && last < LXW_COL_MAX)
        worksheet_set_column(sheet->worksheet, (lxw_col_t)first, (lxw_col_t)last, width, NULL);
}

static void start_rows(WorkbookWriter *workbook, const Section *section)
{
    XlsxSheet *sheet = &workbook->rows;
    *sheet = xlsx_book_add_sheet(&workbook->book, section->title ? section->title : _("Results"));
    for (size_t i = 0; i < section->headings.count; i++) {
        const char *title = section->headings.items[i].title;
        set_widths(sheet, i, i, fmin(fmax(MIN_WIDTH, 1.3 * (double)text_width(title, strlen(title)) + 1), MAX_WIDTH));
    }
    xlsx_sheet_put_headings(sheet, &section->headings);
    if (!workbook->book.fault)
        worksheet_freeze_panes(sheet->worksheet, 1, 1);
}

static void workbook_begin(Writer *writer, const Section *section)
{
    WorkbookWriter *workbook = (WorkbookWriter *)writer;
    VEC_PUSH(workbook->destination.arena, workbook->sections, section);
    if (!section->rows_repeat_tables)
        start_rows(workbook, section);
    writer->fault = workbook->book.fault;
}

static void workbook_row(Writer *writer, const Section *section, const TableCell *cells)
{
    WorkbookWriter *workbook = (WorkbookWriter *)writer;
    if (section->rows_repeat_tables)
        return;
    if (workbook->rows.row == LXW_ROW_MAX)
        start_rows(workbook, section);
    xlsx_sheet_put_row(&workbook->rows, cells, section->headings.count);
    writer->fault = workbook->book.fault;
}

static void put_title(XlsxSheet *sheet, const char *title)
{
    if (!title)
        return;
    xlsx_sheet_put(sheet, 0, TEXT_CELL(title), sheet->book->bold);
    xlsx_sheet_next_row(sheet);
}

static void put_section_title(WorkbookWriter *workbook, XlsxSheet *sheet, size_t number)
{
    if (workbook->sections.count > 1)
        put_title(sheet, compare_section_title(workbook->book.arena, &workbook->sections, number));
}

static void put_table(XlsxSheet *sheet, const Table *table)
{
    put_title(sheet, table->title);
    xlsx_sheet_put_headings(sheet, &table->headings);
    for (size_t row = 0; row < table_row_count(table); row++)
        xlsx_sheet_put_row(sheet, table_row(table, row), table->headings.count);
    xlsx_sheet_next_row(sheet);
}

static void add_tables(WorkbookWriter *workbook)
{
    XlsxSheet sheet = {0};
    for (size_t i = 0; i < workbook->sections.count; i++) {
        const Section *section = workbook->sections.items[i];
        if (section->tables.count == 0)
            continue;
        if (!sheet.book) {
            sheet = xlsx_book_add_sheet(&workbook->book, _("Summary"));
            set_widths(&sheet, 0, section->tables.items[0]->headings.count, MIN_WIDTH);
        }
        put_section_title(workbook, &sheet, i);
        put_title(&sheet, section->preface);
        for (size_t j = 0; j < section->tables.count; j++)
            put_table(&sheet, section->tables.items[j]);
    }
}

static void add_final_table(WorkbookWriter *workbook)
{
    const Table *table = final_table(workbook->book.arena, &workbook->sections);
    if (!table)
        return;
    XlsxSheet sheet = xlsx_book_add_sheet(&workbook->book, _("The runs compared"));
    set_widths(&sheet, 0, table->headings.count, MIN_WIDTH);
    put_table(&sheet, table);
}

static void put_pair(XlsxSheet *sheet, const char *label, const char *text)
{
    if (text)
        xlsx_sheet_put_row(sheet, (TableCell[]){TEXT_CELL(label), TEXT_CELL(text)}, 2);
}

static void add_about(WorkbookWriter *workbook)
{
    const OutputOptions *options = workbook->destination.options;
    if (!options->title && !options->command)
        return;
    XlsxSheet sheet = xlsx_book_add_sheet(&workbook->book, _("About"));
    set_widths(&sheet, 0, 0, 2 * MIN_WIDTH);
    put_title(&sheet, options->title);
    put_pair(&sheet, _("Command"), options->command);
    for (size_t i = 0; i < workbook->sections.count; i++) {
        const Section *section = workbook->sections.items[i];
        xlsx_sheet_next_row(&sheet);
        put_section_title(workbook, &sheet, i);
        put_title(&sheet, section->preface);
        put_title(&sheet, section->remark);
        for (size_t j = 0; j < section->cautions.count; j++)
            put_title(&sheet, section->cautions.items[j]);
        for (size_t j = 0; j < section->findings.count; j++)
            xlsx_sheet_put_row(&sheet, &TEXT_CELL(section->findings.items[j]), 1);
        for (size_t j = 0; j < section->facts.count; j++)
            put_pair(&sheet, section->facts.items[j].label, section->facts.items[j].text);
        for (const Heading *heading = section->headings.items; heading < VEC_END(section->headings); heading++)
            put_pair(&sheet, heading->title,
                     heading->description ? with_units(workbook->book.arena, heading->description, heading->units)
                                          : units_shown(heading->units));
    }
}

static void workbook_finish(Writer *writer)
{
    WorkbookWriter *workbook = (WorkbookWriter *)writer;
    add_tables(workbook);
    add_final_table(workbook);
    xlsx_book_add_charts(&workbook->book, &workbook->sections);
    add_about(workbook);
    xlsx_book_close(&workbook->book);
    writer->fault = workbook->book.fault;
}

static void workbook_release(Writer *writer)
{
    xlsx_book_discard(&((WorkbookWriter *)writer)->book);
}

Writer *workbook_writer_new(const Destination *destination)
{
    WorkbookWriter *workbook = NEW(destination->arena, WorkbookWriter);
    workbook->base =
        (Writer){.begin = workbook_begin, .row = workbook_row, .finish = workbook_finish, .release = workbook_release};
    workbook->destination = *destination;
    xlsx_book_open(&workbook->book, destination->arena, destination->path);
    return &workbook->base;
}
