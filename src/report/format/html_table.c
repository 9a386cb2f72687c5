/* Paper cannot scroll, so a table that is too wide for A4 gets smaller type. If that is not enough, it is
 * written a second time, for print alone, in parts that fit. Each part repeats the leading columns that name the rows.
 * The widths here follow the print rules of page.css. */
#include "src/report/format/html_table.h"

#include "src/report/chart/canvas.h"
#include "src/report/escape.h"
#include "src/report/format/html.h"
#include "src/report/format/row_names.h"

#include <string.h>

/* These are in CSS pixels. A text that is wider than WRAPPED_WIDTH may be broken anywhere. */
enum { PAPER_WIDTH = 670, CELL_PADDING = 8, WRAPPED_WIDTH = 180, DESCRIPTION_WIDTH = 64 };

/* The type of 8 points may shrink to 6 if that keeps a table whole, and to 7 if that saves a part. */
#define LEAST_SCALE 0.75
#define LEAST_PART_SCALE 0.875

static const TextStyle cell_style = {.size = 10.7}, heading_style = {.size = 10.7, .bold = true};

typedef struct {
    double width; /* The column needs this much room on paper. */
    bool wraps;
    /* This is the most characters that a number has from its decimal point on, or 0 to align them to the right. */
    size_t fraction_width;
} ColumnLayout;

typedef struct {
    const Table *table;
    size_t name_count; /* So many leading columns name the rows. */
    ColumnLayout *columns;
} TableLayout;

static double widest_word(Arena *arena, const char *text)
{
    double widest = 0;
    for (size_t length; text && *text; text += length + (text[length] != 0)) {
        length = strcspn(text, " ");
        widest = fmax(widest, canvas_text_width(arena_text(arena, text, length), heading_style));
    }
    return widest;
}

static ColumnLayout lay_out_column(Arena *arena, const Table *table, size_t column, bool mixes_quantities)
{
    const Heading *heading = &table->headings.items[column];
    const bool aligns_points = !mixes_quantities || heading->kind == COLUMN_EXACT;
    double width = fmax(widest_word(arena, heading_caption(heading)), widest_word(arena, units_shown(heading->units)));
    if (heading->description)
        width = fmax(width, DESCRIPTION_WIDTH);
    size_t whole = 0, fraction = 0;
    for (size_t row = 0; row < table_row_count(table); row++) {
        NumberText buffer;
        const char *text = heading_cell_text(heading, table_row(table, row)[column], &buffer);
        if (text != buffer.text || !aligns_points) {
            width = fmax(width, canvas_text_width(text, cell_style));
            continue;
        }
        const size_t after = table_fraction_width(text), before = strlen(text) - after;
        whole = before > whole ? before : whole;
        fraction = after > fraction ? after : fraction;
    }
    width = fmax(width, (double)(whole + fraction) * canvas_text_width("0", cell_style));
    return (ColumnLayout){fmin(width, WRAPPED_WIDTH) + CELL_PADDING, width > WRAPPED_WIDTH, fraction};
}

/* Leaves the tag open for more attributes. */
static void open_cell(FILE *stream, const TableLayout *layout, const char *tag, size_t column)
{
    const bool is_text = layout->table->headings.items[column].kind == COLUMN_TEXT;
    const bool wraps = layout->columns[column].wraps;
    fprintf(stream, "<%s", tag);
    if (is_text || wraps)
        fprintf(stream, " class=\"%s\"", !wraps ? "text" : is_text ? "text wraps" : "wraps");
}

static void put_heading(FILE *stream, const TableLayout *layout, size_t column)
{
    const Heading *heading = &layout->table->headings.items[column];
    open_cell(stream, layout, "th", column);
    putc('>', stream);
    xml_put_text(stream, heading_caption(heading));
    html_put_element(stream, "small", units_shown(heading->units));
    html_put_element(stream, "small class=\"description\"", heading->description);
}

/* Numbers are aligned on their points by unseen zeros. Those are in an attribute, so that they are not copied. */
static void put_cell(FILE *stream, const TableLayout *layout, size_t row, size_t column)
{
    NumberText buffer;
    const Table *table = layout->table;
    const char *text = heading_cell_text(&table->headings.items[column], table_row(table, row)[column], &buffer);
    const size_t wanted = layout->columns[column].fraction_width;
    const size_t own = text == buffer.text ? table_fraction_width(text) : wanted;
    open_cell(stream, layout, "td", column);
    if (own < wanted)
        fprintf(stream, " data-pad=\"%s%0*d\"", own ? "" : ".", (int)(wanted - (own ? own : 1)), 0);
    putc('>', stream);
    xml_put_text(stream, text);
}

/* Writes the first `repeated` columns, and those from `first` to before `end`. The end tags of cells are
 * optional, and would be a third of the page. */
static void put_part(FILE *stream, const TableLayout *layout, size_t repeated, size_t first, size_t end)
{
    fputs("<table>\n<thead><tr>", stream);
    for (size_t i = 0; i < repeated; i++)
        put_heading(stream, layout, i);
    for (size_t i = first; i < end; i++)
        put_heading(stream, layout, i);
    fputs("<tbody>\n", stream);
    for (size_t row = 0; row < table_row_count(layout->table); row++) {
        fputs("<tr>", stream);
        for (size_t i = 0; i < repeated; i++)
            put_cell(stream, layout, row, i);
        for (size_t i = first; i < end; i++)
            put_cell(stream, layout, row, i);
        fputs("</tr>\n", stream);
    }
    fputs("</table>\n", stream);
}

static double width_of(const TableLayout *layout, size_t first, size_t end)
{
    double width = 0;
    for (size_t i = first; i < end; i++)
        width += layout->columns[i].width;
    return width;
}

/* Returns the end of the columns from `first` that fit. There is at least one, and a margin stays beside its mean. */
static size_t part_end(const TableLayout *layout, size_t first, double room)
{
    const Headings *headings = &layout->table->headings;
    size_t end = first + 1;
    while (end < headings->count && width_of(layout, first, end + 1) <= room)
        end++;
    return end - (end > first + 1 && end < headings->count && strcmp(headings->items[end].title, "±") == 0);
}

static size_t count_parts(const TableLayout *layout, size_t repeated, double room)
{
    size_t count = 0;
    for (size_t first = repeated; first < layout->table->headings.count; first = part_end(layout, first, room))
        count++;
    return count;
}

/* Returns the least room in which the columns make no more parts than they must, so that the parts are about equal. */
static double balanced_room(const TableLayout *layout, size_t repeated)
{
    double enough = PAPER_WIDTH / LEAST_PART_SCALE - width_of(layout, 0, repeated), too_little = 0;
    const size_t count = count_parts(layout, repeated, enough);
    while (enough - too_little > 1) {
        const double room = (enough + too_little) / 2;
        if (count_parts(layout, repeated, room) > count)
            too_little = room;
        else
            enough = room;
    }
    return enough;
}

/* Ends the tag that is open. The scale is written as a whole percentage, which no locale changes. */
static void put_scale(FILE *stream, double width)
{
    if (width > PAPER_WIDTH)
        fprintf(stream, " style=\"--percent: %d\"", (int)(100 * PAPER_WIDTH / width));
    putc('>', stream);
}

static void put_parts_for_paper(FILE *stream, const TableLayout *layout)
{
    size_t repeated = layout->name_count;
    while (width_of(layout, 0, repeated) > PAPER_WIDTH - WRAPPED_WIDTH - CELL_PADDING)
        repeated--;
    const double room = balanced_room(layout, repeated);
    fputs("<div class=\"paper\"", stream);
    put_scale(stream, width_of(layout, 0, repeated) + room);
    for (size_t first = repeated, end; first < layout->table->headings.count; first = end) {
        end = part_end(layout, first, room);
        put_part(stream, layout, repeated, first, end);
    }
    fputs("</div>\n", stream);
}

void html_put_table(FILE *stream, const Table *table, size_t tall_rows)
{
    Arena *arena = arena_new();
    const size_t count = table->headings.count;
    const TableLayout layout = {table, row_names_count(&table->headings), NEW_ARRAY(arena, ColumnLayout, count)};
    const bool mixes_quantities = row_names_mix_quantities(table);
    for (size_t i = 0; i < count; i++)
        layout.columns[i] = lay_out_column(arena, table, i, mixes_quantities);
    const double width = width_of(&layout, 0, count);
    const bool fits_paper = width * LEAST_SCALE <= PAPER_WIDTH;
    fprintf(stream, "<div class=\"scroll%s%s\" tabindex=\"0\" data-names=\"%zu\"",
            table_row_count(table) > tall_rows ? " tall" : "", fits_paper ? "" : " screen", layout.name_count);
    put_scale(stream, width);
    put_part(stream, &layout, 0, 0, count);
    fputs("</div>\n", stream);
    if (!fits_paper)
        put_parts_for_paper(stream, &layout);
    arena_free(arena);
}
