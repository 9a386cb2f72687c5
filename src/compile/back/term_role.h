/* Decides which terms of an equation are computed again at each stage of a Runge-Kutta step. */
#ifndef IMITAK_COMPILE_BACK_TERM_ROLE_H
#define IMITAK_COMPILE_BACK_TERM_ROLE_H

#include "src/compile/back/per_step.h"
#include "src/compile/back/variation.h"

typedef enum {
    ROLE_UNREACHED, /* The value reads it only through a held term. */
    ROLE_STAGED,
    ROLE_HELD,

    /* These two are choices that are made once for the step, and whose operands are staged. The condition may be what
     * guards an operand of the second from a fault, so in a stage that would choose otherwise its value is held. */
    ROLE_HELD_CHOICE,
    ROLE_HELD_GUARD,
} TermRole;

/* Returns the role of each term of an auxiliary's or a rate's equation, and sets each one's scratch_index. Both arrays
 * are indexed by the numbers of variables. */
TermRole *term_roles(const Variation *variations, const int *dt_powers, const Equation *equation, Arena *scratch);

#endif
