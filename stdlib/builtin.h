/* The built-in functions. Each has one row in its family's file, from which come its checks, its help, completion and
 * the manual's table. */
#ifndef IMITAK_STDLIB_BUILTIN_H
#define IMITAK_STDLIB_BUILTIN_H

#include "runtime/expansion.h"

typedef enum {
    BUILTIN_STEPPED = 1 << 0, /* it has step memory or talks, so a scheme's clause and a REPL line may not call it */
    BUILTIN_NO_AXES = 1 << 1, /* its value's shape is its own affair, and is not spread over the equation's */
    BUILTIN_DATA = 1 << 2,    /* its value is a list: `И X=…` takes its size from it */
    BUILTIN_SIGNAL = 1 << 3,  /* it describes the current signal, so only a scheme's clause may call it */
    BUILTIN_ELEMENT = 1 << 4, /* a queueing element: its row's routine is the one that it gives expansion_element */
    BUILTIN_SELECTS = 1 << 5, /* it passes some arguments over, so a fault in them may be harmless */
    BUILTIN_TIMED = 1 << 6,   /* it has no memory, but reads the clock */
} BuiltinFlag;

typedef struct {
    const char *names;     /* in capitals, separated by blanks; the first is the usual one */
    const char *arguments; /* as help shows them: "h,[width],first,interval" */

    /* A letter for each parameter, with as many capitals as there are optional ones. A call that leaves some out has
     * its arguments matched to the other letters.
     *   n  a number, element by element      f  the same, in which a rate's past value is the flow at this step
     *   l  a whole array, or an expression   t  a text
     *   q  a queueing element or an object of the scheme
     *   o  a variable that the call defines
     * A function with no parameters may be written without brackets. */
    const char *parameters;
    unsigned flags;

    /* One of the two. A routine alone is called on the arguments. `expand` may also have a routine, for its own use; it
     * is called only with valid arguments, and after an error returns an invalid term. */
    const Routine *routine;
    Term *(*expand)(Expansion *expansion, const Routine *routine);

    const char *help;    /* untranslated */
    const char *example; /* a line or two of a model */
} Builtin;

typedef struct {
    const char *title; /* untranslated */
    const Builtin *builtins;
    size_t count;
} Family;

/* Ends with NULL. */
extern const Family *const builtin_families[];

/* The built-in that has this key among its names, or NULL. */
const Builtin *builtin_find(const char *key);

/* The usual name of the built-in that a misspelt key most likely meant, or NULL. */
const char *builtin_nearest(Arena *arena, const char *key);

/* Gives each argument of a call the letter of its parameter, in lower case. Returns false if their number is wrong. */
bool builtin_match(const Builtin *builtin, size_t count, char letters[MAX_ARGUMENTS]);

/* "CLIP(p,q,r,s)" */
const char *builtin_usage(Arena *arena, const Builtin *builtin);

#endif
