/* Writes an .xlsx file row by row. It wraps libxlsxwriter, and makes up for the limits and errors that the library does
 * not check. */
#ifndef IMITAK_REPORT_FORMAT_XLSX_BOOK_H
#define IMITAK_REPORT_FORMAT_XLSX_BOOK_H

#include "runtime/base/map.h"
#include "src/report/format/spool.h"
#include "src/report/section.h"

#include <xlsxwriter.h>

typedef struct {
    Arena *arena;
    lxw_workbook *workbook; /* This is NULL once the book is closed. */
    lxw_format *bold;
    lxw_format *starred; /* It shows a star after a number. It is NULL until it is needed. */
    Spool *spool;        /* The rows of all sheets wait here. It is NULL until there is a sheet. */
    Map names;           /* This holds the key of each sheet name that is in use. */
    const char *fault;   /* This describes the first failure. Once it is set, nothing more is written. */
} XlsxBook;

/* Rows go to disk as they are finished, so an earlier row cannot be changed. */
typedef struct {
    XlsxBook *book;
    lxw_worksheet *worksheet;
    const char *name;
    lxw_row_t row; /* This row, counted from 0, is being written. */
} XlsxSheet;

void xlsx_book_open(XlsxBook *book, Arena *arena, const char *path);
/* Writes the file, unless there has been a fault. The book must then be discarded in either case. */
void xlsx_book_close(XlsxBook *book);
void xlsx_book_discard(XlsxBook *book); /* Frees whatever xlsx_book_close has not freed. */

/* The name is changed as far as Excel's rules need. */
XlsxSheet xlsx_book_add_sheet(XlsxBook *book, const char *name);

/* Returns the text in a form that a chart does not take for a formula, or NULL for NULL. */
const char *xlsx_book_chart_text(XlsxBook *book, const char *text);

void xlsx_sheet_put(XlsxSheet *sheet, size_t column, TableCell cell, lxw_format *format);
void xlsx_sheet_next_row(XlsxSheet *sheet);

/* Each of these fills a row, and moves to the next. */
void xlsx_sheet_put_headings(XlsxSheet *sheet, const Headings *headings);
void xlsx_sheet_put_row(XlsxSheet *sheet, const TableCell *cells, size_t count);

/* Adds the sections' charts on one sheet, and their numbers on another. */
void xlsx_book_add_charts(XlsxBook *book, const Sections *sections);

/* Writes a heat map as coloured cells, from the sheet's present row on. The title may be NULL. */
void xlsx_sheet_put_heat_map(XlsxSheet *sheet, const Chart *chart, const char *title);

#endif
