/* Takes numbers out of a workbook: a range by its address, or a series by its title. */
#ifndef IMITAK_STDLIB_DATA_QUERY_H
#define IMITAK_STDLIB_DATA_QUERY_H

#include "runtime/base/diagnostics.h"
#include "stdlib/data/date.h"
#include "stdlib/data/sheet.h"

typedef struct {
    Workbook *book;
    const char *file; /* Messages call the file by this name, which is the one in the model. */
    Arena *arena;     /* The results and the temporary data are allocated here. */
    Diagnostics *diagnostics;
    Span span;            /* Messages point at this span, which covers the address or the title. */
    Epoch epoch;          /* Dates become numbers by this epoch. */
    bool warned_of_point; /* The query has warned of a number such as 1.250, which it does only once. */

    /* If this is set, a series is a list of observations: a gap needs no warning, and a time may come twice or out of
     * order. */
    bool reads_observations;

    /* This translated text says how to give the title of the times. It is NULL if a call gives that as an argument. */
    const char *times_hint;
} Query;

typedef struct {
    uint32_t rows, columns;
    VEC(double) numbers; /* They are stored row by row. */
} NumberGrid;

typedef VEC(double) SeriesNumbers;

typedef struct {
    SeriesNumbers times, values; /* The times increase, though those of observations may repeat. */
    bool dated;                  /* The times were written as dates. */
    const char *file;            /* This is the path of the file that supplied the series, or NULL if none did. */

    /* The times may have been taken by default from a first column that only numbers the rows. If another column looks
     * more like times, these are its title and its range, for a warning. Otherwise the title is NULL. */
    const char *other_times;
    double other_first, other_last;
} TimeSeries;

/* Each of these reports an error if it returns false. An address is "B2", "B2:D4", "B2:B", "Sheet!B2:D4" or a defined
 * name. A title may also follow the name of a sheet. `times` is the title of the times, or NULL for the table's first
 * column. */
bool query_range(Query *query, const char *address, NumberGrid *grid);
bool query_series(Query *query, const char *title, const char *times, TimeSeries *series);

/* Reads a cell as a number, or reports an error and returns false. If `dated` is not NULL, it is set to whether the
 * cell is a date. */
bool query_number(Query *query, const Sheet *sheet, uint32_t row, uint32_t column, double *number, bool *dated);

/* Gives the last diagnostic, which is about an empty cell, a hint if that cell may hold a formula. */
void query_hint_formulas(const Query *query);

/* Returns the sheet of that name, which may be in single quotes, or NULL if there is none. The one sheet of a text file
 * matches any name. */
const Sheet *query_sheet(const Query *query, const char *name, size_t length);

/* Takes a sheet's name as it is written before a `!`, and returns it without its quotes. */
const char *query_sheet_name(const Query *query, const char *name, size_t length);

/* Returns the key by which a name is compared. It ignores case, leading and trailing blanks, and the kind and number of
 * the blanks between words. */
const char *query_key(const Query *query, const char *text, size_t length);

/* Returns a cell's address for a message, as sheet_cell_address does. */
const char *query_cell_address(const Query *query, const Sheet *sheet, uint32_t row, uint32_t column);

#endif
