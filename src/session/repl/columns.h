/* Computes and prints a row of values at the current step, for :show, :watch and the commands that move the run. */
#ifndef IMITAK_SESSION_REPL_COLUMNS_H
#define IMITAK_SESSION_REPL_COLUMNS_H

#include "src/compile/probe.h"
#include "src/report/row_printer.h"
#include "src/session/repl/session.h"

/* One item of a list gives a column for each of these elements of its probe. */
typedef struct {
    Probe *probe;
    VEC(size_t) elements;
} ColumnGroup;

/* The first column is the time. All the storage is in the session's scratch arena, and lasts until the line ends. */
typedef struct {
    Headings headings;
    size_t model_column_count; /* This many columns after the time come from the model's own table. */
    VEC(ColumnGroup) groups;
    TableCell *cells;
    RowPrinter printer; /* It is zeroed until the first row is printed. */
} Columns;

/* Makes the columns for a list that is written as in a П statement, at most `limit` for each item. Returns false after
 * an error. */
bool columns_from_list(Session *session, Columns *columns, const Source *list, size_t limit);

/* Takes the first `limit` columns of the model's own table. */
void columns_from_model(Session *session, Columns *columns, size_t limit);

/* Call this before each step, so that the items that read previous values, such as X.J, have them after it. */
void columns_save_previous(const Session *session, const Columns *columns);

/* Returns one cell for each heading. The next call overwrites them. */
const TableCell *columns_row(const Session *session, const Columns *columns);

/* Prints the current row, and before the first row the headings. */
void columns_print(const Session *session, Columns *columns);

#endif
