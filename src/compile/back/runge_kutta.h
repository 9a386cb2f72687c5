/* Turns the equations of Euler's step into those of a Runge-Kutta step. The stages become hidden variables, so no
 * evaluator knows of the method, and all give the same bits. */
#ifndef IMITAK_COMPILE_BACK_RUNGE_KUTTA_H
#define IMITAK_COMPILE_BACK_RUNGE_KUTTA_H

#include "src/compile/back/schedule.h"

/* Returns the equations of a step by the system's method, which is not Euler's. `start` and `euler` are the schedules
 * of the system's own equations. Those are left as they are, since the start pass and the analyses read them. */
Equations runge_kutta_equations(System *system, const Tasks *start, const Tasks *euler, Arena *scratch);

#endif
