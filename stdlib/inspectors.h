/* The built-ins that measure the objects of a scheme. */
#ifndef IMITAK_STDLIB_INSPECTORS_H
#define IMITAK_STDLIB_INSPECTORS_H

#include "runtime/scheme/summary.h"
#include "stdlib/builtin.h"

/* Expands a call whose first argument is an object of a scheme or an array of them, and whose optional second is a
 * type. */
Term *inspectors_expand_measure(Expansion *expansion, Measure measure);

/* These are the Builtin.of_tally of TMEAN, TSD, TMIN and TMAX. */
extern const Builtin inspectors_tally_mean, inspectors_tally_deviation, inspectors_tally_least,
    inspectors_tally_greatest;

/* The examples of the functions that need a scheme are written around this one. */
#define EXAMPLE_SCHEME(clauses)                                                                                        \
    "SOURCE INTERVAL=2 COUNT=5\nAGGREGATE DESK\n  SERVE " clauses "\nEND\nLINK ENV->DESK->ENV"

#endif
