/* A table may stand anywhere on any sheet, under a heading that may repeat the title, so every cell with that text is
 * ranked by how much it looks like the top of a column. If none does, the same is tried on the transposed sheets. If
 * two rank alike, or the table's first column is in doubt, an error asks the user to settle it. */
#include "stdlib/data/header.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
#include "stdlib/data/rows.h"
#include "stdlib/data/time_row.h"

#include <string.h>

typedef struct {
    const Sheet *sheet;
    const SheetCell *cell;
    uint32_t data_row; /* This is the first row below the title that has a number. */
    unsigned rank;
} Header;

/* A rank is a sum of these, each of which outweighs all those before it. */
enum {
    RANK_MATCHES = 1,
    RANK_SAME_CASE = 2,
    RANK_VISIBLE = 4,
    RANK_OVER_NUMBER = 8,

    /* Its column has numbers, perhaps after a row of units or the gaps of a series that starts late. */
    RANK_HEADS_NUMBERS = 16,
    RANK_HAS_TIMES = 32,
    RANK_USABLE = RANK_HEADS_NUMBERS | RANK_HAS_TIMES,
};

/* Up to this many texts, such as units and codes, may stand between a title and its numbers. */
enum { MAX_SUBTITLES = 6 };

typedef struct {
    const Query *query;
    const Sheet *only; /* Only this sheet is searched, or all of them if it is NULL. */
    const char *title, *key;
    bool times_named, along_rows;
    Header best, runner_up; /* The title is ambiguous if the runner-up ranks as high as the best. */
    Nearest nearest;
} HeaderSearch;

static const SheetCell *cell_below(const Sheet *sheet, const SheetCell *cell)
{
    return sheet_cell(sheet, sheet_filled_row(sheet, cell->row + 1), cell->column);
}

/* Sets the header's first row of data, and returns whether its own column has a number. */
static bool find_data(const Query *query, Header *header)
{
    const Sheet *sheet = header->sheet;
    uint32_t row = header->cell->row;
    header->data_row = NO_ROW;
    for (int texts = 0; texts <= MAX_SUBTITLES && (row = sheet_filled_row(sheet, row + 1)) != NO_ROW;) {
        const SheetCell *own = sheet_cell(sheet, row, header->cell->column);
        if (header->data_row == NO_ROW && row_has_number(sheet, row))
            header->data_row = row;
        if (cell_is_numeric(own))
            return true;
        texts += !cell_is_missing(query, own);
    }
    return false;
}

/* Returns the first column, from `from` on, that is used in the header's row or in its first row of data, since times
 * may have no title. */
static uint32_t next_used_column(const Header *header, uint32_t from)
{
    const Sheet *sheet = header->sheet;
    const uint32_t titled = sheet_seek(sheet, header->cell->row, from)->column;
    const SheetCell *below = sheet_seek(sheet, header->data_row, from);
    return below < sheet_seek(sheet, header->data_row, titled) ? below->column : titled;
}

static bool has_times(const Header *header)
{
    const SheetCell *cell = header->cell;
    return header->sheet->transposed ? time_row_exists(header->sheet->transpose, cell->column, cell->row)
                                     : next_used_column(header, 0) < cell->column;
}

/* Returns NULL if the cell cannot be a title. A number, such as a year, can be one in a row that starts with a text. */
static const char *title_in(const Query *query, const Sheet *sheet, const SheetCell *cell)
{
    if (cell->kind != CELL_NUMBER)
        return cell->kind == CELL_DATE ? NULL : cell->text;
    if (sheet_seek(sheet, cell->row, 0)->kind != CELL_TEXT)
        return NULL;
    return arena_printf(query->arena, "%s", number_exact(cell->number).text);
}

static unsigned rank(const HeaderSearch *search, Header *header, const char *text)
{
    const bool heads_numbers = find_data(search->query, header);

    return RANK_MATCHES + (strcmp(text, search->title) == 0 ? RANK_SAME_CASE : 0) +
           (header->sheet->hidden ? 0 : RANK_VISIBLE) +
           (cell_is_numeric(cell_below(header->sheet, header->cell)) ? RANK_OVER_NUMBER : 0) +
           (heads_numbers ? RANK_HEADS_NUMBERS : 0) + (search->times_named || has_times(header) ? RANK_HAS_TIMES : 0);
}

static void consider(HeaderSearch *search, Header header, const char *text)
{
    const SheetCell *cell = header.cell;
    const char *key = query_key(search->query, text, strlen(text));
    if (strcmp(key, search->key) != 0) {
        if (cell->kind == CELL_TEXT && (cell_is_numeric(cell_below(header.sheet, cell)) ||
                                        cell_is_numeric(sheet_cell(header.sheet, cell->row, cell->column + 1U))))
            nearest_offer(&search->nearest, key, text);
        return;
    }
    header.rank = rank(search, &header, text);
    if (header.rank > search->best.rank)
        search->best = header;
    else if (header.rank == search->best.rank && header.rank > search->runner_up.rank)
        search->runner_up = header;
}

static void search_sheet(HeaderSearch *search, const Sheet *sheet)
{
    const bool has_digit = strpbrk(search->key, "0123456789") != NULL,
               is_numeric = *search->key >= '0' && *search->key <= '9';
    for (const SheetCell *cell = sheet->cells.items; cell != VEC_END(sheet->cells); cell++) {
        const bool possible = cell->kind == CELL_NUMBER ? is_numeric : cell->kind != CELL_NUMERIC_TEXT || has_digit;
        const char *text = possible ? title_in(search->query, sheet, cell) : NULL;
        if (text)
            consider(search, (Header){.sheet = sheet, .cell = cell}, text);
    }
}

/* The caller sets only the search's query, sheet, title and two flags. */
static HeaderSearch run_search(HeaderSearch search)
{
    Workbook *book = search.query->book;
    search.key = search.nearest.key = query_key(search.query, search.title, strlen(search.title));
    for (const Sheet *sheet = book->sheets.items; sheet != VEC_END(book->sheets); sheet++)
        if (!search.only || sheet == search.only)
            search_sheet(&search, search.along_rows ? sheet_transposed(book, sheet) : sheet);
    return search;
}

static HeaderSearch search_both_ways(HeaderSearch wanted)
{
    const HeaderSearch down = run_search(wanted);
    if (!down.best.rank || down.best.rank >= RANK_USABLE)
        return down;
    wanted.along_rows = true;
    const HeaderSearch along = run_search(wanted);
    return along.best.rank >= RANK_USABLE ? along : down;
}

static const char *address_of(const Query *query, const Header *header)
{
    return query_cell_address(query, header->sheet, header->cell->row, header->cell->column);
}

/* Returns whether the workbook is a text file in which no row has a second field. */
static bool is_one_column(const Workbook *book)
{
    const Sheet *sheet = book->sheets.items;
    for (const SheetCell *cell = sheet->cells.items; cell != VEC_END(sheet->cells); cell++)
        if (cell->column)
            return false;
    return sheet->separator && sheet->cells.count;
}

static void report_absent(const Query *query, const char *title, const char *nearest)
{
    diagnose_error(query->diagnostics, query->span, _("%s has no column with the title \"%s\""), query->file, title);
    if (nearest)
        diagnose_hint(query->diagnostics, _("the nearest title is \"%s\""), sheet_excerpt(query->arena, nearest));
    else if (is_one_column(query->book))
        diagnose_hint(query->diagnostics, _("columns are separated by commas, semicolons or tabs"));
}

static bool find_title(const Query *query, const char *title, bool times_named, Header *header)
{
    HeaderSearch search = search_both_ways((HeaderSearch){.query = query, .title = title, .times_named = times_named});
    const char *mark = search.best.rank ? NULL : strchr(title, '!');
    const Sheet *sheet = mark ? query_sheet(query, title, (size_t)(mark - title)) : NULL;
    if (sheet)
        search = search_both_ways(
            (HeaderSearch){.query = query, .only = sheet, .title = mark + 1, .times_named = times_named});
    *header = search.best;

    Diagnostics *diagnostics = query->diagnostics;
    if (!header->rank) {
        report_absent(query, title, search.nearest.best);
    } else if (!(header->rank & RANK_HAS_TIMES)) {
        diagnose_error(diagnostics, query->span, _("the title in cell %s of %s has no column of times to its left"),
                       address_of(query, header), query->file);
        diagnose_hint(diagnostics, "%s",
                      query->times_hint
                          ? query->times_hint
                          : _("the times are the first column of a table, unless a third argument gives their title"));
    } else if (search.runner_up.rank == header->rank) {
        diagnose_error(diagnostics, query->span, _("%s has the title \"%s\" both in cell %s and in cell %s"),
                       query->file, search.title, address_of(query, header), address_of(query, &search.runner_up));
        if (search.runner_up.sheet != header->sheet)
            diagnose_hint(diagnostics, _("name the sheet: \"%s!%s\""), header->sheet->name, search.title);
    } else {
        return true;
    }
    return false;
}

static bool report_two_times(const Query *query, const Header *header, uint32_t first, uint32_t second)
{
    const uint32_t row = header->cell->row;
    diagnose_error(query->diagnostics, query->span,
                   _("the times for this series of %s may start at cell %s or at cell %s"), query->file,
                   query_cell_address(query, header->sheet, row, first),
                   query_cell_address(query, header->sheet, row, second));
    diagnose_hint(query->diagnostics, "%s",
                  query->times_hint ? query->times_hint
                                    : _("give the title of the times, or that cell's address, as a third argument"));
    return false;
}

static bool find_time_row(const Query *query, const Header *header, uint32_t *times)
{
    uint32_t runner_up;
    *times = time_row_find(query, header->sheet->transpose, header->cell->column, header->cell->row, &runner_up);
    return runner_up == NO_ROW || report_two_times(query, header, runner_up, *times);
}

/* An empty column may be a gap in one table, or may separate two tables. There are certainly two if the title of the
 * times comes again, and there is only one if the series itself would be the second's first column. */
static bool find_first_column(const Query *query, const Header *header, uint32_t *times)
{
    const Sheet *sheet = header->sheet;
    const uint32_t row = header->cell->row, leftmost = next_used_column(header, 0), own = header->cell->column;
    uint32_t after_gap = leftmost;
    *times = leftmost;
    for (uint32_t column = leftmost; column < own;) {
        const uint32_t next = next_used_column(header, column + 1);
        if (next > column + 1 && next < own && !sheet_cell(sheet, row, next - 1))
            after_gap = next;
        if (next < own && cell_texts_match(query, sheet_cell(sheet, row, leftmost), sheet_cell(sheet, row, next)))
            *times = after_gap = next;
        column = next;
    }
    return after_gap == *times || report_two_times(query, header, *times, after_gap);
}

/* Times with no title are named by the address of a cell in their row or column. */
static bool read_address(const Header *header, const char *key, uint32_t *times)
{
    uint32_t row, column;
    const char *rest = sheet_parse_address(key, &row, &column);
    if (rest && !*rest)
        *times = header->sheet->transposed ? row : column;
    return rest && !*rest;
}

/* If several columns have the title, the nearest to the left of the series is that of its own table. */
static bool find_named_column(const Query *query, const Header *header, const char *title, uint32_t *times)
{
    Nearest nearest = {.key = query_key(query, title, strlen(title))};
    const SheetRow titles = sheet_row(header->sheet, header->cell->row);
    const SheetCell *found = NULL;
    for (const SheetCell *cell = titles.first; cell != titles.end && !(found && cell > header->cell); cell++) {
        const char *text = title_in(query, header->sheet, cell),
                   *key = text ? query_key(query, text, strlen(text)) : NULL;
        if (key && strcmp(key, nearest.key) == 0)
            found = cell;
        else if (key)
            nearest_offer(&nearest, key, text);
    }
    if (found)
        *times = found->column;
    else if (!read_address(header, nearest.key, times)) {
        report_absent(query, title, nearest.best);
        return false;
    }
    return true;
}

bool header_find(const Query *query, const char *title, const char *times, SeriesPlace *place)
{
    Header header;
    if (!find_title(query, title, times != NULL, &header))
        return false;
    *place = (SeriesPlace){header.sheet, header.cell->row, .values = header.cell->column};
    if (times)
        return find_named_column(query, &header, times, &place->times);
    return (header.sheet->transposed ? find_time_row : find_first_column)(query, &header, &place->times);
}
