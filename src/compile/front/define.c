/* The left side of a definition sets up the context: its indices and sections are the axes over which the right side
 * is resolved. */
#include "src/compile/front/define.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "src/compile/front/integration.h"
#include "src/compile/front/lint.h"
#include "src/compile/front/read.h"
#include "src/compile/front/shape.h"
#include "src/compile/front/signature.h"
#include "src/compile/front/subscript.h"
#include "src/compile/range/changes.h"
#include "src/compile/range/labels.h"
#include "src/compile/range/partition.h"

/* An element's random streams do not depend on how its array is split among equations, so long as each equation covers
 * a run of adjacent elements. */
static void address_streams(Context *context, const Symbol *symbol, const Reference *target)
{
    const Domain domain = frame_domain(&context->frame);
    const Shape shape = target->variable->shape;
    size_t strides[MAX_AXES] = {0}, first = 0, stride = 1, points = 1;
    for (int i = shape.rank - 1; i >= 0; stride *= shape.extents[i--]) {
        first += stride * target->subscripts[i].offset;
        if (target->subscripts[i].axis >= 0)
            strides[target->subscripts[i].axis] += stride;
    }
    bool adjacent = true;
    for (int axis = domain.count - 1; axis >= 0; points *= domain.extents[axis--])
        adjacent &= domain.extents[axis] == 1 || strides[axis] == points;

    const uint64_t own = hash_text(context->address, symbol->name.key);
    context->address =
        hash_number(hash_number(own, context->default_index == DEFAULT_INDEX_CURRENT), adjacent ? 0 : first + 1);
    context->first_element = adjacent ? first : 0;
}

/* Cuts a definition into parts, by its left side and the ranges on its right. Returns false if there is nothing to
 * define. */
static bool open_definition(Partition *partition, Context context, const Definition *definition)
{
    Symbol *symbol = definition->symbol;
    if (!symbol_resolve_shape(context.compiler, symbol) || symbol->has_syntax_error) {
        read_report_unknown_names(&context, &(Expr){.first = (Expr *)definition->value});
        return false;
    }
    if (!context.scope->macro)
        context.frame.owner = symbol->view.reference.variable;
    const Statement *statement = definition->statement;
    context.on_card = statement && statement->dialect == DIALECT_DYNAMO;
    const int first_axis = context.frame.indices.count;
    /* Exceptions may leave out the labels that a range repeats. If they do not, an element is found to be defined
     * twice. */
    bool valid = context_add_indices(&context, definition->target, INDICES_PLAIN) &&
                 ((statement && statement->exceptions) || labels_check_target(&context, definition->target));
    if (context.indices)
        context.shared_arrays = NEW(context.compiler->arena, Map);
    if (valid && !domain_count(context.frame.indices))
        return false;
    *partition = partition_new(&context, first_axis);
    partition_cut(partition, definition->target);
    partition_cut(partition, definition->value);
    valid = valid && partition_except(partition, definition->target, statement ? statement->exceptions : NULL);
    symbol->has_faulty_target |= !valid;
    return valid;
}

/* Sets up the context of a definition's next part, and gives its target. Returns false if there are no more. */
static bool next_target(Partition *partition, const Definition *definition, Context *context, Reference *target)
{
    Symbol *symbol = definition->symbol;
    Diagnostics *diagnostics = partition->whole.compiler->diagnostics;
    const bool has_part = partition_next(partition, context);
    Selection place;
    if (!has_part || !read_select_location(context, definition->target, symbol, &place)) {
        symbol->has_faulty_target |= has_part || diagnostics->errors > partition->errors;
        if (!partition->given && diagnostics->errors == partition->errors && definition->statement &&
            !definition->statement->edited)
            diagnose_warning(diagnostics, definition->target->span, _("the exceptions leave nothing to define here"));
        return false;
    }
    context->frame.shape = place.shape;
    context->paired_axes = place.shape.rank ? 0 : context->paired_axes;
    *context->call_count = 0;
    *target = place.reference;
    address_streams(context, symbol, target);
    return true;
}

static Term *resolve_value(const Context *context, const Definition *definition)
{
    Term *value =
        definition->resolved_value ? definition->resolved_value : expression_resolve(context, definition->value);
    const bool fits = !term_shape(value).rank || context_check_shape(context, value, definition->value->span);
    return fits ? value : context_invalid_term(context);
}

static void report_list(const Context *context, const Definition *definition, size_t needed)
{
    Compiler *compiler = context->compiler;
    const Expr *list = definition->value;
    if (needed == 1)
        diagnose_error(compiler->diagnostics, list->span, _("%s is a single number, but it is given a list"),
                       expression_text(compiler, definition->target));
    else
        diagnose_error(compiler->diagnostics, list->span,
                       _("the number of elements in %s is %zu, but the number in this list is %zu"),
                       expression_text(compiler, definition->target), needed, (size_t)list->count);
    if (needed == 1 && list->count == 2)
        shape_hint_fraction(compiler, list);
    else if (needed == 1)
        diagnose_hint(compiler->diagnostics, _("to make it an array, declare it with Р (DIM)"));
}

/* Returns the size of an axis of a part's frame in the whole statement. */
static uint32_t whole_extent(const Context *context, Domain domain, int axis)
{
    const bool indexed = context->indices && axis < context->frame.indices.count && context->indices[axis].index;
    return indexed ? context->indices[axis].index->count : domain.extents[axis];
}

/* Returns those numbers of a list that belong to a part. The list covers the axes from `outer` on. */
static const double *numbers_of_part(const Context *context, const Expr *list, Domain domain, int outer)
{
    const size_t count = shape_count(domain_shape(domain, outer));
    if (count == list->count)
        return list->numbers;
    double *numbers = NEW_ARRAY(context->frame.system->arena, double, count);
    for (size_t point = 0; point < count; point++) {
        size_t place = 0, stride = 1, rest = point;
        for (int axis = domain.count - 1; axis >= outer; rest /= domain.extents[axis--]) {
            const uint32_t first = axis < context->frame.indices.count ? context->indices[axis].first : 0;
            place += stride * (first + rest % domain.extents[axis]);
            stride *= whole_extent(context, domain, axis);
        }
        numbers[point] = list->numbers[place];
    }
    return numbers;
}

/* A list fills the statement's own axes, or else just its sections. It is repeated over the axes that come before
 * those. */
static void define_list(const Context *context, const Definition *definition, const Reference *target,
                        const ElementChanges *changes)
{
    const Frame *frame = &context->frame;
    const Domain domain = frame_domain(frame);
    const Expr *list = definition->value;
    const int outer = list->count == shape_count(frame->shape) && frame->shape.rank
                          ? frame->indices.count
                          : context->scope->frame.indices.count;
    uint32_t extents[MAX_AXES];
    for (int axis = outer; axis < domain.count; axis++)
        extents[axis - outer] = whole_extent(context, domain, axis);
    const size_t needed = shape_count((Shape){domain.count - outer, extents, NULL});
    if (list->count != needed) {
        report_list(context, definition, needed);
        frame_add_initial(frame, *target, context_invalid_term(context));
        return;
    }
    const double *numbers = numbers_of_part(context, list, domain, outer);
    if (!outer && !changes->count) {
        frame_add_list(frame, *target, numbers);
        return;
    }
    Frame around = *frame;
    around.indices.count = outer;
    Term *value = frame_numbers(&around, numbers, domain_shape(domain, outer), target->variable->name, list->span);
    frame_add_initial(frame, *target, changes_apply(changes, frame, target, value));
}

static void define_start_value(const Context *context, const Definition *definition, const Reference *target,
                               const ElementChanges *changes)
{
    const Frame *frame = &context->frame;
    if (definition->value->kind == EXPR_LIST)
        define_list(context, definition, target, changes);
    else
        frame_add_initial(frame, *target, changes_apply(changes, frame, target, resolve_value(context, definition)));
}

/* A change is given a hidden constant of its own, and is added to `changes`. Any other definition applies those. */
static void define_initial(Compiler *compiler, const Definition *definition, ElementChanges *changes)
{
    const Statement *statement = definition->statement;
    Context context =
        context_initial(compiler, definition->symbol->scope, statement ? statement->span : definition->value->span);
    Partition partition;
    if (!open_definition(&partition, context, definition))
        return;
    for (Reference target; next_target(&partition, definition, &context, &target);) {
        if (!statement || !statement->overrides) {
            define_start_value(&context, definition, &target, changes);
            continue;
        }
        Variable *values =
            frame_add_variable(&context.frame, VARIABLE_CONSTANT, target.variable->name, statement->span);
        const Reference own = frame_reference(&context.frame, values, WHEN_NOW);
        define_start_value(&context, definition, &own, &(ElementChanges){0});
        changes_add(changes, &context.frame, &target, values,
                    statement->edited || statement->may_extend || definition->symbol->equations.first ||
                        definition->symbol->declaration);
    }
}

void define_initials(Compiler *compiler, Symbol *symbol)
{
    if (symbol->initials_defined)
        return;
    symbol->initials_defined = true;
    ElementChanges changes = {0};
    for (const Definition *change = symbol->changes.first; change; change = change->next)
        define_initial(compiler, change, &changes);
    for (const Definition *definition = symbol->initials.first; definition; definition = definition->next) {
        const size_t errors = compiler->diagnostics->errors;
        define_initial(compiler, definition, &changes);
        scope_note_call(compiler, symbol->scope, errors);
    }
    changes_define_rest(&changes, &symbol->scope->frame, symbol->view.reference.variable);
}

static bool has_initial(const Compiler *compiler, const Symbol *symbol)
{
    const Variable *variable = symbol->view.reference.variable;
    return symbol->initials.first || symbol_of(compiler, variable)->initials.first;
}

/* Tells whether an equation is to be defined. A macro that is called at the start or in a clause has no steps for its
 * levels and rates to take. */
static bool is_computed(Compiler *compiler, const Definition *definition)
{
    const Symbol *symbol = definition->symbol;
    const Frame *frame = &symbol->scope->frame;
    const EquationType type = definition->statement->type;
    if (frame->clause && type != EQUATION_AUXILIARY) {
        diagnose_error(compiler->diagnostics, definition->target->span,
                       _("%s works step by step, so it can stand only in an equation"),
                       symbol->scope->macro->statement->name.text);
        return false;
    }
    return !frame->initial || (type != EQUATION_LEVEL && !symbol->initials.first);
}

static void define_level(const Context *context, const Definition *definition)
{
    if (integration_define_level(context, definition->value))
        return;
    Term *value = resolve_value(context, definition);
    const bool valid = !term_is_invalid(value);
    if (context->scope->frame.in_level)
        value = frame_from_second_step(&context->frame, *context->target, value);
    frame_add_equation(&context->frame, *context->target, value);
    if (!valid)
        return;
    lint_level(context, definition);
    integration_lint_level(context, definition);
}

static void define_equation(Compiler *compiler, const Definition *definition)
{
    const Symbol *symbol = definition->symbol;
    const bool level = definition->statement->type == EQUATION_LEVEL;
    Context context = context_new(compiler, symbol->scope, definition->statement->span);
    context.default_index = level ? DEFAULT_INDEX_PREVIOUS : DEFAULT_INDEX_BY_KIND;
    context.frame.in_level |= level;
    context.statement_value = definition->value;
    context.target_has_initial = has_initial(compiler, symbol);
    Partition partition;
    if (!is_computed(compiler, definition) || !open_definition(&partition, context, definition))
        return;
    for (Reference target; next_target(&partition, definition, &context, &target);) {
        context.target = &target;
        if (level)
            define_level(&context, definition);
        else
            frame_add_equation(&context.frame, target, resolve_value(&context, definition));
    }
}

static void define_once(Compiler *compiler, Definition *definition)
{
    if (definition->defined || !definition->value)
        return;
    definition->defined = true;
    const size_t errors = compiler->diagnostics->errors;
    define_equation(compiler, definition);
    scope_note_call(compiler, definition->symbol->scope, errors);
}

void define_equations(Compiler *compiler, Symbol *symbol)
{
    for (Definition *definition = symbol->equations.first; definition; definition = definition->next)
        define_once(compiler, definition);
}

void define_scope(Compiler *compiler, Scope *scope)
{
    for (size_t i = 0; i < scope->equations.count; i++)
        define_once(compiler, scope->equations.items[i]);
    for (size_t i = 0; i < scope->symbols.count; i++) {
        Symbol *symbol = scope->symbols.items[i];
        const size_t errors = compiler->diagnostics->errors;
        if (symbol->kind == SYMBOL_INDEX)
            index_resolve_range(compiler, symbol);
        else
            symbol_resolve_shape(compiler, symbol);
        scope_note_call(compiler, scope, errors);
        define_initials(compiler, symbol);
    }
}
