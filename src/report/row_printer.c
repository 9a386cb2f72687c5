/* A fraction hangs to the right of its column, into the room that the next column keeps for a long whole part. Few rows
 * need both at once, so the table stays narrow. */
#include "src/report/row_printer.h"

#include "runtime/base/text.h"
#include "src/report/escape.h"

#include <string.h>

/* A column of numbers is so much wider than its digits. Times and levels seldom have a longer fraction than ".125". */
enum { SPARE_WIDTH = 5, EXACT_FRACTION_WIDTH = 4 };

/* A column that has to move goes so much further, so that a growing number does not move it at each new digit. */
enum { EXTRA_MOVE = 3 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t digits_of(const Heading *heading)
{
    return heading->digits ? (size_t)heading->digits : SHORT_DIGITS;
}

static size_t column_width(const Heading *heading)
{
    return larger(heading->width ? heading->width : digits_of(heading) + SPARE_WIDTH, heading_width(heading));
}

/* A column whose width is known, and which is exact, holds counts or has room for its fractions within that width. */
static size_t likely_fraction(const Heading *heading)
{
    return heading->kind == COLUMN_NUMBER                     ? digits_of(heading) + 1
           : heading->kind == COLUMN_EXACT && !heading->width ? EXACT_FRACTION_WIDTH
                                                              : 0;
}

/* `fraction` is the room that the previous column is likely to need after its point, and `first_fraction` is how far
 * the fraction in its first row reaches past the gap. */
static void lay_out(const RowPrinter *printer, const TableCell *cells)
{
    size_t end = 0, fraction = 0, first_fraction = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        const Heading *heading = &printer->headings->items[i];
        NumberText buffer;
        const char *text = heading_cell_text(heading, cells[i], &buffer);
        const size_t own_fraction = text == buffer.text ? table_fraction_width(text) : 0;
        const size_t start = end + (i ? COLUMN_GAP : 0), width = column_width(heading);
        if (heading->kind == COLUMN_TEXT || heading->width)
            end = start + fraction + width;
        else
            end = start + larger(first_fraction + width, fraction + text_width(text, strlen(text)) - own_fraction);
        printer->anchors[i] = heading->kind == COLUMN_TEXT ? end - width : end;
        fraction = larger(likely_fraction(heading), own_fraction);
        first_fraction = own_fraction > COLUMN_GAP ? own_fraction - COLUMN_GAP : 0;
    }
}

/* `lead` is the width of the part of the text that stands before the anchor. */
static void move_to(FILE *stream, size_t *cursor, size_t anchor, size_t lead)
{
    for (bool touching = *cursor > 0; touching || *cursor + lead < anchor; touching = false, ++*cursor)
        putc_unlocked(' ', stream);
}

static void put_text(const RowPrinter *printer, size_t column, const char *text, size_t *cursor)
{
    if (!text || !*text)
        return;
    const size_t width = text_width(text, strlen(text));
    const bool is_left_aligned = printer->headings->items[column].kind == COLUMN_TEXT;
    move_to(printer->stream, cursor, printer->anchors[column], is_left_aligned ? 0 : width);
    plain_put_text(printer->stream, text);
    *cursor += width;
}

static void print_headings(const RowPrinter *printer)
{
    const Headings *headings = printer->headings;
    size_t cursor = 0;
    for (size_t i = 0; i < headings->count; i++)
        put_text(printer, i, heading_caption(&headings->items[i]), &cursor);
    putc('\n', printer->stream);
    cursor = 0;
    for (size_t i = 0; i < headings->count; i++)
        put_text(printer, i, units_shown(headings->items[i].units), &cursor);
    if (cursor > 0)
        putc('\n', printer->stream);
}

RowPrinter row_printer_begin(const Headings *headings, const TableCell *first_row, Arena *arena, FILE *stream)
{
    const RowPrinter printer = {headings, NEW_ARRAY(arena, size_t, headings->count), stream};
    lay_out(&printer, first_row);
    print_headings(&printer);
    return printer;
}

void row_printer_print(const RowPrinter *printer, const TableCell *cells)
{
    size_t cursor = 0;
    for (size_t i = 0; i < printer->headings->count; i++) {
        const Heading *heading = &printer->headings->items[i];
        NumberText buffer;
        const char *text = heading_cell_text(heading, cells[i], &buffer);
        if (text != buffer.text || heading->kind == COLUMN_TEXT) {
            put_text(printer, i, text, &cursor);
            continue;
        }
        const size_t length = strlen(text), whole = length - table_fraction_width(text);
        const size_t least = cursor + (cursor > 0) + whole;
        if (least > printer->anchors[i])
            printer->anchors[i] = least + EXTRA_MOVE;
        move_to(printer->stream, &cursor, printer->anchors[i], whole);
        fputs(text, printer->stream);
        cursor += length;
    }
    putc('\n', printer->stream);
}
