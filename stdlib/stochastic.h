/* Tells how the random functions depend on their arguments. */
#ifndef IMITAK_STDLIB_STOCHASTIC_H
#define IMITAK_STDLIB_STOCHASTIC_H

#include "runtime/model/routine.h"

/* Some samplers may give less for a greater mean, from the same random numbers. For a call of one of those, whose
 * values are never negative, this returns the mean before any bounds. It returns NaN for any other routine. */
double stochastic_mean(const Routine *routine, const Call *call);

#endif
