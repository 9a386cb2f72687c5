/* A sample is a model of which the page may take a copy: an example, or the one that a teacher hands out. */
#ifndef IMITAK_SERVE_WORKER_SAMPLES_H
#define IMITAK_SERVE_WORKER_SAMPLES_H

#include "src/serve/worker/task.h"

/* Gives the answer its "examples", each a pair of a name and a title. */
void samples_list(const BrowserTask *task);

#endif
