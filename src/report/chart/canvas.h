/* The pieces that every SVG chart is made of: text that fits, lines, boxes, a legend and the x axis. A chart is laid
 * out from the top down. */
#ifndef IMITAK_REPORT_CHART_CANVAS_H
#define IMITAK_REPORT_CHART_CANVAS_H

#include "src/report/chart/axis.h"

#include <stdio.h>

/* A chart is CANVAS_WIDTH wide on paper and on a desktop. */
enum { CANVAS_WIDTH = 800, CANVAS_MARGIN = 16, TEXT_SIZE = 12, LINE_HEIGHT = 17 };

#define TEXT_COLOUR "#222222"
#define MUTED_COLOUR "#666666"
#define GRID_COLOUR "#e3e3e3"

/* The outermost <svg> element needs these attributes. */
#define CANVAS_FONT "font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"12\""

typedef struct {
    Arena *arena;
    FILE *stream;
    double width;
    double y; /* The canvas is filled down to this coordinate. */
} Canvas;

/* Tells whether the canvas is about as narrow as a phone, so that a chart must save width. */
bool canvas_is_narrow(const Canvas *canvas);
bool canvas_width_is_narrow(double width);

/* Returns the width that is left blank on each side. */
double canvas_margin(const Canvas *canvas);

/* The coordinates are SVG's, so y grows downwards. A rectangle called `frame` is the area that holds a chart's data. */
typedef struct {
    double left, top, right, bottom;
} Rectangle;

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

/* A zeroed style gives plain text of the default size and colour, and of any length. */
typedef struct {
    Anchor anchor;
    const char *colour;
    double size;
    double max_width; /* If this is not 0, a wider text is cut short with an ellipsis. */
    bool bold;
    bool haloed; /* The text gets a white outline, so that it can be read on top of lines. */
} TextStyle;

/* Returns an estimate that errs on the wide side, since the reader's font is not known. */
double canvas_text_width(const char *text, TextStyle text_style);

/* `y` is the baseline. */
void canvas_text(const Canvas *canvas, double x, double y, const char *text, TextStyle text_style);

/* What is drawn between these two names the line, so a page lets it be clicked. Both accept a NULL line. */
void canvas_begin_name(const Canvas *canvas, const ChartLine *line);
void canvas_end_name(const Canvas *canvas, const ChartLine *line);

/* Returns where the first line ends when the text is wrapped to the style's max_width, after a blank or a mark if it
 * can. */
const char *canvas_wrap(const char *text, TextStyle text_style);

/* Wraps the text to the canvas, and moves down. It accepts a NULL text. */
void canvas_paragraph(Canvas *canvas, const char *text, TextStyle text_style);

/* Draws a line from (left, top) to (right, bottom). */
void canvas_line(const Canvas *canvas, Rectangle ends, const char *colour);

/* Draws a level or upright line with a stroke across each end, which marks an interval. */
void canvas_whisker(const Canvas *canvas, Rectangle ends);

/* The label of a row stands to the left of a frame. It is wrapped, and never cut. */
double canvas_row_label_width(const Canvas *canvas, const char *label);
double canvas_row_label_height(const Canvas *canvas, const char *label);
void canvas_row_label(const Canvas *canvas, double right, double middle, const char *label);

/* Draws a filled rectangle. */
void canvas_box(const Canvas *canvas, Rectangle box, const char *colour, const char *tooltip);

/* These map a value on an axis to a coordinate in the frame. */
double canvas_x(Rectangle frame, const ChartAxis *axis, double value);
double canvas_y(Rectangle frame, const ChartAxis *axis, double value);

/* Returns a text such as "×10⁹", or NULL if the axis counts in ones. */
const char *canvas_unit(const Canvas *canvas, const ChartAxis *axis);

/* Draws the title of the y axis along the left margin. */
void canvas_y_title(const Canvas *canvas, Rectangle frame, const char *title);

/* Draws the grid lines, ticks, labels and title of the x axis, and moves below them. A NULL axis has only a title. */
void canvas_x_axis(Canvas *canvas, Rectangle frame, const ChartAxis *axis, const char *title);

typedef struct {
    const char *title, *description; /* The description may be NULL. */
    const char *colour;
    const char *dashes; /* This comes from palette_dashes. If it is NULL, a patch is shown in place of a line. */
    double opacity;
    bool is_dot; /* A dot is shown in place of a line or a patch. */
    bool is_whisker;
    const ChartLine *line; /* The entry names this line. It may be NULL. */
} LegendEntry;

/* Sets the entries in as many columns as fit, and moves down. A long text is wrapped. A narrow canvas ignores `left`.
 */
void canvas_legend(Canvas *canvas, double left, const LegendEntry *entries, size_t count);

#endif
