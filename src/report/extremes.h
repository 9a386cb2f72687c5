/* The lowest and the highest value of each variable that a run prints or plots, with their times. */
#ifndef IMITAK_REPORT_EXTREMES_H
#define IMITAK_REPORT_EXTREMES_H

#include "runtime/run.h"
#include "src/report/table.h"

typedef struct Extremes Extremes;

/* Returns NULL if the model shows nothing that could change. The model must outlive the result. */
Extremes *extremes_new(Arena *arena, const Model *model);

/* Call it at every step. Of equal values, the first is kept. */
void extremes_take(Extremes *extremes, const Run *run);

/* Returns a table with a row for each variable, or NULL if no step was taken. */
Table *extremes_table(const Extremes *extremes);

/* Returns sentences on what the table covers. `has_warm_up` tells that a scheme's summary starts later than the run. */
const char *extremes_note(const Extremes *extremes, bool has_warm_up);

#endif
