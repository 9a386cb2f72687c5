/* Turns the records of a study's runs into a section of the output. */
#ifndef IMITAK_SESSION_STUDY_ROWS_H
#define IMITAK_SESSION_STUDY_ROWS_H

#include "src/session/study/charts.h"
#include "src/session/study/heat_maps.h"
#include "src/session/study/overview.h"
#include "src/session/study/request.h"
#include "src/session/study/verdicts.h"

/* The caller sets the first three members, and zeroes the rest. */
typedef struct {
    const Design *design;
    const StudyRequest *request;
    Output *output;

    Section *section;
    const char *versus;    /* It names the baseline, and is NULL unless the results are differences. */
    bool is_random;        /* The replications of a point may differ. */
    const char **names;    /* People see each column of the accumulator named so. */
    const char **captions; /* These are the names with their units. */
    TableCell *cells;      /* A row of the section is put together here. */
    double *shares, *quantiles;
    Accumulator *accumulator;       /* It gathers the runs' rows. It is NULL if nothing needs their statistics. */
    Accumulator *graph_accumulator; /* It gathers the points of their graphs, and may be NULL too. */
    StudyCharts *charts;            /* It is NULL if no output shows charts. */
    StudyHeatMaps *heat_maps;       /* It may be NULL too. */
    OperandSizes operands;
    Verdicts verdicts;
    Overview *overview;        /* Unless this is NULL, people see it in place of the rows. */
    double *means, *margins;   /* A point's entry in the overview is put together here. */
    uint64_t point;            /* The accumulators hold the runs of this point of the grid. */
    uint64_t finished, failed; /* These count its runs so far. */
    bool outputs_failed;       /* Every output has failed, so going on is useless. */
} StudyRows;

/* Tells the output of the columns beforehand, as output_expect does. */
void study_rows_expect(const StudyRows *rows);

/* The title may be NULL. The output is to have so many sections in all. */
void study_rows_begin(StudyRows *rows, const char *title, size_t sections);

/* The records must come in order. Only the runs that finished count in the statistics. The point and the
 * replication count from 0. If the record is of differences, `subtracted` has the baseline's row for each of its rows.
 */
void study_rows_take(StudyRows *rows, uint64_t point, uint64_t replication, const Record *record,
                     const double *subtracted);

/* Returns the number of the accumulator's columns. They are the results, after the time if the design is final. */
size_t study_rows_width(const StudyRows *rows);

/* Writes the last rows. The caller may then add to the section, and must end it. */
void study_rows_finish(StudyRows *rows);

/* Frees the accumulators. It may be called at any stage, and more than once. */
void study_rows_release(StudyRows *rows);

#endif
