/* SVG, PNG and PDF. The figures stand one under another, except that a PDF with several has pages of A4. */
#include "runtime/base/i18n.h"
#include "src/report/capture.h"
#include "src/report/chart/canvas.h"
#include "src/report/escape.h"
#include "src/report/format/figures.h"
#include "src/report/format/rsvg.h"
#include "src/report/format/writer.h"

/* In the pixels of a chart, a sheet of A4 has these sizes when the chart is 180 mm wide. */
enum { TOP_MARGIN = 12, SHEET_WIDTH = 933, SHEET_HEIGHT = 1320, SHEET_MARGIN = 66 };
enum { SHEET_ROOM = SHEET_HEIGHT - 2 * SHEET_MARGIN };

typedef struct {
    Writer base;
    Destination destination;
    Format format;
    Sections sections;
    PictureBlocks figures;
} Picture;

static void picture_end(Writer *writer, const Section *section)
{
    Picture *picture = (Picture *)writer;
    VEC_PUSH(picture->destination.arena, picture->sections, section);
}

static double height_of(const PictureBlock *const *blocks, size_t count)
{
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height += blocks[i]->height;
    return height;
}

static void put_start(const Picture *picture, FILE *stream, const char *size, int width, double height)
{
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" %s viewBox=\"0 0 %d %.0f\" " CANVAS_FONT ">\n",
            size, width, height);
    if (picture->destination.options->title) {
        fputs("<title>", stream);
        xml_put_text(stream, picture->destination.options->title);
        fputs("</title>\n", stream);
    }
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", stream);
}

static void put_blocks(FILE *stream, const PictureBlock *const *blocks, size_t count, double y)
{
    for (size_t i = 0; i < count; y += blocks[i++]->height)
        fprintf(stream, "<g transform=\"translate(0 %.0f)\">\n%s</g>\n", y, blocks[i]->body);
}

static const char *draw_strip(const Picture *picture, const PictureBlock *const *blocks, size_t count)
{
    Arena *arena = picture->destination.arena;
    const double height = TOP_MARGIN + height_of(blocks, count);
    const char *size = arena_printf(arena, "width=\"%d\" height=\"%.0f\"", CANVAS_WIDTH, height);
    Capture capture;
    FILE *stream = capture_open(&capture);
    put_start(picture, stream, size, CANVAS_WIDTH, height);
    put_blocks(stream, blocks, count, TOP_MARGIN);
    fputs("</svg>\n", stream);
    return capture_close(&capture, arena);
}

/* A figure that is taller than the sheet is made smaller. */
static const char *draw_sheet(const Picture *picture, const PictureBlock *const *blocks, size_t count)
{
    const double scale = fmin(1, SHEET_ROOM / height_of(blocks, count));
    Capture capture;
    FILE *stream = capture_open(&capture);
    put_start(picture, stream, "width=\"210mm\" height=\"297mm\"", SHEET_WIDTH, SHEET_HEIGHT);
    fprintf(stream, "<g transform=\"translate(%d %d) scale(%s)\">\n", SHEET_MARGIN, SHEET_MARGIN,
            number_short(scale).text);
    put_blocks(stream, blocks, count, 0);
    fputs("</g>\n</svg>\n", stream);
    return capture_close(&capture, picture->destination.arena);
}

/* Returns how many of the blocks go on the next sheet. A title or a heading stays with what follows it. */
static size_t fill_sheet(const PictureBlock *const *blocks, size_t count)
{
    size_t taken = 0;
    double height = 0;
    for (size_t i = 0; i < count; i++) {
        height += blocks[i]->height;
        if (taken > 0 && height > SHEET_ROOM)
            return taken;
        if (blocks[i]->kind != BLOCK_TITLE && blocks[i]->kind != BLOCK_HEADING)
            taken = i + 1;
    }
    return count;
}

static void put_sheets(Picture *picture, PictureBlocks blocks, FILE *stream)
{
    Arena *arena = picture->destination.arena;
    VEC(const char *) sheets = {0};
    for (size_t first = 0, count; first < blocks.count; first += count) {
        count = fill_sheet(blocks.items + first, blocks.count - first);
        const char *sheet = draw_sheet(picture, blocks.items + first, count);
        VEC_PUSH(arena, sheets, sheet);
    }
    picture->base.fault = rsvg_put_pdf(sheets.items, sheets.count, stream, arena);
}

static void put_strip(Picture *picture, const PictureBlock *const *blocks, size_t count, FILE *stream)
{
    const char *svg = draw_strip(picture, blocks, count);
    if (picture->format == FORMAT_SVG)
        fputs(svg, stream);
    else if (picture->format == FORMAT_PNG)
        picture->base.fault = rsvg_put_png(svg, stream, picture->destination.arena);
    else
        picture->base.fault = rsvg_put_pdf(&svg, 1, stream, picture->destination.arena);
}

static void picture_put_figure(Writer *writer, size_t number, FILE *stream)
{
    Picture *picture = (Picture *)writer;
    const PictureBlock *figure = picture->figures.items[number];
    const PictureBlock *const blocks[] = {figure->heading, figure};
    put_strip(picture, figure->heading ? blocks : blocks + 1, figure->heading ? 2 : 1, stream);
}

static void picture_finish(Writer *writer)
{
    Picture *picture = (Picture *)writer;
    const Destination *destination = &picture->destination;
    const PictureBlocks blocks = figures_draw(destination->arena, destination->options->title, &picture->sections);
    bool has_findings = false;
    for (size_t i = 0; i < blocks.count; i++) {
        has_findings |= blocks.items[i]->kind == BLOCK_FINDINGS;
        if (blocks.items[i]->kind == BLOCK_FIGURE)
            VEC_PUSH(destination->arena, picture->figures, blocks.items[i]);
    }
    writer->figure_count = picture->figures.count;
    if (writer->figure_count == 0 && !has_findings)
        writer->fault = _("there is nothing to draw; name some variables in a PLOT statement");
    else if (writer->figure_count > 0 && destination->name && destination->options->splits_figures)
        picture_put_figure(writer, 0, destination->stream);
    else if (writer->figure_count > 1 && picture->format == FORMAT_PDF)
        put_sheets(picture, blocks, destination->stream);
    else
        put_strip(picture, blocks.items, blocks.count, destination->stream);
}

static Writer *picture_writer_new(const Destination *destination, Format format)
{
    Picture *picture = NEW(destination->arena, Picture);
    picture->base = (Writer){.end = picture_end, .finish = picture_finish, .put_figure = picture_put_figure};
    picture->destination = *destination;
    picture->format = format;
    return &picture->base;
}

Writer *svg_writer_new(const Destination *destination)
{
    return picture_writer_new(destination, FORMAT_SVG);
}

Writer *png_writer_new(const Destination *destination)
{
    return picture_writer_new(destination, FORMAT_PNG);
}

Writer *pdf_writer_new(const Destination *destination)
{
    return picture_writer_new(destination, FORMAT_PDF);
}
