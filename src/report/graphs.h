/* Gathers the charts of one run: its graphs, the figures that its functions ask for, and a scheme's Gantt chart. */
#ifndef IMITAK_REPORT_GRAPHS_H
#define IMITAK_REPORT_GRAPHS_H

#include "runtime/run.h"
#include "src/report/output.h"

typedef struct Graphs Graphs;

/* Adds to the section the charts that the output would draw, and lives in its arena. `options` is as in report_begin.
 */
Graphs *graphs_new(const Output *output, Section *section, const Model *model, RunOptions *options);

bool graphs_want_points(const Graphs *graphs);
bool graphs_want_every_step(const Graphs *graphs);

/* Call it once for a step. */
void graphs_take(Graphs *graphs, const Run *run);
void graphs_finish(Graphs *graphs, const Run *run);

#endif
