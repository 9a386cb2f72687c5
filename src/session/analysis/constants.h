/* Lists the numbers that a sensitivity analysis moves when it is given no free parameters. */
#ifndef IMITAK_SESSION_ANALYSIS_CONSTANTS_H
#define IMITAK_SESSION_ANALYSIS_CONSTANTS_H

#include "runtime/base/name_list.h"
#include "src/session/analysis/answer.h"

typedef struct {
    const char *name;
    Setting setting;  /* It has the number's own value. */
    bool is_settable; /* Otherwise only a new compilation can change it. */
} MovedNumber;

typedef struct {
    VEC(MovedNumber) moved;

    /* These constants are left out: for being 0, for their role, and because the compiler refuses to change them or a
     * translation has made them. */
    NameList zeros, others, inseparable;
} ModelConstants;

/* The settings are for the analysis's compiled design. A table, a random constant, and one that sets a size or the
 * clock are left out. Returns false after an error. */
bool constants_list(const Analysis *analysis, ModelConstants *constants);

#endif
