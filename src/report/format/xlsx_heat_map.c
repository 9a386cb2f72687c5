/* Excel has no chart for a heat map, so it is a block of cells that a conditional format colours. */
#include "runtime/base/memory.h"
#include "src/report/chart/heat_map.h"
#include "src/report/chart/palette.h"
#include "src/report/format/xlsx_book.h"

/* The block starts in the sheet's present row, beside a column of levels. */
static void colour_cells(const XlsxSheet *sheet, const HeatMap *map)
{
    const Range range = heat_map_range(map);
    lxw_conditional_format format = {.type = LXW_CONDITIONAL_3_COLOR_SCALE,
                                     .min_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
                                     .min_value = range.low,
                                     .mid_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
                                     .mid_value = range.low / 2 + range.high / 2,
                                     .max_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER,
                                     .max_value = range.high};
    /* The digits stay black, so the darkest colours are left out. */
    format.min_color = palette_heat_rgb(map->diverges ? 0.2 : 0, map->diverges);
    format.mid_color = palette_heat_rgb(map->diverges ? 0.5 : 0.3, map->diverges);
    format.max_color = palette_heat_rgb(map->diverges ? 0.8 : 0.6, map->diverges);
    if (!sheet->book->fault)
        worksheet_conditional_format_range(sheet->worksheet, sheet->row, 1, sheet->row + (lxw_row_t)map->rows - 1,
                                           (lxw_col_t)map->columns, &format);
}

/* The star is a part of the cell's format, so that its value stays a number. */
static void put_cell(XlsxSheet *sheet, size_t column, double value, bool is_marked)
{
    XlsxBook *book = sheet->book;
    if (is_marked && !book->starred) {
        book->starred = workbook_add_format(book->workbook);
        if (!book->starred)
            memory_exhausted();
        format_set_num_format(book->starred, "General\"*\"");
    }
    xlsx_sheet_put(sheet, column, is_marked && !isfinite(value) ? TEXT_CELL("*") : NUMBER_CELL(value),
                   is_marked ? book->starred : NULL);
}

void xlsx_sheet_put_heat_map(XlsxSheet *sheet, const Chart *chart, const char *title)
{
    const HeatMap *map = chart->heat_map;
    lxw_format *bold = sheet->book->bold;
    xlsx_sheet_put(sheet, 0, TEXT_CELL(title), bold);
    xlsx_sheet_next_row(sheet);
    xlsx_sheet_put(sheet, 1, TEXT_CELL(chart->x_title), bold);
    xlsx_sheet_next_row(sheet);
    xlsx_sheet_put(sheet, 0, TEXT_CELL(chart->y_title), bold);
    for (size_t column = 0; column < map->columns; column++)
        xlsx_sheet_put(sheet, column + 1, NUMBER_CELL(map->x[column]), bold);
    xlsx_sheet_next_row(sheet);
    colour_cells(sheet, map);
    for (size_t row = map->rows; row-- > 0; xlsx_sheet_next_row(sheet)) {
        xlsx_sheet_put(sheet, 0, NUMBER_CELL(map->y[row]), bold);
        for (size_t column = 0; column < map->columns; column++)
            put_cell(sheet, column + 1, *heat_map_cell(map, column, row), *heat_map_mark(map, column, row));
    }
    const char *footnote = heat_map_footnote(map);
    if (footnote)
        xlsx_sheet_put_row(sheet, &TEXT_CELL(footnote), 1);
    xlsx_sheet_put_row(sheet, &TEXT_CELL(chart->note), 1);
}
