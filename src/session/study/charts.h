/* Draws the charts of a study: each result's mean with its band, against the time and against a varied constant. */
#ifndef IMITAK_SESSION_STUDY_CHARTS_H
#define IMITAK_SESSION_STUDY_CHARTS_H

#include "src/report/output.h"
#include "src/study/accumulator.h"
#include "src/study/design.h"

/* A grid of more points is not drawn against the time, since their bands would hide each other. */
enum { MAX_TIME_LINES = 12 };

typedef struct StudyCharts StudyCharts;

/* The result lives in the section's arena, and is NULL if no output would show a graph. With two or more percents, a
 * band lies between the outer quantiles; otherwise it is the interval of the mean. `versus` names the baseline of
 * differences, or is NULL. */
StudyCharts *study_charts_new(const Output *output, Section *section, const Design *design, const double *percents,
                              size_t percent_count, const char *versus);

/* Takes the closed accumulator of one point of the grid. The points must come in order. If the design is final, the
 * accumulator's first column is the time. */
void study_charts_take(StudyCharts *charts, uint64_t point, Accumulator *accumulator, size_t rows);
void study_charts_finish(StudyCharts *charts);

#endif
