/* Reads the values of an .xlsx workbook. Parts are found by following relationships, as programs name them differently:
 * from the root to the workbook, and from there to the shared strings and each sheet. Styles are not read, so a date is
 * the number that the workbook stores for it. */
#include "runtime/base/i18n.h"
#include "runtime/base/map.h"
#include "runtime/base/number.h"
#include "stdlib/sheet/figure.h"
#include "stdlib/sheet/package.h"
#include "stdlib/sheet/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the `t` of a cell says that its value is. */
typedef enum { STORED_NUMBER, STORED_SHARED_STRING, STORED_TEXT, STORED_ERROR, STORED_DATE } Stored;

typedef struct {
    Workbook *book;
    Package *package;

    const char *folder; /* of the part whose relationships are being read, with its final slash */
    const char *workbook_part, *strings_part;
    Map sheet_parts; /* by the id of the relationship */
    VEC(const char *) parts_in_order;
    bool awaits_calculation; /* the program that wrote it left its formulas for a spreadsheet to compute */

    VEC(const char *) strings;
    VEC(char) string; /* the runs of one string so far */
    bool in_phonetics;

    Sheet *sheet;
    uint32_t next_row, next_column; /* for a row or a cell that does not give its place */
    SheetCell cell;
    Stored stored;
    bool in_cell, has_formula, has_value, is_blank;
} Reader;

static bool is(const char *name, const char *wanted)
{
    return *name == *wanted && strcmp(name, wanted) == 0;
}

static bool is_true(const char *value)
{
    return is(value, "1") || is(value, "true");
}

static const char *after_last_slash(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *copy(const Reader *reader, const char *text)
{
    return arena_text(reader->book->arena, text, strlen(text));
}

static void open_relationship(void *data, const char *name, const char *const *attributes)
{
    Reader *reader = data;
    Arena *arena = reader->book->arena;
    if (!is(name, "Relationship"))
        return;
    const char *type = after_last_slash(attribute(attributes, "Type")), *target = attribute(attributes, "Target");
    char *part = *target == '/' ? copy(reader, target + 1) : arena_printf(arena, "%s%s", reader->folder, target);
    if (is(type, "officeDocument"))
        reader->workbook_part = part;
    else if (is(type, "sharedStrings"))
        reader->strings_part = part;
    else if (is(type, "worksheet"))
        map_put(&reader->sheet_parts, arena, copy(reader, attribute(attributes, "Id")), part);
}

/* Those of the root, if the part is "". */
static bool read_relationships(Reader *reader, const char *part)
{
    static const PartHandlers handlers = {.open = open_relationship};
    Arena *arena = reader->book->arena;
    const char *file = after_last_slash(part);
    reader->folder = arena_text(arena, part, (size_t)(file - part));
    return package_read(reader->package, arena_printf(arena, "%s_rels/%s.rels", reader->folder, file), &handlers,
                        reader);
}

/* A sheet that is only a chart has no worksheet part, and is left out. */
static void open_in_workbook(void *data, const char *name, const char *const *attributes)
{
    enum { MAX_SHEETS = 10000 };
    Reader *reader = data;
    Workbook *book = reader->book;
    if (is(name, "calcPr"))
        reader->awaits_calculation = is_true(attribute(attributes, "fullCalcOnLoad"));
    const char *part = is(name, "sheet") ? map_get(&reader->sheet_parts, attribute(attributes, "id")) : NULL;
    if (!part)
        return;
    const char *state = attribute(attributes, "state");
    const Sheet sheet = {.name = copy(reader, attribute(attributes, "name")),
                         .hidden = *state && !is(state, "visible")};
    VEC_PUSH(book->arena, book->sheets, sheet);
    VEC_PUSH(book->arena, reader->parts_in_order, part);
    if (book->sheets.count > MAX_SHEETS)
        workbook_refuse(book, NULL, _("it has more than %d sheets"), MAX_SHEETS);
}

/* A string is one <t>, or several in runs of different fonts. Those in <rPh> say how to pronounce it. */
static void open_in_string(void *data, const char *name, const char *const *attributes)
{
    (void)attributes;
    Reader *reader = data;
    if (is(name, "rPh"))
        reader->in_phonetics = true;
}

static void close_in_string(Reader *reader, const char *name, const char *text)
{
    static const char escaped_return[] = "_x000D_";
    if (is(name, "rPh"))
        reader->in_phonetics = false;
    if (!is(name, "t") || reader->in_phonetics)
        return;
    while (*text) {
        if (*text == '_' && strncmp(text, escaped_return, strlen(escaped_return)) == 0)
            text += strlen(escaped_return);
        else
            VEC_PUSH(reader->book->arena, reader->string, *text++);
    }
}

static const char *trimmed_copy(const Reader *reader, const char *text, size_t length)
{
    trim_blanks(&text, &length);
    return length ? arena_text(reader->book->arena, text, length) : "";
}

static const char *take_string(Reader *reader)
{
    const size_t length = reader->string.count;
    reader->string.count = 0;
    return trimmed_copy(reader, reader->string.items, length);
}

static void close_in_shared_strings(void *data, const char *name, const char *text)
{
    Reader *reader = data;
    close_in_string(reader, name, text);
    if (!is(name, "si"))
        return;
    const char *string = take_string(reader);
    VEC_PUSH(reader->book->arena, reader->strings, string);
    if (reader->strings.count > MAX_DATA_CELLS)
        workbook_refuse(reader->book, NULL, _("it has more than %d filled cells"), MAX_DATA_CELLS);
}

static void open_row(Reader *reader, const char *number)
{
    enum { MAX_ROW = 1 << 30 };
    const unsigned long row = *number ? strtoul(number, NULL, 10) : reader->next_row + 1UL;
    if (row < 1 || row > MAX_ROW)
        refuse_as_damaged(reader->book);
    reader->next_row = (uint32_t)row;
    reader->next_column = 0;
}

static Stored stored_as(const char *type)
{
    if (is(type, "s"))
        return STORED_SHARED_STRING;
    if (is(type, "str") || is(type, "inlineStr"))
        return STORED_TEXT;
    if (is(type, "e"))
        return STORED_ERROR;
    return is(type, "d") ? STORED_DATE : STORED_NUMBER;
}

static void open_cell(Reader *reader, const char *const *attributes)
{
    const char *place = attribute(attributes, "r");
    uint32_t row = reader->next_row - 1, column = reader->next_column;
    if (reader->next_row == 0 || (*place && !sheet_read_place(place, &row, &column)))
        refuse_as_damaged(reader->book);
    reader->next_column = column + 1;
    reader->cell = (SheetCell){.row = row, .column = column};
    reader->stored = stored_as(attribute(attributes, "t"));
    reader->in_cell = true;
    reader->has_formula = reader->has_value = reader->is_blank = false;
}

static void open_in_sheet(void *data, const char *name, const char *const *attributes)
{
    Reader *reader = data;
    if (is(name, "c"))
        open_cell(reader, attributes);
    else if (is(name, "row"))
        open_row(reader, attribute(attributes, "r"));
    else
        open_in_string(reader, name, attributes);
}

static void set_text(Reader *reader, CellKind kind, const char *text)
{
    reader->cell.kind = kind;
    reader->cell.text = text;
    reader->has_value = true;
    reader->is_blank = !*text;
}

static void set_number(Reader *reader, double number, const char *text)
{
    reader->cell.kind = CELL_NUMBER;
    reader->cell.number = number;
    reader->has_value = true;
    if (!isfinite(number))
        set_text(reader, CELL_TEXT, trimmed_copy(reader, text, strlen(text)));
}

static double whole_text_as_number(const char *text)
{
    char *end;
    const double number = number_read(text, &end);
    return end == text || end[strspn(end, " \t\r\n")] ? NAN : number;
}

static void set_shared_string(Reader *reader, const char *text)
{
    const double index = whole_text_as_number(text);
    if (index >= 0 && index < (double)reader->strings.count)
        set_text(reader, CELL_TEXT, reader->strings.items[(size_t)index]);
    else
        refuse_as_damaged(reader->book);
}

static void take_value(Reader *reader, const char *text)
{
    if (reader->stored == STORED_TEXT)
        set_text(reader, CELL_TEXT, trimmed_copy(reader, text, strlen(text)));
    else if (!*text)
        return;
    else if (reader->stored == STORED_SHARED_STRING)
        set_shared_string(reader, text);
    else if (reader->stored == STORED_ERROR)
        set_text(reader, CELL_ERROR, copy(reader, text));
    else
        set_number(reader, reader->stored == STORED_DATE ? figure_read_date(text) : whole_text_as_number(text), text);
}

/* A library that cannot compute a formula stores no result, or stores 0 and asks for a calculation on loading. */
static void close_cell(Reader *reader)
{
    const bool is_placeholder =
        reader->awaits_calculation && reader->cell.kind == CELL_NUMBER && reader->cell.number == 0;
    if (reader->has_formula && (!reader->has_value || is_placeholder))
        set_text(reader, CELL_UNCOMPUTED, "=");
    if (reader->has_value && !reader->is_blank)
        workbook_add_cell(reader->book, reader->sheet, reader->cell);
    reader->in_cell = false;
}

static void close_in_sheet(void *data, const char *name, const char *text)
{
    Reader *reader = data;
    if (!reader->in_cell)
        return;
    if (is(name, "v"))
        take_value(reader, text);
    else if (is(name, "c"))
        close_cell(reader);
    else if (is(name, "f"))
        reader->has_formula = true;
    else if (is(name, "is"))
        set_text(reader, CELL_TEXT, take_string(reader));
    else
        close_in_string(reader, name, text);
}

static int compare_places(const void *first, const void *second)
{
    const SheetCell *a = first, *b = second;
    return a->row != b->row ? (a->row < b->row ? -1 : 1) : (int)a->column - (int)b->column;
}

static bool is_in_order(const Sheet *sheet)
{
    for (size_t i = 1; i < sheet->cells.count; i++)
        if (compare_places(&sheet->cells.items[i - 1], &sheet->cells.items[i]) >= 0)
            return false;
    return true;
}

static bool read_sheet(Reader *reader, Sheet *sheet, const char *part)
{
    static const PartHandlers handlers = {open_in_sheet, close_in_sheet};
    reader->sheet = sheet;
    reader->next_row = 0;
    if (!package_read(reader->package, part, &handlers, reader))
        return false;
    if (is_in_order(sheet))
        return true;
    qsort(sheet->cells.items, sheet->cells.count, sizeof(SheetCell), compare_places);
    return is_in_order(sheet) || refuse_as_damaged(reader->book); /* some cell is given twice */
}

static bool read_parts(Reader *reader)
{
    static const PartHandlers workbook = {.open = open_in_workbook};
    static const PartHandlers strings = {open_in_string, close_in_shared_strings};
    Workbook *book = reader->book;
    if (!read_relationships(reader, "") || !reader->workbook_part ||
        !read_relationships(reader, reader->workbook_part) ||
        !package_read(reader->package, reader->workbook_part, &workbook, reader))
        return false;
    if (reader->strings_part && !package_read(reader->package, reader->strings_part, &strings, reader))
        return false;
    for (size_t i = 0; i < book->sheets.count; i++)
        if (!read_sheet(reader, &book->sheets.items[i], reader->parts_in_order.items[i]))
            return false;
    return book->sheets.count > 0;
}

void read_xlsx(Workbook *book, const char *bytes, size_t length)
{
    Reader reader = {.book = book, .package = package_open(book, bytes, length)};
    if (!reader.package)
        return;
    if (!read_parts(&reader))
        refuse_as_damaged(book);
    package_close(reader.package);
}
