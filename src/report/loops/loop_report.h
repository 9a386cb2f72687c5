/* Reports the feedback loops of a run: a table of them, the periods of dominance in words, and stacked charts. */
#ifndef IMITAK_REPORT_LOOPS_LOOP_REPORT_H
#define IMITAK_REPORT_LOOPS_LOOP_REPORT_H

#include "src/analyse/loops/loops.h"
#include "src/report/output.h"

typedef struct {
    Section *section; /* It has a title, but no headings yet. The analysis must be in its arena. */
    const LoopAnalysis *analysis;
    bool over_time; /* The main table has a row for each time, and not for each loop. */
    const char *time_units;
} LoopReport;

/* Gives the section its headings, and all that goes with its rows. Its cautions become warnings too. */
void loop_report_prepare(const LoopReport *report, Diagnostics *diagnostics);

/* Writes the section, of which the output becomes the owner. */
void loop_report_write(const LoopReport *report, Output *output);

#endif
