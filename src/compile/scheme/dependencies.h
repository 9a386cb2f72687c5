/* Finds what the expression of a clause reads. */
#ifndef IMITAK_COMPILE_SCHEME_DEPENDENCIES_H
#define IMITAK_COMPILE_SCHEME_DEPENDENCIES_H

#include "src/compile/scheme/builder.h"

/* These extend the ClauseDependency flags. They mean that an expression reads the current signal, that it uses the
 * name of an object as a value, and that it reads how long the signal has lived or waited. */
enum {
    READS_SIGNAL = DEPENDS_ON_TIME << 1,
    READS_DESTINATION = DEPENDS_ON_TIME << 2,
    READS_AGE = DEPENDS_ON_TIME << 3
};

/* Returns the flags of both kinds. Unless `object` is 0, it is subscribed to the nodes that the expression inspects. */
unsigned dependencies_of(const SchemeBuilder *builder, const Expr *expr, int object);

/* Reports an error if the expression reads the current signal. Call it for a clause that is evaluated without one. */
void dependencies_refuse_signal(SchemeBuilder *builder, const Expr *expr);

/* Evaluates an expression that has only constants and no calls. Returns false for any other. */
bool dependencies_constant_value(SchemeBuilder *builder, const Expr *expr, double *value);

#endif
