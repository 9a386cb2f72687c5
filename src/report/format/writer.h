/* The interface that each format implements. Only output.c and figure_files.c call a writer. */
#ifndef IMITAK_REPORT_FORMAT_WRITER_H
#define IMITAK_REPORT_FORMAT_WRITER_H

#include "src/report/output.h"

typedef struct Writer Writer;

/* A format's own state is a struct that starts with this one. Any function may be NULL. A section, with its tables and
 * charts, stays valid until after `finish`. A failed write to `stream` is noticed by the caller. */
struct Writer {
    void (*expect)(Writer *writer, const Headings *headings);
    void (*begin)(Writer *writer, const Section *section);
    void (*row)(Writer *writer, const Section *section, const TableCell *cells);
    void (*end)(Writer *writer, const Section *section);
    void (*finish)(Writer *writer); /* This is called once, after the last section. */
    /* This frees what is not in the arena. It is called last, whether or not `finish` was. */
    void (*release)(Writer *writer);

    /* A picture that is split writes only its first figure in `finish`, and counts them all. This writes another, by
     * its number from 0. It may set `fault`. */
    void (*put_figure)(Writer *writer, size_t number, FILE *stream);
    size_t figure_count;

    /* A writer that cannot go on sets this to the translated cause. Then only `release` is called. */
    const char *fault;
};

typedef struct {
    Arena *arena; /* The arena lives as long as the writer. */
    FILE *stream;
    const char *name; /* This is the file's name as the user gave it, or NULL for the caller's stream. */
    const char *path; /* A library that opens the file by itself must write to this temporary path. */
    const OutputOptions *options;
} Destination;

Writer *plain_writer_new(const Destination *destination);
Writer *csv_writer_new(const Destination *destination);
Writer *tsv_writer_new(const Destination *destination);
Writer *json_writer_new(const Destination *destination);
Writer *workbook_writer_new(const Destination *destination);
Writer *svg_writer_new(const Destination *destination);
Writer *png_writer_new(const Destination *destination);
Writer *pdf_writer_new(const Destination *destination);
Writer *page_writer_new(const Destination *destination);
Writer *view_writer_new(const Destination *destination);

#endif
