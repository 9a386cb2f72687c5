/* Prints the rows of a table as they come, when its later numbers are not known. The numbers of a column are aligned on
 * their decimal points. */
#ifndef IMITAK_REPORT_ROW_PRINTER_H
#define IMITAK_REPORT_ROW_PRINTER_H

#include "src/report/table.h"

typedef struct PrintedCell PrintedCell;

typedef struct {
    const Headings *headings;
    size_t *anchors;  /* A column of text starts at its anchor, and the whole parts of a column of numbers end there. */
    PrintedCell *row; /* This has room for the texts of one row. */
    FILE *stream;
} RowPrinter;

/* Lays the columns out to suit the first row, and prints the headings but not that row. A heading whose width is 0 gets
 * room for a usual number. The headings must last as long as the printer. */
RowPrinter row_printer_begin(const Headings *headings, const TableCell *first_row, Arena *arena, FILE *stream);

/* If the row does not fit under the headings, the columns move apart, and an empty line and the headings come first. */
void row_printer_print(const RowPrinter *printer, const TableCell *cells);

#endif
