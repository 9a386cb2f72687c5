/* A Gantt chart has a lane for each channel, and a box for each interval. A busy interval is a tall box in the colour
 * of its style. A blocked or broken one is a thin bar, so that they differ in a grey print too. An arrow follows a box
 * that the chart's edge cuts.
 *
 * The classes and the data attributes are for page_gantt.js, which redraws the boxes, their numbers and the axis. */
#include "runtime/base/i18n.h"
#include "src/report/chart/gantt.h"
#include "src/report/chart/palette.h"
#include "src/report/chart/svg_chart.h"
#include "src/report/escape.h"

#include <stdlib.h>

enum { LANE_HEIGHT = 26, NAME_MAX_WIDTH = 170, MAX_LEGEND_ENTRIES = 2 * PALETTE_SIZE };

static ColourText style_colour(const GanttStyle *style)
{
    if (style->kind == GANTT_BUSY)
        return palette_text(palette_box_rgb(style->colour));
    return style->kind == GANTT_BLOCKED ? (ColourText){"#9a9a9a"} : (ColourText){TEXT_COLOUR};
}

/* A channel has a number only where its object has several. */
static const char *lane_title(const Gantt *gantt, Arena *arena, size_t number)
{
    const GanttLane *lane = &gantt->lanes.items[number];
    const bool alone = lane->channel <= 1 && (number + 1 == gantt->lanes.count || lane[1].object != lane->object);
    return alone ? lane->object_name : arena_printf(arena, "%s · %zu", lane->object_name, lane->channel);
}

static Rectangle box_of(const Gantt *gantt, Rectangle strip, const ChartAxis *time, const GanttInterval *interval)
{
    const double inset = gantt->styles.items[interval->style].kind == GANTT_BUSY ? 4 : 9;
    return (Rectangle){canvas_x(strip, time, interval->from), strip.top + inset,
                       canvas_x(strip, time, interval->to) - 0.7, strip.bottom - inset};
}

static bool is_numbered(const Gantt *gantt, const GanttInterval *interval)
{
    return interval->serial && gantt->styles.items[interval->style].kind == GANTT_BUSY;
}

static const char *serial_text(Arena *arena, const GanttInterval *interval)
{
    return arena_printf(arena, "%llu", (unsigned long long)interval->serial);
}

static const char *period_text(Arena *arena, const GanttInterval *interval)
{
    const NumberText from = number_rounded(interval->from, interval->digits);
    const NumberText to = number_rounded(interval->to, interval->digits);
    return interval->is_cut ? arena_printf(arena, _("from %s, cut off by the chart's edge"), from.text)
                            : arena_printf(arena, "%s – %s", from.text, to.text);
}

static void put_data(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " data-%s=\"", name);
    xml_put_text(stream, value);
    putc('"', stream);
}

static void draw_box(const Gantt *gantt, const Canvas *canvas, Rectangle box, const GanttInterval *interval)
{
    FILE *stream = canvas->stream;
    const GanttStyle *style = &gantt->styles.items[interval->style];
    const char *serial = serial_text(canvas->arena, interval), *period = period_text(canvas->arena, interval);
    fprintf(stream, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"", box.left, box.top,
            fmax(box.right - box.left, 0.5), box.bottom - box.top, style_colour(style).text);
    put_data(stream, "from", number_exact(interval->from).text);
    put_data(stream, "to", number_exact(interval->to).text);
    put_data(stream, "period", period);
    if (interval->serial)
        put_data(stream, "signal", serial);
    if (style->kind != GANTT_BUSY)
        put_data(stream, "phase", style->title);
    fputs("><title>", stream);
    /* TRANSLATORS: a signal's type or state, its serial number, and a period of time. */
    xml_put_text(stream, interval->serial ? arena_printf(canvas->arena, _("%s #%s: %s"), style->title, serial, period)
                                          : arena_printf(canvas->arena, "%s: %s", style->title, period));
    fputs("</title></rect>\n", stream);
    if (interval->is_cut)
        fprintf(stream, "<path class=\"cut\" d=\"M%.1f %.1fv%.1fl7 %.1fz\" fill=\"%s\"/>\n", box.right + 1.7, box.top,
                box.bottom - box.top, (box.top - box.bottom) / 2, style_colour(style).text);
}

static Rectangle strip_of(Rectangle frame, size_t lane)
{
    const double top = frame.top + (double)lane * LANE_HEIGHT;
    return (Rectangle){frame.left, top, frame.right, top + LANE_HEIGHT};
}

static TextStyle name_style(const Canvas *canvas)
{
    return (TextStyle){.anchor = ANCHOR_END, .max_width = fmin(NAME_MAX_WIDTH, canvas->width / 3)};
}

static void draw_lane(const Gantt *gantt, const Canvas *canvas, Rectangle frame, const ChartAxis *time, size_t number)
{
    const GanttLane *lane = &gantt->lanes.items[number];
    const Rectangle strip = strip_of(frame, number);
    const char *title = lane_title(gantt, canvas->arena, number);
    fputs("<g", canvas->stream);
    put_data(canvas->stream, "lane", title);
    fputs(">\n", canvas->stream);
    if (number == 0 || lane[-1].object != lane->object)
        canvas_line(canvas, (Rectangle){frame.left, strip.top, frame.right, strip.top}, GRID_COLOUR);
    canvas_text(canvas, frame.left - 10, strip.bottom - 9, title, name_style(canvas));
    for (size_t i = 0; i < lane->intervals.count; i++)
        draw_box(gantt, canvas, box_of(gantt, strip, time, &lane->intervals.items[i]), &lane->intervals.items[i]);
    fputs("</g>\n", canvas->stream);
}

/* The pointer passes through a number to its box, which has the tooltip. */
static void draw_numbers(const Gantt *gantt, const Canvas *canvas, Rectangle frame, const ChartAxis *time)
{
    const TextStyle text_style = {.anchor = ANCHOR_MIDDLE, .colour = "#fff", .size = 10};
    fputs("<g class=\"numbers\" pointer-events=\"none\">\n", canvas->stream);
    for (size_t i = 0; i < gantt->lanes.count; i++)
        for (size_t j = 0; j < gantt->lanes.items[i].intervals.count; j++) {
            const GanttInterval *interval = &gantt->lanes.items[i].intervals.items[j];
            const Rectangle box = box_of(gantt, strip_of(frame, i), time, interval);
            const char *serial = serial_text(canvas->arena, interval);
            if (is_numbered(gantt, interval) && canvas_text_width(serial, text_style) + 4 < box.right - box.left)
                canvas_text(canvas, (box.left + box.right) / 2, box.bottom - 5.5, serial, text_style);
        }
    fputs("</g>\n", canvas->stream);
}

static int compare_styles(const void *first, const void *second)
{
    const GanttStyle *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a->colour > b->colour) - (a->colour < b->colour);
}

static void draw_legend(const Gantt *gantt, Canvas *canvas, double left)
{
    GanttStyle *styles = NEW_ARRAY(canvas->arena, GanttStyle, gantt->styles.count);
    for (size_t i = 0; i < gantt->styles.count; i++)
        styles[i] = gantt->styles.items[i];
    qsort(styles, gantt->styles.count, sizeof *styles, compare_styles);
    LegendEntry entries[MAX_LEGEND_ENTRIES];
    size_t count = 0;
    for (const GanttStyle *style = styles; style < styles + gantt->styles.count; style++)
        if (style->kind != GANTT_BUSY || count < MAX_LEGEND_ENTRIES - 2)
            entries[count++] = (LegendEntry){.title = style->title,
                                             .colour = arena_copy_string(canvas->arena, style_colour(style).text),
                                             .opacity = 1};
    canvas_legend(canvas, left, entries, count);
}

void svg_chart_draw_gantt(const Chart *chart, Canvas *canvas)
{
    const Gantt *gantt = chart->gantt;
    double names_width = 0;
    for (size_t i = 0; i < gantt->lanes.count; i++)
        names_width = fmax(names_width, canvas_text_width(lane_title(gantt, canvas->arena, i), name_style(canvas)));
    const double top = round(canvas->y) + 8.5, margin = canvas_margin(canvas);
    const Rectangle frame = {round(margin + names_width) + 10.5, top, canvas->width - margin - 12,
                             top + (double)gantt->lanes.count * LANE_HEIGHT};
    const ChartAxis time = axis_across(gantt->time, canvas_is_narrow(canvas) ? 5 : 12);
    fprintf(canvas->stream, "<g class=\"gantt\" data-frame=\"%g %g %g %g\" data-time=\"%s %s\"", frame.left, frame.top,
            frame.right, frame.bottom, number_exact(time.low).text, number_exact(time.high).text);
    const char *caption = chart_x_caption(canvas->arena, chart);
    put_data(canvas->stream, "title", caption ? caption : "");
    fputs(">\n<g class=\"axis\">\n", canvas->stream);
    canvas_x_axis(canvas, frame, &time, caption);
    fputs("</g>\n", canvas->stream);
    for (size_t i = 0; i < gantt->lanes.count; i++)
        draw_lane(gantt, canvas, frame, &time, i);
    draw_numbers(gantt, canvas, frame, &time);
    fputs("</g>\n", canvas->stream);
    draw_legend(gantt, canvas, frame.left);
}
