/* An expression that is evaluated on demand, outside the steps: a scheme's clause, or a question in the REPL. */
#ifndef IMITAK_COMPILE_DEMAND_H
#define IMITAK_COMPILE_DEMAND_H

#include "runtime/model.h"

typedef struct {
    Formula formula;
    Equations equations; /* the hidden ones that it needs, in order; the last has no target, and is its value */
} Demand;

typedef VEC(Demand *) Demands;

#endif
