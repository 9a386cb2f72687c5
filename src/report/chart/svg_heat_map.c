/* A heat map is a frame of coloured cells, with the scale of its colours on the right. The cells show their values too,
 * if all of those fit. */
#include "src/report/chart/heat_map.h"
#include "src/report/chart/palette.h"
#include "src/report/chart/svg_chart.h"

enum {
    FRAME_HEIGHT = 320,
    KEY_GAP = 18,
    KEY_WIDTH = 14,
    KEY_STEPS = 64,
    KEY_LABELS = 5,
    LABEL_GAP = 6,
    STAR_SIZE = 18
};

static const TextStyle value_style = {.anchor = ANCHOR_MIDDLE, .size = 11};

typedef struct {
    const Chart *chart;
    const HeatMap *map;
    Canvas *canvas;
    Range range;
    Rectangle frame;
    double cell_width, cell_height;
} SvgHeatMap;

/* With 0 digits the numbers have the usual 6, as the levels on the axes always do. */
static double widest_number(const double *numbers, size_t count, int digits, TextStyle text_style)
{
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width =
            fmax(width, canvas_text_width(number_rounded(numbers[i], digits ? digits : SHORT_DIGITS).text, text_style));
    return width;
}

/* The star stands in the upper right corner, and lets the pointer through to the cell's tooltip. */
static void draw_star(const SvgHeatMap *svg, Rectangle box, const char *colour)
{
    const double size = fmin(STAR_SIZE, 2 * fmin(svg->cell_width, svg->cell_height));
    fputs("<g pointer-events=\"none\">", svg->canvas->stream);
    canvas_text(svg->canvas, box.right - size / 4, box.top + size * 3 / 4, "*",
                (TextStyle){ANCHOR_MIDDLE, colour, .size = size});
    fputs("</g>\n", svg->canvas->stream);
}

static void draw_cell(const SvgHeatMap *svg, size_t column, size_t row, bool shows_value)
{
    const HeatMap *map = svg->map;
    const double value = *heat_map_cell(map, column, row);
    const double left = svg->frame.left + (double)column * svg->cell_width;
    const double bottom = svg->frame.bottom - (double)row * svg->cell_height;
    const Rectangle box = {round(left), round(bottom - svg->cell_height), round(left + svg->cell_width), round(bottom)};
    const bool is_marked = *heat_map_mark(map, column, row);
    if (!isfinite(value)) {
        canvas_line(svg->canvas, box, MUTED_COLOUR);
        if (is_marked)
            draw_star(svg, box, TEXT_COLOUR);
        return;
    }
    const uint32_t rgb = palette_heat_rgb(heat_map_fraction(svg->range, value), map->diverges);
    const char *tooltip =
        arena_printf(svg->canvas->arena, "%s=%s, %s=%s: %s", svg->chart->y_title ? svg->chart->y_title : "y",
                     number_exact(map->y[row]).text, svg->chart->x_title ? svg->chart->x_title : "x",
                     number_exact(map->x[column]).text, chart_number(svg->chart, value).text);
    canvas_box(svg->canvas, box, palette_text(rgb).text, tooltip);
    TextStyle text_style = value_style;
    text_style.colour = palette_is_dark(rgb) ? "#fff" : TEXT_COLOUR;
    if (is_marked)
        draw_star(svg, box, text_style.colour);
    if (shows_value)
        canvas_text(svg->canvas, left + svg->cell_width / 2, bottom - svg->cell_height / 2 + 4,
                    chart_number(svg->chart, value).text, text_style);
}

static void draw_cells(const SvgHeatMap *svg)
{
    const HeatMap *map = svg->map;
    const bool shows_values =
        svg->cell_height >= value_style.size + 3 &&
        svg->cell_width >= widest_number(map->values, map->columns * map->rows, svg->chart->digits, value_style) + 4;
    fputs("<g shape-rendering=\"crispEdges\">\n", svg->canvas->stream);
    for (size_t row = 0; row < map->rows; row++)
        for (size_t column = 0; column < map->columns; column++)
            draw_cell(svg, column, row, shows_values);
    fputs("</g>\n", svg->canvas->stream);
}

/* Only every so many levels are named, where the names would touch. */
static void label_levels(const SvgHeatMap *svg)
{
    const HeatMap *map = svg->map;
    const double widest = widest_number(map->x, map->columns, 0, (TextStyle){0});
    for (size_t i = 0; i < map->columns; i += (size_t)ceil((widest + 2 * LABEL_GAP) / svg->cell_width))
        canvas_text(svg->canvas, svg->frame.left + ((double)i + 0.5) * svg->cell_width, svg->frame.bottom + 18,
                    number_short(map->x[i]).text, (TextStyle){.anchor = ANCHOR_MIDDLE});
    for (size_t i = 0; i < map->rows; i += (size_t)ceil(LINE_HEIGHT / svg->cell_height))
        canvas_text(svg->canvas, svg->frame.left - LABEL_GAP,
                    svg->frame.bottom - ((double)i + 0.5) * svg->cell_height + 4, number_short(map->y[i]).text,
                    (TextStyle){.anchor = ANCHOR_END});
}

/* The key is made of strips, since a gradient would need a name that is unique in the page. */
static void draw_key(const SvgHeatMap *svg, const double *labels)
{
    const double left = svg->frame.right + KEY_GAP, step = (double)FRAME_HEIGHT / KEY_STEPS;
    const bool is_flat = svg->range.low == svg->range.high;
    for (int i = 0; i < KEY_STEPS; i++)
        fprintf(svg->canvas->stream, "<path d=\"M%g %gh%dV%gH%gz\" fill=\"%s\"/>\n", left, svg->frame.bottom - i * step,
                KEY_WIDTH, svg->frame.top, left,
                palette_text(palette_heat_rgb(is_flat ? 0.5 : (i + 0.5) / KEY_STEPS, svg->map->diverges)).text);
    for (int i = 0; i < KEY_LABELS; i++)
        if (!is_flat || i == KEY_LABELS / 2)
            canvas_text(svg->canvas, left + KEY_WIDTH + LABEL_GAP,
                        svg->frame.bottom - FRAME_HEIGHT * i / (KEY_LABELS - 1.0) + 4,
                        chart_number(svg->chart, labels[i]).text, (TextStyle){0});
}

void svg_chart_draw_heat_map(const Chart *chart, Canvas *canvas)
{
    const HeatMap *map = chart->heat_map;
    SvgHeatMap svg = {chart, map, canvas, .range = heat_map_range(map)};
    double labels[KEY_LABELS];
    for (int i = 0; i < KEY_LABELS; i++) {
        const double share = i / (KEY_LABELS - 1.0);
        labels[i] = svg.range.low * (1 - share) + svg.range.high * share;
    }
    const double left =
        canvas_margin(canvas) + LINE_HEIGHT + 4 + widest_number(map->y, map->rows, 0, (TextStyle){0}) + LABEL_GAP;
    const double key =
        KEY_GAP + KEY_WIDTH + LABEL_GAP + widest_number(labels, KEY_LABELS, chart->digits, (TextStyle){0});
    const double top = round(canvas->y) + 14;
    svg.frame = (Rectangle){round(left), top, round(canvas->width - canvas_margin(canvas) - key), top + FRAME_HEIGHT};
    svg.cell_width = (svg.frame.right - svg.frame.left) / (double)map->columns;
    svg.cell_height = FRAME_HEIGHT / (double)map->rows;
    draw_cells(&svg);
    label_levels(&svg);
    draw_key(&svg, labels);
    canvas_x_axis(canvas, svg.frame, NULL, chart_x_caption(canvas->arena, chart));
    if (chart->y_title)
        canvas_y_title(canvas, svg.frame, chart_y_caption(canvas->arena, chart));
    canvas_paragraph(canvas, heat_map_footnote(map), (TextStyle){.colour = MUTED_COLOUR});
}
