/* Spreadsheets as a model reads them: named sheets of the cells that are not empty. A CSV file is one sheet. */
#ifndef IMITAK_STDLIB_SHEET_SHEET_H
#define IMITAK_STDLIB_SHEET_SHEET_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* The limits that the manual states, for each file. */
enum {
    MAX_DATA_BYTES = 64 << 20,
    MAX_UNPACKED_BYTES = 256 << 20,
    MAX_DATA_CELLS = 10000000,
};

typedef enum {
    CELL_NUMBER,
    CELL_TEXT,
    CELL_AMBIGUOUS,  /* a text such as 1,250, in a file that does not show which mark is its decimal one */
    CELL_ERROR,      /* its text is the spreadsheet's, such as #DIV/0! */
    CELL_UNCOMPUTED, /* a formula that was saved without its result */
} CellKind;

/* Rows and columns count from 0. */
typedef struct {
    uint32_t row;
    unsigned column : 28;
    unsigned kind : 4;
    union {
        double number;
        const char *text;
    };
} SheetCell;

typedef struct {
    const char *name; /* NULL in a text file */
    bool hidden;
    char separator;       /* of a text file */
    VEC(SheetCell) cells; /* by rows, and then by columns */
} Sheet;

typedef struct {
    Arena *arena;
    VEC(Sheet) sheets;
    size_t cell_count;
    const char *fault, *hint; /* translated: why it could not be read, and perhaps what to do. Otherwise NULL */
} Workbook;

typedef enum { FORMAT_CSV, FORMAT_TSV, FORMAT_XLSX, FORMAT_XLS, FORMAT_UNKNOWN } SheetFormat;

/* By the extension, in any case. */
SheetFormat sheet_format(const char *path);

/* Each gives a workbook with at least one sheet, or with a fault. It does not point into the bytes. */
Workbook *workbook_from_bytes(Arena *arena, const char *bytes, size_t length, SheetFormat format);
Workbook *workbook_from_file(Arena *arena, const char *path);

/* The first cell at or after that place, which may be the end of the cells. */
const SheetCell *sheet_seek(const Sheet *sheet, uint32_t row, uint32_t column);

/* NULL if it is empty. */
const SheetCell *sheet_cell(const Sheet *sheet, uint32_t row, uint32_t column);

/* Reads a name such as B2 or $B$2, in capitals, and returns what follows it, or NULL if there is none. */
const char *sheet_read_place(const char *text, uint32_t *row, uint32_t *column);

/* "B2", or "Sales!B2" in a sheet with a name. */
const char *sheet_place_name(Arena *arena, const Sheet *sheet, uint32_t row, uint32_t column);

/* The start of a cell's text, on one line and with no control characters, for a message. */
const char *sheet_excerpt(Arena *arena, const char *text);

/* For the readers. The first fault is kept, and each returns false if there is one. */
__attribute__((format(printf, 3, 4))) bool workbook_refuse(Workbook *book, const char *hint, const char *format, ...);
bool workbook_add_cell(Workbook *book, Sheet *sheet, SheetCell cell);

#endif
