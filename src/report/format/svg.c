/* One picture with all the charts, one under another: each section's, and then those that compare the sections. */
#include "runtime/base/i18n.h"
#include "src/report/capture.h"
#include "src/report/chart/svg_chart.h"
#include "src/report/compare.h"
#include "src/report/escape.h"
#include "src/report/format/writer.h"

enum { CHART_GAP = 12 };

typedef struct {
    Writer base;
    Destination destination;
    Sections sections;
} Svg;

static void svg_end(Writer *writer, const Section *section)
{
    Svg *svg = (Svg *)writer;
    VEC_PUSH(svg->destination.arena, svg->sections, section);
}

/* Returns how many charts it drew. */
static size_t draw_group(Canvas *canvas, const char *heading, Chart *const *charts, size_t count)
{
    SvgCharts svgs = {0};
    for (size_t i = 0; i < count; i++)
        svg_chart_draw(&svgs, canvas->arena, charts[i]);
    if (svgs.count > 0)
        canvas_paragraph(canvas, heading, (TextStyle){.size = 15, .bold = true, .colour = MUTED_COLOUR});
    for (size_t i = 0; i < svgs.count; i++) {
        canvas->y = ceil(canvas->y);
        fprintf(canvas->stream, "<g transform=\"translate(0 %.0f)\">\n%s</g>\n", canvas->y, svgs.items[i]->body);
        canvas->y += svgs.items[i]->height + CHART_GAP;
    }
    return svgs.count;
}

/* A section with no chart shows its findings, which say why. Returns how many there are. */
static size_t draw_findings(Canvas *canvas, const Section *section)
{
    for (size_t i = 0; i < section->findings.count; i++)
        canvas_paragraph(canvas, section->findings.items[i], (TextStyle){0});
    return section->findings.count;
}

static size_t draw_all(const Svg *svg, Canvas *canvas)
{
    const Sections *sections = &svg->sections;
    size_t drawn = 0;
    canvas_paragraph(canvas, svg->destination.options->title, (TextStyle){.size = 17, .bold = true});
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = sections->items[i];
        const char *heading = sections->count > 1 ? compare_section_title(canvas->arena, sections, i) : section->title;
        const size_t charts = draw_group(canvas, heading, section->charts.items, section->charts.count);
        drawn += charts ? charts : draw_findings(canvas, section);
        canvas_paragraph(canvas, section->preface, (TextStyle){0});
        canvas_paragraph(canvas, section->remark, (TextStyle){0});
    }
    const Charts comparisons = compare_sections(canvas->arena, sections);
    return drawn + draw_group(canvas, _("The runs compared"), comparisons.items, comparisons.count);
}

static void svg_finish(Writer *writer)
{
    const Svg *svg = (Svg *)writer;
    FILE *stream = svg->destination.stream;
    Capture capture;
    Canvas canvas = {
        .arena = svg->destination.arena, .stream = capture_open(&capture), .width = CANVAS_WIDTH, .y = CHART_GAP};
    const size_t drawn = draw_all(svg, &canvas);
    const char *body = capture_close(&capture, canvas.arena);
    if (drawn == 0) {
        writer->fault = _("there is nothing to draw; name some variables in a PLOT statement");
        return;
    }
    fprintf(
        stream,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d %.0f\" " CANVAS_FONT
        ">\n",
        CANVAS_WIDTH, canvas.y, CANVAS_WIDTH, canvas.y);
    if (svg->destination.options->title) {
        fputs("<title>", stream);
        xml_put_text(stream, svg->destination.options->title);
        fputs("</title>\n", stream);
    }
    fprintf(stream, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n", body);
}

Writer *svg_writer_new(const Destination *destination)
{
    Svg *svg = NEW(destination->arena, Svg);
    svg->base = (Writer){.end = svg_end, .finish = svg_finish};
    svg->destination = *destination;
    return &svg->base;
}
