/* An array that is not declared is as large as the subscripts on the left of its definitions reach. A constant may also
 * take its size from a list or from a data file. */
#include "src/compile/front/shape.h"

#include "runtime/base/i18n.h"
#include "src/compile/front/call.h"
#include "src/compile/front/constant.h"
#include "src/compile/front/subscript.h"
#include "src/compile/range/labels.h"

/* An extent of 0 is not known yet. */
typedef struct {
    int rank;
    uint32_t extents[MAX_AXES];
    const NamedRange *ranges[MAX_AXES]; /* A dimension that has a range has its size. */
} Sizes;

void shape_hint_fraction(Compiler *compiler, const Expr *list)
{
    const char *text = expression_text(compiler, list);
    diagnose_hint(compiler->diagnostics, _("%s is a list of two numbers; for a fraction, write (%s)"), text, text);
}

void symbol_resolve_size(Compiler *compiler, Symbol *symbol, bool find(Compiler *, Symbol *))
{
    if (symbol->size_resolution == RESOLUTION_BEGUN) {
        diagnose_error(compiler->diagnostics, symbol->name.span, _("the size of %s depends on itself"),
                       symbol->name.text);
        symbol->kind = SYMBOL_FAULTY;
    } else if (symbol->size_resolution == RESOLUTION_NONE) {
        symbol->size_resolution = RESOLUTION_BEGUN;
        if (!find(compiler, symbol))
            symbol->kind = SYMBOL_FAULTY;
        symbol->size_resolution = RESOLUTION_DONE;
    }
}

void shape_report_too_large(Compiler *compiler, const Variable *variable)
{
    const Symbol *symbol = symbol_of(compiler, variable);
    const Span span = symbol && symbol->declaration ? symbol->declaration->target->span : variable->span;
    diagnose_error(compiler->diagnostics, span, _("%s is too large: the limit is %d values in all arrays"),
                   variable->name, MAX_VALUES);
}

static bool take_rank(Compiler *compiler, const Symbol *symbol, const Expr *target, Sizes *sizes)
{
    Diagnostics *diagnostics = compiler->diagnostics;
    if (symbol->is_quantity)
        diagnose_error(diagnostics, target->span, _("%s is a system quantity, and cannot be an array"),
                       target->name.text);
    else if (!target->count || target->count > MAX_RANK)
        diagnose_error(diagnostics, target->span, _("an array has from 1 to %d dimensions"), MAX_RANK);
    else if (sizes->rank && target->count != (size_t)sizes->rank)
        diagnose_error(diagnostics, target->span, _("the definitions of %s differ in their number of subscripts"),
                       target->name.text);
    else {
        sizes->rank = (int)target->count;
        return true;
    }
    return false;
}

static bool take_declared_range(Compiler *compiler, const Expr *size, const Symbol *named, const NamedRange **range)
{
    *range = named->range;
    if (named->kind == SYMBOL_RANGE)
        return labels_check_distinct(compiler, named->range, size);
    diagnose_error(compiler->diagnostics, size->span, _("%s is a label, and a size is a number or a range"),
                   size->name.text);
    return false;
}

static bool declared_sizes(Compiler *compiler, const Symbol *symbol, Sizes *sizes)
{
    const Expr *target = symbol->declaration->target;
    if (!take_rank(compiler, symbol, target, sizes))
        return false;
    const Context context = context_initial(compiler, symbol->scope, symbol->declaration->span);
    int dimension = 0;
    for (const Expr *size = target->first; size; size = size->next, dimension++) {
        const Symbol *named = labels_symbol(&context, size);
        if (named && !take_declared_range(compiler, size, named, &sizes->ranges[dimension]))
            return false;
        int64_t value = named ? named->count : 0;
        if (!named && !constant_whole(&context, size, &value))
            return false;
        if (value < 1) {
            diagnose_error(compiler->diagnostics, size->span, _("a size must be at least 1, and this one is %lld"),
                           (long long)value);
            return false;
        }
        sizes->extents[dimension] = (uint32_t)value;
    }
    return true;
}

static void grow_extent(uint32_t *extent, int64_t last)
{
    if (last > *extent)
        *extent = last > MAX_VALUES ? MAX_VALUES + 1 : (uint32_t)last;
}

/* A number that a rerun or --set gives to a list fills that list, so it is the old value that tells the size. */
static const Expr *sizing_value(const Definition *definition)
{
    return definition->statement && definition->statement->replaced ? definition->statement->replaced
                                                                    : definition->value;
}

/* A dimension has the range that all the definitions write there, and otherwise their full range. One from another full
 * range is reported when its definition is resolved. */
static void grow_range(const Context *context, const Expr *subscript, const Expr *used, const NamedRange **range)
{
    const Symbol *symbol = labels_symbol(context, used);
    const bool own = used == subscript && symbol->kind == SYMBOL_RANGE && labels_are_distinct(symbol->range);
    if (!*range)
        *range = own ? symbol->range : labels_full_range(symbol);
    else if (!own || !named_range_equal(*range, symbol->range))
        *range = (*range)->full;
}

/* Grows the sizes to hold the elements that a definition's subscripts select. A single `*` takes the length of the list
 * on the right. */
static bool grow_to_definition(Compiler *compiler, const Symbol *symbol, const Definition *definition, Sizes *sizes)
{
    const Expr *target = definition->target;
    Context context = context_initial(compiler, symbol->scope, target->span);
    if (!take_rank(compiler, symbol, target, sizes) || !context_add_indices(&context, target, INDICES_PLAIN))
        return false;
    if (!domain_count(context.frame.indices))
        return true;
    int stars = 0;
    uint32_t *extent = sizes->extents, *starred = NULL;
    for (const Expr *subscript = target->first; subscript; subscript = subscript->next, extent++) {
        const Expr *used = labels_find_in_subscript(&context, subscript);
        if (used) {
            grow_range(&context, subscript, used, &sizes->ranges[extent - sizes->extents]);
            continue;
        }
        const ResolvedSubscript resolved = subscript_resolve(&context, subscript);
        if (resolved.kind == SUBSCRIPT_FAULTY)
            return false;
        grow_extent(extent, resolved.kind == SUBSCRIPT_ALL ? 0 : resolved.last > 1 ? resolved.last : 1);
        stars += resolved.kind == SUBSCRIPT_ALL || resolved.kind == SUBSCRIPT_SECTION;
        starred = resolved.kind == SUBSCRIPT_ALL ? extent : starred;
    }
    const Expr *value = sizing_value(definition);
    if (stars == 1 && starred && value && value->kind == EXPR_LIST)
        grow_extent(starred, (int64_t)value->count);
    return true;
}

static bool grow_to_definitions(Compiler *compiler, const Symbol *symbol, const Definitions *definitions, Sizes *sizes)
{
    for (const Definition *definition = definitions->first; definition; definition = definition->next)
        if (definition->target->brackets && !grow_to_definition(compiler, symbol, definition, sizes))
            return false;
    return true;
}

/* A value that has been replaced is resolved only for its size. Its errors do not concern this run, even if its file is
 * gone. */
static Term *resolve_silently(const Context *context, const Expr *value)
{
    Compiler *compiler = context->compiler;
    Diagnostics *const own = compiler->diagnostics;
    compiler->diagnostics = diagnostics_new();
    Term *term = expression_resolve(context, value);
    diagnostics_free(compiler->diagnostics);
    compiler->diagnostics = own;
    return term;
}

static bool data_sizes(Compiler *compiler, const Symbol *symbol, Definition *data, Sizes *sizes)
{
    const Expr *value = call_reads_data(compiler, symbol->scope, data->value) ? data->value : sizing_value(data);
    if (value->kind == EXPR_LIST && value->count > 1) {
        *sizes = (Sizes){.rank = 1};
        grow_extent(sizes->extents, (int64_t)value->count);
        return true;
    }
    if (!call_reads_data(compiler, symbol->scope, value))
        return true;
    const Context context = context_initial(compiler, symbol->scope, value->span);
    Term *term = value == data->value ? data->resolved_value = expression_resolve(&context, value)
                                      : resolve_silently(&context, value);
    for (; sizes->rank < term_shape(term).rank; sizes->rank++)
        sizes->extents[sizes->rank] = term_shape(term).extents[sizes->rank];
    return !data->resolved_value || !term_is_invalid(term);
}

static bool inferred_sizes(Compiler *compiler, const Symbol *symbol, Sizes *sizes)
{
    if (!grow_to_definitions(compiler, symbol, &symbol->equations, sizes) ||
        !grow_to_definitions(compiler, symbol, &symbol->initials, sizes))
        return false;
    for (const Definition *change = symbol->changes.first; change; change = change->next)
        if (change->statement->may_extend && !grow_to_definition(compiler, symbol, change, sizes))
            return false;
    for (int i = 0; i < sizes->rank; i++)
        if (sizes->ranges[i]) {
            sizes->extents[i] = sizes->ranges[i]->count;
        } else if (!sizes->extents[i]) {
            diagnose_error(compiler->diagnostics, symbol->name.span, _("the size of %s is not known"),
                           symbol->name.text);
            diagnose_incomplete(compiler->diagnostics);
            diagnose_hint(compiler->diagnostics, _("declare it: \"Р %s(3)\" (\"DIM %s(3)\")"), symbol->name.text,
                          symbol->name.text);
            return false;
        }
    const bool constant = symbol->view.reference.variable->kind == VARIABLE_CONSTANT && !symbol->is_quantity;
    if (sizes->rank || !constant || !symbol->initials.first)
        return true;
    return data_sizes(compiler, symbol, symbol->initials.first, sizes);
}

/* A function such as BUSY may stand before the queue or the server that it inspects, so that is given its memory
 * beforehand. */
static void mark_element(Compiler *compiler, const Symbol *symbol)
{
    const Routine *routine = NULL;
    for (const Definition *equation = symbol->equations.first; equation; equation = equation->next) {
        const Builtin *builtin = equation->value ? call_builtin(compiler, symbol->scope, equation->value) : NULL;
        if (!builtin || !(builtin->flags & BUILTIN_ELEMENT) || (routine && routine != builtin->routine))
            return;
        routine = builtin->routine;
    }
    if (routine)
        system_add_element(compiler->system, symbol->view.reference.variable, routine);
}

/* A macro's variable has the axes of the calls around it, and then its own. */
static bool apply_sizes(Compiler *compiler, Symbol *symbol, const Sizes *sizes)
{
    Frame frame = symbol->scope->frame;
    if (!indices_check_axis_count(compiler->diagnostics, frame.indices.count + sizes->rank, symbol->name.span))
        return false;
    frame.shape = shape_new_labelled(compiler->system->arena, sizes->rank, sizes->extents, sizes->ranges);
    const Domain domain = frame_domain(&frame);
    Variable *variable = symbol->view.reference.variable;
    const size_t count = domain.count ? domain_count(domain) : 0;
    if (compiler->array_values + count > MAX_VALUES) {
        shape_report_too_large(compiler, variable);
        return false;
    }
    compiler->array_values += count;
    variable_set_shape(variable, domain_shape(domain, 0));
    symbol->view = (View){frame_reference(&frame, variable, WHEN_NOW), frame.indices.count, frame.shape};
    mark_element(compiler, symbol);
    return true;
}

const NamedRange *shape_index_labels(Compiler *compiler, Scope *scope, const Expr *subscript, uint32_t extent)
{
    Symbol *index = subscript->kind == EXPR_NAME ? scope_find(compiler, scope, subscript->name.key) : NULL;
    index = index && index->kind == SYMBOL_ENUMERATOR ? index->index : index;
    const bool named =
        index && index->kind == SYMBOL_INDEX && index->size_resolution != RESOLUTION_BEGUN && index->declaration->names;
    return named && index_resolve_range(compiler, index) && index->count == extent ? index->range : NULL;
}

/* A dimension takes its labels from the first definition that has some there. */
static void take_index_labels(Compiler *compiler, const Symbol *symbol, const Definitions *definitions, Sizes *sizes)
{
    for (const Definition *definition = definitions->first; definition; definition = definition->next) {
        int i = 0;
        for (const Expr *name = definition->target->first; name && i < sizes->rank; name = name->next, i++)
            if (!sizes->ranges[i])
                sizes->ranges[i] = shape_index_labels(compiler, symbol->scope, name, sizes->extents[i]);
    }
}

static bool find_shape(Compiler *compiler, Symbol *symbol)
{
    if (!compiler_enter(compiler, symbol->name.span))
        return false;
    Sizes sizes = {0};
    const bool sized =
        symbol->declaration ? declared_sizes(compiler, symbol, &sizes) : inferred_sizes(compiler, symbol, &sizes);
    if (sized) {
        take_index_labels(compiler, symbol, &symbol->equations, &sizes);
        take_index_labels(compiler, symbol, &symbol->initials, &sizes);
    }
    compiler_leave(compiler);
    return sized && apply_sizes(compiler, symbol, &sizes);
}

bool symbol_resolve_shape(Compiler *compiler, Symbol *symbol)
{
    if (symbol->kind != SYMBOL_VARIABLE)
        return symbol->kind == SYMBOL_ARGUMENT;
    symbol_resolve_size(compiler, symbol, find_shape);
    return symbol->kind == SYMBOL_VARIABLE;
}
