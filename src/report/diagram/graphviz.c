/* In Graphviz's result, the characters that stand for valves and clouds are replaced by drawings, since few fonts have
 * them. */
#include "src/report/diagram/graphviz.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/report/capture.h"
#include "src/report/diagram/graph.h"
#include "src/report/subprocess.h"

#include <errno.h>
#include <string.h>

static void report_failure(SubprocessResult result, GraphvizLimit limit, Diagnostics *diagnostics)
{
    if (result.error)
        diagnose_error(diagnostics, NO_SPAN, _("cannot run Graphviz's dot: %s"), strerror(result.error));
    else if (result.stopped)
        diagnose_error(diagnostics, NO_SPAN, _("Graphviz did not lay out the diagram in %d seconds"), limit.seconds);
    else
        diagnose_error(diagnostics, NO_SPAN, _("Graphviz could not lay out the diagram"));
    if (result.error == ENOENT)
        diagnose_hint(diagnostics, _("install the package graphviz, or write a .dot file and lay it out elsewhere"));
    if (!result.error && limit.hint)
        diagnose_hint(diagnostics, "%s", limit.hint);
}

static const char *run_dot(const char *dot, GraphvizLimit limit, Arena *arena, Diagnostics *diagnostics)
{
    static const char *const arguments[] = {"dot", "-q", "-Tsvg", NULL};
    Capture capture;
    const SubprocessResult result = subprocess_run(arguments, dot, capture_open(&capture), limit.seconds);
    const char *svg = strstr(capture_close(&capture, arena), "<svg");
    if (result.succeeded && svg)
        return svg;
    report_failure(result, limit, diagnostics);
    return NULL;
}

typedef struct {
    double x, y;
} Position;

/* Returns the centre of a rectangle that is written as a polygon, halfway between its first and third corners. */
static Position centre_of(const char *line)
{
    double numbers[6] = {0};
    char *at = strstr(line, "points=\"");
    at = at ? at + strlen("points=") : NULL;
    for (int i = 0; at && *at && i < 6; i++)
        numbers[i] = number_read(at + 1, &at);
    return (Position){(numbers[0] + numbers[4]) / 2, (numbers[1] + numbers[5]) / 2};
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

/* Graphviz writes each element on a line of its own. Its titles are dropped, since they would show the nodes' numbers
 * as tooltips. */
static void put_line(FILE *stream, const char *line)
{
    if (starts_with(line, "<polygon fill=\"" VALVE_BACKGROUND))
        fprintf(stream,
                "<path d=\"M%.1f %.1fl24 20v-20l-24 20z\" fill=\"#fff\" stroke=\"#222\" stroke-width=\"1.4\" "
                "stroke-linejoin=\"round\"/>\n",
                centre_of(line).x - 12, centre_of(line).y - 10);
    else if (starts_with(line, "<polygon fill=\"" CLOUD_BACKGROUND))
        fprintf(stream,
                "<path d=\"M%.1f %.1fa7 7 0 0 1 -1 -14a9 9 0 0 1 16 -4a6 6 0 0 1 8 5a6.5 6.5 0 0 1 -1 13z\" "
                "fill=\"#fff\" stroke=\"#666\" stroke-width=\"1.2\"/>\n",
                centre_of(line).x - 10, centre_of(line).y + 9);
    else if (!starts_with(line, "<title>") && !starts_with(line, "<!--") && !strstr(line, ">" VALVE_GLYPH "</text>") &&
             !strstr(line, ">" CLOUD_GLYPH "</text>"))
        fprintf(stream, "%s\n", line);
}

const char *graphviz_svg(const char *dot, GraphvizLimit limit, Arena *arena, Diagnostics *diagnostics)
{
    const char *svg = run_dot(dot, limit, arena, diagnostics);
    if (!svg)
        return NULL;
    Capture capture;
    FILE *stream = capture_open(&capture);
    for (size_t length; *svg; svg += length + (svg[length] != '\0')) {
        length = strcspn(svg, "\n");
        put_line(stream, arena_text(arena, svg, length));
    }
    return capture_close(&capture, arena);
}
