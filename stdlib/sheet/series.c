/* A column by its title. A table may stand anywhere on any sheet, under a heading that may repeat the title, so every
 * cell with that text is ranked by how much it looks like the top of a column. Where two rank alike, or the table's
 * first column is in doubt, the user is asked to settle it. */
#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
#include "stdlib/sheet/query.h"

#include <string.h>

typedef struct {
    const Sheet *sheet;
    const SheetCell *cell;
    unsigned rank;
} Header;

/* Each outweighs all those before it. */
enum { RANK_MATCHES = 1, RANK_SAME_CASE = 2, RANK_VISIBLE = 4, RANK_OVER_NUMBER = 8, RANK_NOT_FIRST = 16 };

typedef struct {
    const Query *query;
    const char *title, *key;
    Header best, rival; /* the rival ranks as high as the best */
    Nearest nearest;
} Search;

static const SheetCell *end_of(const Sheet *sheet)
{
    return VEC_END(sheet->cells);
}

/* The next row that is not empty; after the last one, an empty row. */
static uint32_t row_after(const Sheet *sheet, uint32_t row)
{
    const SheetCell *next = sheet_seek(sheet, row + 1, 0);
    return next < end_of(sheet) ? next->row : row + 1;
}

/* The first column from `from` that is used in a header's row or in the row under it. Times may have no title. */
static uint32_t next_used_column(const Header *header, uint32_t from)
{
    const uint32_t row = row_after(header->sheet, header->cell->row);
    const SheetCell *above = sheet_seek(header->sheet, header->cell->row, from);
    const SheetCell *below = sheet_seek(header->sheet, row, from);
    const bool lower_is_first = below < end_of(header->sheet) && below->row == row && below->column < above->column;
    return lower_is_first ? below->column : above->column;
}

/* NULL if the cell cannot be a title. A number, such as a year, can be one in a row that starts with a text. */
static const char *title_in(const Query *query, const Sheet *sheet, const SheetCell *cell)
{
    if (cell->kind != CELL_NUMBER)
        return cell->text;
    if (sheet_seek(sheet, cell->row, 0)->kind != CELL_TEXT)
        return NULL;
    return arena_printf(query->arena, "%s", number_exact(cell->number).text);
}

static void consider(Search *search, Header header, const char *text)
{
    const SheetCell *below = sheet_cell(header.sheet, row_after(header.sheet, header.cell->row), header.cell->column);
    const bool over_number = below && (below->kind == CELL_NUMBER || below->kind == CELL_AMBIGUOUS);
    const char *key = query_key(search->query, text, strlen(text));
    if (strcmp(key, search->key) != 0) {
        if (over_number)
            nearest_offer(&search->nearest, key, text);
        return;
    }
    header.rank = RANK_MATCHES + (strcmp(text, search->title) == 0 ? RANK_SAME_CASE : 0) +
                  (header.sheet->hidden ? 0 : RANK_VISIBLE) + (over_number ? RANK_OVER_NUMBER : 0) +
                  (next_used_column(&header, 0) < header.cell->column ? RANK_NOT_FIRST : 0);
    if (header.rank > search->best.rank)
        search->best = header;
    else if (header.rank == search->best.rank && header.rank > search->rival.rank)
        search->rival = header;
}

/* In one sheet, or in all if that is NULL. */
static Search search_for(const Query *query, const Sheet *only, const char *title)
{
    const char *key = query_key(query, title, strlen(title));
    const bool is_numeric = *key >= '0' && *key <= '9';
    Search search = {.query = query, .title = title, .key = key, .nearest = {.key = key}};
    for (size_t i = 0; i < query->book->sheets.count; i++) {
        const Sheet *sheet = &query->book->sheets.items[i];
        for (size_t j = 0; (!only || sheet == only) && j < sheet->cells.count; j++) {
            const SheetCell *cell = &sheet->cells.items[j];
            const char *text = is_numeric || cell->kind != CELL_NUMBER ? title_in(query, sheet, cell) : NULL;
            if (text)
                consider(&search, (Header){.sheet = sheet, .cell = cell}, text);
        }
    }
    return search;
}

static const char *place_of(const Query *query, const Header *header)
{
    return sheet_place_name(query->arena, header->sheet, header->cell->row, header->cell->column);
}

static bool find_header(const Query *query, const char *title, Header *header)
{
    Search search = search_for(query, NULL, title);
    const char *mark = search.best.rank ? NULL : strchr(title, '!');
    const Sheet *sheet = mark ? query_sheet(query, title, (size_t)(mark - title)) : NULL;
    if (sheet)
        search = search_for(query, sheet, mark + 1);
    *header = search.best;

    Diagnostics *diagnostics = query->diagnostics;
    if (!header->rank) {
        diagnose_error(diagnostics, query->span, _("%s has no column with the title \"%s\""), query->file, title);
        if (search.nearest.best)
            diagnose_hint(diagnostics, _("the nearest title is \"%s\""),
                          sheet_excerpt(query->arena, search.nearest.best));
    } else if (!(header->rank & RANK_NOT_FIRST)) {
        diagnose_error(diagnostics, query->span, _("the title in cell %s of %s has no column of times to its left"),
                       place_of(query, header), query->file);
        diagnose_hint(diagnostics, _("the first column of a table holds the times, and the series stand beside it"));
    } else if (search.rival.rank == header->rank) {
        diagnose_error(diagnostics, query->span, _("%s has the title \"%s\" both in cell %s and in cell %s"),
                       query->file, search.title, place_of(query, header), place_of(query, &search.rival));
        if (search.rival.sheet != header->sheet)
            diagnose_hint(diagnostics, _("name the sheet: \"%s!%s\""), header->sheet->name, search.title);
    } else {
        return true;
    }
    return false;
}

static bool have_one_title(const Query *query, const Header *header, uint32_t first, uint32_t second)
{
    const SheetCell *a = sheet_cell(header->sheet, header->cell->row, first);
    const SheetCell *b = sheet_cell(header->sheet, header->cell->row, second);
    return a && b && a->kind == CELL_TEXT && b->kind == CELL_TEXT &&
           strcmp(query_key(query, a->text, strlen(a->text)), query_key(query, b->text, strlen(b->text))) == 0;
}

/* An empty column may be a gap in one table, or may part two. The second is certain if it repeats the title of the
 * times, and impossible if the series itself would be its first column. */
static bool find_times(const Query *query, const Header *header, uint32_t *times)
{
    const uint32_t leftmost = next_used_column(header, 0), own = header->cell->column;
    uint32_t after_gap = leftmost;
    *times = leftmost;
    for (uint32_t column = leftmost; column < own;) {
        const uint32_t next = next_used_column(header, column + 1);
        if (next > column + 1 && next < own)
            after_gap = next;
        if (next < own && have_one_title(query, header, leftmost, next))
            *times = after_gap = next;
        column = next;
    }
    if (after_gap == *times)
        return true;
    diagnose_error(query->diagnostics, query->span,
                   _("the times for this column of %s may be under cell %s or under cell %s"), query->file,
                   sheet_place_name(query->arena, header->sheet, header->cell->row, *times),
                   sheet_place_name(query->arena, header->sheet, header->cell->row, after_gap));
    diagnose_hint(query->diagnostics, _("delete the empty column if it is one table; if they are two, give both "
                                        "columns of times the same title"));
    return false;
}

/* The row after the table's last. Notes may follow it: rows with no number or title from the times to the series. */
static uint32_t find_end(const Header *header, uint32_t times)
{
    for (const SheetCell *cell = end_of(header->sheet) - 1; cell->row > header->cell->row; cell--)
        if (cell->column == header->cell->column ||
            (cell->column >= times && cell->column < header->cell->column && cell->kind != CELL_TEXT))
            return cell->row + 1;
    return header->cell->row + 1;
}

static bool keeps_order(const TimeSeries *series, double time)
{
    const double *times = series->times.items;
    const size_t count = series->times.count;
    if (count < 2)
        return count == 0 || time != times[0];
    return times[1] > times[0] ? time > times[count - 1] : time < times[count - 1];
}

static bool read_row(const Query *query, const Header *header, uint32_t row, uint32_t times, TimeSeries *series)
{
    double time, value;
    if (!query_number(query, header->sheet, row, times, &time) ||
        !query_number(query, header->sheet, row, header->cell->column, &value))
        return false;
    if (!keeps_order(series, time)) {
        diagnose_error(query->diagnostics, query->span, _("the time %s in cell %s of %s is repeated or out of order"),
                       number_exact(time).text, sheet_place_name(query->arena, header->sheet, row, times), query->file);
        diagnose_hint(query->diagnostics, _("sort the table by its first column, with one row for each time"));
        return false;
    }
    VEC_PUSH(query->arena, series->times, time);
    VEC_PUSH(query->arena, series->values, value);
    return true;
}

static void reverse(double *numbers, size_t count)
{
    for (size_t low = 0, high = count - 1; low < high; low++, high--) {
        const double kept = numbers[low];
        numbers[low] = numbers[high];
        numbers[high] = kept;
    }
}

bool query_series(const Query *query, const char *title, TimeSeries *series)
{
    Header header;
    uint32_t times;
    if (!find_header(query, title, &header) || !find_times(query, &header, &times))
        return false;
    const uint32_t end = find_end(&header, times);
    for (uint32_t row = row_after(header.sheet, header.cell->row); row < end; row = row_after(header.sheet, row)) {
        const SheetCell *first = sheet_seek(header.sheet, row, times);
        const bool is_empty = first->row != row || first->column > header.cell->column;
        if (!is_empty && !read_row(query, &header, row, times, series))
            return false;
    }
    const size_t count = series->times.count;
    if (count == 0) {
        diagnose_error(query->diagnostics, query->span, _("there are no numbers under the title in cell %s of %s"),
                       place_of(query, &header), query->file);
        return false;
    }
    if (series->times.items[0] > series->times.items[count - 1]) {
        reverse(series->times.items, count);
        reverse(series->values.items, count);
    }
    return true;
}
