/* Reads the rows under a title. A row with a time is data. Units, notes and totals are skipped, and another header ends
 * the table. The user is told of anything else that is left out. */
#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "stdlib/data/date.h"
#include "stdlib/data/header.h"
#include "stdlib/data/notation.h"
#include "stdlib/data/rows.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

typedef struct {
    Query *query;
    SeriesPlace place;
    TimeSeries *series;
    bool supplied;     /* No call names the series, so no hint may advise an argument. */
    bool months;       /* The times are months such as 10.2024, and not numbers. */
    uint32_t last_row; /* This is the last row that had a time, or the header's row before there is one. */
    size_t gaps;       /* This many rows had a time and no value. */
    uint32_t first_gap;
    uint32_t first_row; /* This is the first row that had a time, or NO_ROW. */
    bool dated_values;  /* The first value is a date. */
    bool warned;        /* A warning has been given of a cell that looks out of place, which is done only once. */
    bool plain_time;    /* Some time cannot be a span of years, such as 2009/10. */
    bool disordered;    /* Some time is repeated or out of order. */
    double sum;

    /* These are about the rows since the last that had a time. */
    bool saw_empty_row, saw_note, saw_total;
    uint32_t new_header;  /* This is the first of them that has titles, or NO_ROW. */
    uint32_t untimed_row; /* This is the first of them that has a value and no time, or NO_ROW. */
} Scan;

typedef enum { SCAN_CONTINUE, SCAN_ENDED, SCAN_FAILED } ScanResult;

static const SheetCell *time_cell(const Scan *scan, uint32_t row)
{
    return sheet_cell(scan->place.sheet, row, scan->place.times);
}

static const SheetCell *value_cell(const Scan *scan, uint32_t row)
{
    return sheet_cell(scan->place.sheet, row, scan->place.values);
}

static uint32_t row_after(const Scan *scan, uint32_t row)
{
    return sheet_filled_row(scan->place.sheet, row + 1);
}

static const char *address_of(const Scan *scan, uint32_t row, uint32_t column)
{
    return query_cell_address(scan->query, scan->place.sheet, row, column);
}

/* Official forms number their columns under the titles: 1, 2, 3. Years or dates after such a row, or a time of 1 again,
 * show that it is not data. */
static bool is_column_numbering(const Scan *scan, uint32_t row)
{
    const SheetRow cells = sheet_row(scan->place.sheet, row);
    const SheetCell *own = time_cell(scan, row), *next = time_cell(scan, row_after(scan, row));
    for (const SheetCell *cell = cells.first; cell != cells.end; cell++)
        if (!cell_is_numeric(cell) || notation_read(scan->place.sheet, cell).value != (double)(cell - cells.first + 1))
            return false;
    if (cells.end - cells.first < 2 || !cell_is_numeric(next))
        return false;
    const Reading time = notation_read(scan->place.sheet, next);
    return time.kind == READING_DATE || (time.value >= 1800 && time.value <= 2200) ||
           time.value == (double)(own - cells.first + 1);
}

/* Times such as 1.2024 are months if all have that form and there is some other evidence: a CALENDAR statement,
 * semicolons as separators, or one such time that cannot be a number. */
static bool has_months(const Scan *scan)
{
    size_t count = 0;
    bool likely = scan->query->epoch.unit || scan->place.sheet->separator == ';';
    for (uint32_t row = row_after(scan, scan->place.row); row != NO_ROW; row = row_after(scan, row)) {
        const SheetCell *cell = time_cell(scan, row);
        if (!cell_is_numeric(cell) && count)
            break;
        if (!cell_is_numeric(cell) || (!count && is_column_numbering(scan, row)))
            continue;
        if (isnan(notation_month(cell)))
            return false;
        likely |= notation_read(scan->place.sheet, cell).kind == READING_DATE;
        count++;
    }
    return count > 1 && likely;
}

static bool keeps_order(const TimeSeries *series, double time)
{
    const double *times = series->times.items;
    const size_t count = series->times.count;
    if (count < 2)
        return count == 0 || time != times[0];
    return times[1] > times[0] ? time > times[count - 1] : time < times[count - 1];
}

/* The format takes the cell's name and the file's. */
static void warn_once(Scan *scan, const char *format, uint32_t row, uint32_t column)
{
    if (!scan->warned)
        diagnose_warning(scan->query->diagnostics, scan->query->span, format, address_of(scan, row, column),
                         scan->query->file);
    scan->warned = true;
}

/* Returns a cell's time without reporting anything. It is NaN if the cell is ambiguous. */
static double peek_time(const Scan *scan, const SheetCell *cell)
{
    const Reading reading = notation_read(scan->place.sheet, cell);
    return reading.kind == READING_DATE ? epoch_time(scan->query->epoch, reading.value) : reading.value;
}

static bool read_time(Scan *scan, uint32_t row, double *time)
{
    const SheetCell *cell = time_cell(scan, row);
    const double month = scan->months ? notation_month(cell) : NAN;
    bool dated = !isnan(month);
    if (dated)
        *time = epoch_time(scan->query->epoch, month);
    else if (!query_number(scan->query, scan->place.sheet, row, scan->place.times, time, &dated))
        return false;
    if (scan->series->times.count && dated != scan->series->dated &&
        (scan->query->epoch.unit || scan->place.sheet->separator)) {
        diagnose_error(scan->query->diagnostics, scan->query->span,
                       _("the times in %s change between dates and numbers at cell %s"), scan->query->file,
                       address_of(scan, row, scan->place.times));
        diagnose_hint(scan->query->diagnostics, _("write a date as 2024-01-31 or as 31.01.2024"));
        return false;
    }
    if (notation_is_partial_date(cell))
        warn_once(scan, _("the time in cell %s of %s is read as a number, since a date needs its year in full"), row,
                  scan->place.times);
    if (!scan->plain_time)
        scan->plain_time = !dated || cell->kind != CELL_NUMERIC_TEXT || !date_is_year_span(cell->text);
    scan->series->dated = dated;
    return true;
}

/* Among values, 01.2000 is a number. A spreadsheet makes a date of 2.5 where the decimal mark is a comma. */
static bool read_value(Scan *scan, uint32_t row, double *value)
{
    const SheetCell *cell = value_cell(scan, row);
    bool dated = false;
    if (!isnan(notation_month(cell)))
        *value = cell_text_read(cell->text, strlen(cell->text)).with_point;
    else if (!query_number(scan->query, scan->place.sheet, row, scan->place.values, value, &dated))
        return false;
    if (!scan->series->values.count)
        scan->dated_values = dated;
    else if (dated != scan->dated_values)
        warn_once(scan, _("at cell %s of %s the values change between dates and numbers"), row, scan->place.values);
    return true;
}

static ScanResult add_point(Scan *scan, uint32_t row)
{
    Query *query = scan->query;
    double time, value;
    if (!read_time(scan, row, &time) || !read_value(scan, row, &value))
        return SCAN_FAILED;
    const bool in_order = keeps_order(scan->series, time);
    if (!in_order && query->reads_observations && !scan->disordered) {
        diagnose_warning(
            query->diagnostics, query->span,
            _("the time in cell %s of %s is repeated or out of order, and every row counts as an observation"),
            address_of(scan, row, scan->place.times), query->file);
        diagnose_hint(query->diagnostics, "%s", query->times_hint);
    }
    scan->disordered |= !in_order;
    if (!in_order && !query->reads_observations) {
        diagnose_error(query->diagnostics, query->span, _("the time %s in cell %s of %s is repeated or out of order"),
                       time_cell(scan, row)->kind == CELL_NUMERIC_TEXT ? time_cell(scan, row)->text
                                                                       : number_exact(time).text,
                       address_of(scan, row, scan->place.times), query->file);
        diagnose_hint(query->diagnostics, "%s",
                      scan->supplied ? _("sort the table by its times, and give each time once")
                                     : _("sort the table by its times, with one row for each; if they are not its "
                                         "first column, give their title as a third argument"));
        return SCAN_FAILED;
    }
    VEC_PUSH(query->arena, scan->series->times, time);
    VEC_PUSH(query->arena, scan->series->values, value);
    scan->sum += value;
    return SCAN_CONTINUE;
}

/* Reports that a row's time cell is not a number. */
static ScanResult report_bad_time(const Scan *scan, uint32_t row)
{
    double unused;
    query_number(scan->query, scan->place.sheet, row, scan->place.times, &unused, NULL);
    if (cell_is_label(scan->query, time_cell(scan, row)))
        diagnose_hint(scan->query->diagnostics,
                      _("a time is a number, or a date such as 2024-01-31, 01.2024 or 2024-Q1"));
    return SCAN_FAILED;
}

/* Times that start again prove that the titles above them open a new table. If they go on instead, a note that only
 * looks like titles is passed over, but a text over the series itself ends it, with a warning. */
static ScanResult check_new_header(Scan *scan, uint32_t row)
{
    const SheetCell *time = time_cell(scan, row);
    const bool dated = notation_read(scan->place.sheet, time).kind == READING_DATE;
    if (!keeps_order(scan->series, peek_time(scan, time)) || dated != scan->series->dated)
        return SCAN_ENDED;
    if (!cell_is_label(scan->query, value_cell(scan, scan->new_header)))
        return SCAN_CONTINUE;
    if (!scan->saw_empty_row && !scan->saw_note && !scan->saw_total)
        return report_bad_time(scan, scan->new_header);
    diagnose_warning(scan->query->diagnostics, scan->query->span,
                     _("the series is taken to end before cell %s of %s, where another table seems to begin"),
                     address_of(scan, scan->new_header, scan->place.values), scan->query->file);
    diagnose_hint(scan->query->diagnostics, _("if it is one table, delete that text"));
    return SCAN_ENDED;
}

static void warn_of_untimed_row(const Scan *scan)
{
    diagnose_warning(scan->query->diagnostics, scan->query->span, _("cell %s of %s is left out, since it has no time"),
                     address_of(scan, scan->untimed_row, scan->place.values), scan->query->file);
}

/* Returns the label of a row that has no time: the cell in the column of times, or else the row's first cell. */
static const SheetCell *label_of(const Scan *scan, uint32_t row)
{
    return time_cell(scan, row) ? time_cell(scan, row) : sheet_row(scan->place.sheet, row).first;
}

/* Returns whether the row's label is a text with no digits. One with a digit may be a mistyped time. */
static bool has_word_label(const Scan *scan, uint32_t row)
{
    return cell_is_label(scan->query, label_of(scan, row)) && !strpbrk(label_of(scan, row)->text, "0123456789");
}

/* Takes the first row that has a time, and returns true if it only numbers the columns. With just two columns that is
 * not certain, so there is a warning. */
static bool skip_column_numbers(Scan *scan, uint32_t row)
{
    scan->first_row = row;
    if (!is_column_numbering(scan, row))
        return false;
    const SheetRow cells = sheet_row(scan->place.sheet, row);
    if (cells.end - cells.first == 2 &&
        notation_read(scan->place.sheet, time_cell(scan, row_after(scan, row))).kind != READING_DATE)
        warn_once(scan, _("cell %s of %s is left out, since its row seems only to number the columns"), row,
                  scan->place.values);
    return true;
}

/* A labelled value before the first time is an opening balance or, along a row, a code or a coordinate. Returns true if
 * the untimed row is such a one, and is skipped. */
static bool skip_untimed_row(Scan *scan)
{
    if (scan->first_row != NO_ROW || !has_word_label(scan, scan->untimed_row))
        return false;
    if (!scan->place.sheet->transposed || scan->supplied)
        warn_of_untimed_row(scan);
    scan->untimed_row = NO_ROW;
    return true;
}

static ScanResult take_data(Scan *scan, uint32_t row)
{
    const ScanResult result = scan->new_header != NO_ROW ? check_new_header(scan, row) : SCAN_CONTINUE;
    if (result != SCAN_CONTINUE)
        return result;
    if (scan->untimed_row != NO_ROW && !skip_untimed_row(scan))
        return report_bad_time(scan, scan->untimed_row);
    const bool first = scan->first_row == NO_ROW, resumed = !first && scan->saw_empty_row && scan->saw_note;
    scan->last_row = row;
    scan->saw_empty_row = scan->saw_note = scan->saw_total = false;
    scan->new_header = NO_ROW;
    if (first && skip_column_numbers(scan, row))
        return SCAN_CONTINUE;
    if (!cell_is_missing(scan->query, value_cell(scan, row))) {
        if (resumed)
            warn_once(scan, _("the series is taken to go on at cell %s of %s, past an empty row and a text"), row,
                      scan->place.values);
        return add_point(scan, row);
    }
    if (!scan->gaps++)
        scan->first_gap = row;
    return SCAN_CONTINUE;
}

/* A date that stands alone below a table, after an empty row or among plain numbers, is a note. */
static bool has_time(const Scan *scan, uint32_t row)
{
    const SheetCell *time = time_cell(scan, row);
    if (!cell_is_numeric(time))
        return false;
    const SheetRow cells = sheet_row(scan->place.sheet, row);
    return cells.end - cells.first > 1 || !scan->series->times.count ||
           notation_read(scan->place.sheet, time).kind != READING_DATE || (scan->series->dated && !scan->saw_empty_row);
}

static bool has_titles(const Scan *scan, uint32_t row)
{
    const SheetRow cells = sheet_row(scan->place.sheet, row);
    return cell_is_label(scan->query, value_cell(scan, row)) ||
           (cell_is_label(scan->query, time_cell(scan, row)) && cells.end - cells.first > 1);
}

/* Handles a row that has no time. */
static ScanResult take_row_without_time(Scan *scan, uint32_t row)
{
    const SheetCell *time = time_cell(scan, row);
    const bool begun = scan->first_row != NO_ROW, total = cell_names_total(scan->query, label_of(scan, row));
    if (begun && cell_texts_match(scan->query, time, time_cell(scan, scan->place.row)))
        return SCAN_ENDED;
    if (time && time->kind == CELL_UNCOMPUTED)
        return report_bad_time(scan, row);
    if (total) {
        scan->saw_total = true;
        return SCAN_CONTINUE;
    }
    if (cell_is_numeric(value_cell(scan, row)))
        scan->untimed_row = scan->untimed_row == NO_ROW || (!begun && has_word_label(scan, scan->untimed_row))
                                ? row
                                : scan->untimed_row;
    else if (begun && has_titles(scan, row))
        scan->new_header = scan->new_header == NO_ROW ? row : scan->new_header;
    else
        scan->saw_note = true;
    return SCAN_CONTINUE;
}

/* A value after the last time is a total if it equals the sum. Otherwise it is left out with a warning if words label
 * it, and is an error if its label may be a mistyped time. */
static bool check_untimed_row(const Scan *scan)
{
    const double value = notation_read(scan->place.sheet, value_cell(scan, scan->untimed_row)).value;
    const bool word_label = has_word_label(scan, scan->untimed_row);
    if (scan->series->times.count > 1 && (word_label || !time_cell(scan, scan->untimed_row)) &&
        fabs(value - scan->sum) <= 1e-9 * fabs(value))
        return true;
    if (!word_label || !scan->series->times.count)
        return report_bad_time(scan, scan->untimed_row) != SCAN_FAILED;
    warn_of_untimed_row(scan);
    return true;
}

static bool scan_rows(Scan *scan)
{
    ScanResult result = SCAN_CONTINUE;
    for (uint32_t previous = scan->place.row, row;
         result == SCAN_CONTINUE && (row = row_after(scan, previous)) != NO_ROW; previous = row) {
        scan->saw_empty_row |= row > previous + 1;
        result = has_time(scan, row) ? take_data(scan, row) : take_row_without_time(scan, row);
    }
    if (result == SCAN_FAILED)
        return false;
    return scan->untimed_row == NO_ROW || (scan->new_header != NO_ROW && scan->untimed_row > scan->new_header) ||
           check_untimed_row(scan);
}

/* A header of several rows is as wide as its widest. */
static bool check_widths(const Scan *scan)
{
    const Sheet *sheet = scan->place.sheet;
    if (!sheet->separator || sheet->transposed || scan->first_row == NO_ROW)
        return true;
    uint32_t header = scan->place.row;
    for (uint32_t row = row_after(scan, header); row < scan->first_row; row = row_after(scan, row))
        header =
            sheet_row_width(sheet, row) > sheet_row_width(sheet, header) && !row_has_number(sheet, row) ? row : header;
    const uint32_t row = rows_find_split(sheet, header, scan->first_row, scan->last_row);
    if (row != NO_ROW)
        rows_report_split(scan->query, SEVERITY_ERROR, header, row);
    return row == NO_ROW;
}

static void warn_of_gaps(const Scan *scan)
{
    const Query *query = scan->query;
    diagnose_warning(query->diagnostics, query->span,
                     P_("the series in %s lacks %zu value, in cell %s",
                        "the series in %s lacks %zu values, the first in cell %s", scan->gaps),
                     query->file, scan->gaps, address_of(scan, scan->first_gap, scan->place.values));
    diagnose_hint(query->diagnostics, _("it is interpolated across a gap, and holds its end values outside"));
    query_hint_formulas(query);
}

static void warn_of_year_spans(const Scan *scan)
{
    const Query *query = scan->query;
    diagnose_warning(query->diagnostics, query->span,
                     _("the time in cell %s of %s and those before it are read as months, but may be spans of years"),
                     address_of(scan, scan->last_row, scan->place.times), query->file);
    diagnose_hint(query->diagnostics, _("write the year 2009/10 as 2009, or the month as 2009-10-01"));
}

/* Records the least and the greatest value of a column, if it has a number beside each time and they rise or fall
 * throughout. */
static bool measure_other_times(const Scan *scan, uint32_t column)
{
    TimeSeries other = {0};
    for (uint32_t row = row_after(scan, scan->place.row); row <= scan->last_row; row = row_after(scan, row)) {
        const SheetCell *cell = sheet_cell(scan->place.sheet, row, column);
        if (!cell_is_numeric(time_cell(scan, row)))
            continue;
        if (!cell_is_numeric(cell) || !keeps_order(&other, peek_time(scan, cell)))
            return false;
        VEC_PUSH(scan->query->arena, other.times, peek_time(scan, cell));
    }
    if (!other.times.count)
        return false;
    scan->series->other_first = fmin(other.times.items[0], other.times.items[other.times.count - 1]);
    scan->series->other_last = fmax(other.times.items[0], other.times.items[other.times.count - 1]);
    return true;
}

static bool heads_dates(const Scan *scan, const SheetCell *title)
{
    const SheetCell *last = sheet_cell(scan->place.sheet, scan->last_row, title->column);
    return cell_is_numeric(last) && notation_read(scan->place.sheet, last).kind == READING_DATE;
}

/* The first column may only number the rows, so this looks for another that seems to hold the times. */
static void find_other_times(const Scan *scan)
{
    if (scan->series->dated || cell_names_time(scan->query, time_cell(scan, scan->place.row)))
        return;
    const SheetRow titles = sheet_row(scan->place.sheet, scan->place.row);
    for (const SheetCell *title = titles.first; title != titles.end && !scan->series->other_times; title++)
        if (title->column > scan->place.times && title->column != scan->place.values && title->kind == CELL_TEXT &&
            (cell_names_time(scan->query, title) || heads_dates(scan, title)) &&
            measure_other_times(scan, title->column))
            scan->series->other_times = title->text;
}

static void reverse(double *numbers, size_t count)
{
    for (size_t low = 0, high = count - 1; low < high; low++, high--) {
        const double kept = numbers[low];
        numbers[low] = numbers[high];
        numbers[high] = kept;
    }
}

static Scan begin_scan(Query *query, SeriesPlace place, TimeSeries *series)
{
    Scan scan = {
        query, place, series, .last_row = place.row, .first_row = NO_ROW, .new_header = NO_ROW, .untimed_row = NO_ROW};
    scan.months = has_months(&scan);
    return scan;
}

static void finish_scan(const Scan *scan)
{
    TimeSeries *series = scan->series;
    const size_t count = series->times.count;
    if (count > 1 && !scan->plain_time)
        warn_of_year_spans(scan);
    if (scan->disordered) {
        gsl_sort2(series->times.items, 1, series->values.items, 1, count);
    } else if (count > 1 && series->times.items[0] > series->times.items[count - 1]) {
        reverse(series->times.items, count);
        reverse(series->values.items, count);
    }
}

bool query_supplied_series(Query *query, SeriesPlace place, bool is_first, TimeSeries *series)
{
    Scan scan = begin_scan(query, place, series);
    scan.supplied = true;
    if (!scan_rows(&scan) || (is_first && !check_widths(&scan)))
        return false;
    finish_scan(&scan);
    return true;
}

bool query_series(Query *query, const char *title, const char *times, TimeSeries *series)
{
    SeriesPlace place;
    if (!header_find(query, title, times, &place))
        return false;
    Scan scan = begin_scan(query, place, series);
    if (!scan_rows(&scan) || !check_widths(&scan))
        return false;

    if (series->times.count == 0) {
        diagnose_error(query->diagnostics, query->span, _("there are no numbers under the title in cell %s of %s"),
                       address_of(&scan, scan.place.row, scan.place.values), query->file);
        query_hint_formulas(query);
        return false;
    }
    if (scan.gaps && !query->reads_observations)
        warn_of_gaps(&scan);
    if (!times)
        find_other_times(&scan);
    finish_scan(&scan);
    return true;
}
