/* A fraction hangs to the right of its column, into the room that the next column keeps for a long whole part. Few rows
 * need both at once, so the table stays narrow. */
#include "src/report/row_printer.h"

#include "runtime/base/text.h"
#include "src/report/escape.h"
#include "src/report/spacing.h"

#include <string.h>

/* A column of numbers is so much wider than its digits. Times and levels seldom have a longer fraction than ".125". */
enum { SPARE_WIDTH = 5, EXACT_FRACTION_WIDTH = 4 };

/* When the columns have to move, each gets room for so many more digits, so that the headings are seldom repeated. */
enum { SPARE_DIGITS = 4 };

struct PrintedCell {
    NumberText buffer;
    const char *text;
    size_t lead, tail; /* These are the widths of the text before and after its column's anchor. */
};

static size_t digits_of(const Heading *heading)
{
    return heading->digits ? (size_t)heading->digits : SHORT_DIGITS;
}

static size_t column_width(const Heading *heading)
{
    /* Fewer digits shorten only the fraction, since the whole part is written in full. */
    const size_t usual = larger(digits_of(heading), SHORT_DIGITS) + SPARE_WIDTH;
    return larger(heading->width ? heading->width : usual, heading_width(heading));
}

/* A column whose width is known, and which is exact, holds counts or has room for its fractions within that width. */
static size_t likely_fraction(const Heading *heading)
{
    return heading->kind == COLUMN_NUMBER                     ? digits_of(heading) + 1
           : heading->kind == COLUMN_EXACT && !heading->width ? EXACT_FRACTION_WIDTH
                                                              : 0;
}

static void measure_text(PrintedCell *cell, const Heading *heading, const char *text)
{
    cell->text = text ? text : "";
    const size_t length = strlen(cell->text);
    const bool is_number = text == cell->buffer.text;
    const size_t width = is_number ? length : text_width(cell->text, length);
    cell->tail = heading->kind == COLUMN_TEXT ? width : is_number ? table_fraction_width(text) : 0;
    cell->lead = width - cell->tail;
}

static void measure_row(const RowPrinter *printer, const TableCell *cells)
{
    for (size_t i = 0; i < printer->headings->count; i++) {
        const Heading *heading = &printer->headings->items[i];
        measure_text(&printer->row[i], heading, heading_cell_text(heading, cells[i], &printer->row[i].buffer));
    }
}

/* Sets the anchors so that the headings and the measured row fit, even if each number gains a usual fraction. No
 * fraction of that row reaches under the next heading. */
static void lay_out(const RowPrinter *printer)
{
    size_t end = 0, fraction = 0, overhang = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        const Heading *heading = &printer->headings->items[i];
        const PrintedCell *cell = &printer->row[i];
        const size_t start = end + (i ? COLUMN_GAP : 0), width = column_width(heading);
        if (heading->kind == COLUMN_TEXT) {
            printer->anchors[i] = start + fraction;
            end = start + fraction + larger(width, cell->tail);
            fraction = overhang = 0;
            continue;
        }
        printer->anchors[i] = end =
            start + larger((heading->width ? fraction : overhang) + width, fraction + cell->lead);
        fraction = larger(likely_fraction(heading), cell->tail);
        overhang = cell->tail > COLUMN_GAP ? cell->tail - COLUMN_GAP : 0;
    }
}

static bool row_fits(const RowPrinter *printer)
{
    size_t cursor = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        const PrintedCell *cell = &printer->row[i];
        if (!*cell->text)
            continue;
        if (spacing_first_free(cursor) + cell->lead > printer->anchors[i])
            return false;
        cursor = printer->anchors[i] + cell->tail;
    }
    return true;
}

/* Moves the anchors apart until the measured row fits. No two come closer, so that earlier rows would still fit. */
static void widen(const RowPrinter *printer)
{
    size_t shift = 0, end = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        const Heading *heading = &printer->headings->items[i];
        const size_t spare = heading->width || heading->kind == COLUMN_TEXT ? 0 : SPARE_DIGITS;
        const size_t anchor = larger(printer->anchors[i] + shift, end + printer->row[i].lead + spare);
        shift = anchor - printer->anchors[i];
        printer->anchors[i] = anchor;
        end = anchor + printer->row[i].tail + COLUMN_GAP;
    }
}

/* Returns the place at which the line now ends. */
static size_t put_cell(const RowPrinter *printer, size_t column, const PrintedCell *cell, size_t cursor)
{
    if (!*cell->text)
        return cursor;
    cursor = spacing_pad(printer->stream, cursor, printer->anchors[column], cell->lead);
    if (cell->text == cell->buffer.text)
        fputs(cell->text, printer->stream);
    else
        plain_put_text(printer->stream, cell->text);
    return cursor + cell->lead + cell->tail;
}

static const char *units_of(const Heading *heading)
{
    return units_shown(heading->units);
}

/* Returns whether any heading had a text. */
static bool put_headings(const RowPrinter *printer, const char *text_of(const Heading *))
{
    size_t cursor = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        PrintedCell cell;
        measure_text(&cell, &printer->headings->items[i], text_of(&printer->headings->items[i]));
        cursor = put_cell(printer, i, &cell, cursor);
    }
    return cursor > 0;
}

static void print_headings(const RowPrinter *printer)
{
    put_headings(printer, heading_caption);
    putc('\n', printer->stream);
    if (put_headings(printer, units_of))
        putc('\n', printer->stream);
}

RowPrinter row_printer_begin(const Headings *headings, const TableCell *first_row, Arena *arena, FILE *stream)
{
    const RowPrinter printer = {headings, NEW_ARRAY(arena, size_t, headings->count),
                                NEW_ARRAY(arena, PrintedCell, headings->count), stream};
    measure_row(&printer, first_row);
    lay_out(&printer);
    print_headings(&printer);
    return printer;
}

void row_printer_print(const RowPrinter *printer, const TableCell *cells)
{
    measure_row(printer, cells);
    if (!row_fits(printer)) {
        widen(printer);
        putc('\n', printer->stream);
        print_headings(printer);
    }
    size_t cursor = 0;
    for (size_t i = 0; i < printer->headings->count; i++)
        cursor = put_cell(printer, i, &printer->row[i], cursor);
    putc('\n', printer->stream);
}
