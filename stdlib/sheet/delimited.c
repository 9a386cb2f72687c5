/* CSV and TSV. A file does not say which separator and decimal mark it has, so both are read off its numbers. The
 * separator is the one that gives the most of them. A cell such as 1,500 then follows the cells that have only one
 * reading; where they do not settle it, it stays ambiguous, which is an error if the model reads it. */
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "stdlib/sheet/figure.h"
#include "stdlib/sheet/readers.h"

#include <csv.h>
#include <math.h>
#include <string.h>
#include <utf8proc.h>

typedef struct {
    Workbook *book;
    Sheet *sheet; /* NULL while a separator is only being tried */
    uint32_t row, column;
    bool after_return; /* the last row ended in CR, so an LF now is part of that line end */

    size_t numbers;
    bool has_decimal_point, has_decimal_comma;

    /* For seeing that the file may be one column with decimal commas. */
    bool has_lone_field, has_true_comma;
    bool row_is_whole_numbers, row_is_blank;
} Reader;

static SheetCell classify(Reader *reader, const char *text, size_t length)
{
    const Figure figure = figure_read(text, length);
    const bool point = !isnan(figure.with_point), comma = !isnan(figure.with_comma);
    reader->numbers += point || comma;
    reader->has_decimal_point |= point && !comma;
    reader->has_decimal_comma |= comma && !point;
    reader->row_is_whole_numbers &= point && comma && !memchr(text, '.', length);

    SheetCell cell = {.row = reader->row, .column = reader->column};
    if (!point && !comma)
        cell.kind = CELL_TEXT;
    else if (point && comma && figure.with_point != figure.with_comma)
        cell.kind = CELL_AMBIGUOUS;
    else
        cell.number = point ? figure.with_point : figure.with_comma;
    return cell;
}

static void take_field(void *field, size_t length, void *data)
{
    Reader *reader = data;
    const char *text = field;
    if (reader->column == 0)
        reader->row_is_whole_numbers = reader->row_is_blank = true;
    trim_blanks(&text, &length);
    if (length == 0) {
        reader->row_is_whole_numbers = false;
    } else if (!reader->book->fault) {
        reader->row_is_blank = false;
        SheetCell cell = classify(reader, text, length);
        if (reader->sheet && cell.kind != CELL_NUMBER)
            cell.text = arena_text(reader->book->arena, text, length);
        if (reader->sheet)
            workbook_add_cell(reader->book, reader->sheet, cell);
    }
    reader->column++;
}

/* An empty line counts as a row, as it does in a spreadsheet. */
static void end_row(int terminator, void *data)
{
    Reader *reader = data;
    reader->has_lone_field |= reader->column == 1 && !reader->row_is_blank;
    reader->has_true_comma |= reader->column > 2 || (reader->column == 2 && !reader->row_is_whole_numbers);
    if (!(reader->after_return && terminator == '\n' && reader->column == 0))
        reader->row++;
    reader->after_return = terminator == '\r';
    reader->column = 0;
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

/* Returns false where a quote is out of place or left open. */
static bool parse(Reader *reader, const char *bytes, size_t length, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, length + 2); /* it grows by this much, so it must need to only once */
    const bool parsed = csv_parse(&parser, bytes, length, take_field, end_row, reader) == length &&
                        csv_fini(&parser, take_field, end_row, reader) == 0;
    const int error = csv_error(&parser);
    csv_free(&parser);
    if (error == CSV_ENOMEM)
        memory_exhausted();
    return parsed;
}

/* On a tie the comma loses, since it is the one that also stands inside numbers. */
static char find_separator(Workbook *book, const char *bytes, size_t length)
{
    enum { SAMPLE_BYTES = 256 << 10 };
    const size_t sample = length < SAMPLE_BYTES ? length : SAMPLE_BYTES;
    char best = ',';
    size_t most = 0;
    for (const char *candidate = ",;\t"; *candidate; candidate++) {
        Reader trial = {.book = book};
        parse(&trial, bytes, sample, *candidate);
        if (trial.numbers >= most && memchr(bytes, *candidate, sample)) {
            most = trial.numbers;
            best = *candidate;
        }
    }
    return best;
}

/* Takes off a first line such as `sep=;`, by which a file tells Excel its separator. Gives 0 if there is none. */
static char take_declared_separator(const char **bytes, size_t *length)
{
    const char *text = *bytes;
    if (*length < 6 || strncasecmp(text, "sep=", 4) != 0 || (text[5] != '\r' && text[5] != '\n'))
        return 0;
    const size_t size = *length > 6 && text[5] == '\r' && text[6] == '\n' ? 7 : 6;
    *bytes += size;
    *length -= size;
    return text[4];
}

static void settle(const Reader *reader, SheetCell *cell)
{
    const Figure figure = figure_read(cell->text, strlen(cell->text));
    const bool semicolons = reader->sheet->separator == ';';
    const bool only_points = reader->has_decimal_point && !reader->has_decimal_comma;
    double value;
    if (strchr(cell->text, '.'))
        value = reader->has_decimal_comma ? NAN : figure.with_point;
    else if (only_points)
        value = semicolons ? NAN : figure.with_point;
    else
        value = !reader->has_decimal_point && (reader->has_decimal_comma || semicolons) ? figure.with_comma : NAN;
    if (!isnan(value)) {
        cell->kind = CELL_NUMBER;
        cell->number = value;
    }
}

static bool is_utf8_text(const char *bytes, size_t length)
{
    return !memchr(bytes, '\0', length) &&
           (length == 0 ||
            utf8proc_decompose((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, NULL, 0, 0) >= 0);
}

static void read_cells(Workbook *book, Sheet *sheet, const char *bytes, size_t length, bool is_guess)
{
    Reader reader = {.book = book, .sheet = sheet};
    if (!parse(&reader, bytes, length, sheet->separator))
        workbook_refuse(book, _("a text with quotes in it is written as \"the \"\"best\"\" year\""),
                        _("a quote in cell %s is out of place or never closed"),
                        sheet_place_name(book->arena, sheet, reader.row, reader.column));
    if (is_guess && sheet->separator == ',' && memchr(bytes, ',', length) && reader.has_lone_field &&
        !reader.has_true_comma && !memchr(bytes, '"', length))
        workbook_refuse(book, _("start the file with the line sep=; for one column, or sep=, for two"),
                        _("it may be one column with decimal commas, or two columns"));
    for (size_t i = 0; i < sheet->cells.count; i++)
        if (sheet->cells.items[i].kind == CELL_AMBIGUOUS)
            settle(&reader, &sheet->cells.items[i]);
}

void read_delimited(Workbook *book, const char *bytes, size_t length, SheetFormat format)
{
    if (!is_utf8_text(bytes, length)) {
        workbook_refuse(book, _("save it as \"CSV UTF-8\", or as an .xlsx workbook"), _("it is not text in UTF-8"));
        return;
    }
    static const char byte_order_mark[] = "\uFEFF";
    if (length >= strlen(byte_order_mark) && memcmp(bytes, byte_order_mark, strlen(byte_order_mark)) == 0) {
        bytes += strlen(byte_order_mark);
        length -= strlen(byte_order_mark);
    }
    if (length > 0 && bytes[length - 1] == '\x1A')
        length--;

    Sheet sheet = {.separator = take_declared_separator(&bytes, &length)};
    if (!sheet.separator && format == FORMAT_TSV)
        sheet.separator = '\t';
    const bool is_guess = !sheet.separator;
    if (is_guess)
        sheet.separator = find_separator(book, bytes, length);
    read_cells(book, &sheet, bytes, length, is_guess);
    VEC_PUSH(book->arena, book->sheets, sheet);
}
