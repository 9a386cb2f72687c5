/* The lines of an SVG chart. A curve is written with only the lowest and the highest of its points in each column of
 * pixels. Each also gets a label beside it, where there is most room, so that it can be recognised in a grey print. */
#include "src/report/chart/svg_chart.h"

#include "src/report/chart/palette.h"

enum {
    CLIP_MARGIN = 4,
    MAX_CURVE_LABELS = 10,
    LABEL_POSITIONS = 40,
    LABEL_MAX_WIDTH = 150,
    MAX_DOTS = 200,
    ARROWS = 4
};

static const TextStyle label_style = {.anchor = ANCHOR_MIDDLE, .size = 11, .bold = true, .haloed = true};

static Point to_pixel(const SvgChart *svg, const ChartLine *line, Point point)
{
    return (Point){canvas_x(svg->frame, &svg->x, point.x), canvas_y(svg->frame, &svg->scales[line->scale], point.y)};
}

typedef VEC(Point) Points;

static void push_distinct(Points *points, Arena *arena, Point point)
{
    const Point *last = points->count ? &points->items[points->count - 1] : NULL;
    if (!last || hypot(point.x - last->x, point.y - last->y) >= 0.5)
        VEC_PUSH(arena, *points, point);
}

static Points curve_pixels(const SvgChart *svg, Arena *arena, const ChartLine *line, const Series *series)
{
    Points pixels = {0};
    const Point *points = series->points.items;
    for (size_t first = 0, end = 0; first < series->points.count; first = end) {
        const double column = floor(to_pixel(svg, line, points[first]).x);
        size_t low = first, high = first;
        for (; end < series->points.count && floor(to_pixel(svg, line, points[end]).x) == column; end++) {
            low = points[end].y < points[low].y ? end : low;
            high = points[end].y > points[high].y ? end : high;
        }
        if (first == 0)
            push_distinct(&pixels, arena, to_pixel(svg, line, points[0]));
        push_distinct(&pixels, arena, to_pixel(svg, line, points[low < high ? low : high]));
        push_distinct(&pixels, arena, to_pixel(svg, line, points[low < high ? high : low]));
        if (end == series->points.count)
            push_distinct(&pixels, arena, to_pixel(svg, line, points[end - 1]));
    }
    return pixels;
}

static Points path_pixels(const SvgChart *svg, Arena *arena, const ChartLine *line)
{
    Points pixels = {0};
    for (size_t i = 0; i < line->values.points.count; i++)
        push_distinct(&pixels, arena, to_pixel(svg, line, line->values.points.items[i]));
    return pixels;
}

static double length_of(Points points)
{
    double length = 0;
    for (size_t i = 1; i < points.count; i++)
        length += hypot(points.items[i].x - points.items[i - 1].x, points.items[i].y - points.items[i - 1].y);
    return length;
}

/* A tenth of a pixel is fine enough. Curves have most of a picture's numbers, and fprintf is slow with them. */
static void put_coordinate(FILE *stream, double pixels, char separator)
{
    fputs(number_short(rint(10 * pixels) / 10).text, stream);
    putc(separator, stream);
}

static void put_points(FILE *stream, Points points, bool backwards)
{
    for (size_t i = 0; i < points.count; i++) {
        const Point point = points.items[backwards ? points.count - 1 - i : i];
        put_coordinate(stream, point.x, ',');
        put_coordinate(stream, point.y, ' ');
    }
}

static void draw_band(const SvgChart *svg, const Canvas *canvas, size_t number, const Band *band)
{
    const ChartLine *line = svg->chart->lines.items[number];
    if (band->low.points.count == 0)
        return;
    fprintf(canvas->stream, "<polygon fill=\"%s\" opacity=\"%g\" points=\"", palette_colour(line->number),
            BAND_OPACITY);
    put_points(canvas->stream, curve_pixels(svg, canvas->arena, line, &band->low), false);
    put_points(canvas->stream, curve_pixels(svg, canvas->arena, line, &band->high), true);
    fputs("\"/>\n", canvas->stream);
}

static void draw_bands(const SvgChart *svg, const Canvas *canvas, size_t number)
{
    const ChartLine *line = svg->chart->lines.items[number];
    draw_band(svg, canvas, number, &(Band){line->low, line->high});
    for (size_t i = 0; i < svg->chart->inner_band_count; i++)
        draw_band(svg, canvas, number, &line->inner_bands[i]);
}

/* Each dot is a line of no length with round ends, which is the shortest way to write it. */
static void draw_dots(FILE *stream, Points points, size_t number, double size)
{
    fprintf(stream, "<path stroke=\"%s\" stroke-width=\"%g\" stroke-linecap=\"round\" d=\"", palette_colour(number),
            size);
    for (size_t i = 0; i < points.count; i++)
        fprintf(stream, "M%.1f %.1fh.1", points.items[i].x, points.items[i].y);
    fputs("\"/>\n", stream);
}

/* A line that zigzags a great deal is thinner, so that it does not become a blot. */
static void draw_polyline(FILE *stream, Points points, size_t number)
{
    const double length = length_of(points) / CANVAS_WIDTH;
    fprintf(stream, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" stroke-linejoin=\"round\"%s points=\"",
            palette_colour(number),
            length > 20  ? 0.8
            : length > 6 ? 1.3
                         : 2,
            palette_dashes(number));
    put_points(stream, points, false);
    fputs("\"/>\n", stream);
}

/* A dot marks where a path starts, and arrows show the way that it goes. */
static void draw_direction(FILE *stream, Points points, size_t number)
{
    const double spacing = length_of(points) / ARROWS;
    double next = spacing / 4;
    for (size_t i = 1; i < points.count; i++) {
        const Point from = points.items[i - 1], step = {points.items[i].x - from.x, points.items[i].y - from.y};
        next -= hypot(step.x, step.y);
        if (next > 0)
            continue;
        fprintf(stream, "<path d=\"M6 0L-5 4.5V-4.5z\" fill=\"%s\" transform=\"translate(%.1f %.1f) rotate(%.0f)\"/>\n",
                palette_colour(number), from.x + step.x / 2, from.y + step.y / 2, atan2(step.y, step.x) * 180 / M_PI);
        next = spacing;
    }
    points.count = points.count > 0;
    draw_dots(stream, points, number, 8);
}

/* The more observations there are, the smaller their dots. */
static void draw_scatter(const SvgChart *svg, const Canvas *canvas, size_t number)
{
    const Points points = path_pixels(svg, canvas->arena, svg->chart->lines.items[number]);
    draw_dots(canvas->stream, points, svg->chart->lines.items[number]->number,
              points.count <= MAX_DOTS                ? 7
              : points.count <= (size_t)10 * MAX_DOTS ? 4
                                                      : 2);
}

static void draw_line(const SvgChart *svg, const Canvas *canvas, size_t number)
{
    const ChartLine *line = svg->chart->lines.items[number];
    const bool path = svg->chart->kind == CHART_PHASE;
    const Points points =
        path ? path_pixels(svg, canvas->arena, line) : curve_pixels(svg, canvas->arena, line, &line->values);
    if (path && line->values.thinned) {
        draw_dots(canvas->stream, points, line->number, 2);
        return;
    }
    draw_polyline(canvas->stream, points, line->number);
    if (path)
        draw_direction(canvas->stream, points, line->number);
    else if (points.count == 1 || (svg->chart->has_markers && points.count <= MAX_DOTS))
        draw_dots(canvas->stream, points, line->number, 7);
}

/* Returns the heights, in pixels, that a curve takes between two columns. */
static Range heights_between(const SvgChart *svg, const ChartLine *line, double left, double right)
{
    const double unit = (svg->x.high - svg->x.low) / (svg->frame.right - svg->frame.left);
    const Range x = {svg->x.low + (left - svg->frame.left) * unit, svg->x.low + (right - svg->frame.left) * unit};
    const Range values = series_range(&line->values, x);
    const ChartAxis *scale = &svg->scales[line->scale];
    if (values.low > values.high)
        return values;
    return (Range){canvas_y(svg->frame, scale, values.high), canvas_y(svg->frame, scale, values.low)};
}

/* Returns how far the box is from the other curves. It is negative if the box touches one, or an earlier label. */
static double clearance(const SvgChart *svg, size_t number, Rectangle box, const Rectangle *labels)
{
    if (box.top < svg->frame.top - 12 || box.bottom > svg->frame.bottom)
        return -INFINITY;
    double least = 30;
    for (size_t i = 0; i < svg->chart->lines.count; i++) {
        const Range heights = heights_between(svg, svg->chart->lines.items[i], box.left - 4, box.right + 4);
        if (i != number)
            least = fmin(least, fmax(fmax(heights.low - box.bottom, box.top - heights.high), -5));
        if (i < number && labels[i].left < box.right + 8 && box.left < labels[i].right + 8 &&
            labels[i].top < box.bottom + 2 && box.top < labels[i].bottom + 2)
            return -INFINITY;
    }
    return least;
}

/* Returns the best box just above or below the curve: far from the others, and where the curve is nearly level. It is
 * all zeros if there is no good place. */
static Rectangle place_label(const SvgChart *svg, size_t number, const Rectangle *labels)
{
    const ChartLine *line = svg->chart->lines.items[number];
    const double width = canvas_text_width(line->title, label_style), height = label_style.size;
    const double travel = svg->frame.right - svg->frame.left - width - 16;
    Rectangle best = {0};
    double best_score = -20;
    for (int i = 0; i <= LABEL_POSITIONS && width <= LABEL_MAX_WIDTH; i++) {
        const double left = svg->frame.left + 8 + travel * i / LABEL_POSITIONS, right = left + width;
        const Range own = heights_between(svg, line, left, right);
        const Rectangle boxes[] = {{left, own.low - 4 - height, right, own.low - 4},
                                   {left, own.high + 4, right, own.high + 4 + height}};
        for (int side = 0; side < 2 && own.low <= own.high; side++) {
            const double score = clearance(svg, number, boxes[side], labels) - 0.6 * (own.high - own.low) - 2 * side -
                                 4 * fabs((double)i / LABEL_POSITIONS - 0.6);
            if (score > best_score) {
                best_score = score;
                best = boxes[side];
            }
        }
    }
    return best;
}

static void label_curves(const SvgChart *svg, const Canvas *canvas)
{
    Rectangle labels[MAX_CURVE_LABELS];
    for (size_t i = 0; i < svg->chart->lines.count; i++) {
        const ChartLine *line = svg->chart->lines.items[i];
        labels[i] = line->is_scatter ? (Rectangle){0} : place_label(svg, i, labels);
        if (labels[i].right <= 0)
            continue;
        TextStyle text_style = label_style;
        text_style.colour = palette_text_colour(line->number);
        canvas_begin_name(canvas, line);
        canvas_text(canvas, (labels[i].left + labels[i].right) / 2, labels[i].bottom - 1.5, line->title, text_style);
        canvas_end_name(canvas, line);
    }
}

void svg_chart_draw_curves(const SvgChart *svg, const Canvas *canvas)
{
    const size_t count = svg->chart->lines.count;
    if (count == 0)
        return;
    /* An inner <svg> cuts off what leaves a fixed scale, and unlike a clip path it needs no unique name. */
    const double x = svg->frame.left - CLIP_MARGIN, width = svg->frame.right + CLIP_MARGIN - x;
    const double y = svg->frame.top - CLIP_MARGIN, height = svg->frame.bottom + CLIP_MARGIN - y;
    fprintf(canvas->stream, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n", x, y, width,
            height, x, y, width, height);
    for (size_t i = 0; i < count; i++)
        draw_bands(svg, canvas, i);
    /* A cloud of dots would hide a curve, so the curves come last. */
    for (size_t i = 0; i < count; i++)
        if (svg->chart->lines.items[i]->is_scatter)
            draw_scatter(svg, canvas, i);
    for (size_t i = 0; i < count; i++)
        if (!svg->chart->lines.items[i]->is_scatter)
            draw_line(svg, canvas, i);
    fputs("</svg>\n", canvas->stream);
    if (svg->chart->kind == CHART_LINES && count > 1 && count <= MAX_CURVE_LABELS)
        label_curves(svg, canvas);
}
