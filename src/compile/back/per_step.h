/* Finds what is divided by DT. That is an amount for one whole step, such as a stock that is to be emptied, or the
 * change since the step before. So is any multiple of it, wherever the division is written. */
#ifndef IMITAK_COMPILE_BACK_PER_STEP_H
#define IMITAK_COMPILE_BACK_PER_STEP_H

#include "src/compile/back/schedule.h"

typedef struct {
    int dt_power; /* A product of fixed factors has DT this many times among them. For anything else it is 0. */
    bool is_amount;
} PerStep;

/* Returns an entry for each of the system's variables, by number, given the schedules of its start and its step. */
PerStep *per_step_of_variables(const System *system, const Tasks *start, const Tasks *step, Arena *scratch);

/* Returns an entry for each term of an equation, and sets each one's scratch_index. */
PerStep *per_step_of_terms(const PerStep *variables, const Equation *equation, Arena *scratch);

#endif
