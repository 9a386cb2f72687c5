#include "src/compile/range/partition.h"

#include "runtime/base/i18n.h"
#include "src/compile/front/call.h"
#include "src/compile/front/shape.h"
#include "src/compile/range/labels.h"

Partition partition_new(const Context *whole, int first_axis)
{
    Partition partition = {.whole = *whole, .first_axis = first_axis};
    bool all_ranges = true;
    for (int axis = first_axis; axis < whole->frame.indices.count; axis++)
        all_ranges &= whole->indices[axis].index->kind == SYMBOL_RANGE;
    partition.whole.paired_axes = all_ranges ? whole->frame.indices.count - first_axis : 0;
    return partition;
}

static uint32_t extent_of(const Partition *partition, int axis)
{
    return partition->whole.frame.indices.extents[axis];
}

static void cut_at(Partition *partition, int axis, uint32_t value)
{
    if (!partition->cuts[axis])
        partition->cuts[axis] = NEW_ARRAY(partition->whole.compiler->arena, bool, extent_of(partition, axis));
    partition->cuts[axis][value] = true;
}

/* Cuts a range's axis wherever its label is not the next one of `order`. */
static void cut_for_range(Partition *partition, const Expr *name, const Symbol *symbol, const NamedRange *order)
{
    const Context *whole = &partition->whole;
    const RangeBinding binding = context_range_binding(whole, symbol, name->ranging);
    if (binding.axis < partition->first_axis || (!binding.mapping && order == symbol->range) ||
        order->full != symbol->range->full)
        return;
    int64_t previous = -1;
    for (uint32_t value = 0; value < extent_of(partition, binding.axis); value++) {
        const int64_t own = context_bound_position(whole, binding, value);
        const int64_t position =
            own < 0 ? -1 : named_range_find(order, named_range_label(symbol->range, (uint32_t)own));
        if (value && position != previous + 1)
            cut_at(partition, binding.axis, value);
        previous = position;
    }
}

/* Returns the shape of the array whose subscripts are an expression's children, or that of a single number. */
static Shape subscripted_shape(const Context *context, const Expr *expr)
{
    Symbol *symbol = expr->kind == EXPR_NAME ? scope_find(context->compiler, context->scope, expr->name.key) : NULL;
    const bool known =
        symbol && symbol->size_resolution != RESOLUTION_BEGUN && symbol_resolve_shape(context->compiler, symbol);
    return known && (size_t)symbol->view.shape.rank == expr->count ? symbol->view.shape : SCALAR;
}

/* A range that is not a subscript of a labelled dimension gives its label's place. */
static void cut_within(Partition *partition, const Expr *expr, const NamedRange *order)
{
    const Context *whole = &partition->whole;
    const Symbol *symbol = labels_symbol(whole, expr);
    if (symbol && symbol->kind == SYMBOL_RANGE)
        cut_for_range(partition, expr, symbol, order ? order : symbol->range->full);
    const Shape shape = expr->first ? subscripted_shape(whole, expr) : SCALAR;
    size_t place = 0;
    for (const Expr *child = expr->first; child; child = child->next, place++)
        if (!index_is_whole_list(whole, child) || !call_takes_list(whole, expr, place))
            cut_within(partition, child, shape_range(shape, (int)place));
}

void partition_cut(Partition *partition, const Expr *expr)
{
    const Context *whole = &partition->whole;
    if (whole->compiler->model->ranges.count && whole->frame.indices.count > partition->first_axis)
        cut_within(partition, expr, NULL);
}

void partition_keep_order(Partition *partition)
{
    int last_cut = -1;
    for (int axis = partition->first_axis; axis < partition->whole.frame.indices.count; axis++)
        last_cut = partition->cuts[axis] ? axis : last_cut;
    for (int axis = partition->first_axis; axis < last_cut; axis++)
        for (uint32_t value = 1;
             partition->whole.indices[axis].index->kind == SYMBOL_RANGE && value < extent_of(partition, axis); value++)
            cut_at(partition, axis, value);
}

/* Exceptions */

static bool includes(const Symbol *member, Label label)
{
    return member->kind == SYMBOL_RANGE ? named_range_find(member->range, label) >= 0
                                        : member->label.place == label.place;
}

static bool cut_for_member(Partition *partition, const Expr *subscript, const Expr *member)
{
    const Context *whole = &partition->whole;
    Diagnostics *diagnostics = whole->compiler->diagnostics;
    const Symbol *own = labels_symbol(whole, subscript), *excepted = labels_symbol(whole, member);
    if (!own) {
        diagnose_error(diagnostics, subscript->span,
                       _("a definition with exceptions has a range or a label for each subscript"));
        return false;
    }
    if (!excepted || labels_full_range(excepted) != labels_full_range(own)) {
        diagnose_error(diagnostics, member->span, _("%s is not a label or a subrange of %s"), member->name.text,
                       labels_full_range(own)->name);
        return false;
    }
    const int axis = context_axis(whole, own, false);
    for (uint32_t i = 1; axis >= 0 && i < own->count; i++)
        if (includes(excepted, named_range_label(own->range, i)) !=
            includes(excepted, named_range_label(own->range, i - 1)))
            cut_at(partition, axis, i);
    return true;
}

bool partition_except(Partition *partition, const Expr *target, const Expr *exceptions)
{
    partition->target = target;
    partition->exceptions = exceptions;
    for (const Expr *tuple = exceptions; tuple; tuple = tuple->next) {
        if (tuple->count != target->count) {
            diagnose_error(partition->whole.compiler->diagnostics, tuple->span,
                           _("an exception has a label or a range for each subscript of %s"), target->name.text);
            return false;
        }
        for (const Expr *member = tuple->first, *own = target->first; member; member = member->next, own = own->next)
            if (!cut_for_member(partition, own, member))
                return false;
    }
    return true;
}

static bool matches(const Partition *partition, const Expr *tuple)
{
    const Context *whole = &partition->whole;
    const Expr *subscript = partition->target->first;
    for (const Expr *member = tuple->first; member; member = member->next, subscript = subscript->next) {
        const Symbol *own = labels_symbol(whole, subscript);
        const int axis = context_axis(whole, own, false);
        if (!includes(labels_symbol(whole, member),
                      axis < 0 ? own->label : named_range_label(own->range, partition->starts[axis])))
            return false;
    }
    return true;
}

static bool is_excepted(const Partition *partition)
{
    for (const Expr *tuple = partition->exceptions; tuple; tuple = tuple->next)
        if (matches(partition, tuple))
            return true;
    return false;
}

/* The parts in turn */

static uint32_t end_of_run(const Partition *partition, int axis, uint32_t start)
{
    uint32_t end = partition->cuts[axis] ? start + 1 : extent_of(partition, axis);
    while (end < extent_of(partition, axis) && !partition->cuts[axis][end])
        end++;
    return end;
}

static bool check_count(const Partition *partition)
{
    Compiler *compiler = partition->whole.compiler;
    size_t parts = 1;
    for (int axis = partition->first_axis; axis < partition->whole.frame.indices.count && parts <= MAX_PARTS; axis++) {
        size_t runs = 1;
        for (uint32_t value = 0; partition->cuts[axis] && value < extent_of(partition, axis); value++)
            runs += partition->cuts[axis][value];
        parts *= runs;
    }
    if (compiler->extra_parts + parts - 1 < MAX_PARTS) {
        compiler->extra_parts += parts - 1;
        return true;
    }
    diagnose_error(compiler->diagnostics, partition->whole.frame.span,
                   _("with this statement, subranges would cut the model into over %d parts"), MAX_PARTS);
    diagnose_hint(compiler->diagnostics, _("order the full range so that the labels of a subrange stand together"));
    return false;
}

static bool advance(Partition *partition)
{
    const Diagnostics *diagnostics = partition->whole.compiler->diagnostics;
    if (!partition->begun) {
        partition->begun = true;
        partition->errors = diagnostics->errors;
        return check_count(partition);
    }
    for (int axis = partition->whole.frame.indices.count - 1; axis >= partition->first_axis; axis--) {
        partition->starts[axis] = end_of_run(partition, axis, partition->starts[axis]);
        if (partition->starts[axis] < extent_of(partition, axis))
            return diagnostics->errors == partition->errors;
        partition->starts[axis] = 0;
    }
    return false;
}

bool partition_next(Partition *partition, Context *part)
{
    do {
        if (!advance(partition))
            return false;
    } while (is_excepted(partition));
    partition->given++;
    *part = partition->whole;
    for (int axis = partition->first_axis; axis < part->frame.indices.count; axis++) {
        const uint32_t start = partition->starts[axis];
        if (partition->cuts[axis])
            context_narrow_axis(part, axis, start, end_of_run(partition, axis, start) - start);
    }
    return true;
}
