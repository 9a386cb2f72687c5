/* The results as HTML, which a whole page and a view of the workbench share. */
#ifndef IMITAK_REPORT_FORMAT_PAGE_BODY_H
#define IMITAK_REPORT_FORMAT_PAGE_BODY_H

#include "src/report/format/html_figure.h"
#include "src/report/format/page_contents.h"
#include "src/report/format/row_sample.h"
#include "src/report/format/writer.h"

/* This writer keeps the sections, and a sample of their rows, for its `finish`. */
typedef struct {
    Writer base;
    Destination destination;
    Sections sections;
    VEC(RowSample *) samples; /* Each section has one. */
    VEC(const char *) facts;  /* Each section has one text. */
    FigureOptions figure_options;
} PageResults;

PageResults page_results_new(const Destination *destination, void (*finish)(Writer *writer));

/* A writer that has an `end` of its own must call this from it. */
void page_results_end(Writer *writer, const Section *section);

typedef struct {
    const PageResults *results;
    Arena *arena;
    FILE *stream;
    PageContents contents;
} PageBody;

PageBody page_body_new(const PageResults *results, FILE *stream);

/* A chapter has an <h2>, and a part of one has an <h3>. Writes nothing if the title is NULL. */
void page_body_put_heading(PageBody *body, const char *title, bool is_chapter);

void page_body_put_tables(PageBody *body, Table *const *tables, size_t count);
void page_body_put_charts(PageBody *body, Chart *const *charts, size_t count);

/* Writes the sample of the rows of the section with this number, from 0. It may be called once for each. */
void page_body_put_rows(PageBody *body, size_t number, const char *title);

/* Writes the charts and the table that compare the sections, if there are any. */
void page_body_put_comparisons(PageBody *body);

/* Writes the whole of each section, and then the comparisons. */
void page_body_put_results(PageBody *body);

void page_body_put_footer(PageBody *body);

#endif
