/* STREAM and REDRAW change how a random function draws. Their rows are in stochastic.c. */
#ifndef IMITAK_STDLIB_REDRAW_H
#define IMITAK_STDLIB_REDRAW_H

#include "runtime/model/expansion.h"

/* This is the routine of both rows. Each call has a copy, with the memory that its draw needs. */
extern const Routine redraw_routine;

/* Returns the random function within a call of STREAM or REDRAW, or else the call's own routine. */
const Routine *redraw_sampler(const Routine *routine, const Site *site);

Term *redraw_expand_stream(Expansion *expansion, const Routine *routine);
Term *redraw_expand_bounds(Expansion *expansion, const Routine *routine);

#endif
