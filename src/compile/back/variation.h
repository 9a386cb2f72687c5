/* Finds what changes from one stage of a Runge-Kutta step to the next, and what is held through them all. */
#ifndef IMITAK_COMPILE_BACK_VARIATION_H
#define IMITAK_COMPILE_BACK_VARIATION_H

#include "src/compile/back/schedule.h"

enum { VARIES_WITH_TIME = 1, VARIES_WITH_LEVELS = 2 };

typedef struct {
    unsigned causes; /* These flags say why it changes within a step. It is held if it has none. */
    bool needed;     /* Some increment reads its present value, directly or through other variables. */
} Variation;

/* Returns an entry for each of the system's variables, by number. `euler` is the schedule of its equations. */
Variation *variation_find(System *system, const Tasks *euler, Arena *scratch);

/* Tells whether a level's equation only keeps a previous value, as OLD.K=X.J does. Such a level is a lag, and varies as
 * a read of X.J would. */
bool variation_is_lag(const Equation *level);

typedef enum {
    ROLE_UNREACHED, /* The value reads it only through a held term. */
    ROLE_STAGED,
    ROLE_HELD,
} TermRole;

/* Returns the role of each term of an auxiliary's or a rate's equation, and sets each one's scratch_index. */
TermRole *variation_find_roles(const System *system, const Variation *variations, const Equation *equation,
                               Arena *scratch);

#endif
