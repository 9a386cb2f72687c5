/* Finds which variables change from one stage of a Runge-Kutta step to the next, and which a stage needs. */
#ifndef IMITAK_COMPILE_BACK_VARIATION_H
#define IMITAK_COMPILE_BACK_VARIATION_H

#include "runtime/model/system.h"

enum { VARIES_WITH_TIME = 1, VARIES_WITH_LEVELS = 2 };

typedef struct {
    unsigned causes; /* These flags say why it changes within a step. It is held if it has none. */
    bool needed;     /* Some increment reads its present value, directly or through other variables. */
} Variation;

/* Returns an entry for each of the system's variables, by number. */
Variation *variation_find(System *system, Arena *scratch);

/* Tells whether a level's equation only keeps a previous value, as OLD.K=X.J does. Such a level is a lag, and varies as
 * a read of X.J would. */
bool variation_is_lag(const System *system, const Equation *level);

#endif
