/* Turns runs into sections of an output: rows, charts, and a scheme's summary.
 *
 *     output = output_open(...)
 *     for each model:  report_expect(output, model)              only if there are several
 *     for each model:
 *         report = report_begin(output, model, title, &options)
 *         run = run_start(model, &options)
 *         while (report_take(report, run) &&
 *                run_advance(run, report_stride(report, limit), report_wants_points(report)))
 *             ;
 *         report_end(report, run, interrupted)
 *     output_close(output)
 */
#ifndef IMITAK_REPORT_REPORT_H
#define IMITAK_REPORT_REPORT_H

#include "runtime/run.h"
#include "src/report/output.h"

typedef struct Report Report;

/* Gives the output a run's columns beforehand. The model is not needed afterwards. */
void report_expect(Output *output, const Model *model);

/* The title, which may be NULL, names the run. If a Gantt chart will be drawn, `options->trace` is replaced by one that
 * also feeds the trace that was there; the run must then take no step after report_end. `options` may be NULL. */
Report *report_begin(Output *output, const Model *model, const char *title, RunOptions *options);

/* Makes the formats for people leave out every row but the last. Call it before the first step. */
void report_show_last_row(Report *report);

/* Makes plain text draw the printed columns, as a picture does. Call it before the first report_take. */
void report_draw_columns(Report *report);

/* Tells whether the run has so far given no row, and no chart that has anything to show. A scheme has its summary, and
 * so is never blank. */
bool report_is_blank(const Report *report);

/* These give the arguments for run_advance. The stride is `limit`, or 1 if a chart or a page needs every step. */
uint64_t report_stride(const Report *report, uint64_t limit);
bool report_wants_points(const Report *report);

/* Records whatever is due at the run's present step, unless the step failed or has been recorded already. Returns false
 * once every destination has failed, so that going on is useless. */
bool report_take(Report *report, const Run *run);

/* Ends the section, also of a run that failed, and frees the report. The model is not needed afterwards. */
void report_end(Report *report, const Run *run, bool interrupted);

/* Returns the run's own title, or else its number if it is one of several, or else NULL. */
const char *report_run_title(Arena *arena, const Model *model, bool several, size_t number);

/* These are parts of report_begin and report_end, for other reports on a run. The first keeps the output from replacing
 * a file that the model reads or writes. The second gives a section the run's seed and method, and its ending. */
void report_protect_files(Output *output, const System *system);
void report_describe_run(Section *section, const Run *run, bool interrupted);

#endif
