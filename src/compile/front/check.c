/* If an array has few equations, the bounding boxes of their targets show that they cover it, whatever its length. Each
 * element is looked at only if there are many equations, or if that test fails. */
#include "src/compile/front/check.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "src/compile/back/slice.h"
#include "src/compile/front/shape.h"
#include "src/compile/quantity.h"

#include <stdlib.h>

enum { MAX_BOXES = 64 };

/* Tells whether each point of an equation defines a different element. */
static bool uses_every_axis(const Equation *equation)
{
    unsigned used = 0;
    for (int i = 0; i < equation->target.variable->shape.rank; i++)
        if (equation->target.subscripts[i].axis >= 0)
            used |= 1U << equation->target.subscripts[i].axis;
    for (int axis = 0; axis < equation->domain.count; axis++)
        if (!(used >> axis & 1) && equation->domain.extents[axis] > 1)
            return false;
    return true;
}

static bool boxes_cover(Arena *arena, const Variable *variable, const Equations *equations)
{
    if (equations->count > MAX_BOXES)
        return false;
    EquationSlice slices[MAX_BOXES];
    size_t points = 0;
    for (size_t i = 0; i < equations->count; i++) {
        slices[i] = slice_whole(arena, equations->items[i]);
        points += domain_count(equations->items[i]->domain);
        if (!uses_every_axis(equations->items[i]))
            return false;
        for (size_t j = 0; j < i; j++)
            if (slices_overlap(slices[i], &slices[i].equation->target, slices[j], &slices[j].equation->target))
                return false;
    }
    return points == variable->count;
}

/* If `overlap` is set, that equation defines the element a second time. Otherwise the element is the first that is not
 * defined, or is the variable's count if all are. */
typedef struct {
    size_t element;
    const Equation *overlap;
} CoverageError;

/* Sets `defined` for each element that the equations define. */
static CoverageError find_coverage_error(const Variable *variable, const Equations *equations, bool *defined)
{
    CoverageError error = {0};
    for (size_t i = 0; i < equations->count && !error.overlap; i++) {
        const Equation *equation = equations->items[i];
        for (size_t point = 0, count = domain_count(equation->domain); point < count && !error.overlap; point++) {
            const size_t element = reference_element(&equation->target, equation->domain, point);
            if (defined[element])
                error = (CoverageError){element, equation};
            defined[element] = true;
        }
    }
    while (!error.overlap && error.element < variable->count &&
           (defined[error.element] || variable_has_hole(variable, error.element)))
        error.element++;
    return error;
}

/* The name leaves out the axes of the calls around a macro's variable, which the macro's author does not see. */
static const char *element_name(Arena *arena, const Symbol *symbol, size_t element)
{
    Variable own = *symbol->view.reference.variable;
    own.shape = symbol->view.shape;
    return variable_element_name(arena, &own, element % shape_count(own.shape));
}

static void warn_of_zero(Compiler *compiler, const Symbol *symbol, const char *name)
{
    diagnose_warning(compiler->diagnostics, symbol->name.span, _("the level %s has no initial value, and starts at 0"),
                     name);
    diagnose_hint(compiler->diagnostics, _("give it one: \"И %s=0\" (\"N %s=0\")"), name, name);
}

/* The equations of a variable say which elements it has, and those of a constant are its initial values. */
static bool may_leave_holes(const Symbol *symbol, const Equations *equations)
{
    const Variable *variable = symbol->view.reference.variable;
    if (symbol->declaration || (equations == &variable->initials && variable->equations.count))
        return false;
    for (int i = 0; i < symbol->view.shape.rank; i++)
        if (shape_range(symbol->view.shape, i))
            return true;
    return false;
}

static const bool *holes_from(Arena *arena, const bool *defined, size_t count)
{
    bool *holes = NEW_ARRAY(arena, bool, count);
    for (size_t i = 0; i < count; i++)
        holes[i] = !defined[i];
    return holes;
}

static void check_coverage(Compiler *compiler, const Symbol *symbol, const Equations *equations)
{
    Variable *variable = symbol->view.reference.variable;
    if (!equations->count || boxes_cover(compiler->arena, variable, equations))
        return;
    bool *defined = memory_alloc(variable->count, sizeof *defined);
    const CoverageError error = find_coverage_error(variable, equations, defined);
    const bool has_holes = !error.overlap && error.element < variable->count && may_leave_holes(symbol, equations);
    if (has_holes)
        variable->holes = holes_from(compiler->system->arena, defined, variable->count);
    free(defined);
    if (has_holes || error.element == variable->count)
        return;
    Diagnostics *diagnostics = compiler->diagnostics;
    const char *name = element_name(compiler->arena, symbol, error.element);
    if (error.overlap) {
        diagnose_error(diagnostics, error.overlap->span, _("%s is defined twice"), name);
        diagnose_hint(diagnostics,
                      variable->shape.rank && shape_range(variable->shape, variable->shape.rank - 1)
                          ? _("leave it out of the wider definition with EXCEPT, which stands before the =")
                          : _("the parts of an array must not overlap"));
    } else if (equations == &variable->initials && variable->kind == VARIABLE_LEVEL) {
        warn_of_zero(compiler, symbol, name);
    } else {
        diagnose_error(diagnostics, symbol->name.span,
                       equations == &variable->equations ? _("%s has no equation") : _("%s has no value"), name);
        diagnose_incomplete(diagnostics);
        diagnose_hint(diagnostics, equations == &variable->initials && variable->equations.count
                                       ? _("give an initial value to all the elements of an array, or to none")
                                       : _("every element of an array must be defined"));
    }
}

static void check_variable(Compiler *compiler, const Symbol *symbol)
{
    const Variable *variable = symbol->view.reference.variable;
    check_coverage(compiler, symbol, &variable->equations);
    check_coverage(compiler, symbol, &variable->initials);
    if (variable->kind == VARIABLE_LEVEL && !variable->initials.count)
        warn_of_zero(compiler, symbol, symbol->name.text);

    /* All its definitions may be over indices that have no values. */
    const bool defined = variable->equations.count || variable->initials.count || symbol->scope->frame.initial;
    if (!defined && symbol->view.shape.rank && !compiler->diagnostics->errors)
        diagnose_error(compiler->diagnostics, symbol->name.span, _("%s has no value"),
                       element_name(compiler->arena, symbol, 0));
}

void check_scope(Compiler *compiler, const Scope *scope)
{
    for (size_t i = 0; i < scope->symbols.count; i++) {
        const Symbol *symbol = scope->symbols.items[i];
        const size_t errors = compiler->diagnostics->errors;
        if (symbol->kind == SYMBOL_VARIABLE && !symbol->is_output_parameter && !symbol->has_syntax_error &&
            !symbol->has_faulty_target)
            check_variable(compiler, symbol);
        scope_note_call(compiler, scope, errors);
    }
}

static void hint_quantity(Compiler *compiler, const Symbol *symbol)
{
    Nearest nearest = {.key = symbol->name.key};
    quantity_offer(&nearest, compiler->arena);
    if (nearest.best)
        diagnose_hint(compiler->diagnostics, _("did you mean %s?"), nearest.best);
}

void check_unused_constants(Compiler *compiler)
{
    for (size_t i = 0; i < compiler->file_scope.symbols.count; i++) {
        const Symbol *symbol = compiler->file_scope.symbols.items[i];
        const Statement *statement = symbol->initials.first ? symbol->initials.first->statement : NULL;
        if (symbol->kind != SYMBOL_VARIABLE || symbol->is_read || symbol->is_quantity || symbol->equations.first ||
            !statement || statement->dialect != DIALECT_IMT)
            continue;
        diagnose_warning(compiler->diagnostics, symbol->name.span, _("nothing reads the constant %s"),
                         symbol->name.text);
        if (!compiler->diagnostics->dropping)
            hint_quantity(compiler, symbol);
    }
}

void check_value_limit(Compiler *compiler)
{
    const System *system = compiler->system;
    size_t values = system->value_count;
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        values += variable->shape.rank ? variable->count : 0;
        if (variable->shape.rank && values > MAX_VALUES) {
            shape_report_too_large(compiler, variable);
            return;
        }
    }
}
