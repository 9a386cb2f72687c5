/* A chart is drawn as a title, a frame between its scales, the x axis, a legend and notes. Separate scales share one
 * grid and stand on both sides, each headed by the names of its curves in their colours. */
#include "src/report/chart/svg_chart.h"

#include "src/report/capture.h"
#include "src/report/chart/palette.h"
#include "src/report/table.h"

enum {
    FRAME_HEIGHT = 320,
    NARROW_FRAME_HEIGHT = 240,
    MAX_NARROW_SCALES = 2,
    MAX_MIDDLE_SCALES = 4,
    SCALE_GAP = 10,
    HEADER_MAX_WIDTH = 78,
    WIDE_HEADER_MAX_WIDTH = 130,
    MAX_WIDE_HEADERS = 3,
    HEADER_LINE_HEIGHT = 14,
    MAX_HEADER_NAMES = 3,
    MIN_RIGHT_MARGIN = 12
};

/* The names of a scale's curves, and its unit, stand above it. */
typedef struct {
    const char *texts[MAX_HEADER_NAMES + 2];
    const char *colours[MAX_HEADER_NAMES + 2];
    int count;
    const char *label_colour;
    double width; /* This is wide enough for both the header and the tick labels. */
} ScaleHeader;

static TextStyle header_style(const Chart *chart, const Canvas *canvas)
{
    const bool has_room = !canvas_is_narrow(canvas) && chart->scales.count <= MAX_WIDE_HEADERS;
    return (TextStyle){.size = 11, .max_width = has_room ? WIDE_HEADER_MAX_WIDTH : HEADER_MAX_WIDTH, .bold = true};
}

/* Returns the units of a scale if its header has room for them. Otherwise the legend gives them. */
static const char *header_units(const Chart *chart, const Canvas *canvas, size_t scale)
{
    const char *units = chart_scale_units(chart, scale);
    const TextStyle text_style = header_style(chart, canvas);
    return units && canvas_text_width(units, text_style) < text_style.max_width ? units : NULL;
}

static size_t scale_count(const Chart *chart)
{
    return chart->scales.count ? chart->scales.count : 1;
}

static void add_to_header(ScaleHeader *header, const char *text, const char *text_colour)
{
    header->texts[header->count] = text;
    header->colours[header->count++] = text_colour;
}

static ScaleHeader make_header(const SvgChart *svg, const Canvas *canvas, size_t scale)
{
    const Chart *chart = svg->chart;
    const ChartAxis *axis = &svg->scales[scale];
    ScaleHeader header = {0};
    for (size_t i = 0; chart->scales.count > 1 && i < chart->lines.count; i++) {
        if (chart->lines.items[i]->scale != scale)
            continue;
        if (header.count < MAX_HEADER_NAMES)
            add_to_header(&header, chart->lines.items[i]->title, palette_text_colour(chart->lines.items[i]->number));
        else
            header.texts[MAX_HEADER_NAMES - 1] = "…";
    }
    header.label_colour = header.count == 1 ? header.colours[0] : TEXT_COLOUR;
    const char *units = header_units(chart, canvas, scale);
    if (units)
        add_to_header(&header, units, header.label_colour);
    const char *unit = canvas_unit(canvas, axis);
    if (unit)
        add_to_header(&header, unit, header.label_colour);
    for (int i = 0; i < header.count; i++)
        header.width = fmax(header.width, canvas_text_width(header.texts[i], header_style(chart, canvas)));
    for (int tick = 0; tick < axis->ticks; tick++)
        header.width = fmax(header.width, canvas_text_width(axis_label(axis, tick).text, (TextStyle){0}));
    return header;
}

static double tick_y(const SvgChart *svg, int tick)
{
    return round(canvas_y(svg->frame, svg->scales, axis_tick(svg->scales, tick)) - 0.5) + 0.5;
}

static void draw_scale(const SvgChart *svg, const Canvas *canvas, size_t scale, const ScaleHeader *header, double x,
                       Anchor anchor)
{
    const ChartAxis *axis = &svg->scales[scale];
    for (int tick = 0; tick < axis->ticks; tick++)
        canvas_text(canvas, x, tick_y(svg, tick) + 4, axis_label(axis, tick).text,
                    (TextStyle){.anchor = anchor, .colour = header->label_colour});
    for (int i = 0; i < header->count; i++) {
        TextStyle text_style = header_style(svg->chart, canvas);
        text_style.anchor = anchor;
        text_style.colour = header->colours[i];
        canvas_text(canvas, x, svg->frame.top - (header->count - i) * HEADER_LINE_HEIGHT + 2, header->texts[i],
                    text_style);
    }
}

/* Draws the scales and their grid, and sets the frame to what they leave. */
static void draw_scales(SvgChart *svg, const Canvas *canvas)
{
    const size_t count = scale_count(svg->chart), on_left = (count + 1) / 2;
    ScaleHeader headers[MAX_CHART_SCALES];
    int tallest = 0;
    for (size_t i = 0; i < count; i++) {
        headers[i] = make_header(svg, canvas, i);
        tallest = headers[i].count > tallest ? headers[i].count : tallest;
    }
    Rectangle *frame = &svg->frame;
    frame->top = round(canvas->y) + 14.5 + tallest * HEADER_LINE_HEIGHT;
    frame->bottom = frame->top + (canvas_is_narrow(canvas) ? NARROW_FRAME_HEIGHT : FRAME_HEIGHT);
    const char *y_caption = chart_y_caption(canvas->arena, svg->chart);
    double left = canvas_margin(canvas) + (y_caption ? LINE_HEIGHT + 4 : 0);
    double right = canvas->width - canvas_margin(canvas);
    for (size_t i = 0; i < on_left; left += headers[i++].width + SCALE_GAP)
        draw_scale(svg, canvas, i, &headers[i], left + headers[i].width, ANCHOR_END);
    for (size_t i = count; i-- > on_left; right -= headers[i].width + SCALE_GAP)
        draw_scale(svg, canvas, i, &headers[i], right - headers[i].width, ANCHOR_START);
    frame->left = round(left) - 0.5;
    frame->right = round(right - (count == 1 ? MIN_RIGHT_MARGIN : 0)) + 0.5;

    for (int tick = 1; tick < svg->scales->ticks; tick++)
        canvas_line(canvas, (Rectangle){frame->left, tick_y(svg, tick), frame->right, tick_y(svg, tick)}, GRID_COLOUR);
    if (y_caption)
        canvas_y_title(canvas, *frame, y_caption);
}

static void draw_sides(const SvgChart *svg, const Canvas *canvas)
{
    const Rectangle frame = svg->frame;
    canvas_line(canvas, (Rectangle){frame.left, frame.top, frame.left, frame.bottom}, MUTED_COLOUR);
    if (svg->chart->scales.count > 1)
        canvas_line(canvas, (Rectangle){frame.right, frame.top, frame.right, frame.bottom}, MUTED_COLOUR);
}

const char *svg_chart_line_colour(const Chart *chart, size_t number, Arena *arena)
{
    return chart->kind == CHART_STACKED ? arena_copy_string(arena, palette_text(palette_area_rgb(number)).text)
                                        : palette_colour(chart->lines.items[number]->number);
}

/* An inner band is darker, since it lies on top of the others. Returns how many entries it filled. */
static size_t list_bands(const Chart *chart, LegendEntry *entries)
{
    const size_t count = chart->band_title ? 1 + chart->inner_band_count : 0;
    for (size_t i = 0; i < count; i++)
        entries[i] = (LegendEntry){
            i ? chart->inner_band_titles[i - 1] : chart->band_title,
            .colour = chart->lines.count == 1 ? palette_colour(chart->lines.items[0]->number) : TEXT_COLOUR,
            .opacity = 1 - pow(1 - BAND_OPACITY, (double)i + 1), .is_whisker = chart->kind == CHART_BARS};
    return count;
}

static void draw_legend(const SvgChart *svg, Canvas *canvas)
{
    const Chart *chart = svg->chart;
    LegendEntry entries[MAX_LINES + 1 + MAX_INNER_BANDS];
    size_t count = 0;
    for (; count < chart->lines.count; count++) {
        const ChartLine *line = chart->lines.items[count];
        const char *title = header_units(chart, canvas, line->scale)
                                ? line->title
                                : with_units(canvas->arena, line->title, line->units);
        entries[count] = (LegendEntry){title,
                                       line->description,
                                       svg_chart_line_colour(chart, count, canvas->arena),
                                       chart->kind == CHART_STACKED ? NULL : palette_dashes(line->number),
                                       1,
                                       .is_dot = line->is_scatter,
                                       .line = line};
    }
    /* A lone path is named by its axes. */
    count = chart->kind == CHART_PHASE && count == 1 ? 0 : count;
    count += list_bands(chart, entries + count);
    if (count > 0)
        canvas_legend(canvas, svg->frame.left, entries, count);
}

static void draw_zero_line(const SvgChart *svg, const Canvas *canvas)
{
    const double y = round(canvas_y(svg->frame, svg->scales, 0) - 0.5) + 0.5;
    if (svg->scales->low < 0 && svg->scales->high >= 0)
        canvas_line(canvas, (Rectangle){svg->frame.left, y, svg->frame.right, y}, TEXT_COLOUR);
}

static void draw_plot(SvgChart *svg, Canvas *canvas)
{
    const Chart *chart = svg->chart;
    Range x = chart_x_range(chart);
    if (chart->kind == CHART_PHASE || chart->has_markers) {
        const double margin = x.high / 25 - x.low / 25;
        x = (Range){x.low - margin, x.high + margin};
    }
    axis_fit_scales(chart, 0, scale_count(chart), 0, svg->scales);
    draw_scales(svg, canvas);
    svg->x = axis_along_x(chart, x, (int)fmax(2, (svg->frame.right - svg->frame.left) / 52));
    canvas_x_axis(canvas, svg->frame, svg_chart_has_labelled_bars(chart) ? NULL : &svg->x,
                  chart_x_caption(canvas->arena, chart));
    draw_sides(svg, canvas);
    svg_chart_draw_bars(svg, canvas);
    if (chart_is_scatter(chart))
        draw_zero_line(svg, canvas);
    (chart->kind == CHART_STACKED ? svg_chart_draw_areas : svg_chart_draw_curves)(svg, canvas);
}

static void draw_with_legend(SvgChart *svg, Canvas *canvas)
{
    (svg_chart_needs_rows(svg->chart, canvas) ? svg_chart_draw_bar_rows : draw_plot)(svg, canvas);
    draw_legend(svg, canvas);
}

static void add_svg_chart(SvgCharts *svgs, Arena *arena, const Chart *chart, double width)
{
    if (chart_is_empty(chart))
        return;
    SvgChart *svg = NEW(arena, SvgChart);
    svg->chart = chart;
    svg->width = width;
    Capture capture;
    Canvas canvas = {.arena = arena_new(), .stream = capture_open(&capture), .width = width};
    canvas_paragraph(&canvas, chart_caption(canvas.arena, chart), (TextStyle){.size = 13, .bold = true});
    if (chart->kind == CHART_GANTT)
        svg_chart_draw_gantt(chart, &canvas);
    else if (chart->kind == CHART_TORNADO)
        svg_chart_draw_tornado(chart, &canvas);
    else if (chart->kind == CHART_HEAT_MAP)
        svg_chart_draw_heat_map(chart, &canvas);
    else
        draw_with_legend(svg, &canvas);
    canvas_paragraph(&canvas, chart_mean_note(chart), (TextStyle){.colour = MUTED_COLOUR});
    canvas_paragraph(&canvas, chart->note, (TextStyle){.colour = MUTED_COLOUR});
    canvas_paragraph(&canvas, chart_omission(chart, canvas.arena), (TextStyle){.colour = MUTED_COLOUR});
    svg->height = ceil(canvas.y) + 4;
    svg->body = capture_close(&capture, arena);
    arena_free(canvas.arena);
    VEC_PUSH(arena, *svgs, svg);
}

/* Returns the part of a chart that lies on the scales from `first` to before `end`. It shares the chart's points. */
static Chart *part_of(const Chart *chart, Arena *arena, size_t first, size_t end)
{
    Chart *part = chart_new(arena, chart->kind, chart->title, NULL);
    chart_copy_axes(part, chart);
    for (size_t i = 0; i < chart->lines.count; i++) {
        ChartLine line = *chart->lines.items[i];
        if (line.scale < first || line.scale >= end)
            continue;
        line.scale -= first;
        chart_add_line(part, line)->number = line.number;
        part->scales.items[line.scale] = chart->scales.items[first + line.scale];
    }
    if (end == chart->scales.count) {
        part->note = chart->note;
        part->omitted = chart->omitted;
    }
    return part;
}

void svg_chart_draw_at_width(SvgCharts *svgs, Arena *arena, const Chart *chart, double width)
{
    const size_t most = canvas_width_is_narrow(width) ? MAX_NARROW_SCALES
                        : width < CANVAS_WIDTH        ? MAX_MIDDLE_SCALES
                                                      : MAX_CHART_SCALES;
    const size_t count = chart->scales.count, parts = (count + most - 1) / most;
    if (parts <= 1) {
        add_svg_chart(svgs, arena, chart, width);
        return;
    }
    for (size_t i = 0; i < parts; i++)
        add_svg_chart(svgs, arena, part_of(chart, arena, count * i / parts, count * (i + 1) / parts), width);
}

void svg_chart_draw(SvgCharts *svgs, Arena *arena, const Chart *chart)
{
    svg_chart_draw_at_width(svgs, arena, chart, CANVAS_WIDTH);
}
