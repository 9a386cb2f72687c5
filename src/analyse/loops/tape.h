/* A tape is the equation of one element as straight-line code, which can be computed again with other inputs and with
 * no effect on the run. Each operation's result goes to the register that has its number. */
#ifndef IMITAK_ANALYSE_LOOPS_TAPE_H
#define IMITAK_ANALYSE_LOOPS_TAPE_H

#include "runtime/run.h"
#include "src/analyse/loops/call_log.h"

typedef enum {
    TAPE_NUMBER,
    TAPE_INPUT,      /* It gives the value that `source` had `lag` steps ago. */
    TAPE_ARITHMETIC, /* It applies `op`. */
    TAPE_CHOICE,     /* Its first operand says which of the others it gives, counting from 0. */

    /* It does what `term` does, which has a site. A list of constants is one operand, the number of its first slot; any
     * other list has an operand for each item. A call that fills an array is followed by a TAPE_ITEM for each item. */
    TAPE_SITE,
    TAPE_ITEM,

    /* It is a random call, whose value is that of `source`. With other operands it is in proportion to the mean if
     * stochastic_mean gives a different one, and otherwise draws from a copy of the stream. */
    TAPE_DRAW,
} TapeKind;

typedef struct {
    uint8_t kind, op, lag;
    bool cancels;          /* It is an input on which the result does not depend. */
    uint32_t first, count; /* Its operands are these items of Tape.operands. */
    uint32_t source;
    union {
        double number;
        const Term *term;
    };
} TapeOperation;

typedef struct {
    const TapeOperation *operations;
    const uint32_t *operands; /* Each is the number of an earlier operation. */
    uint32_t count, result;
} Tape;

/* A source is a number that is taken from the run at each step. */
typedef struct {
    const double *address;
    const double *divisor;    /* If it is set, the value is the quotient of the two. */
    const LoggedCall *call;   /* It is set if the address is among the values of that call. */
    uint32_t node;            /* This node of the network has the source as its value. It is 0 if none does. */
    const Variable *variable; /* It is set if the address is that of an element which changes in a run. */
} TapeSource;

/* A tape reads this step and the one before, and is also computed as it was one step ago. */
enum { TAPE_HISTORY = 3 };

typedef struct {
    Arena *arena;
    Run *run; /* Routines are given this, which must be a copy that has no dialogue and gives no warnings. */
    const TapeSource *sources;
    double *history[TAPE_HISTORY]; /* history[k] has the values of the sources k steps ago. */
    double *items;                 /* This is room for the items of lists, and is made as it is needed. */
    size_t item_room;
    bool has_redrawn; /* A draw has given NaN because it took other random numbers than in the run. */
} TapeContext;

/* Computes one operation that is neither an input nor an item, from the registers of its operands. */
void tape_compute(TapeContext *context, const Tape *tape, uint32_t place, double *registers);

/* Computes the whole tape as it was `age` steps ago, which is 0 or 1. */
void tape_run(TapeContext *context, const Tape *tape, int age, double *registers);

/* Returns a size, no less than that of the result, in whose last digits the result's rounding error lies. It is large
 * where nearly equal numbers are subtracted. `sizes` is room for a number for each register. */
double tape_error_scale(const Tape *tape, const double *registers, double *sizes);

/* Tells whether a TERM_LIST is of constants. */
static inline bool tape_list_is_fixed(const Term *list)
{
    return variable_is_fixed(list->operands[0]->reference.variable);
}

#endif
