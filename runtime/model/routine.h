/* A routine is the C function behind a built-in function. This file says how the evaluators call one. */
#ifndef IMITAK_RUNTIME_MODEL_ROUTINE_H
#define IMITAK_RUNTIME_MODEL_ROUTINE_H

#include "runtime/model/ir.h"

typedef struct Run Run;

/* A cell is one word of the memory that a call keeps from step to step. That memory is zero at the start of a run, and
 * is copied with the run. */
typedef union {
    double number;
    uint64_t bits;
} Cell;

enum { MAX_CELLS = 16 };

/* An array argument, as a routine sees it. `columns` is the extent of its last dimension. */
typedef struct {
    const double *values; /* Item i is values[i * stride]. */
    size_t count, stride, columns;
} List;

typedef struct {
    Run *run; /* The run and the site are NULL when the compiler evaluates a pure routine. */
    const Site *site;

    /* These are the arguments that are numbers, in order. None is NaN, since such a call gives NaN without being
     * made. */
    double arguments[MAX_ARGUMENTS];

    List lists[MAX_LISTS]; /* These are the arguments that are arrays, in order. */
    double *result;        /* A routine that fills an array writes it here. */
    size_t result_count;

    /* These are the call's own cells. In the start pass they are a copy that is thrown away, so no state advances
     * there. */
    Cell *memory;

    uint64_t element; /* The call is for this element of an array equation, counting from 0. */
} Call;

/* Exactly one of the three functions is set. To report a fault, it returns NaN or an infinity. The evaluator checks the
 * result of `call`, but `unary` and `binary` must also raise the floating-point exception, as libm does. A routine that
 * fills an array returns 0, or NaN to have the array filled with NaN. */
struct Routine {
    double (*unary)(double);
    double (*binary)(double, double);
    double (*call)(const Call *call);
    size_t cells; /* A call gets this many cells of memory for each element. */

    /* It has a side effect, or reads the run. A routine with memory is impure even if this is not set. */
    bool impure;

    bool only_checks;  /* It gives its first argument, or else a fault. */
    bool delays;       /* Its value is made of what its first argument was at earlier steps, and rises with that. */
    bool random;       /* Its memory only serves a random stream, so a scheme's clause may call it. */
    bool reads_signal; /* It gives a property of the signal for which a scheme's clause is evaluated. */
    bool inspects;     /* It measures a scheme's object, whose number is the int that Site.data points to. */

    /* This untranslated text says what the arguments must be. It is the hint after a fault, and may be NULL. */
    const char *domain;
};

static inline bool routine_is_pure(const Routine *routine)
{
    return !routine->impure && !routine->cells;
}

#endif
