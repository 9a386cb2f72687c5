/* The areas of a stacked chart. Each is filled from its upper edge down to 0, from the highest to the lowest, so that
 * every edge is written once and no seam shows. An area is named inside itself, where it is thickest. */
#include "src/report/chart/palette.h"
#include "src/report/chart/svg_chart.h"

enum { LABEL_POSITIONS = 40, LABEL_MAX_WIDTH = 150 };

static const TextStyle label_style = {.anchor = ANCHOR_MIDDLE, .size = 11, .bold = true};

static double edge_y(const SvgChart *svg, size_t count, double x)
{
    const double y = canvas_y(svg->frame, svg->scales, chart_stack_height(svg->chart, count, x));
    return fmin(fmax(y, svg->frame.top), svg->frame.bottom);
}

/* The points in one column of pixels are averaged. A lone point is drawn as a band across the frame. */
static void draw_area(const SvgChart *svg, const Canvas *canvas, size_t number)
{
    const Series *series = &svg->chart->lines.items[0]->values;
    const Point *points = series->points.items;
    fprintf(canvas->stream, "<polygon fill=\"%s\" points=\"%.1f,%.1f %.1f,%.1f ",
            palette_text(palette_area_rgb(number)).text, svg->frame.left, svg->frame.bottom, svg->frame.left,
            edge_y(svg, number + 1, points[0].x));
    double y = svg->frame.bottom;
    for (size_t first = 0, end = 0; first < series->points.count; first = end) {
        const double x = canvas_x(svg->frame, &svg->x, points[first].x);
        double sum = 0;
        for (; end < series->points.count && canvas_x(svg->frame, &svg->x, points[end].x) < x + 1; end++)
            sum += edge_y(svg, number + 1, points[end].x);
        y = sum / (double)(end - first);
        fprintf(canvas->stream, "%.1f,%.1f ", x, y);
    }
    fprintf(canvas->stream, "%.1f,%.1f %.1f,%.1f\"/>\n", svg->frame.right, y, svg->frame.right, svg->frame.bottom);
}

/* Returns the heights, in pixels, that lie inside an area all the way between two columns. */
static Range room_between(const SvgChart *svg, size_t number, double left, double right)
{
    const double unit = (svg->x.high - svg->x.low) / (svg->frame.right - svg->frame.left);
    Range room = {-INFINITY, INFINITY};
    for (int pixel = 0; pixel <= right - left; pixel += 2) {
        const double x = svg->x.low + (left + pixel - svg->frame.left) * unit;
        room = (Range){fmax(room.low, edge_y(svg, number + 1, x)), fmin(room.high, edge_y(svg, number, x))};
    }
    return room;
}

static void label_area(const SvgChart *svg, const Canvas *canvas, size_t number)
{
    const char *title = svg->chart->lines.items[number]->title;
    const double width = canvas_text_width(title, label_style) + 8;
    const double travel = svg->frame.right - svg->frame.left - width;
    double thickest = label_style.size + 2;
    Point best = {0};
    for (int i = 0; i <= LABEL_POSITIONS && width <= LABEL_MAX_WIDTH; i++) {
        const double left = svg->frame.left + travel * i / LABEL_POSITIONS;
        const Range room = room_between(svg, number, left, left + width);
        if (room.high - room.low > thickest) {
            thickest = room.high - room.low;
            best = (Point){left + width / 2, (room.low + room.high) / 2 + 4};
        }
    }
    TextStyle text_style = label_style;
    text_style.colour = palette_is_dark(palette_area_rgb(number)) ? "#fff" : TEXT_COLOUR;
    if (best.x <= 0)
        return;
    canvas_begin_name(canvas, svg->chart->lines.items[number]);
    canvas_text(canvas, best.x, best.y, title, text_style);
    canvas_end_name(canvas, svg->chart->lines.items[number]);
}

void svg_chart_draw_areas(const SvgChart *svg, const Canvas *canvas)
{
    if (svg->chart->lines.items[0]->values.points.count == 0)
        return;
    for (size_t i = svg->chart->lines.count; i-- > 0;)
        draw_area(svg, canvas, i);
    for (size_t i = 0; i < svg->chart->lines.count; i++)
        label_area(svg, canvas, i);
}
