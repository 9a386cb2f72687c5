/* Scores the links of a model while it runs. The caller makes the run, on LinkRecorder.log.model:
 *
 *     link_recorder_new
 *     at step 0 and after each later step:  link_recorder_take
 *     loops_find or link_signs_find
 */
#ifndef IMITAK_ANALYSE_LOOPS_RECORDER_H
#define IMITAK_ANALYSE_LOOPS_RECORDER_H

#include "src/analyse/loops/link_score.h"
#include "src/analyse/loops/samples.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    LinkScope scope;
    CallLog log;
    Network network;
    LinkSet links;
    ScoreSamples samples;
    bool is_refused; /* The model has turned out to be too large, and that has been reported. */

    Run quiet_run;
    bool *warned;
    TapeContext context;
    LinkScorer scorer;
    uint64_t step, rows; /* It has been given this many steps after step 0, and this many of them had a row. */
    double start_time;
} LinkRecorder;

/* Returns NULL, with an error, if the model is too large. Everything is kept in `arena`. */
LinkRecorder *link_recorder_new(const Model *model, LinkPurpose purpose, Arena *arena, Diagnostics *diagnostics);

/* The run must not have failed. Returns false if the model is refused. */
bool link_recorder_take(LinkRecorder *recorder, const Run *run);

#endif
