/* A probe is an expression that is compiled after its model, and is evaluated against a live run without changing that
 * run. The REPL answers questions with probes. */
#ifndef IMITAK_COMPILE_PROBE_H
#define IMITAK_COMPILE_PROBE_H

#include "runtime/run.h"
#include "src/compile/compile.h"

typedef struct Probe Probe;

/* `compiler` must come from compile_for_probes, and must outlive the probe. Returns NULL after an error. */
Probe *probe_new(const Compiler *compiler, const Expr *expr, Diagnostics *diagnostics);
void probe_free(Probe *probe); /* It accepts NULL. */

Shape probe_shape(const Probe *probe);

/* If a probe reads a previous value, give probe_take_past the run as it was before the step. For step 0, give it the
 * run with its start values, and set `start`. */
bool probe_reads_past(const Probe *probe);
void probe_take_past(Probe *probe, const Run *before, bool start);

/* Returns the value of each element. The values last until the next call. */
const double *probe_evaluate(Probe *probe, const Run *run);

/* Reports why an element that probe_evaluate has just returned is not finite. */
void probe_explain(Probe *probe, const Run *run, size_t element, Diagnostics *diagnostics);

/* An element that is not defined is read as NaN. This reports any such read, and returns whether there is none. */
bool probe_check_holes(const Probe *probe, Diagnostics *diagnostics);

#endif
