/* What the built-ins TYPE, SERIAL, AGE, WAITED and INPUT read of the signal for which a clause is being evaluated. */
#ifndef IMITAK_RUNTIME_SCHEME_VIEW_H
#define IMITAK_RUNTIME_SCHEME_VIEW_H

#include "runtime/run.h"

typedef enum { PROPERTY_TYPE, PROPERTY_SERIAL, PROPERTY_AGE, PROPERTY_WAITED, PROPERTY_INPUT } SignalProperty;

/* Returns 0 before the scheme has started. */
double view_signal_property(const Run *run, SignalProperty property);

#endif
