/* The short tables that people see of a study whose results are a scheme's measures. They have a row for each object
 * and tally, where the study's own rows have one for each measure of each type. */
#ifndef IMITAK_SESSION_STUDY_OVERVIEW_H
#define IMITAK_SESSION_STUDY_OVERVIEW_H

#include "src/report/section.h"
#include "src/study/design.h"

typedef struct Overview Overview;

/* Adds the tables to a section. With `each` they show single runs, and otherwise means. Returns NULL if the results are
 * not measures, or the tables would be too long to keep in memory. */
Overview *overview_new(Section *section, const Design *design, bool each, bool are_differences);

/* Tells whether the measure with this title is the count of a single moment, which says too little to be shown. */
bool overview_is_momentary(const char *title);

/* Adds the rows of one run or one point. `values` is a recorded row, and `margins` has the half-widths of their
 * confidence intervals, or is NULL for a single run. `number` is the run's replication, or the point's count of runs.
 */
void overview_add(Overview *overview, uint64_t point, uint64_t number, const double *values, const double *margins);

#endif
