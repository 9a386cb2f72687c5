/* Each destination is a sink with a writer for its format. One that fails is left out from then on, and the others go
 * on. Sections are kept until the end, since a picture compares them all. */
#include "src/report/output.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/report/format/figure_files.h"
#include "src/report/format/rsvg.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

/* These are in rising order of ability, and are compared as numbers. */
typedef enum { DRAWS_NOTHING, DRAWS_CHARACTERS, DRAWS_SHEETS, DRAWS_PICTURES } Drawing;

static const struct {
    const char *extension;
    Writer *(*writer_new)(const Destination *destination);
    Drawing drawing;
    Audience audience;
} formats[] = {
    [FORMAT_TABLE] = {".txt", plain_writer_new, DRAWS_CHARACTERS, AUDIENCE_PEOPLE},
    [FORMAT_CSV] = {".csv", csv_writer_new, DRAWS_NOTHING, AUDIENCE_PROGRAMS},
    [FORMAT_TSV] = {".tsv", tsv_writer_new, DRAWS_NOTHING, AUDIENCE_PROGRAMS},
    [FORMAT_JSON] = {".json", json_writer_new, DRAWS_NOTHING, AUDIENCE_PROGRAMS},
    [FORMAT_WORKBOOK] = {".xlsx", workbook_writer_new, DRAWS_SHEETS, AUDIENCE_PROGRAMS},
    [FORMAT_SVG] = {".svg", svg_writer_new, DRAWS_PICTURES, AUDIENCE_PEOPLE},
    [FORMAT_HTML] = {".html", page_writer_new, DRAWS_PICTURES, AUDIENCE_PEOPLE},
    [FORMAT_PNG] = {".png", png_writer_new, DRAWS_PICTURES, AUDIENCE_PEOPLE},
    [FORMAT_PDF] = {".pdf", pdf_writer_new, DRAWS_PICTURES, AUDIENCE_PEOPLE},
    [FORMAT_VIEW] = {NULL, view_writer_new, DRAWS_PICTURES, AUDIENCE_PEOPLE},
};

typedef struct {
    Format format;
    FILE *stream;
    OutputFile *file;    /* This is NULL for the caller's stream. */
    FigureFiles figures; /* It has a path if each figure gets a file. Then `file` is the first of those. */
    Writer *writer;
    const char *fault; /* Once this is set, it tells why nothing more is written here. */
} Sink;

struct Output {
    Arena *arena;
    OutputOptions options;
    Sink *sinks;
    size_t sink_count;
    ProtectedFiles protected_files; /* Only the files of figures, which are opened last, need this list. */
    VEC(Section *) sections;
    Section *section; /* This is NULL outside output_begin and output_end. */
};

static const Sink *sinks_end(const Output *output)
{
    return output->sinks + output->sink_count;
}

bool output_format_of(const char *path, Format *format)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].extension && strcasecmp(file_extension(path), formats[i].extension) == 0) {
            *format = (Format)i;
            return true;
        }
    return false;
}

bool output_format_is_picture(Format format)
{
    return format == FORMAT_SVG || format == FORMAT_PNG || format == FORMAT_PDF;
}

static bool has_tools(const Output *output, Format format)
{
    return (format != FORMAT_PNG && format != FORMAT_PDF) || rsvg_check(output->options.diagnostics);
}

static Sink *add_sink(Output *output, Format format, FILE *stream, OutputFile *file)
{
    Sink *sink = &output->sinks[output->sink_count++];
    *sink = (Sink){.format = format, .stream = stream, .file = file};
    const Destination destination = {
        .arena = output->arena,
        .stream = stream,
        .name = file ? file->name : NULL,
        .path = file ? file->path : NULL,
        .options = &output->options,
    };
    sink->writer = formats[format].writer_new(&destination);
    return sink;
}

static Sink *find_sink(const Output *output, const char *path)
{
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++)
        if (sink->file && file_is_same(sink->file->name, path))
            return sink;
    return NULL;
}

static bool add_file(Output *output, const char *path)
{
    const OutputOptions *options = &output->options;
    Format format;
    if (!output_expect_format(path, &format, options->diagnostics) || !has_tools(output, format))
        return false;
    const bool splits = options->splits_figures && output_format_is_picture(format);
    const FigureFiles figures = {output->arena, splits ? path : NULL, .options = options};
    const char *first = splits ? figure_files_path(&figures, 0) : path;
    if (find_sink(output, first))
        return true;
    OutputFile *file = file_open(first, options->sources, options->source_count, options->diagnostics);
    if (!file)
        return false;
    file->backs_up = options->backs_up;
    add_sink(output, format, file->stream, file)->figures = figures;
    return true;
}

Output *output_open(const OutputOptions *options)
{
    Arena *arena = arena_new();
    Output *output = NEW(arena, Output);
    output->arena = arena;
    output->options = *options;
    output->sinks = NEW_ARRAY(arena, Sink, options->path_count + 1);
    bool opened = !options->stream || has_tools(output, options->format);
    for (size_t i = 0; i < options->path_count; i++)
        opened &= add_file(output, options->paths[i]);
    if (!opened) {
        output_abandon(output);
        return NULL;
    }
    if (options->stream)
        add_sink(output, options->format, options->stream, NULL);
    return output;
}

static Drawing best_drawing(const Output *output)
{
    Drawing best = DRAWS_NOTHING;
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++)
        if (formats[sink->format].drawing > best)
            best = formats[sink->format].drawing;
    return best;
}

bool output_draws(const Output *output, ChartKind kind)
{
    return best_drawing(output) >= (kind == CHART_GANTT ? DRAWS_PICTURES : DRAWS_CHARACTERS);
}

bool output_format_draws(Format format, bool asked)
{
    return formats[format].drawing >= (asked ? DRAWS_CHARACTERS : DRAWS_SHEETS);
}

bool output_has_pictures(const Output *output)
{
    return best_drawing(output) >= DRAWS_SHEETS;
}

bool output_has_several_runs(const Output *output)
{
    return output->options.several_runs;
}

bool output_has_page(const Output *output)
{
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++)
        if (sink->format == FORMAT_HTML)
            return true;
    return false;
}

void output_protect(Output *output, const char *path, const char *cause)
{
    Sink *sink = find_sink(output, path);
    if (sink)
        sink->fault = cause;
    if (output->options.splits_figures)
        VEC_PUSH(output->arena, output->protected_files,
                 (ProtectedFile){arena_copy_string(output->arena, path), cause});
}

/* Call it right after the writer, while errno still holds the cause. Returns whether the sink is still good. */
static bool check(Output *output, Sink *sink)
{
    if (!sink->fault && ferror(sink->stream))
        sink->fault = arena_copy_string(output->arena, strerror(errno));
    if (!sink->fault)
        sink->fault = sink->writer->fault;
    return !sink->fault;
}

/* The caller's stream must not lag behind the messages and questions that the user gets by other ways. */
static void flush_caller_stream(const Sink *sink)
{
    if (!sink->file)
        fflush(sink->stream);
}

void output_expect(Output *output, const Headings *headings)
{
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++)
        if (!sink->fault && sink->writer->expect)
            sink->writer->expect(sink->writer, headings);
}

void output_begin(Output *output, Section *section)
{
    VEC_PUSH(output->arena, output->sections, section);
    output->section = section;
    section->digits = output->options.digits;
    for (size_t i = 0; i < section->headings.count; i++)
        section->headings.items[i].digits = section->digits;
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++) {
        if (sink->fault || !sink->writer->begin)
            continue;
        sink->writer->begin(sink->writer, section);
        check(output, sink);
    }
}

bool output_row_for(Output *output, const TableCell *cells, Audience audience)
{
    bool useful = output->sink_count == 0;
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++) {
        if (!sink->fault && sink->writer->row && formats[sink->format].audience & audience)
            sink->writer->row(sink->writer, output->section, cells);
        if (output->options.flush_rows)
            flush_caller_stream(sink);
        useful |= check(output, sink);
    }
    return useful;
}

bool output_row(Output *output, const TableCell *cells)
{
    return output_row_for(output, cells, AUDIENCE_ALL);
}

void output_end(Output *output)
{
    section_spread_digits(output->section);
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++) {
        if (!sink->fault && sink->writer->end)
            sink->writer->end(sink->writer, output->section);
        flush_caller_stream(sink);
        check(output, sink);
    }
    output->section->model = NULL;
    output->section = NULL;
}

void output_omit(Output *output, const char *title)
{
    if (!output->sections.count)
        return;
    Section *section = section_new(title);
    VEC_PUSH(output->arena, output->sections, section);
    section->ending = ENDING_OMITTED;
    section->remark =
        arena_printf(section->arena, _("The run \"%s\" is missing, because it could not be made."), title);
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++) {
        if (sink->file && !sink->fault && sink->writer->begin)
            sink->writer->begin(sink->writer, section);
        if (sink->file && check(output, sink) && sink->writer->end)
            sink->writer->end(sink->writer, section);
        check(output, sink);
    }
}

static void release_writer(Sink *sink)
{
    if (sink->writer && sink->writer->release)
        sink->writer->release(sink->writer);
    sink->writer = NULL;
}

static bool close_file(Output *output, Sink *sink, bool complete)
{
    OutputFile *file = sink->file;
    sink->file = NULL;
    if (sink->figures.path)
        return figure_files_write(&sink->figures, file, sink->writer, &output->protected_files, complete);
    release_writer(sink);
    return !file || file_close(file, complete && !(output->options.interrupt && *output->options.interrupt));
}

static bool close_sink(Output *output, Sink *sink, bool complete)
{
    if (!sink->fault && sink->writer->finish)
        sink->writer->finish(sink->writer);
    fflush(sink->stream);
    if (check(output, sink))
        return close_file(output, sink, complete);
    if (sink->file) {
        file_report(output->options.diagnostics, sink->file->name, sink->fault);
    } else {
        diagnose_error(output->options.diagnostics, NO_SPAN, _("cannot write the results: %s"), sink->fault);
        clearerr(sink->stream); /* The caller would otherwise report the error again. */
    }
    return false;
}

bool output_close(Output *output)
{
    bool complete = true, written = true;
    for (size_t i = 0; i < output->sections.count; i++)
        complete &= output->sections.items[i]->ending == ENDING_FINISHED;
    /* With no section, nothing could be run: there is nothing to write, and no file changes. */
    if (output->sections.count > 0)
        for (Sink *sink = output->sinks; sink < sinks_end(output); sink++)
            written &= close_sink(output, sink, complete);
    output_abandon(output);
    return written;
}

void output_abandon(Output *output)
{
    if (!output)
        return;
    for (Sink *sink = output->sinks; sink < sinks_end(output); sink++) {
        release_writer(sink);
        file_discard(sink->file);
        figure_files_discard(&sink->figures);
    }
    for (size_t i = 0; i < output->sections.count; i++)
        section_free(output->sections.items[i]);
    arena_free(output->arena);
}

bool output_expect_format(const char *path, Format *format, Diagnostics *diagnostics)
{
    if (output_format_of(path, format))
        return true;
    diagnose_error(diagnostics, NO_SPAN, _("the name \"%s\" does not tell which format to write"), path);
    diagnose_hint(diagnostics, _("end it in .txt, .csv, .json, .xlsx, .html, .svg, .png or .pdf"));
    return false;
}
