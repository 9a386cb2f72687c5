/* Turns the records of a study's runs into a section of the output. */
#ifndef IMITAK_SESSION_STUDY_ROWS_H
#define IMITAK_SESSION_STUDY_ROWS_H

#include "src/session/study/charts.h"
#include "src/session/study/overview.h"
#include "src/session/study/request.h"

/* The caller sets the first three members, and zeroes the rest. */
typedef struct {
    const Design *design;
    const StudyRequest *request;
    Output *output;

    Section *section;
    const char **captions; /* People see each result named so, with its units. */
    TableCell *cells;      /* A row of the section is put together here. */
    double *shares, *quantiles;
    Accumulator *accumulator;       /* It gathers the runs' rows. It is NULL if nothing needs their statistics. */
    Accumulator *graph_accumulator; /* It gathers the points of their graphs, and may be NULL too. */
    StudyCharts *charts;            /* It is NULL if no output shows charts. */
    Overview *overview;             /* Unless this is NULL, people see it in place of the rows. */
    double *means, *margins;        /* A point's entry in the overview is put together here. */
    uint64_t point;                 /* The accumulators hold the runs of this point of the grid. */
    bool outputs_failed;            /* Every output has failed, so going on is useless. */
} StudyRows;

/* Tells the output of the columns beforehand, as output_expect does. */
void study_rows_expect(const StudyRows *rows);

/* The title may be NULL. */
void study_rows_begin(StudyRows *rows, const char *title);

/* The records must come in order. Only the runs that finished count in the statistics. */
void study_rows_take(StudyRows *rows, const Record *record);

/* Writes the last rows. The caller may then add to the section, and must end it. */
void study_rows_finish(StudyRows *rows);

/* Frees the accumulators. It may be called at any stage, and more than once. */
void study_rows_release(StudyRows *rows);

#endif
