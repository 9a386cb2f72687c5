/* One HTML page that needs no other file. It is written at the end, from the sections and from a sample of their rows.
 * The body is put together in memory, since the contents that precede it are known only then. */
#include "runtime/base/i18n.h"
#include "src/report/capture.h"
#include "src/report/diagram/diagram.h"
#include "src/report/diagram/structure.h"
#include "src/report/escape.h"
#include "src/report/format/html.h"
#include "src/report/format/page_assets.h"
#include "src/report/format/page_body.h"

#include <string.h>

enum { MAX_LISTED_LINES = 20000 };

/* page.css leaves a diagram this much of a sheet. These are in points, as the size that Graphviz gives is. */
enum { PORTRAIT_WIDTH = 510, PORTRAIT_HEIGHT = 640, LANDSCAPE_WIDTH = 757, LANDSCAPE_HEIGHT = 440 };

typedef struct {
    PageResults results;
    bool has_model; /* The diagram and the structure have been taken from the first section that had a model. */
    const char *diagram;
    Tables structure;
} Page;

static void page_end(Writer *writer, const Section *section)
{
    Page *page = (Page *)writer;
    Arena *arena = page->results.destination.arena;
    const Model *model = section->model;
    page_results_end(writer, section);
    if (page->has_model || !model)
        return;
    page->has_model = true;
    page->diagram = diagram_svg(model, &(DiagramOptions){.untitled = true}, arena, NULL);
    if (model->scheme)
        page->structure = structure_tables(model->scheme, arena);
}

static void put_head(FILE *stream, const char *title)
{
    /* TRANSLATORS: the code of the language of the translation, for a page's "lang" attribute. */
    const char *language = _("en");
    fprintf(stream,
            "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n",
            language);
    html_put_element(stream, "title", title);
    fprintf(stream, "<style>\n%s</style>\n</head>\n<body>\n<main>\n", page_style);
    html_put_element(stream, "h1", title);
}

static void put_listing(PageBody *body, const Source *source)
{
    FILE *stream = body->stream;
    Arena *arena = body->arena;
    const size_t count = source->line_starts.count;
    page_body_put_heading(body, source->name, false);
    fputs("<pre tabindex=\"0\">", stream);
    for (size_t i = 0; i < count && i < MAX_LISTED_LINES && source->line_starts.items[i] < source->length; i++) {
        const uint32_t start = source->line_starts.items[i];
        fputs("<span>", stream);
        xml_put_text(stream, span_text(arena, span_whole_line((Span){source, start, start})));
        fputs("\n</span>", stream);
    }
    fputs("</pre>\n", stream);
    if (count > MAX_LISTED_LINES)
        html_put_element(stream, "p class=\"note\"",
                         arena_printf(arena, _("Lines past the first %d are not shown."), MAX_LISTED_LINES));
}

static double svg_size(const char *svg, const char *attribute)
{
    const char *found = strstr(svg, attribute);
    return found ? number_read(found + strlen(attribute), NULL) : NAN;
}

/* Tells whether the diagram's text would be small on an upright sheet, and clearly larger on one that is turned. */
static bool needs_landscape(const char *svg)
{
    const double width = svg_size(svg, " width=\""), height = svg_size(svg, " height=\"");
    const double upright = fmin(PORTRAIT_WIDTH / width, PORTRAIT_HEIGHT / height);
    return upright < 0.7 && fmin(LANDSCAPE_WIDTH / width, LANDSCAPE_HEIGHT / height) > 1.2 * upright;
}

static void put_diagram(PageBody *body, const char *svg)
{
    FILE *stream = body->stream;
    fputs(needs_landscape(svg) ? "<section class=\"landscape\">\n" : "<section>\n", stream);
    page_body_put_heading(body, _("Structure"), true);
    html_open_diagram(stream);
    fprintf(stream, "%s</div>\n</section>\n", svg);
}

static void put_model(const Page *page, PageBody *body)
{
    const OutputOptions *options = page->results.destination.options;
    if (page->diagram)
        put_diagram(body, page->diagram);
    else if (page->structure.count > 0)
        page_body_put_heading(body, _("Structure"), true);
    page_body_put_tables(body, page->structure.items, page->structure.count);
    if (options->source_count > 0)
        page_body_put_heading(body, _("Equations"), true);
    for (size_t i = 0; i < options->source_count; i++)
        put_listing(body, options->sources[i]);
}

static void page_finish(Writer *writer)
{
    const Page *page = (Page *)writer;
    FILE *stream = page->results.destination.stream;
    const OutputOptions *options = page->results.destination.options;
    put_head(stream, options->title          ? options->title
                     : options->source_count ? options->sources[0]->name
                                             : _("Results"));
    Capture capture;
    PageBody body = page_body_new(&page->results, capture_open(&capture));
    page_body_put_results(&body);
    put_model(page, &body);
    page_body_put_footer(&body);
    const char *text = capture_close(&capture, body.arena);
    page_contents_put(&body.contents, stream);
    fputs(text, stream);
    fprintf(stream, "</main>\n<div id=\"tip\" role=\"status\" hidden></div>\n<script>\n%s</script>\n</body>\n</html>\n",
            page_script);
}

Writer *page_writer_new(const Destination *destination)
{
    Page *page = NEW(destination->arena, Page);
    page->results = page_results_new(destination, page_finish);
    page->results.base.end = page_end;
    return &page->results.base;
}
