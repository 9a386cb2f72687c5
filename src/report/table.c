#include "src/report/table.h"

#include "runtime/base/text.h"
#include "src/report/escape.h"

#include <string.h>

enum { COLUMN_GAP = 2 };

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

const char *table_cell_text(TableCell cell, ColumnKind kind, NumberText *buffer)
{
    if (cell.text)
        return cell.text;
    if (!isfinite(cell.number))
        return "";
    if (kind != COLUMN_EXACT)
        *buffer = number_short(cell.number);
    else if (cell.number == floor(cell.number))
        *buffer = number_exact(cell.number);
    else
        snprintf(buffer->text, sizeof buffer->text, "%.12g", cell.number);
    return buffer->text;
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

static void widen(Heading *heading, const char *text)
{
    const size_t width = text_width(text, strlen(text));
    if (width > heading->width)
        heading->width = width;
}

void table_add_heading(Table *table, Heading heading)
{
    if (heading.width < heading_width(&heading))
        heading.width = heading_width(&heading);
    VEC_PUSH(table->arena, table->headings, heading_copy(table->arena, heading));
}

void table_add_cell(Table *table, TableCell cell)
{
    Heading *heading = &table->headings.items[table->cells.count % table->headings.count];
    NumberText buffer;
    widen(heading, table_cell_text(cell, heading->kind, &buffer));
    cell.text = arena_copy_string(table->arena, cell.text);
    VEC_PUSH(table->arena, table->cells, cell);
}

size_t table_row_count(const Table *table)
{
    return table->headings.count ? table->cells.count / table->headings.count : 0;
}

const TableCell *table_row(const Table *table, size_t row)
{
    return table->cells.items + row * table->headings.count;
}

/* Each cell is placed from the start of the row. One that is too wide uses up the gaps after it, and later columns
 * return to their places. */
static void print_line(const Headings *headings, const TableCell *cells, const char *text_of(const Heading *),
                       FILE *stream)
{
    size_t start = 0, cursor = 0;
    for (size_t i = 0; i < headings->count; start += headings->items[i++].width + COLUMN_GAP) {
        const Heading *heading = &headings->items[i];
        NumberText buffer;
        const char *text = cells ? table_cell_text(cells[i], heading->kind, &buffer) : text_of(heading);
        const size_t length = strlen(text), width = text == buffer.text ? length : text_width(text, length);
        if (length == 0)
            continue;
        const size_t end = heading->kind == COLUMN_TEXT ? start + width : start + heading->width;
        for (bool touching = cursor > 0; touching || cursor + width < end; touching = false, cursor++)
            putc_unlocked(' ', stream);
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
