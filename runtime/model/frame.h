/* A frame says over which points an expression is computed, and where the hidden equations that it needs should go. */
#ifndef IMITAK_RUNTIME_MODEL_FRAME_H
#define IMITAK_RUNTIME_MODEL_FRAME_H

#include "runtime/model/term.h"

typedef struct {
    System *system;
    Domain indices;        /* These are the axes of the loop indices and the macro calls around the expression. */
    Shape shape;           /* Its value is wanted over these further axes. */
    Span span;             /* The span covers the expression's statement. */
    const Variable *owner; /* This becomes the owner of each equation that is added. */
    bool in_level;         /* The expression is in a level's equation, so its calls first act at step 1. */
    bool initial;          /* The expression is computed only in the start pass. */

    /* If the expression is evaluated on demand, as a scheme's clause or a REPL line is, its hidden equations go here
     * and not into the step. Otherwise this is NULL. */
    Equations *clause;
} Frame;

/* Returns all the axes of a frame: its indices, and then those of its shape. */
Domain frame_domain(const Frame *frame);

/* Adds a hidden variable that has an element for each point of the frame. */
Variable *frame_add_variable(const Frame *frame, VariableKind kind, const char *name, Span span);

/* Returns the reference that selects, at each point of the frame, that point's element of such a variable. */
Reference frame_reference(const Frame *frame, Variable *variable, When when);

/* Each adds an equation over the frame: the first to the start pass, and the second to every step. In a frame that is
 * `initial`, and for a derived variable, the second adds to the start pass too, but it drops a level's equation. */
void frame_add_initial(const Frame *frame, Reference target, Term *value);
void frame_add_equation(const Frame *frame, Reference target, Term *value);

/* Gives a level the equation that adds an increment to its previous value, as Equation.increment describes. */
void frame_add_integral(const Frame *frame, Reference level, Term *increment);

/* Gives a target its start values from a list, which has a number for each point of the frame and is not copied. */
void frame_add_list(const Frame *frame, Reference target, const double *numbers);

/* Puts such a list into a hidden constant, and returns a read of it over the axes that follow the frame's indices. */
Term *frame_numbers(const Frame *frame, const double *numbers, Shape shape, const char *name, Span span);

/* A call in a level's equation first acts at step 1, so its own levels must still hold their start values then. Returns
 * the next value of such a level: its previous value at step 1, and `value` from step 2 on. */
Term *frame_from_second_step(const Frame *frame, Reference level, Term *value);

/* Returns the frame with each index on which the term does not depend cut down to a single point. So SUM(X*Y) is
 * computed once, and not once for each value of a loop's index. */
Frame frame_narrowed(const Frame *frame, const Term *term);

/* Returns a read of a variable that was added over a narrowed frame. The read is valid at every point of the full
 * frame. */
Term *frame_read_stored(const Frame *narrowed, Variable *variable);

/* Stores a term's value in a hidden variable, and returns a read of that variable. */
Term *frame_store(const Frame *frame, Term *term, const char *name, Span span);

/* Makes a list argument from an array value. The list points into the array if its elements are evenly spaced, and
 * otherwise into a hidden copy. */
Term *frame_list(const Frame *frame, Term *value, const char *name, Span span);

#endif
