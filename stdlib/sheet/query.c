/* Cells and ranges. Addresses are those that a spreadsheet shows for the file, so empty rows count. */
#include "stdlib/sheet/query.h"

#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "stdlib/sheet/figure.h"

#include <math.h>
#include <string.h>

const char *query_key(const Query *query, const char *text, size_t length)
{
    trim_blanks(&text, &length);
    char *plain = arena_alloc(query->arena, length + 1, 1);
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        const size_t blank = figure_blank_length(text + i, length - i);
        if (!blank)
            plain[used++] = text[i];
        else if (plain[used - 1] != ' ')
            plain[used++] = ' ';
        i += blank ? blank : 1;
    }
    return text_key(query->arena, plain, used);
}

/* In quotes, an apostrophe is written twice. */
static const char *unquoted(Arena *arena, const char *name, size_t length)
{
    trim_blanks(&name, &length);
    if (length < 2 || name[0] != '\'' || name[length - 1] != '\'')
        return arena_text(arena, name, length);
    char *plain = arena_alloc(arena, length, 1), *end = plain;
    for (size_t i = 1; i < length - 1; i += name[i] == '\'' && name[i + 1] == '\'' ? 2 : 1)
        *end++ = name[i];
    return plain;
}

const Sheet *query_sheet(const Query *query, const char *name, size_t length)
{
    const char *plain = unquoted(query->arena, name, length), *key = query_key(query, plain, strlen(plain));
    const Sheet *alike = NULL;
    for (size_t i = 0; i < query->book->sheets.count; i++) {
        const Sheet *sheet = &query->book->sheets.items[i];
        if (!sheet->name || strcmp(sheet->name, plain) == 0)
            return sheet;
        if (!alike && strcmp(query_key(query, sheet->name, strlen(sheet->name)), key) == 0)
            alike = sheet;
    }
    return alike;
}

static void report_text(const Query *query, const char *place, const char *text)
{
    diagnose_error(query->diagnostics, query->span, _("cell %s of %s holds the text \"%s\", where a number is needed"),
                   place, query->file, sheet_excerpt(query->arena, text));
    const Figure figure = figure_read(text, strlen(text));
    if (!isnan(figure.with_point) || !isnan(figure.with_comma))
        diagnose_hint(query->diagnostics, _("it is stored as a text: convert it to a number in the spreadsheet"));
    else if (*text >= '0' && *text <= '9' && strchr(text, '/') != strrchr(text, '/'))
        diagnose_hint(query->diagnostics, _("write a date as 2024-01-31 or as 31.01.2024"));
}

bool query_number(const Query *query, const Sheet *sheet, uint32_t row, uint32_t column, double *number)
{
    const SheetCell *cell = sheet_cell(sheet, row, column);
    if (cell && cell->kind == CELL_NUMBER) {
        *number = cell->number;
        return true;
    }
    Diagnostics *diagnostics = query->diagnostics;
    const char *place = sheet_place_name(query->arena, sheet, row, column);
    if (!cell) {
        diagnose_error(diagnostics, query->span, _("cell %s of %s is empty, where a number is needed"), place,
                       query->file);
    } else if (cell->kind == CELL_TEXT) {
        report_text(query, place, cell->text);
    } else if (cell->kind == CELL_AMBIGUOUS) {
        diagnose_error(diagnostics, query->span,
                       _("cell %s of %s holds %s, in which the mark may be a decimal one or may part thousands"), place,
                       query->file, cell->text);
        diagnose_hint(diagnostics, _("save the numbers without marks between thousands, or as an .xlsx workbook"));
    } else if (cell->kind == CELL_ERROR) {
        diagnose_error(diagnostics, query->span, _("cell %s of %s holds the error %s, where a number is needed"), place,
                       query->file, sheet_excerpt(query->arena, cell->text));
    } else {
        diagnose_error(diagnostics, query->span, _("cell %s of %s holds a formula that was saved without its result"),
                       place, query->file);
        diagnose_hint(diagnostics, _("open the workbook in Excel or LibreOffice, and save it again"));
    }
    return false;
}

static void report_missing_sheet(const Query *query, const char *name)
{
    enum { MOST_SHOWN = 10 };
    const Workbook *book = query->book;
    diagnose_error(query->diagnostics, query->span, _("%s has no sheet \"%s\""), query->file, name);
    const char *names = book->sheets.items[0].name;
    for (size_t i = 1; i < book->sheets.count && i <= MOST_SHOWN; i++)
        names = arena_printf(query->arena, "%s, %s", names, i < MOST_SHOWN ? book->sheets.items[i].name : "…");
    diagnose_hint(query->diagnostics, _("its sheets are: %s"), names);
}

static const Sheet *first_visible_sheet(const Workbook *book)
{
    for (size_t i = 0; i < book->sheets.count; i++)
        if (!book->sheets.items[i].hidden)
            return &book->sheets.items[i];
    return &book->sheets.items[0];
}

/* Gives the top left corner and the size. The key makes b2, and В2 in Cyrillic, into B2. */
static bool read_corners(const Query *query, const char *text, uint32_t *row, uint32_t *column, Block *block)
{
    const char *rest = sheet_read_place(query_key(query, text, strlen(text)), row, column);
    if (!rest)
        return false;
    uint32_t other_row = *row, other_column = *column;
    if (*rest == ':')
        rest = sheet_read_place(rest + 1, &other_row, &other_column);
    block->rows = 1 + (other_row > *row ? other_row - *row : *row - other_row);
    block->columns = 1 + (other_column > *column ? other_column - *column : *column - other_column);
    *row = other_row < *row ? other_row : *row;
    *column = other_column < *column ? other_column : *column;
    return rest && !*rest;
}

bool query_range(const Query *query, const char *address, Block *block)
{
    const char *mark = strrchr(address, '!');
    const Sheet *sheet =
        mark ? query_sheet(query, address, (size_t)(mark - address)) : first_visible_sheet(query->book);
    if (mark && !sheet) {
        report_missing_sheet(query, unquoted(query->arena, address, (size_t)(mark - address)));
        return false;
    }
    uint32_t top, left;
    if (!read_corners(query, mark ? mark + 1 : address, &top, &left, block)) {
        diagnose_error(query->diagnostics, query->span, _("\"%s\" is not the address of a cell or a range"), address);
        diagnose_hint(query->diagnostics, _("an address looks like B2, B2:D4 or Sheet!B2:D4"));
        return false;
    }
    for (uint32_t row = top; row < top + block->rows; row++) {
        for (uint32_t column = left; column < left + block->columns; column++) {
            double number;
            if (!query_number(query, sheet, row, column, &number))
                return false;
            VEC_PUSH(query->arena, block->numbers, number);
        }
    }
    return true;
}
