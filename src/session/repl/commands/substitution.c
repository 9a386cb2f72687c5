#include "src/session/repl/commands/substitution.h"

#include "grammar/print.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "src/session/document/document.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"
#include "stdlib/builtin.h"

#include <math.h>
#include <string.h>

enum { MAX_NUMBERS = 200 };

/* This is the state of putting numbers into a statement, for one element of the variable that it defines. */
typedef struct {
    Session *session;
    const Statement *statement;
    bool at_start;   /* The statement gives an initial value. */
    Map indices;     /* This maps each loop index on the left side to its value, as a double. */
    Shape sections;  /* This is the shape of the left side's axes that have no loop index. */
    size_t position; /* The element has this offset in an array of that shape. */
    size_t numbers;  /* This counts the values that have been read, to bound the work and the length of the line. */
    int range_count; /* The left side has this many named ranges, which have these labels. */
    const NamedRange *ranges[MAX_RANK];
    Label labels[MAX_RANK];
} Substitution;

static bool is_loop_index(const Plan *plan, const char *key)
{
    for (size_t i = 0; i < plan->statements.count; i++)
        if (plan->statements.items[i]->kind == STATEMENT_FOR && document_defines(plan->statements.items[i], key))
            return true;
    return false;
}

/* Returns the first loop index or named range that occurs in the expression, or NULL. */
static const Expr *find_index(const Session *session, const Expr *expr)
{
    if (expr->kind == EXPR_NAME &&
        (value_find_range(session, expr) || is_loop_index(&session->running->plan, expr->name.key)))
        return expr;
    const Expr *index = NULL;
    for (const Expr *child = expr->first; child && !index; child = child->next)
        index = find_index(session, child);
    return index;
}

static void bind_index(Substitution *substitution, const Expr *index, Domain domain, int axis, uint32_t along)
{
    Arena *arena = substitution->session->scratch;
    const NamedRange *range = value_find_range(substitution->session, index);
    if (range) {
        substitution->ranges[substitution->range_count] = range;
        substitution->labels[substitution->range_count++] = named_range_label(domain.ranges[axis], along);
    } else {
        const double value = (double)(domain.origins[axis] + along);
        map_put(&substitution->indices, arena, index->name.key, arena_copy(arena, &value, 1, sizeof value));
    }
}

/* Returns the label that a range has for this element, by itself or through a mapping, or NULL if it has none. */
static const char *bound_label(const Substitution *substitution, const NamedRange *range)
{
    for (int i = 0; i < substitution->range_count; i++)
        if (substitution->ranges[i] == range)
            return label_text(substitution->labels[i]);
    const NamedRange *mapping;
    const int followed = named_range_find_mapped(range, substitution->ranges, substitution->range_count, &mapping);
    const int64_t position = followed < 0 ? -1 : named_range_find(mapping, substitution->labels[followed]);
    return position < 0 ? NULL : range->labels[position];
}

/* Binds the indices and the ranges, and fills in `sections` and `position`, for one element of the equation's target.
 */
static void bind_element(Substitution *substitution, const Equation *equation, size_t element)
{
    Arena *arena = substitution->session->scratch;
    const Shape shape = equation->target.variable->shape;
    uint32_t *extents = NEW_ARRAY(arena, uint32_t, (size_t)shape.rank);
    substitution->sections.extents = extents;
    const Expr *written = substitution->statement->target->first;
    size_t stride = equation->target.variable->count;
    for (int i = 0; i < shape.rank; i++, written = written ? written->next : NULL) {
        stride /= shape.extents[i];
        const Subscript subscript = equation->target.subscripts[i];
        const size_t along = element / stride % shape.extents[i] - subscript.offset;
        const Expr *index = written ? find_index(substitution->session, written) : NULL;
        if (subscript.axis >= 0 && index) {
            bind_index(substitution, index, equation->domain, subscript.axis, (uint32_t)along);
        } else if (subscript.axis >= 0) {
            extents[substitution->sections.rank++] = equation->domain.extents[subscript.axis];
            substitution->position = substitution->position * equation->domain.extents[subscript.axis] + along;
        }
    }
}

/* Wraps a number in a name, so that it is printed with six digits, which keep the line readable. */
static Expr number_as_name(Arena *arena, double value)
{
    const char *text = isfinite(value) ? number_short(value).text : value_text(arena, value);
    return (Expr){.kind = EXPR_NAME, .name.text = arena_printf(arena, value < 0 ? "(%s)" : "%s", text)};
}

/* Returns the time index with which the statement reads the variable. Where none is written, it is the compiler's
 * default. */
static TimeIndex effective_time_index(const Substitution *substitution, const Expr *name, const Variable *variable)
{
    const Statement *statement = substitution->statement;
    if (substitution->at_start)
        return INDEX_NONE;
    if (statement->type == EQUATION_LEVEL && (!name->index || statement->dialect == DIALECT_DYNAMO))
        return INDEX_J;
    return !name->index && variable->kind == VARIABLE_RATE ? INDEX_JK : name->index;
}

static Expr *substitute(Substitution *substitution, const Expr *expr, bool values);

/* Evaluates a variable or a call for this element. Returns false if it has no single value for it, or if too many
 * values have been read. */
static bool read_value(Substitution *substitution, const Expr *name, double *value)
{
    Session *session = substitution->session;
    if (substitution->numbers++ >= MAX_NUMBERS)
        return false;
    const Expr *read = substitute(substitution, name, false);
    Diagnostics *ignored = diagnostics_new();
    Probe *probe = value_probe_with(session, read, ignored);
    diagnostics_free(ignored);
    if (!probe || (probe_shape(probe).rank && !shape_equal(probe_shape(probe), substitution->sections)))
        return false;
    const Run *run = substitution->at_start ? session->previous_run : session->timeline.run;
    *value = probe_evaluate(probe, run)[probe_shape(probe).rank ? substitution->position : 0];
    return true;
}

/* Tells whether a call, such as SUM or QLEN, takes whole arrays or objects. Such arguments cannot be shown as numbers,
 * so the call's result is shown instead. */
static bool is_reduction(const Builtin *builtin, const Expr *call)
{
    if (builtin && builtin->fold)
        return builtin_letter(builtin, call->count, 0) == 'l';
    return builtin && *builtin->parameters && strchr("lq", *builtin->parameters) &&
           !strpbrk(builtin->parameters, "nf") && !(builtin->routine && builtin->routine->random);
}

/* Returns a copy with numbers for the loop indices, labels for the ranges and, if `values` is set, numbers for the
 * variables. An argument that a function takes whole keeps its name. */
static Expr *substitute(Substitution *substitution, const Expr *expr, bool values)
{
    Arena *arena = substitution->session->scratch;
    Expr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    const bool named = expr->kind == EXPR_NAME;
    const double *index = named && !expr->ranging ? map_get(&substitution->indices, expr->name.key) : NULL;
    const NamedRange *range = expr->ranging ? NULL : value_find_range(substitution->session, expr);
    const char *label = range ? bound_label(substitution, range) : NULL;
    const Variable *variable =
        named ? map_get(&substitution->session->running->model->variables, expr->name.key) : NULL;
    const Builtin *builtin = named && !variable ? builtin_find(expr->name.key) : NULL;
    double value;
    if (variable && variable->kind != VARIABLE_CONSTANT && (expr->index || !variable->element_routine || values))
        copy->index = effective_time_index(substitution, expr, variable);
    if (index)
        *copy = (Expr){.kind = EXPR_NUMBER, .number = *index};
    else if (label)
        expr_set_name(copy, (Name){label, name_key(arena, label, strlen(label)), expr_name_span(expr)});
    else if (values && (variable || is_reduction(builtin, expr)) && read_value(substitution, expr, &value))
        *copy = number_as_name(arena, value);
    copy->span = expr->span;
    copy->preceding_operator = expr->preceding_operator;
    copy->next = NULL;

    size_t position = 0;
    for (Expr **child = &copy->first; *child; child = &(*child)->next, position++) {
        Expr *next = (*child)->next;
        const bool whole = builtin && !strchr("nf", builtin_letter(builtin, expr->count, position));
        *child = whole && value_find_range(substitution->session, *child)
                     ? arena_copy(arena, *child, 1, sizeof **child)
                     : substitute(substitution, *child, values && !whole);
        (*child)->next = next;
    }
    return copy;
}

const char *substitution_text(Session *session, const Statement *statement, const Equation *equation, size_t element,
                              bool at_start)
{
    Substitution substitution = {session, statement, .at_start = at_start};
    if (at_start)
        session->previous_run = timeline_start_values(&session->timeline);
    bind_element(&substitution, equation, element);
    const char first = statement->span.source->text[statement->span.start];
    const Style style = {.language =
                             (*equation->target.variable->name | first) & 0x80 ? LANGUAGE_RUSSIAN : LANGUAGE_ENGLISH};
    return print_expr(session->scratch, substitute(&substitution, statement->value, true), &style);
}
