/* A subscript that is a constant, or an index plus a constant, becomes part of a reference, so that the back end knows
 * which elements it touches. Any other is computed during the run. */
#include "src/compile/front/subscript.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/compile/front/constant.h"
#include "src/compile/front/shape.h"

static bool find_range(Compiler *compiler, Symbol *index)
{
    const Statement *statement = index->declaration;
    const Context context = context_initial(compiler, index->scope, statement->span);
    const Expr *low = statement->value->first;
    int64_t last;
    if (!constant_whole(&context, low, &index->first) || !constant_whole(&context, low->next, &last))
        return false;

    /* From 2 to 1 is no turn at all, which the rest of a row of one element needs. */
    if (last < index->first - 1) {
        diagnose_error(compiler->diagnostics, statement->value->span,
                       _("the index %s cannot run from %lld down to %lld"), index->name.text, (long long)index->first,
                       (long long)last);
        diagnose_hint(compiler->diagnostics,
                      _("write the smaller end first: the order of computing is found by itself"));
        return false;
    }
    index->count = (uint32_t)(last - index->first + 1);
    size_t names = 0;
    for (const Expr *name = statement->names; name; name = name->next)
        names++;
    if (names && names != index->count) {
        diagnose_error(compiler->diagnostics, statement->span,
                       _("the number of values of %s is %u, but the number of their names is %zu"), index->name.text,
                       (unsigned)index->count, names);
        return false;
    }
    return true;
}

bool index_range(Compiler *compiler, Symbol *index)
{
    symbol_measure(compiler, index, find_range);
    return index->kind == SYMBOL_INDEX;
}

int context_axis(const Context *context, const Symbol *index)
{
    for (int axis = 0; context->indices && axis < context->frame.indices.count; axis++)
        if (context->indices[axis] == index)
            return axis;
    return -1;
}

bool check_axes(const Context *context, int count, Span span)
{
    if (count > MAX_AXES)
        diagnose_error(context->compiler->diagnostics, span,
                       _("the indices and the arrays around this place have more than %d dimensions in all"), MAX_AXES);
    return count <= MAX_AXES;
}

static void add_axis(Context *context, const Symbol *index)
{
    const Domain old = context->frame.indices;
    const size_t count = (size_t)old.count + 1;
    uint32_t *extents = NEW_ARRAY(context->frame.system->arena, uint32_t, count);
    int64_t *origins = NEW_ARRAY(context->frame.system->arena, int64_t, count);
    const Symbol **indices = NEW_ARRAY(context->compiler->arena, const Symbol *, count);
    for (int i = 0; i < old.count; i++) {
        extents[i] = old.extents[i];
        origins[i] = old.origins[i];
        indices[i] = context->indices ? context->indices[i] : NULL;
    }
    extents[old.count] = index->count;
    origins[old.count] = index->first;
    indices[old.count] = index;
    context->frame.indices = (Domain){(int)count, extents, origins};
    context->indices = indices;
}

bool context_add_indices(Context *context, const Expr *name)
{
    for (const Expr *child = name->first; child; child = child->next) {
        Symbol *symbol =
            child->kind == EXPR_NAME ? scope_find(context->compiler, context->scope, child->name.key) : NULL;
        if (symbol && symbol->kind == SYMBOL_INDEX && context_axis(context, symbol) < 0) {
            if (!index_range(context->compiler, symbol) ||
                !check_axes(context, context->frame.indices.count + 1, child->span))
                return false;
            add_axis(context, symbol);
        }
        if (!context_add_indices(context, child))
            return false;
    }
    return true;
}

/* Whether a term is a constant, or one axis plus a constant. */
static bool find_affine(Compiler *compiler, Term *term, int *axis, double *offset)
{
    double part;
    *axis = -1;
    *offset = 0;
    if (!term->varying)
        return constant_value(compiler, term, offset);
    while (term->fixed && term->kind == TERM_OP && (term->op == OP_ADD || term->op == OP_SUBTRACT)) {
        const int moving = term->op == OP_ADD && !term->operands[0]->varying;
        if (!constant_value(compiler, term->operands[!moving], &part))
            return false;
        *offset += term->op == OP_ADD ? part : -part;
        term = term->operands[moving];
    }
    if (term->kind != TERM_AXIS)
        return false;
    *axis = term->axis;
    return true;
}

static Pick pick_section(const Context *context, const Expr *section)
{
    Pick pick = {.kind = PICK_SECTION, .axis = -1};
    if (!section->first)
        return (Pick){.kind = PICK_ALL, .axis = -1};
    if (!constant_whole(context, section->first, &pick.first) ||
        !constant_whole(context, section->first->next, &pick.last))
        return (Pick){0};
    if (pick.last < pick.first) {
        diagnose_error(context->compiler->diagnostics, section->span, _("the section from %lld to %lld is empty"),
                       (long long)pick.first, (long long)pick.last);
        return (Pick){0};
    }
    return pick;
}

Pick pick_resolve(const Context *context, const Expr *subscript)
{
    if (subscript->kind == EXPR_SECTION)
        return pick_section(context, subscript);
    Pick pick = {.kind = PICK_COMPUTED, .term = resolve_number(context, subscript)};
    double offset;
    if (is_invalid(pick.term))
        return (Pick){0};
    if (find_affine(context->compiler, pick.term, &pick.axis, &offset)) {
        pick.kind = PICK_ONE;
        pick.first = (int64_t)fmax(-MAX_STEPS, fmin(MAX_STEPS, floor(offset + 0.5)));
        pick.last = pick.first + (pick.axis >= 0 ? context->frame.indices.extents[pick.axis] - 1 : 0);
    }
    return pick;
}

static bool check_rank(const Context *context, const Expr *name, Shape shape)
{
    Diagnostics *diagnostics = context->compiler->diagnostics;
    if (!shape.rank) {
        diagnose_error(diagnostics, name->span, _("%s is a single number, so it takes no subscripts"), name->name.text);
        diagnose_hint(diagnostics, _("to multiply, write %s*(…); to make it an array, declare it with Р (DIM)"),
                      name->name.text);
    } else if (name->count != (size_t)shape.rank) {
        diagnose_error(diagnostics, name->span,
                       P_("%s has the shape %s, so it takes %d subscript",
                          "%s has the shape %s, so it takes %d subscripts", shape.rank),
                       name->name.text, shape_text(context->compiler->arena, shape), shape.rank);
        diagnose_hint(diagnostics, _("a * stands for all of a dimension"));
    }
    return shape.rank && name->count == (size_t)shape.rank;
}

/* An index that runs off the end is let through where a selection may pass it over, and is then checked by the run. */
static Pick pick_within(const Context *context, const Expr *name, const Expr *subscript, uint32_t extent)
{
    Pick pick = subscript ? pick_resolve(context, subscript) : (Pick){.kind = PICK_ALL};
    if (pick.kind == PICK_ALL)
        return (Pick){.kind = PICK_SECTION, .axis = -1, .first = 1, .last = extent};
    if (pick.kind == PICK_FAULTY || pick.kind == PICK_COMPUTED || (pick.first >= 1 && pick.last <= extent))
        return pick;
    if (pick.axis >= 0 && context->selectable) {
        pick.kind = PICK_COMPUTED;
        return pick;
    }
    Diagnostics *diagnostics = context->compiler->diagnostics;
    diagnose_error(diagnostics, subscript ? subscript->span : name->span,
                   _("the subscript %lld of %s is out of the range from 1 to %u"),
                   (long long)(pick.first < 1 ? pick.first : pick.last), name->name.text, (unsigned)extent);
    if (pick.axis >= 0)
        diagnose_hint(diagnostics, _("use an index with a shorter range, and give the end its own equation"));
    return (Pick){0};
}

static Term *computed_shift(const Context *context, const Expr *name, Term *subscript, uint32_t extent, double stride)
{
    System *system = context->frame.system;
    const Use use = {.site = {.name = name->name.text, .span = name->span}, .extent = extent};
    Term *place = term_use(system, OP_SUBSCRIPT, use, 1, &subscript);
    return term_binary(system, OP_MULTIPLY, place, term_number(system, stride));
}

/* Puts each pick in place of the axis of the view that it stands for. */
static void substitute(const Context *context, const Expr *name, const View *view, const Pick *picks,
                       Selection *selection)
{
    System *system = context->frame.system;
    const Shape stored = view->reference.variable->shape;
    Subscript *subscripts =
        arena_copy(system->arena, view->reference.subscripts, (size_t)stored.rank, sizeof *subscripts);
    double stride = 1;
    for (int i = stored.rank - 1; i >= 0; stride *= stored.extents[i--]) {
        const int dimension = subscripts[i].axis - view->outer;
        if (dimension < 0)
            continue;
        const Pick *pick = &picks[dimension];
        if (pick->kind != PICK_COMPUTED) {
            subscripts[i] = (Subscript){pick->axis, subscripts[i].offset + (uint32_t)(pick->first - 1), 1};
            continue;
        }
        subscripts[i] = (Subscript){-1, subscripts[i].offset, view->shape.extents[dimension]};
        Term *shift = computed_shift(context, name, pick->term, subscripts[i].width, stride);
        selection->shift = selection->shift ? term_binary(system, OP_ADD, selection->shift, shift) : shift;
    }
    selection->reference.subscripts = subscripts;
}

bool select_part(const Context *context, const Expr *name, const View *view, Selection *selection)
{
    *selection = (Selection){.reference = view->reference};
    if (name->brackets && !check_rank(context, name, view->shape))
        return false;
    if (!view->shape.rank)
        return true;

    Pick picks[MAX_AXES];
    uint32_t extents[MAX_AXES];
    int rank = 0;
    bool sound = true;
    const Expr *subscript = name->first;
    for (int i = 0; i < view->shape.rank; i++, subscript = subscript ? subscript->next : NULL) {
        picks[i] = pick_within(context, name, subscript, view->shape.extents[i]);
        sound &= picks[i].kind != PICK_FAULTY;
        if (picks[i].kind == PICK_SECTION) {
            picks[i].axis = context->frame.indices.count + rank;
            extents[rank++] = (uint32_t)(picks[i].last - picks[i].first + 1);
        }
    }
    if (!sound || !check_axes(context, context->frame.indices.count + rank, name->span))
        return false;
    selection->shape = name->brackets ? shape_new(context->frame.system->arena, rank, extents) : view->shape;
    substitute(context, name, view, picks, selection);
    return true;
}

Shape section_shape(const Context *context, const Expr *name, Symbol *symbol)
{
    if (!symbol_shape(context->compiler, symbol))
        return SCALAR;
    const Shape whole = symbol->view.shape;
    if (!name->brackets || name->count != (size_t)whole.rank)
        return name->brackets ? SCALAR : whole;
    uint32_t extents[MAX_AXES];
    int rank = 0, dimension = 0;
    for (const Expr *subscript = name->first; subscript; subscript = subscript->next, dimension++) {
        if (subscript->kind != EXPR_SECTION)
            continue;
        const Pick pick = pick_within(context, name, subscript, whole.extents[dimension]);
        if (pick.kind == PICK_FAULTY)
            return SCALAR;
        extents[rank++] = (uint32_t)(pick.last - pick.first + 1);
    }
    return shape_new(context->frame.system->arena, rank, extents);
}
