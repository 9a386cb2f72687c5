/* A tornado chart has a row for each label. The two bars of a row lie one under the other, so that both show when they
 * point the same way. A long label is wrapped and never cut, and its row grows to hold it. */
#include "src/report/chart/palette.h"
#include "src/report/chart/svg_chart.h"

enum { BAR_HEIGHT = 10, ROW_PADDING = 4 };

static double row_height(const Canvas *canvas, const TornadoRow *row)
{
    return fmax(2 * BAR_HEIGHT, canvas_row_label_height(canvas, row->label)) + 2 * ROW_PADDING;
}

/* `strip` is as wide as the frame and as tall as the bar. */
static void draw_bar(const Canvas *canvas, const Chart *chart, const TornadoRow *row, size_t bar, Rectangle strip,
                     const ChartAxis *axis)
{
    const Tornado *tornado = &chart->tornado;
    const double end = row->ends[bar], margin = row->margins[bar];
    if (!isfinite(end))
        return;
    const double from = canvas_x(strip, axis, tornado->baseline), to = canvas_x(strip, axis, end);
    const char *title = tornado->titles[bar];
    const char *tooltip = arena_printf(canvas->arena, "%s%s%s: %s", row->label, title ? ", " : "", title ? title : "",
                                       chart_tornado_value(canvas->arena, chart, row, bar));
    canvas_box(canvas, (Rectangle){fmin(from, to), strip.top, fmax(from, to), strip.bottom}, palette_colour(bar),
               tooltip);
    const double y = (strip.top + strip.bottom) / 2;
    if (margin > 0 && isfinite(margin))
        canvas_whisker(canvas,
                       (Rectangle){canvas_x(strip, axis, end - margin), y, canvas_x(strip, axis, end + margin), y});
}

/* The bars stop short of the frame's sides, but the baseline may be one of those. */
static ChartAxis choose_axis(const Chart *chart, Rectangle frame)
{
    const Range data = chart_x_range(chart);
    const double baseline = chart->tornado.baseline, margin = data.high / 25 - data.low / 25;
    const Range x = {data.low < baseline ? data.low - margin : data.low,
                     data.high > baseline ? data.high + margin : data.high};
    return axis_across(x, (int)fmax(3, (frame.right - frame.left) / 64));
}

static Rectangle choose_frame(const Tornado *tornado, const Canvas *canvas)
{
    double width = 0, height = 0;
    for (const TornadoRow *row = tornado->rows.items; row < VEC_END(tornado->rows); row++) {
        width = fmax(width, canvas_row_label_width(canvas, row->label));
        height += row_height(canvas, row);
    }
    const double top = round(canvas->y) + 8.5 + (tornado->baseline != 0 ? LINE_HEIGHT : 0);
    return (Rectangle){round(canvas_margin(canvas) + width) + 10.5, top, canvas->width - canvas_margin(canvas) - 12,
                       top + height};
}

static void draw_baseline(const Canvas *canvas, Rectangle frame, const ChartAxis *axis, const Chart *chart)
{
    const double baseline = chart->tornado.baseline, x = canvas_x(frame, axis, baseline);
    canvas_line(canvas, (Rectangle){x, frame.top, x, frame.bottom}, TEXT_COLOUR);
    if (baseline != 0)
        canvas_text(canvas, x, frame.top - 5, chart_number(chart, baseline).text,
                    (TextStyle){.anchor = x > frame.right - 30 ? ANCHOR_END : ANCHOR_MIDDLE});
}

static void draw_legend(const Tornado *tornado, Canvas *canvas, double left)
{
    LegendEntry entries[2];
    size_t count = 0;
    for (size_t bar = 0; bar < 2; bar++)
        if (tornado->titles[bar])
            entries[count++] = (LegendEntry){tornado->titles[bar], .colour = palette_colour(bar), .opacity = 1};
    canvas_legend(canvas, left, entries, count);
}

void svg_chart_draw_tornado(const Chart *chart, Canvas *canvas)
{
    const Tornado *tornado = &chart->tornado;
    const Rectangle frame = choose_frame(tornado, canvas);
    const ChartAxis axis = choose_axis(chart, frame);
    canvas_x_axis(canvas, frame, &axis, chart_x_caption(canvas->arena, chart));
    double top = frame.top;
    for (const TornadoRow *row = tornado->rows.items; row < VEC_END(tornado->rows); top += row_height(canvas, row++)) {
        const double middle = top + row_height(canvas, row) / 2;
        canvas_line(canvas, (Rectangle){frame.left, top, frame.right, top}, GRID_COLOUR);
        canvas_row_label(canvas, frame.left - 10, middle, row->label);
        draw_bar(canvas, chart, row, 0, (Rectangle){frame.left, middle - BAR_HEIGHT, frame.right, middle}, &axis);
        draw_bar(canvas, chart, row, 1, (Rectangle){frame.left, middle, frame.right, middle + BAR_HEIGHT}, &axis);
    }
    draw_baseline(canvas, frame, &axis, chart);
    draw_legend(tornado, canvas, frame.left);
}
