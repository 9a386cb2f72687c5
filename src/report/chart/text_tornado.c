/* A tornado chart in characters has a line for each bar, with its title and its value. A label stands beside its first
 * bar, or on a line above that if it would leave the bars too little room. */
#include "src/report/chart/text_chart.h"

#include "runtime/base/text.h"
#include "src/report/chart/axis.h"
#include "src/report/escape.h"
#include "src/report/table.h"

#include <string.h>

enum { LABEL, TITLE, VALUE, BAR, TORNADO_COLUMNS };
enum { MIN_BAR_ROOM = 10, COLUMN_GAPS = 7 };

static bool stands_beside(const char *label, int width)
{
    return text_width(label, strlen(label)) <= (size_t)width / 3;
}

static Table *table_without_bars(const Chart *chart, int width, Arena *arena)
{
    const Tornado *tornado = &chart->tornado;
    Table *table = table_new(arena, NULL, NULL);
    for (int i = 0; i < TORNADO_COLUMNS; i++)
        table_add_heading(table, (Heading){.title = "", .kind = i == VALUE ? COLUMN_NUMBER : COLUMN_TEXT});
    for (const TornadoRow *row = tornado->rows.items; row < VEC_END(tornado->rows); row++)
        for (size_t bar = 0; bar < 2; bar++) {
            table_add_cell(table, TEXT_CELL(bar == 0 && stands_beside(row->label, width) ? row->label : NULL));
            table_add_cell(table, TEXT_CELL(tornado->titles[bar]));
            table_add_cell(table,
                           TEXT_CELL(isfinite(row->ends[bar]) ? chart_tornado_value(arena, chart, row, bar) : NULL));
            table_add_cell(table, EMPTY_CELL);
        }
    return table;
}

static size_t place_of(const ChartAxis *axis, double value, double room)
{
    return (size_t)lround(fmin(fmax(axis_fraction(axis, value), 0), 1) * room);
}

static const char *bar_text(Arena *arena, size_t baseline, size_t tip, char symbol)
{
    const size_t start = tip < baseline ? tip : baseline, end = (tip < baseline ? baseline : tip) + 1;
    char *text = NEW_ARRAY(arena, char, end + 1);
    memset(memset(text, symbol, end), ' ', start);
    text[baseline] = '|';
    return text;
}

void text_chart_print_tornado(const Chart *chart, int width, Arena *arena, FILE *stream)
{
    const Tornado *tornado = &chart->tornado;
    const Table *table = table_without_bars(chart, width, arena);
    const Heading *headings = table->headings.items;
    const size_t taken = headings[LABEL].width + headings[TITLE].width + headings[VALUE].width + COLUMN_GAPS;
    const double room = fmax(MIN_BAR_ROOM, width - (double)taken);
    const ChartAxis axis = axis_across(chart_x_range(chart), 1);
    const size_t baseline = place_of(&axis, tornado->baseline, room);
    for (size_t line = 0; line < table_row_count(table); line++) {
        const TornadoRow *row = &tornado->rows.items[line / 2];
        const double end = row->ends[line % 2];
        if (line % 2 == 0 && !stands_beside(row->label, width))
            plain_put_line(stream, row->label);
        table->cells.items[line * TORNADO_COLUMNS + BAR].text =
            bar_text(arena, baseline, isfinite(end) ? place_of(&axis, end, room) : baseline, "#="[line % 2]);
        table_print_row(&table->headings, table_row(table, line), stream);
    }
    const NumberText value = chart_number(chart, tornado->baseline);
    plain_put_line(stream, chart->x_title ? arena_printf(arena, "|  %s (%s)", value.text, chart->x_title)
                                          : arena_printf(arena, "|  %s", value.text));
}
