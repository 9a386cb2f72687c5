/* An experiment of the library. Its compiled models and their machine code last from call to call. Its threads do not,
 * so the host may fork between calls. */
#ifndef IMITAK_LIBRARY_EXPERIMENT_H
#define IMITAK_LIBRARY_EXPERIMENT_H

#include "src/library/model.h"
#include "src/study/experiment.h"

struct ImitakExperiment {
    const ImitakModel *model;
    Options options;
    Job job; /* It holds the arena and the diagnostics. */
    DesignRequest request;
    Design *design;
    ThreadPool *pool;
    Experiment *runs;
    bool exhausted;
};

#endif
