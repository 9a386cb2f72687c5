/* Finds what is divided by DT. That is an amount for one whole step, such as a stock that is to be emptied, or the
 * change since the step before. So is any multiple of it, wherever the division is written.
 *
 * The power of a product is the number of times that DT is among its factors, and it is negative for such an amount.
 * The power of anything else is 0. */
#ifndef IMITAK_COMPILE_BACK_PER_STEP_H
#define IMITAK_COMPILE_BACK_PER_STEP_H

#include "src/compile/back/schedule.h"

/* Returns the power of each of the system's variables, by number, given the schedules of its start and its step. It is
 * 0 for an array whose equations differ in their powers. */
int *per_step_variable_powers(const System *system, const Tasks *start, const Tasks *step, Arena *scratch);

/* Returns the power of each term of an equation, and sets each one's scratch_index. */
int *per_step_term_powers(const int *variables, const Equation *equation, Arena *scratch);

#endif
