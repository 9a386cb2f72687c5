/* The built-ins that read a scheme. */
#ifndef IMITAK_STDLIB_SIGNALS_H
#define IMITAK_STDLIB_SIGNALS_H

#include "stdlib/builtin.h"

typedef enum {
    INSPECTOR_BUSY,
    INSPECTOR_DONE, /* an error for a scheme's object */
    INSPECTOR_SERVED,
    INSPECTOR_UTIL,
    INSPECTOR_QLEN,
    INSPECTOR_QMEAN,
    INSPECTOR_QWAIT,
    INSPECTOR_LOST,
    INSPECTOR_SOJOURN,
} Inspector;

/* Expands an inspector with the parameters "qN", whose first argument is a scheme's object and whose second is a type.
 */
Term *signals_inspect(Expansion *expansion, Inspector inspector);

/* TYPE, SERIAL, AGE, INPUT and SOJOURN. */
extern const Family signals_family;

#endif
