/* Resolves an expression of the tree into a term of the system: looks up its names and checks its shapes. */
#ifndef IMITAK_COMPILE_FRONT_EXPRESSION_H
#define IMITAK_COMPILE_FRONT_EXPRESSION_H

#include "src/compile/front/scope.h"

/* This says which step a variable is read at if it is written with no time index. */
typedef enum {
    DEFAULT_INDEX_CURRENT,  /* Data, sizes, outputs and clauses read the current value. */
    DEFAULT_INDEX_PREVIOUS, /* A level's equation reads the previous value. */
    DEFAULT_INDEX_BY_KIND,  /* Other equations read the previous value of a rate, and the current one of the rest. */
} DefaultTimeIndex;

/* This says what an axis of a frame's indices stands for. */
typedef struct {
    const Symbol *index; /* It is a loop index or a named range, or is NULL for an axis of a macro call. */
    uint32_t first;      /* The axis begins at this position in a named range. */
    bool ranging;        /* The index is written with `!`. */
} IndexAxis;

typedef struct AssertionBuilder AssertionBuilder;

/* A context says where an expression stands. A subexpression may get a changed copy, which shares whatever the pointers
 * lead to. */
typedef struct {
    Compiler *compiler;
    Scope *scope;
    Frame frame;
    DefaultTimeIndex default_index;
    bool on_card;          /* The statement is in the DYNAMO spelling. */
    bool in_flow_argument; /* In this argument of a built-in, a rate's previous value means its value at this step. */
    bool conditional;      /* This is an argument of a call that selects among its arguments, so it may go unused. */

    bool one_step_earlier; /* This is an integrated level's increment, in which a previous value means this step's. */

    const IndexAxis *indices; /* There is one for each of frame.indices. It is NULL if the statement has no index. */
    int paired_axes;          /* A whole array is paired with this many final indices, which are all named ranges. */
    Map *shared_arrays;       /* The parts of a definition keep here the arrays that they can share. It may be NULL. */
    AssertionBuilder *assertion; /* If this is set, the value of each name is kept for an assertion's message. */

    /* The address of a random stream is made from these, and from the number of its call within the statement. */
    uint64_t address, first_element;
    uint64_t *call_count;

    /* In an equation these are its right side and what it defines. Elsewhere they are zero. */
    const Expr *statement_value;
    const Reference *target;
    bool target_has_initial;
} Context;

/* Makes the context of a statement that stands at `span` in a scope. */
Context context_new(Compiler *compiler, Scope *scope, Span span);

/* Makes the context of something that is computed only before the first step, such as a size or an initial value. */
Context context_initial(Compiler *compiler, Scope *scope, Span span);

/* Makes the context of a subexpression whose shape need not match that of the expression around it. */
Context context_with_own_shape(const Context *context);

/* Each reports the errors that it finds, and then returns an invalid term. */
Term *expression_resolve(const Context *context, const Expr *expr);
Term *expression_resolve_number(const Context *context, const Expr *expr); /* An array is an error. */
Term *expression_resolve_array(const Context *context, const Expr *expr);  /* The result may have any shape. */

/* Does the work of expression_resolve_array for an expression that has no `!` of its own. */
Term *expression_resolve_elements(const Context *context, const Expr *expr);

/* Checks that a term can be combined element by element with others of `shape`. If that is a scalar's, it becomes the
 * term's shape. Returns false after an error. */
bool context_join_shape(const Context *context, Shape *shape, const Term *term, Span span);

/* Checks that a term has exactly the shape of the context's frame. Returns false after an error. */
bool context_check_shape(const Context *context, const Term *term, Span span);

/* Returns the expression as it was written, cut short if it is too long for a message. */
const char *expression_text(Compiler *compiler, const Expr *expr);

/* Limits the recursion of the whole front end, and returns false after an error. If it returns true, call
 * compiler_leave afterwards. */
bool compiler_enter(Compiler *compiler, Span span);
void compiler_leave(Compiler *compiler);

static inline bool term_is_invalid(const Term *term)
{
    return term->kind == TERM_INVALID;
}

static inline bool context_has_signal(const Context *context)
{
    return context->frame.clause && !context->compiler->probing;
}

static inline Term *context_invalid_term(const Context *context)
{
    return term_invalid(context->frame.system);
}

#endif
