/* Takes numbers out of a workbook: a range by its address, or a column by its title. */
#ifndef IMITAK_STDLIB_SHEET_QUERY_H
#define IMITAK_STDLIB_SHEET_QUERY_H

#include "runtime/base/diagnostics.h"
#include "stdlib/sheet/sheet.h"

typedef struct {
    const Workbook *book;
    const char *file; /* as the model names it */
    Arena *arena;     /* for results, and for what is needed on the way */
    Diagnostics *diagnostics;
    Span span; /* of the address or the title */
} Query;

typedef struct {
    uint32_t rows, columns;
    VEC(double) numbers; /* row by row */
} Block;

typedef struct {
    VEC(double) times, values; /* the times rise */
} TimeSeries;

/* Each of these reports an error if it returns false. An address is "B2", "B2:D4" or "Sheet!B2:D4". A title may also
 * follow the name of a sheet. */
bool query_range(const Query *query, const char *address, Block *block);
bool query_series(const Query *query, const char *title, TimeSeries *series);
bool query_number(const Query *query, const Sheet *sheet, uint32_t row, uint32_t column, double *number);

/* The sheet of that name, which may be in single quotes, or NULL. A text file's one sheet has any name. */
const Sheet *query_sheet(const Query *query, const char *name, size_t length);

/* What a name is compared by: its case, its outer blanks and the kind of its inner ones do not count. */
const char *query_key(const Query *query, const char *text, size_t length);

#endif
