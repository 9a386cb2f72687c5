/* Records the charts of one run: its PLOT statements, the charts that its functions ask for, and a scheme's Gantt
 * chart. */
#ifndef IMITAK_REPORT_RECORDER_H
#define IMITAK_REPORT_RECORDER_H

#include "runtime/run.h"
#include "src/report/output.h"

typedef struct ChartRecorder ChartRecorder;

/* Adds to the section those charts that the output would draw. The recorder lives in the section's arena. `options` is
 * as in report_begin. */
ChartRecorder *recorder_new(const Output *output, Section *section, const Model *model, RunOptions *options);

/* Makes plain text show the printed columns as a graph too. Call it before the first recorder_take. */
void recorder_show_columns(ChartRecorder *recorder);

/* These tell whether the run must stop at each plot period, and whether it must stop at every step. */
bool recorder_wants_points(const ChartRecorder *recorder);
bool recorder_wants_every_step(const ChartRecorder *recorder);

/* Call it at most once for each step. */
void recorder_take(ChartRecorder *recorder, const Run *run);
void recorder_finish(ChartRecorder *recorder, const Run *run);

#endif
