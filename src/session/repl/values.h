/* Evaluates expressions and looks up variables at the current step of a session's run. Except for value_print and
 * value_text, these functions require that the run has started. */
#ifndef IMITAK_SESSION_REPL_VALUES_H
#define IMITAK_SESSION_REPL_VALUES_H

#include "src/compile/probe.h"
#include "src/session/repl/session.h"

/* At most this many elements of one array are printed. */
enum { VALUE_MAX_ELEMENTS = 1000 };

/* Compiles an expression into a probe that is ready to be evaluated at the current step. The session frees it at the
 * end of the line. Returns NULL after an error, and also if `expr` is NULL, so a parser's result needs no check. */
Probe *value_probe(Session *session, const Expr *expr);

/* Does the same, but reports an error if the expression is an array. */
Probe *value_probe_number(Session *session, const Expr *expr);

/* Does the same as value_probe, but errors go to the given diagnostics, and `expr` must not be NULL. */
Probe *value_probe_with(Session *session, const Expr *expr, Diagnostics *diagnostics);

/* Returns the elements of the probe that was made from `expr`, or NULL, with an error, if one of them is not finite. */
const double *value_evaluate(Session *session, Probe *probe, const Expr *expr);

/* Compiles and evaluates an expression. Returns false, with an error, unless the result is one finite number. */
bool value_compute_number(Session *session, const Expr *expr, double *value);

/* Prints the value of an expression, starting the run if need be. An array is printed as a list, one row to a line. */
void value_print(Session *session, const Expr *expr);

/* Returns the variable that a name stands for, or NULL after an error. */
const Variable *value_find_variable(Session *session, const Expr *name);

/* Returns the named range that an expression is, or NULL. */
const NamedRange *value_find_range(const Session *session, const Expr *expr);

/* Tells whether a name has subscripts, and each is a label or a range that it has nowhere else. */
bool value_has_only_labels(const Session *session, const Expr *name);

/* These are elements of one array, from 0. */
typedef VEC(size_t) ElementList;

/* Lists the elements that the name's subscripts select, any of which may be a range or `*`. Holes are listed too,
 * unless one is all that is selected. Returns false after an error. */
bool value_select(Session *session, const Expr *name, const Variable *variable, ElementList *selection);

/* Finds the one element of the variable that the name's subscripts select. Returns false after an error. */
bool value_find_element(Session *session, const Expr *name, const Variable *variable, size_t *element);

/* Formats a number with up to 12 digits, or in words if it is not finite. */
const char *value_text(Arena *arena, double value);

#endif
