/* Writes the same sections to every destination: the caller's stream, and each file. It knows nothing of runs:
 * report.h builds on it for those, and a study or the REPL's history uses it directly.
 *
 *     output_open
 *     for each section:  section_new, its headings, output_begin, output_row..., its charts and tables, output_end
 *     output_close
 */
#ifndef IMITAK_REPORT_OUTPUT_H
#define IMITAK_REPORT_OUTPUT_H

#include "src/report/section.h"

#include <stdatomic.h>

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_WORKBOOK,
    FORMAT_SVG,
    FORMAT_HTML,
    FORMAT_PNG,
    FORMAT_PDF,
    FORMAT_VIEW, /* It is a piece of HTML for the workbench. Only a stream can have it. */
} Format;

typedef struct ViewOptions ViewOptions;

/* Returns the number of columns that a line of the stream has room for at present, or 0 if that is not known. */
typedef int StreamWidth(FILE *stream);

/* Whatever the options point to must outlive the output. */
typedef struct {
    FILE *stream;              /* This stream is flushed and left open. If it is NULL, only files are written. */
    Format format;             /* The stream takes this format, which is a table, CSV, JSON or a view. */
    const ViewOptions *view;   /* A view needs these. */
    StreamWidth *stream_width; /* Charts in the stream are fitted to its answer. It may be NULL. */
    bool charts_only;          /* Plain text leaves out the sections' small tables, such as a scheme's summary. */
    bool flush_rows;           /* Each row is flushed at once, because the model talks to the user between rows. */

    const char *const *paths; /* Each of these files is written in the format of its extension. */
    size_t path_count;

    /* Each figure of a picture NAME.EXT gets a file of its own: NAME-1.EXT, NAME-2.EXT and so on. */
    bool splits_figures;

    int digits; /* Tables and charts for people have so many significant digits. With 0 they have the usual 6. */

    /* These are the model's texts, the main one first. A page lists them, and no output may replace their files. */
    const Source *const *sources;
    size_t source_count;

    const char *title; /* The model's title may be NULL. */
    /* A page and a workbook quote this text as the way to repeat the results. It may be NULL. */
    const char *command;
    bool several_runs;           /* There are several runs, so CSV starts with a column RUN. */
    bool backs_up;               /* This is passed on to OutputFile.backs_up. */
    const atomic_int *interrupt; /* Once this flag is set, no file counts as complete. The pointer may be NULL. */
    Diagnostics *diagnostics;
} OutputOptions;

typedef struct Output Output;

/* Finds the format from a file's extension, in upper or lower case. Returns false if no format has that extension. */
bool output_format_of(const char *path, Format *format);

/* Does the same, and reports an unknown extension as an error. */
bool output_expect_format(const char *path, Format *format, Diagnostics *diagnostics);

/* Tells whether the format holds only figures. */
bool output_format_is_picture(Format format);

/* Returns NULL, having reported why, if some file cannot be written. Then no file has changed. */
Output *output_open(const OutputOptions *options);

/* CSV has one header for all sections. If their columns may differ, name all of them before the first section begins;
 * a section leaves empty those that it lacks. */
void output_expect(Output *output, const Headings *headings);

/* Tells whether any destination would draw a chart of this kind, so that it is worth recording. */
bool output_draws(const Output *output, ChartKind kind);

/* Tells whether a format draws charts: the model's own if `asked` is set, and otherwise the automatic ones, which are
 * made from its printed columns. */
bool output_format_draws(Format format, bool asked);

/* Tells whether some file is, or holds, a picture. Then a section with no charts of its own should add `automatic`
 * ones. */
bool output_has_pictures(const Output *output);

/* Tells whether there will be several sections to compare. */
bool output_has_several_runs(const Output *output);

/* Tells whether some file is a page. */
bool output_has_page(const Output *output);

/* Cancels any output file that would replace the file at `path`. The cause, already translated, is reported at
 * output_close. */
void output_protect(Output *output, const char *path, const char *cause);

/* The output becomes the owner of the section. The caller may go on adding to it until output_end. */
void output_begin(Output *output, Section *section);

/* Takes one cell for each heading. Returns false once every destination has failed, so that going on is useless. */
bool output_row(Output *output, const TableCell *cells);

/* Does the same for only some destinations. Plain text and pages are for people. */
typedef enum { AUDIENCE_PEOPLE = 1, AUDIENCE_PROGRAMS = 2, AUDIENCE_ALL = 3 } Audience;
bool output_row_for(Output *output, const TableCell *cells, Audience audience);

void output_end(Output *output);

/* Records that a run could not be made. The files are then incomplete, and each ends with an empty section of that
 * title. Call it after the last section. */
void output_omit(Output *output, const char *title);

/* Gives each file its name and frees the output. If a section failed or was interrupted, NAME.EXT is left as it was and
 * the rows are kept in NAME.partial.EXT, with a warning that says so. Returns false, having reported it, if a write
 * failed. The caller must ignore SIGPIPE and SIGXFSZ, so that those are write errors too. */
bool output_close(Output *output);

/* Frees the output and leaves every file as it was, for use when memory has run out. It accepts NULL. */
void output_abandon(Output *output);

#endif
