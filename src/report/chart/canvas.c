#include "src/report/chart/canvas.h"

#include "src/report/escape.h"

#include <string.h>
#include <utf8proc.h>

enum { SWATCH_WIDTH = 34, SWATCH_ROOM = SWATCH_WIDTH + 8, LEGEND_GAP = 22, MAX_PARAGRAPH_LINES = 12 };
enum { NARROW_WIDTH = 560, NARROW_MARGIN = 4, DESCRIPTION_GAP = 10 };
enum { ROW_LABEL_LINE_HEIGHT = 14, ROW_LABEL_MAX_WIDTH = 280, WHISKER_REACH = 3 };

bool canvas_width_is_narrow(double width)
{
    return width < NARROW_WIDTH;
}

bool canvas_is_narrow(const Canvas *canvas)
{
    return canvas_width_is_narrow(canvas->width);
}

double canvas_margin(const Canvas *canvas)
{
    return canvas_is_narrow(canvas) ? NARROW_MARGIN : CANVAS_MARGIN;
}

static double size_of(TextStyle text_style)
{
    return text_style.size > 0 ? text_style.size : TEXT_SIZE;
}

/* Moves past one character, and gives its width. */
static double take_character(const char **text, TextStyle text_style)
{
    int32_t character;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    double ems = 0.56 * (length < 0 ? 2 : utf8proc_charwidth(character));
    if (strchr(" .,:;'()ijlft", **text))
        ems = 0.32;
    else if (length > 0 && utf8proc_isupper(character))
        ems = 0.72;
    *text += length < 0 ? 1 : length;
    return ems * size_of(text_style) * (text_style.bold ? 1.06 : 1);
}

double canvas_text_width(const char *text, TextStyle text_style)
{
    double width = 0;
    while (*text)
        width += take_character(&text, text_style);
    return text_style.max_width > 0 ? fmin(width, text_style.max_width) : width;
}

/* Returns the end of the longest prefix of the text that fits. */
static const char *fitting_end(const char *text, TextStyle text_style, double room)
{
    for (const char *next = text; *text; text = next) {
        room -= take_character(&next, text_style);
        if (room < -0.01)
            break;
    }
    return text;
}

static void put_text(const Canvas *canvas, double x, double y, const char *text, TextStyle text_style, const char *more)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    fprintf(canvas->stream, "<text x=\"%.1f\" y=\"%.1f\" fill=\"%s\"%s%s%s", x, y,
            text_style.colour ? text_style.colour : TEXT_COLOUR, anchors[text_style.anchor],
            text_style.bold ? " font-weight=\"bold\"" : "", more);
    if (text_style.size > 0)
        fprintf(canvas->stream, " font-size=\"%g\"", text_style.size);
    putc('>', canvas->stream);
    xml_put_text(canvas->stream, text);
    fputs("</text>\n", canvas->stream);
}

void canvas_text(const Canvas *canvas, double x, double y, const char *text, TextStyle text_style)
{
    if (text_style.max_width > 0 && *fitting_end(text, text_style, text_style.max_width)) {
        const char *end = fitting_end(text, text_style, text_style.max_width - size_of(text_style));
        text = arena_printf(canvas->arena, "%.*s…", (int)(end - text), text);
    }
    /* Word processors ignore paint-order, so the halo is a text of its own. */
    if (text_style.haloed)
        put_text(canvas, x, y, text, text_style, " stroke=\"#fff\" stroke-width=\"3\" stroke-linejoin=\"round\"");
    put_text(canvas, x, y, text, text_style, "");
}

void canvas_begin_name(const Canvas *canvas, const ChartLine *line)
{
    if (line)
        fprintf(canvas->stream, "<g data-line=\"%zu\">\n", line->number);
}

void canvas_end_name(const Canvas *canvas, const ChartLine *line)
{
    if (line)
        fputs("</g>\n", canvas->stream);
}

const char *canvas_wrap(const char *text, TextStyle text_style)
{
    const char *end = fitting_end(text, text_style, text_style.max_width);
    for (const char *mark = " ,(_"; *end && *mark; mark++) {
        const char *found = memrchr(text, *mark, (size_t)(end - text));
        if (found)
            return found + 1;
    }
    return end;
}

/* Draws the text wrapped to the style's max_width, and moves down. */
static void put_wrapped(Canvas *canvas, double x, double line_height, const char *text, TextStyle text_style)
{
    for (int line = 1; text && *text; line++) {
        const char *end = line < MAX_PARAGRAPH_LINES ? canvas_wrap(text, text_style) : strchr(text, 0);
        canvas->y += line_height;
        canvas_text(canvas, x, canvas->y - 4, arena_text(canvas->arena, text, (size_t)(end - text)), text_style);
        text = end;
    }
}

void canvas_paragraph(Canvas *canvas, const char *text, TextStyle text_style)
{
    text_style.max_width = canvas->width - 2 * canvas_margin(canvas);
    put_wrapped(canvas, canvas_margin(canvas), 1.4 * size_of(text_style), text, text_style);
}

void canvas_line(const Canvas *canvas, Rectangle ends, const char *colour)
{
    fprintf(canvas->stream, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", ends.left, ends.top, ends.right,
            ends.bottom, colour);
}

void canvas_whisker(const Canvas *canvas, Rectangle ends)
{
    const double across = ends.top == ends.bottom ? 0 : WHISKER_REACH, down = WHISKER_REACH - across;
    canvas_line(canvas, ends, TEXT_COLOUR);
    canvas_line(canvas, (Rectangle){ends.left - across, ends.top - down, ends.left + across, ends.top + down},
                TEXT_COLOUR);
    canvas_line(canvas, (Rectangle){ends.right - across, ends.bottom - down, ends.right + across, ends.bottom + down},
                TEXT_COLOUR);
}

static TextStyle row_label_style(const Canvas *canvas)
{
    return (TextStyle){.anchor = ANCHOR_END, .max_width = fmin(ROW_LABEL_MAX_WIDTH, 0.4 * canvas->width)};
}

double canvas_row_label_width(const Canvas *canvas, const char *label)
{
    return canvas_text_width(label, row_label_style(canvas));
}

double canvas_row_label_height(const Canvas *canvas, const char *label)
{
    double height = 0;
    for (; *label; label = canvas_wrap(label, row_label_style(canvas)))
        height += ROW_LABEL_LINE_HEIGHT;
    return height;
}

void canvas_row_label(const Canvas *canvas, double right, double middle, const char *label)
{
    double y = middle - canvas_row_label_height(canvas, label) / 2 - 3;
    for (const char *end; *label; label = end) {
        end = canvas_wrap(label, row_label_style(canvas));
        y += ROW_LABEL_LINE_HEIGHT;
        canvas_text(canvas, right, y, arena_text(canvas->arena, label, (size_t)(end - label)), row_label_style(canvas));
    }
}

void canvas_box(const Canvas *canvas, Rectangle box, const char *colour, const char *tooltip)
{
    fprintf(canvas->stream, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"><title>", box.left,
            fmin(box.top, box.bottom), fmax(box.right - box.left, 0.5), fabs(box.bottom - box.top), colour);
    xml_put_text(canvas->stream, tooltip);
    fputs("</title></rect>\n", canvas->stream);
}

/* A point far outside is brought nearer, since viewers hold coordinates in few bits. */
static double bounded_fraction(const ChartAxis *axis, double value)
{
    return fmin(fmax(axis_fraction(axis, value), -50), 50);
}

double canvas_x(Rectangle frame, const ChartAxis *axis, double value)
{
    return frame.left + bounded_fraction(axis, value) * (frame.right - frame.left);
}

double canvas_y(Rectangle frame, const ChartAxis *axis, double value)
{
    return frame.bottom - bounded_fraction(axis, value) * (frame.bottom - frame.top);
}

const char *canvas_unit(const Canvas *canvas, const ChartAxis *axis)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (axis->exponent == 0)
        return NULL;
    const char *unit = "×10";
    for (const char *digit = arena_printf(canvas->arena, "%d", axis->exponent); *digit; digit++)
        unit = arena_printf(canvas->arena, "%s%s", unit, *digit == '-' ? "⁻" : raised[*digit - '0']);
    return unit;
}

void canvas_y_title(const Canvas *canvas, Rectangle frame, const char *title)
{
    fputs("<g transform=\"rotate(-90)\">", canvas->stream);
    canvas_text(canvas, -(frame.top + frame.bottom) / 2, canvas_margin(canvas) + 10, title,
                (TextStyle){.anchor = ANCHOR_MIDDLE, .max_width = frame.bottom - frame.top});
    fputs("</g>\n", canvas->stream);
}

void canvas_x_axis(Canvas *canvas, Rectangle frame, const ChartAxis *axis, const char *title)
{
    const TextStyle centred = {.anchor = ANCHOR_MIDDLE, .max_width = frame.right - frame.left};
    double taken = 0;
    for (int tick = 0; axis && tick < axis->ticks; tick++) {
        const double x = round(canvas_x(frame, axis, axis_tick(axis, tick)) - 0.5) + 0.5;
        const NumberText label = axis_label(axis, tick);
        const double reach = canvas_text_width(label.text, centred) / 2 + 3;
        canvas_line(canvas, (Rectangle){x, frame.top, x, frame.bottom}, GRID_COLOUR);
        canvas_line(canvas, (Rectangle){x, frame.bottom, x, frame.bottom + 5}, MUTED_COLOUR);
        if (x - reach < taken || x + reach - 3 > canvas->width)
            continue;
        canvas_text(canvas, x, frame.bottom + 18, label.text, centred);
        taken = x + reach;
    }
    canvas_line(canvas, (Rectangle){frame.left, frame.bottom, frame.right, frame.bottom}, MUTED_COLOUR);
    canvas->y = frame.bottom + 22;
    const char *unit = axis ? canvas_unit(canvas, axis) : NULL;
    if (title && unit)
        title = arena_printf(canvas->arena, "%s, %s", title, unit);
    if (title || unit) {
        canvas->y += LINE_HEIGHT;
        canvas_text(canvas, (frame.left + frame.right) / 2, canvas->y - 3, title ? title : unit, centred);
    }
}

static void draw_swatch(const Canvas *canvas, double x, double y, const LegendEntry *entry)
{
    if (entry->is_whisker) {
        canvas_whisker(canvas, (Rectangle){x + 4, y, x + SWATCH_WIDTH - 4, y});
        return;
    }
    if (entry->is_dot) {
        fprintf(canvas->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"/>\n", x + SWATCH_WIDTH / 2.0, y,
                entry->colour);
        return;
    }
    fprintf(canvas->stream, "<path d=\"M%.1f %.1fh%d\" stroke=\"%s\" stroke-width=\"%g\" opacity=\"%g\"%s/>\n", x, y,
            SWATCH_WIDTH, entry->colour, entry->dashes ? 2.0 : 11, entry->opacity, entry->dashes ? entry->dashes : "");
}

/* Titles that have descriptions take `titles` of an entry's `width`. */
static void draw_entry(Canvas *canvas, double x, const LegendEntry *entry, double titles, double width)
{
    const double top = canvas->y;
    draw_swatch(canvas, x, top + LINE_HEIGHT - 8, entry);
    x += SWATCH_ROOM;
    put_wrapped(canvas, x, LINE_HEIGHT, entry->title, (TextStyle){.max_width = width});
    /* A description goes under a title that is too long to stand beside it. */
    const bool is_beside = canvas_text_width(entry->title, (TextStyle){0}) <= titles;
    const double indent = is_beside ? titles + DESCRIPTION_GAP : DESCRIPTION_GAP;
    if (is_beside && entry->description && *entry->description)
        canvas->y = top;
    put_wrapped(canvas, x + indent, LINE_HEIGHT, entry->description,
                (TextStyle){.colour = MUTED_COLOUR, .max_width = width - indent});
}

void canvas_legend(Canvas *canvas, double left, const LegendEntry *entries, size_t count)
{
    left = canvas_is_narrow(canvas) ? canvas_margin(canvas) : left;
    const double room = canvas->width - canvas_margin(canvas) - left - SWATCH_ROOM;
    double titles = 0, descriptions = 0, width = 0;
    for (size_t i = 0; i < count; i++) {
        const double title = canvas_text_width(entries[i].title, (TextStyle){0});
        width = fmax(width, title);
        if (entries[i].description) {
            titles = title <= room / 2 ? fmax(titles, title) : titles;
            descriptions = fmax(descriptions, canvas_text_width(entries[i].description, (TextStyle){0}));
        }
    }
    width = fmin(fmax(width, descriptions > 0 ? titles + DESCRIPTION_GAP + descriptions : 0), room);

    const double pitch = SWATCH_ROOM + width + LEGEND_GAP, top = canvas->y + 4;
    const size_t columns = (size_t)fmax(1, (room + SWATCH_ROOM + LEGEND_GAP) / pitch);
    const size_t rows = (count + columns - 1) / columns;
    double bottom = top;
    for (size_t i = 0; i < count; i++) {
        const size_t column = i / rows;
        canvas->y = i % rows ? canvas->y : top;
        canvas_begin_name(canvas, entries[i].line);
        draw_entry(canvas, left + (double)column * pitch, &entries[i], titles, width);
        canvas_end_name(canvas, entries[i].line);
        bottom = fmax(bottom, canvas->y);
    }
    canvas->y = bottom + 2;
}
