#include "src/report/table.h"

#include "runtime/base/text.h"
#include "src/report/escape.h"
#include "src/report/spacing.h"

#include <string.h>

enum { EXACT_DIGITS = 12 };

Heading heading_copy(Arena *arena, Heading heading)
{
    heading.title = arena_copy_string(arena, heading.title);
    heading.key = arena_copy_string(arena, heading.key);
    heading.description = arena_copy_string(arena, heading.description);
    heading.caption = arena_copy_string(arena, heading.caption);
    heading.units = arena_copy_string(arena, heading.units);
    return heading;
}

const char *heading_caption(const Heading *heading)
{
    return heading->caption ? heading->caption : heading->title;
}

const char *units_shown(const char *units)
{
    return units && strcmp(units, "1") != 0 ? units : NULL;
}

const char *with_units(Arena *arena, const char *name, const char *units)
{
    return units_shown(units) ? arena_printf(arena, "%s, %s", name, units) : name;
}

size_t heading_width(const Heading *heading)
{
    const char *caption = heading_caption(heading), *units = units_shown(heading->units);
    const size_t width = text_width(caption, strlen(caption)),
                 units_width = units ? text_width(units, strlen(units)) : 0;
    return width > units_width ? width : units_width;
}

const char *heading_key(const Heading *heading)
{
    return heading->key ? heading->key : heading->title;
}

const char *heading_cell_text(const Heading *heading, TableCell cell, NumberText *buffer)
{
    if (cell.text)
        return cell.text;
    if (!isfinite(cell.number))
        return "";
    if (heading->kind != COLUMN_EXACT)
        *buffer = number_rounded(cell.number, heading->digits ? heading->digits : SHORT_DIGITS);
    else if (cell.number == floor(cell.number))
        *buffer = number_exact(cell.number);
    else
        *buffer = number_rounded(cell.number, EXACT_DIGITS);
    return buffer->text;
}

const char *table_cell_text(TableCell cell, ColumnKind kind, NumberText *buffer)
{
    return heading_cell_text(&(Heading){.kind = kind}, cell, buffer);
}

size_t table_fraction_width(const char *number)
{
    return strlen(number + strcspn(number, ".e"));
}

double table_rough_margin(double margin)
{
    const double unit = pow(10, floor(log10(margin)) - 1);
    return margin > 1e-300 ? round(margin / unit) * unit : margin;
}

Table *table_new(Arena *arena, const char *title, const char *key)
{
    Table *table = NEW(arena, Table);
    *table = (Table){.arena = arena, .title = arena_copy_string(arena, title), .key = arena_copy_string(arena, key)};
    return table;
}

static void widen(Heading *heading, TableCell cell)
{
    NumberText buffer;
    const char *text = heading_cell_text(heading, cell, &buffer);
    if (text == buffer.text) {
        heading->fraction_width = larger(heading->fraction_width, table_fraction_width(text));
        heading->whole_width = larger(heading->whole_width, strlen(text) - table_fraction_width(text));
    }
    heading->width =
        larger(heading->width, larger(text_width(text, strlen(text)), heading->whole_width + heading->fraction_width));
}

void table_add_heading(Table *table, Heading heading)
{
    if (heading.width < heading_width(&heading))
        heading.width = heading_width(&heading);
    VEC_PUSH(table->arena, table->headings, heading_copy(table->arena, heading));
}

void table_add_cell(Table *table, TableCell cell)
{
    widen(&table->headings.items[table->cells.count % table->headings.count], cell);
    cell.text = arena_copy_string(table->arena, cell.text);
    VEC_PUSH(table->arena, table->cells, cell);
}

void table_set_digits(Table *table, int digits)
{
    for (Heading *heading = table->headings.items; heading < VEC_END(table->headings); heading++) {
        heading->digits = digits;
        heading->width = heading_width(heading);
        heading->whole_width = heading->fraction_width = 0;
    }
    for (size_t i = 0; i < table->cells.count; i++)
        widen(&table->headings.items[i % table->headings.count], table->cells.items[i]);
}

size_t table_row_count(const Table *table)
{
    return table->headings.count ? table->cells.count / table->headings.count : 0;
}

const TableCell *table_row(const Table *table, size_t row)
{
    return table->cells.items + row * table->headings.count;
}

static void print_line(const Headings *headings, const TableCell *cells, const char *text_of(const Heading *),
                       FILE *stream)
{
    size_t start = 0, cursor = 0;
    for (size_t i = 0; i < headings->count; start += headings->items[i++].width + COLUMN_GAP) {
        const Heading *heading = &headings->items[i];
        NumberText buffer;
        const char *text = cells ? heading_cell_text(heading, cells[i], &buffer) : text_of(heading);
        const size_t length = strlen(text), width = text == buffer.text ? length : text_width(text, length);
        if (length == 0)
            continue;
        const size_t padding = text == buffer.text ? heading->fraction_width - table_fraction_width(text) : 0;
        const size_t end = heading->kind == COLUMN_TEXT ? start + width : start + heading->width - padding;
        cursor = spacing_pad(stream, cursor, end, width);
        if (text == buffer.text)
            fputs(text, stream);
        else
            plain_put_text(stream, text);
        cursor += width;
    }
    putc('\n', stream);
}

static const char *units_or_blank(const Heading *heading)
{
    return units_shown(heading->units) ? heading->units : "";
}

void table_print_row(const Headings *headings, const TableCell *cells, FILE *stream)
{
    print_line(headings, cells, heading_caption, stream);
    for (size_t i = 0; !cells && i < headings->count; i++)
        if (units_shown(headings->items[i].units)) {
            print_line(headings, NULL, units_or_blank, stream);
            return;
        }
}

void table_print(const Table *table, FILE *stream)
{
    if (table->title)
        plain_put_line(stream, table->title);
    table_print_row(&table->headings, NULL, stream);
    for (size_t row = 0; row < table_row_count(table); row++)
        table_print_row(&table->headings, table_row(table, row), stream);
}
