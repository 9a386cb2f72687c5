/* A section is what a report says about one run, or one study: a main table, then small tables and charts. The rows of
 * the main table are written as they come, so a Section holds everything but those rows. */
#ifndef IMITAK_REPORT_SECTION_H
#define IMITAK_REPORT_SECTION_H

#include "src/report/chart/chart.h"
#include "src/report/table.h"

/* A fact is a named value that describes a section, such as its seed. JSON, a page and a workbook show it. */
typedef struct {
    const char *key;   /* JSON names the fact by this key, which is never translated. */
    const char *label; /* The formats for people name it by this label. */
    const char *text;
    bool numeric; /* The text is a JSON number. It is kept as text because a double cannot hold every seed. */
} Fact;

/* This is the mean of one result at the end of the runs. The formats for people set those of all sections side by side.
 */
typedef struct {
    const char *name;
    const char *point; /* It names the varied constants, or is empty. The values of one point share the pointer. */
    double mean;
    double margin;             /* This is half of the mean's 95% interval, or NaN. */
    uint64_t finished, failed; /* These count the point's runs. If none finished, the mean is NaN. */
} FinalValue;

/* These are records that a table cannot hold, because they nest. Only JSON shows them, and only one section may have
 * any. */
typedef struct {
    const char *key; /* This names the list at the top of the document. It is NULL if the section has no records. */
    size_t count;
    void (*put)(FILE *stream, const void *data, size_t index); /* It writes one record as a JSON value. */
    const void *data;                                          /* It must last as long as the section. */
} JsonRecords;

typedef enum { ENDING_FINISHED, ENDING_FAILED, ENDING_INTERRUPTED, ENDING_OMITTED } Ending;

typedef struct {
    Arena *arena;

    /* Set these before output_begin. */
    const char *title;   /* The title may be NULL. */
    const char *preface; /* People read this before the results, since it says what they are. It may be NULL. */
    /* A page draws its diagram and matrices from this. It may be NULL, and is cleared by output_end. */
    const Model *model;
    Headings headings;       /* These head the main table. There may be none. */
    bool leads_with_rows;    /* Its few rows are the answer, so a page puts them before the charts. */
    bool rows_repeat_tables; /* Its rows say only what the small tables do, so a workbook leaves them out. */

    /* Set these before output_end. */
    VEC(Fact) facts;
    VEC(Table *) tables;
    Table *extremes; /* Only a page shows these lowest and highest values. It may be NULL. */
    const char *extremes_note;
    VEC(Chart *) charts;
    /* These charts of final values are compared, by title, with those of other sections. One that is not among `charts`
     * too is shown only so. */
    VEC(Chart *) final_bars;
    VEC(FinalValue) final_values;
    JsonRecords records;
    Ending ending;
    const char *conclusion;     /* Plain text ends with these lines. It may be NULL. */
    VEC(const char *) findings; /* These sentences say in words what the tables do, in the formats for people. */
    VEC(const char *) cautions; /* These repeat, in every file that can hold them, the warnings about the answer. */
    const char *remark;         /* This sentence tells how the section ended. It may be NULL. */

    int digits; /* The output sets this, and the same in each heading, from its options. */
} Section;

typedef VEC(const Section *) Sections;

/* These copy the texts that they are given. section_free accepts NULL. */
Section *section_new(const char *title);
void section_free(Section *section);
void section_add_heading(Section *section, Heading heading);
void section_add_fact(Section *section, Fact fact);
void section_add_method(Section *section, const Model *model); /* It adds no fact for Euler's method. */
void section_add_count(Section *section, const char *key, const char *label, uint64_t count);
__attribute__((format(printf, 2, 3))) void section_add_finding(Section *section, const char *format, ...);

/* Gives a warning both in the diagnostics, where a hint may follow, and as a caution of the section. */
__attribute__((format(printf, 3, 4))) void section_warn(Section *section, Diagnostics *diagnostics, const char *format,
                                                        ...);

Table *section_add_table(Section *section, const char *title, const char *key);
Chart *section_add_chart(Section *section, ChartKind kind, const char *title, const char *x_title);

/* Gives the section's digits to all its tables and charts. */
void section_spread_digits(Section *section);

/* These head the columns of a model's run. */
Heading time_heading(const Model *model);
Heading column_heading(const Column *column);

/* Returns the units of the variable that has this name, with or without a time index, or NULL if there is none or they
 * are not known. */
const char *section_units_of(const Section *section, const char *name);

/* Returns the title of a chart's axis of time. */
const char *time_axis_title(Arena *arena, const Model *model);

#endif
