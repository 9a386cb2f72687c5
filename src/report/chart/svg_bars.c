/* Bars stand upright, with their labels under them. If a label would not fit there they lie in rows, so that every
 * label is whole. */
#include "src/report/chart/palette.h"
#include "src/report/chart/svg_chart.h"

/* The scale and the margins take about SCALE_ROOM of a chart's width. A label of up to SHORT_LABEL_WIDTH is an index,
 * and in a long run of those only some need be shown. */
enum { MAX_ROWS = 64, SCALE_ROOM = 130, SHORT_LABEL_WIDTH = 40, BAR_HEIGHT = 16, ROW_PADDING = 4 };

bool svg_chart_has_labelled_bars(const Chart *chart)
{
    return chart->bars.count > 0 && chart->bars.items->label;
}

static double widest_label(const Chart *chart)
{
    double widest = 0;
    for (size_t i = 0; i < chart->bars.count; i++)
        widest = fmax(widest, canvas_text_width(chart->bars.items[i].label, (TextStyle){0}));
    return widest;
}

bool svg_chart_needs_rows(const Chart *chart, const Canvas *canvas)
{
    if (!svg_chart_has_labelled_bars(chart))
        return false;
    const double widest = widest_label(chart), pitch = (canvas->width - SCALE_ROOM) / (double)chart->bars.count;
    return widest + 4 > pitch && widest > SHORT_LABEL_WIDTH && chart->bars.count <= MAX_ROWS;
}

static const char *tooltip_of(Arena *arena, const Chart *chart, const Bar *bar)
{
    const char *value =
        arena_printf(arena, "%s: %s", chart_bar_title(arena, bar), chart_number(chart, bar->height).text);
    return chart_bar_has_interval(bar) ? arena_printf(arena, "%s (%s)", value, chart_bar_interval(arena, chart, bar))
                                       : value;
}

/* A whisker would not show on the usual dark blue. */
static const char *colour_of(const Chart *chart)
{
    return chart->band_title ? PALETTE_SKY_BLUE : palette_colour(0);
}

/* Only every so many bars are named, where the names would touch. */
static void label_bars(const SvgChart *svg, const Canvas *canvas)
{
    const Chart *chart = svg->chart;
    const double pitch = (svg->frame.right - svg->frame.left) / (double)chart->bars.count, widest = widest_label(chart);
    for (size_t i = 0; i < chart->bars.count; i += (size_t)ceil((widest + 3) / pitch)) {
        const Bar *bar = &chart->bars.items[i];
        const double x = canvas_x(svg->frame, &svg->x, (bar->from + bar->to) / 2);
        const double reach = canvas_text_width(bar->label, (TextStyle){0}) / 2;
        if (x >= reach && x + reach <= canvas->width)
            canvas_text(canvas, x, svg->frame.bottom + 18, bar->label, (TextStyle){.anchor = ANCHOR_MIDDLE});
    }
}

void svg_chart_draw_bars(const SvgChart *svg, const Canvas *canvas)
{
    const Chart *chart = svg->chart;
    for (const Bar *bar = chart->bars.items; bar < VEC_END(chart->bars); bar++) {
        if (!isfinite(bar->height))
            continue;
        const double left = canvas_x(svg->frame, &svg->x, bar->from), right = canvas_x(svg->frame, &svg->x, bar->to);
        const double gap = right - left < 4 ? 0 : chart->kind == CHART_BARS ? (right - left) * 0.15 : 0.5;
        const Rectangle box = {left + gap, canvas_y(svg->frame, svg->scales, bar->height), right - gap,
                               canvas_y(svg->frame, svg->scales, 0)};
        canvas_box(canvas, box, colour_of(chart), tooltip_of(canvas->arena, chart, bar));
        if (chart_bar_has_interval(bar))
            canvas_whisker(canvas,
                           (Rectangle){(left + right) / 2, canvas_y(svg->frame, svg->scales, bar->interval.high),
                                       (left + right) / 2, canvas_y(svg->frame, svg->scales, bar->interval.low)});
    }
    if (svg_chart_has_labelled_bars(chart))
        label_bars(svg, canvas);
}

static double row_height(const Canvas *canvas, const Bar *bar)
{
    return fmax(BAR_HEIGHT, canvas_row_label_height(canvas, bar->label)) + 2 * ROW_PADDING;
}

static Rectangle frame_of_rows(const Chart *chart, const Canvas *canvas)
{
    double width = 0, height = 0;
    for (const Bar *bar = chart->bars.items; bar < VEC_END(chart->bars); bar++) {
        width = fmax(width, canvas_row_label_width(canvas, bar->label));
        height += row_height(canvas, bar);
    }
    const double top = round(canvas->y) + 8.5, margin = canvas_margin(canvas);
    return (Rectangle){round(margin + width) + 10.5, top, canvas->width - margin - 12, top + height};
}

void svg_chart_draw_bar_rows(SvgChart *svg, Canvas *canvas)
{
    const Chart *chart = svg->chart;
    const Rectangle frame = svg->frame = frame_of_rows(chart, canvas);
    const Range data = chart_y_range(chart, 0);
    const ChartAxis axis = axis_along_bars(chart, (Range){data.low * 1.04, data.high * 1.04},
                                           (int)fmax(3, (frame.right - frame.left) / 64));
    canvas_x_axis(canvas, frame, &axis, chart_y_caption(canvas->arena, chart));
    const double zero = canvas_x(frame, &axis, 0);
    double top = frame.top;
    for (const Bar *bar = chart->bars.items; bar < VEC_END(chart->bars); top += row_height(canvas, bar++)) {
        const double y = top + row_height(canvas, bar) / 2, tip = canvas_x(frame, &axis, bar->height);
        canvas_row_label(canvas, frame.left - 10, y, bar->label);
        if (isfinite(bar->height))
            canvas_box(canvas,
                       (Rectangle){fmin(zero, tip), y - BAR_HEIGHT / 2.0, fmax(zero, tip), y + BAR_HEIGHT / 2.0},
                       colour_of(chart), tooltip_of(canvas->arena, chart, bar));
        if (chart_bar_has_interval(bar))
            canvas_whisker(canvas, (Rectangle){canvas_x(frame, &axis, bar->interval.low), y,
                                               canvas_x(frame, &axis, bar->interval.high), y});
    }
    canvas_line(canvas, (Rectangle){zero, frame.top, zero, frame.bottom}, MUTED_COLOUR);
}
