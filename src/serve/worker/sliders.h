/* Lists the numbers of a model that get a slider: its constants, its levels' initial values, the sizes of
 * its resources, and the system quantities that it sets. */
#ifndef IMITAK_SERVE_WORKER_SLIDERS_H
#define IMITAK_SERVE_WORKER_SLIDERS_H

#include "src/session/job.h"

typedef struct {
    const char *name;    /* A change must spell it so. */
    const char *caption; /* People are shown this. */
    const char *description, *units;
    enum { SLIDER_CONSTANT, SLIDER_INITIAL, SLIDER_QUANTITY } kind;
    double value;
    bool is_whole;    /* It counts something. */
    bool is_computed; /* Its value may follow another slider. */
} Slider;

typedef VEC(Slider) Sliders;

/* The job must have its model. A table, a random constant and a large array get no slider. */
Sliders sliders_list(const Job *job, Arena *arena);

#endif
