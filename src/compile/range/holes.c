#include "src/compile/range/holes.h"

#include "runtime/base/i18n.h"
#include "runtime/model/element.h"
#include "src/compile/back/slice.h"

/* Searches the box that a reference's widths span from `element`, in its dimensions from `dimension` on. Returns the
 * first hole, or the variable's count if there is none. */
static size_t find_in_box(const Reference *read, size_t element, int dimension, size_t block)
{
    const Variable *variable = read->variable;
    if (dimension == variable->shape.rank)
        return variable->holes[element] ? element : variable->count;
    const size_t stride = block / variable->shape.extents[dimension];
    size_t hole = variable->count;
    for (uint32_t i = 0; i < read->subscripts[dimension].width && hole == variable->count; i++)
        hole = find_in_box(read, element + i * stride, dimension + 1, stride);
    return hole;
}

static size_t find_hole(const Term *term, Domain domain)
{
    const Reference *read = &term->reference;
    uint32_t extents[MAX_AXES];
    for (int axis = 0; axis < domain.count; axis++)
        extents[axis] = term->varying >> axis & 1 ? domain.extents[axis] : 1;
    domain.extents = extents;
    size_t hole = read->variable->count;
    for (size_t point = 0, count = domain_count(domain); point < count && hole == read->variable->count; point++)
        hole = find_in_box(read, reference_element(read, domain, point), 0, read->variable->count);
    return hole;
}

static bool check_equation(const Equation *equation, Arena *arena, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < equation->term_count; i++) {
        const Reference *read = term_reference(equation->terms[i]);
        const size_t hole = read && read->variable->holes ? find_hole(equation->terms[i], equation->domain) : SIZE_MAX;
        if (!read || hole >= read->variable->count)
            continue;
        diagnose_error(diagnostics, equation->span, _("this reads %s, which is not defined"),
                       variable_element_name(arena, read->variable, hole));
        diagnose_incomplete(diagnostics);
        diagnose_hint(diagnostics, _("define that element, or read a subrange that leaves it out"));
        return false;
    }
    return true;
}

bool holes_check_equations(const Equations *equations, Arena *arena, Diagnostics *diagnostics)
{
    bool valid = true;
    for (size_t i = 0; i < equations->count; i++)
        valid &= check_equation(equations->items[i], arena, diagnostics);
    return valid;
}

/* Returns the position, from 0, that a label or a number selects in a dimension, or -1 for any other subscript. */
static int64_t position_of(const Model *model, const Expr *subscript, Shape shape, int dimension)
{
    if (subscript->kind == EXPR_NUMBER)
        return subscript->number >= 1 && subscript->number <= shape.extents[dimension] ? llround(subscript->number) - 1
                                                                                       : -1;
    const Label *label = subscript->kind == EXPR_NAME ? map_get(&model->labels, subscript->name.key) : NULL;
    return label ? element_position(shape, dimension, *label) : -1;
}

static void check_changes(Compiler *compiler, const Symbol *symbol)
{
    const Variable *variable = symbol->view.reference.variable;
    for (const Definition *change = symbol->changes.first; change && variable->holes; change = change->next) {
        size_t element = 0;
        const Expr *subscript = change->target->first;
        for (int i = 0; subscript; subscript = subscript->next, i++) {
            const int64_t position = position_of(compiler->model, subscript, variable->shape, i);
            if (position < 0)
                break;
            element = element * variable->shape.extents[i] + (size_t)position;
        }
        if (!subscript && variable->holes[element])
            diagnose_error(compiler->diagnostics, change->target->span, _("the model has no %s to change"),
                           variable_element_name(compiler->arena, variable, element));
    }
}

void holes_check_reads(Compiler *compiler)
{
    const System *system = compiler->system;
    if (!compiler->model->ranges.count)
        return;
    holes_check_equations(&system->equations, compiler->arena, compiler->diagnostics);
    for (size_t i = 0; i < compiler->file_scope.symbols.count; i++)
        check_changes(compiler, compiler->file_scope.symbols.items[i]);
    for (size_t i = 0; i < system->variables.count; i++)
        holes_check_equations(&system->variables.items[i]->initials, compiler->arena, compiler->diagnostics);
    for (size_t i = 0; i < compiler->formulas.count; i++)
        holes_check_equations(&compiler->formulas.items[i]->equations, compiler->arena, compiler->diagnostics);
}
