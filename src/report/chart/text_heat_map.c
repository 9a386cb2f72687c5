/* A heat map in characters shades each cell with a digit, from 0 for the lowest tenth of its range to 9 for the
 * highest. Where the cells are too many for the lines or the width, only every so many are drawn. */
#include "src/report/chart/text_chart.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/report/chart/heat_map.h"
#include "src/report/escape.h"

#include <string.h>

enum { SHADES = 10, MAX_ROWS = 41, MAX_CELL_WIDTH = 8 };

typedef struct {
    const HeatMap *map;
    FILE *stream;
    Range range;
    int margin, cell_width;
    size_t column_stride, row_stride;
} TextHeatMap;

/* In a map of differences the sign matters most, so 0 has a character of its own, and no digit serves both signs. */
static int shade_of(const TextHeatMap *text, double value)
{
    if (!isfinite(value))
        return '?';
    if (text->map->diverges && value == 0)
        return '.';
    const int highest = text->map->diverges && value < 0 ? SHADES / 2 - 1 : SHADES - 1;
    return '0' + (int)fmin(heat_map_fraction(text->range, value) * SHADES, highest);
}

static void print_row(const TextHeatMap *text, size_t row)
{
    fprintf(text->stream, "%*s |", text->margin, number_short(text->map->y[row]).text);
    for (size_t column = 0; column < text->map->columns; column += text->column_stride) {
        const int shade = shade_of(text, *heat_map_cell(text->map, column, row));
        for (int i = 1; i < text->cell_width; i++)
            putc(shade, text->stream);
        putc(*heat_map_mark(text->map, column, row) ? '*' : shade, text->stream);
    }
    putc('\n', text->stream);
}

/* Each label starts under its cell, unless it would touch the one before or pass the width. */
static void print_levels(const TextHeatMap *text, int width)
{
    int cursor = 0, start = text->margin + 2;
    for (size_t column = 0; column < text->map->columns; column += text->column_stride, start += text->cell_width) {
        const NumberText label = number_short(text->map->x[column]);
        if (start > cursor && start + (int)strlen(label.text) <= width)
            cursor += fprintf(text->stream, "%*s%s", start - cursor, "", label.text);
    }
    putc('\n', text->stream);
}

void text_chart_print_heat_map(const Chart *chart, int width, Arena *arena, FILE *stream)
{
    const HeatMap *map = chart->heat_map;
    TextHeatMap text = {map, stream, heat_map_range(map), .row_stride = (map->rows + MAX_ROWS - 1) / MAX_ROWS};
    for (size_t row = 0; row < map->rows; row++)
        text.margin = (int)fmax(text.margin, (double)strlen(number_short(map->y[row]).text));
    const size_t room = (size_t)(width - text.margin - 2);
    text.column_stride = (map->columns + room - 1) / room;
    text.cell_width = (int)fmin(fmax(1, (double)room / (double)map->columns), MAX_CELL_WIDTH);
    if (chart->y_title)
        plain_put_line(stream, chart->y_title);
    for (size_t row = map->rows; row-- > 0;)
        if (row % text.row_stride == 0)
            print_row(&text, row);
    print_levels(&text, width);
    if (chart->x_title)
        plain_put_line(stream, arena_printf(arena, "%*s%s", text.margin + 2, "", chart->x_title));
    plain_put_line(stream,
                   arena_printf(arena, _("The digits 0 to 9 are tenths of the way from %s to %s."),
                                chart_number(chart, text.range.low).text, chart_number(chart, text.range.high).text));
    if (map->diverges)
        plain_put_line(stream, _("Dots stand for no difference; 0 to 4 are below it, and 5 to 9 above."));
    const char *footnote = heat_map_footnote(map);
    if (footnote)
        plain_put_line(stream, footnote);
    if (text.column_stride > 1 || text.row_stride > 1)
        plain_put_line(stream, _("Some cells are left out for lack of room."));
}
