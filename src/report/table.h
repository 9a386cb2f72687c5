/* Cells, and small tables that are kept whole in memory: a scheme's summary, or a matrix. */
#ifndef IMITAK_REPORT_TABLE_H
#define IMITAK_REPORT_TABLE_H

#include "runtime/base/arena.h"
#include "runtime/base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

/* A cell holds a text, or a number if the text is NULL. A number that is not finite makes an empty cell. */
typedef struct {
    const char *text;
    double number;
} TableCell;

#define TEXT_CELL(value) ((TableCell){.text = (value), .number = NAN})
#define NUMBER_CELL(value) ((TableCell){.number = (value)})
#define EMPTY_CELL NUMBER_CELL(NAN)

typedef enum {
    COLUMN_NUMBER, /* People see 6 digits, unless the heading asks for others. */
    COLUMN_EXACT,  /* People see every digit of a whole number, and 12 of any other. It suits times and counts. */
    COLUMN_TEXT,   /* The cells are aligned to the left. */
} ColumnKind;

typedef struct {
    const char *title; /* The formats for people show this. */
    /* CSV and JSON show this, which is never translated. If it is NULL they show the title. */
    const char *key;
    const char *description; /* The description may be NULL. */
    ColumnKind kind;
    size_t width;        /* This is the width of the widest cell, or 0 if that is not known. */
    const char *caption; /* If this is set, plain text and pages show it in place of the title. */
    const char *units;   /* They may be NULL. */
    int digits;          /* People see so many significant digits. With 0 the kind decides. */

    /* A table measures the widest parts of its numbers: before the decimal point, and from it on. */
    size_t whole_width, fraction_width;
} Heading;

typedef VEC(Heading) Headings;

enum { COLUMN_GAP = 2 };

typedef struct {
    Arena *arena;
    const char *title;
    const char *key; /* This names the table's member in JSON. If it is NULL, JSON leaves the table out. */
    Headings headings;
    VEC(TableCell) cells; /* The cells are stored row by row. */
} Table;

/* These copy the texts that they are given. Add all the headings before the first cell. */
Table *table_new(Arena *arena, const char *title, const char *key);
void table_add_heading(Table *table, Heading heading);
void table_add_cell(Table *table, TableCell cell);

/* Gives every column so many digits, as in Heading. It may be called after the cells are added. */
void table_set_digits(Table *table, int digits);

size_t table_row_count(const Table *table);
const TableCell *table_row(const Table *table, size_t row);

/* Draws the title, if there is one, and the columns, each as wide as its widest cell. */
void table_print(const Table *table, FILE *stream);

/* Returns the cell as people see it. A number's text is put in `buffer`. */
const char *table_cell_text(TableCell cell, ColumnKind kind, NumberText *buffer);

/* Does the same, with the digits that the column asks for. Every table for people is written with this. */
const char *heading_cell_text(const Heading *heading, TableCell cell, NumberText *buffer);

/* Returns the length of a number's text from its decimal point on, or from its exponent if it has no point. */
size_t table_fraction_width(const char *number);

/* Draws one row of a Table, with each cell as wide as its heading says and the numbers aligned on their points. If
 * `cells` is NULL it draws the titles, and under them any units. */
void table_print_row(const Headings *headings, const TableCell *cells, FILE *stream);

/* Rounds the half-width of an interval to two digits, since it is known no better. */
double table_rough_margin(double margin);

Heading heading_copy(Arena *arena, Heading heading);
const char *heading_key(const Heading *heading);
const char *heading_caption(const Heading *heading);
size_t heading_width(const Heading *heading); /* This is the room that its caption and its units take. */

/* Returns the units as people are shown them, which is NULL for 1 too. */
const char *units_shown(const char *units);

/* Returns a text such as "STOCK, kg", or just the name if it has no units to show. */
const char *with_units(Arena *arena, const char *name, const char *units);

#endif
