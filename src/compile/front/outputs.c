/* Each item of a PRINT or PLOT becomes a reference to some elements of a variable. An expression is given a hidden
 * variable, which is named by its text. */
#include "src/compile/front/outputs.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/model/element.h"
#include "src/compile/front/constant.h"
#include "src/compile/front/shape.h"
#include "src/compile/front/subscript.h"
#include "src/compile/range/partition.h"
#include "src/compile/range/ranging.h"
#include "src/compile/range/title.h"

#include <string.h>

typedef struct {
    Reference reference;
    Domain domain;
    const Expr *expr;    /* This is the item if the reference is to its hidden variable, and otherwise NULL. */
    const char *symbol;  /* This is a curve's plot character, or NULL. */
    size_t graph, scale; /* A curve is drawn in this graph, against this scale. */
    Shape shown; /* If this has dimensions, it labels the elements for people, in place of the variable's own shape. */
    Span span;   /* An outcome was written here. */
} OutputItem;

typedef VEC(OutputItem) OutputList;

struct Outputs {
    OutputList columns, curves, outcomes;
};

/* Tells whether a name with its brackets makes sense as a call. An inspector with two arguments takes an object of a
 * scheme. Any other function that is newer than the first release leaves a variable of its name its scale. */
static bool may_be_call(const Context *context, const Expr *expr)
{
    Compiler *compiler = context->compiler;
    if (map_get(&compiler->macros, expr->name.key))
        return true;
    const Builtin *builtin = scope_find_builtin(compiler, expr->name.key);
    if (!builtin || !builtin_takes(builtin, expr->count))
        return false;
    if (builtin->parameters[0] != 'q')
        return builtin_is_original(expr->name.key);
    const Symbol *first =
        expr->first->kind == EXPR_NAME ? scope_find(compiler, context->scope, expr->first->name.key) : NULL;
    return first && (first->kind == SYMBOL_OBJECT || first->kind == SYMBOL_OBJECT_ARRAY);
}

/* Tells whether the brackets after a name hold the limits of its scale or, on a card, the format of its column, and so
 * are not subscripts. */
static bool has_layout_brackets(const Context *context, const Expr *expr, StatementKind kind)
{
    Symbol *symbol = expr->kind == EXPR_NAME ? scope_find(context->compiler, context->scope, expr->name.key) : NULL;
    if (!symbol || !expr->brackets || !symbol_resolve_shape(context->compiler, symbol))
        return false;
    const int rank = symbol->view.shape.rank;
    if (kind == STATEMENT_PLOT)
        return expr->count == 2 && rank < 2 && (context->on_card || !may_be_call(context, expr));
    return context->on_card && !rank;
}

static bool is_variable(const Compiler *compiler, const Term *term)
{
    return term->kind == TERM_READ && term->reference.when == WHEN_NOW && !term->reference.variable->hidden &&
           symbol_of(compiler, term->reference.variable);
}

/* An array that no definition labels takes the labels with which it is printed. */
static Shape shape_as_written(const Context *context, const Expr *name, Shape shape)
{
    const NamedRange *ranges[MAX_AXES];
    const Expr *subscript = name->first;
    for (int i = 0; i < shape.rank; i++, subscript = subscript ? subscript->next : NULL) {
        ranges[i] = shape.ranges ? shape.ranges[i] : NULL;
        if (!ranges[i] && subscript)
            ranges[i] = shape_index_labels(context->compiler, context->scope, subscript, shape.extents[i]);
    }
    return shape_new_labelled(context->compiler->arena, shape.rank, shape.extents, ranges);
}

static void add_item(Context *context, const Expr *expr, Term *term, OutputItem output, OutputList *list)
{
    Compiler *compiler = context->compiler;
    if (term_is_invalid(term))
        return;
    context->frame.shape = term_shape(term);
    output.domain = frame_domain(&context->frame);
    if (expr->kind == EXPR_NAME && is_variable(compiler, term)) {
        output.reference = term->reference;
        output.shown = shape_as_written(context, expr, term->reference.variable->shape);
    } else {
        Variable *variable = frame_add_variable(&context->frame, VARIABLE_AUXILIARY,
                                                span_text(compiler->model->arena, expr->span), expr->span);
        variable->user_written = true;
        output.reference = frame_reference(&context->frame, variable, WHEN_NOW);
        output.expr = arena_copy(compiler->arena, expr, 1, sizeof *expr);
        frame_add_equation(&context->frame, output.reference, term);
    }
    VEC_PUSH(compiler->arena, *list, output);
}

/* Adds copies of `output` for what an item selects. A name is taken part by part, so that its columns are the
 * variable's own elements. */
static void resolve_item(Context context, const Expr *expr, OutputItem output, OutputList *list)
{
    Compiler *compiler = context.compiler;
    context.call_count = NEW(compiler->expression_arena, uint64_t);
    context.address = hash_text(hash_text(0, " "), span_text(compiler->arena, expr->span));
    if (expr->kind != EXPR_NAME) {
        add_item(&context, expr, ranging_resolve(&context, expr, INDICES_ALL), output, list);
        return;
    }
    if (!context_add_indices(&context, expr, INDICES_ALL) || !domain_count(context.frame.indices))
        return;
    Partition partition = partition_new(&context, 0);
    partition_cut(&partition, expr);
    partition_keep_order(&partition);
    for (; partition_next(&partition, &context); output.symbol = NULL) {
        Context own = context_with_own_shape(&context);
        own.paired_axes = context.paired_axes;
        add_item(&context, expr, expression_resolve_elements(&own, expr), output, list);
    }
}

static void set_limit(const Context *context, const Expr *expr, double *limit)
{
    if (expr && expr->kind != EXPR_SECTION)
        constant_require(context, expr, limit);
}

static void set_limits(const Context *context, const Expr *low, const Expr *high, Scale *scale)
{
    set_limit(context, low, &scale->low);
    set_limit(context, high, &scale->high);
    const Expr *place = high ? high : low;
    if (place && scale->low == scale->high)
        diagnose_error(context->compiler->diagnostics, place->span, _("a scale cannot run from %s to %s"),
                       number_short(scale->low).text, number_short(scale->high).text);
}

/* On a card a time index means nothing in a list of outputs. */
static Expr plain_item(const Context *context, const Expr *expr, bool layout_brackets)
{
    Expr plain = layout_brackets ? expr_of_name(expr_name(expr)) : *expr;
    plain.index = context->on_card ? INDEX_NONE : expr->index;
    return plain;
}

static void add_curve(const Context *context, const Item *item, Outputs *outputs)
{
    Model *model = context->compiler->model;
    Graph *graph = &model->graphs.items[model->graphs.count - 1];
    if (item->new_scale || !graph->scales.count)
        VEC_PUSH(model->arena, graph->scales, (Scale){NAN, NAN});
    Scale *scale = &graph->scales.items[graph->scales.count - 1];
    const bool layout_brackets = has_layout_brackets(context, item->value, STATEMENT_PLOT);
    if (layout_brackets)
        set_limits(context, item->value->first, item->value->first->next, scale);
    set_limits(context, item->low, item->high, scale);

    const Expr plain = plain_item(context, item->value, layout_brackets);
    const OutputItem output = {
        .symbol = item->symbol, .graph = model->graphs.count - 1, .scale = graph->scales.count - 1};
    resolve_item(*context, &plain, output, &outputs->curves);
}

static void add_column(const Context *context, const Item *item, Outputs *outputs)
{
    const Expr plain = plain_item(context, item->value, has_layout_brackets(context, item->value, STATEMENT_PRINT));
    resolve_item(*context, &plain, (OutputItem){0}, &outputs->columns);
}

static void resolve_statement(Compiler *compiler, const Statement *statement, Outputs *outputs)
{
    Context context = context_new(compiler, &compiler->file_scope, statement->span);
    context.on_card = statement->dialect == DIALECT_DYNAMO;
    /* What follows a card's statement is often only its serial number. */
    const char *title = !context.on_card && statement->comment && *statement->comment ? statement->comment : NULL;
    if (statement->kind == STATEMENT_PLOT && statement->items)
        VEC_PUSH(compiler->model->arena, compiler->model->graphs, (Graph){.title = title});
    for (const Item *item = statement->items; item; item = item->next)
        (statement->kind == STATEMENT_PLOT ? add_curve : add_column)(&context, item, outputs);
}

static void add_outcome(Compiler *compiler, const Expr *expr, OutputList *outcomes)
{
    const size_t first = outcomes->count;
    resolve_item(context_new(compiler, &compiler->file_scope, expr->span), expr, (OutputItem){.span = expr->span},
                 outcomes);
    if (outcomes->count == first)
        return;
    const OutputItem *outcome = &outcomes->items[first];
    if (outcome->expr)
        outcome->reference.variable->user_written = false; /* Such a variable is not watched. */
    if (outcomes->count == first + 1 && domain_count(outcome->domain) == 1)
        return;
    diagnose_error(compiler->diagnostics, expr->span, _("this is an array, where a single number is needed"));
    diagnose_hint(compiler->diagnostics, _("give the subscripts of one element, or add the elements up with SUM"));
}

typedef enum { COLUMNS_LEVELS, COLUMNS_VARIABLES, COLUMNS_ALL, COLUMNS_WITH_CONSTANTS } DefaultColumns;

static bool is_printable_constant(const Symbol *symbol)
{
    if (symbol->is_quantity)
        return symbol->equations.first || symbol->initials.first;
    return !symbol->view.reference.variable->is_table;
}

static bool is_chosen(const Symbol *symbol, DefaultColumns choice)
{
    const VariableKind kind = symbol->view.reference.variable->kind;
    if (kind == VARIABLE_EXTERNAL)
        return choice >= COLUMNS_ALL && !symbol->per_signal;
    if (kind == VARIABLE_CONSTANT)
        return choice == COLUMNS_WITH_CONSTANTS && is_printable_constant(symbol);
    return choice != COLUMNS_LEVELS || kind == VARIABLE_LEVEL;
}

static void choose_columns(Compiler *compiler, DefaultColumns choice, Outputs *outputs)
{
    for (size_t i = 0; i < compiler->file_scope.symbols.count; i++) {
        const Symbol *symbol = compiler->file_scope.symbols.items[i];
        if (symbol->kind != SYMBOL_VARIABLE || !is_chosen(symbol, choice))
            continue;
        const Frame frame = {.system = compiler->system, .shape = symbol->view.shape};
        VEC_PUSH(compiler->arena, outputs->columns,
                 (OutputItem){symbol->view.reference, .domain = frame_domain(&frame)});
    }
}

Outputs *outputs_resolve(Compiler *compiler, const Plan *plan)
{
    Outputs *outputs = NEW(compiler->arena, Outputs);
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        if (statement->kind == STATEMENT_PLOT || statement->kind == STATEMENT_PRINT)
            resolve_statement(compiler, statement, outputs);
    }
    for (size_t i = 0; i < plan->outcomes.count; i++)
        add_outcome(compiler, plan->outcomes.items[i], &outputs->outcomes);
    if (plan->print_all) {
        outputs->columns.count = 0;
        choose_columns(compiler, plan->print_constants ? COLUMNS_WITH_CONSTANTS : COLUMNS_ALL, outputs);
    }
    if (!outputs->columns.count)
        outputs->columns = outputs->curves;
    for (DefaultColumns choice = COLUMNS_LEVELS; choice < COLUMNS_ALL && !outputs->columns.count; choice++)
        choose_columns(compiler, choice, outputs);
    return outputs;
}

void outputs_find_units(const Outputs *outputs, UnitChecker *checker)
{
    const OutputList *const lists[] = {&outputs->columns, &outputs->curves, &outputs->outcomes};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const OutputItem *output = lists[i]->items; output < VEC_END(*lists[i]); output++)
            if (output->expr)
                output->reference.variable->units = units_of_expression(checker, output->expr);
}

/* A name such as `X(1)` keeps its backquotes where an element of an array would have the same title. */
static const char *element_title(const Model *model, const Variable *variable, size_t element)
{
    const char *name = variable->name;
    const size_t length = strcspn(name, "(");
    const Variable *array =
        name[length] && !variable->hidden ? element_find_variable(model, name, length, model->arena) : NULL;
    const Variable spelt = {array && array->shape.rank ? name_quoted(model->arena, name) : name,
                            .shape = variable->shape};
    return variable_element_name(model->arena, &spelt, element);
}

/* Returns false if the point is a hole, which has no column. */
static bool find_column(const Model *model, const OutputItem *output, size_t point, Column *column)
{
    const Variable *variable = output->reference.variable;
    const size_t element = reference_element(&output->reference, output->domain, point);
    if (variable_has_hole(variable, element))
        return false;
    Arena *arena = model->arena;
    const char *labelled =
        output->expr ? title_with_labels(model, output->expr, variable->shape, element, arena) : NULL;
    const char *title = labelled ? labelled : element_title(model, variable, element);
    const Variable shown = {variable->name, .shape = output->shown.rank ? output->shown : variable->shape};
    *column = (Column){title,
                       shown.shape.ranges && !labelled ? variable_element_caption(arena, &shown, element) : title,
                       variable->description,
                       variable->units,
                       variable->slot + (Slot)element,
                       output->expr ? NULL : variable->name};
    return true;
}

/* The time is always the first column, and no other is given twice. */
static void list_columns(Compiler *compiler, const OutputList *columns)
{
    Model *model = compiler->model;
    bool *listed = NEW_ARRAY(compiler->arena, bool, model->slot_count);
    listed[model_slot(model, QUANTITY_TIME)] = true;
    for (size_t i = 0; i < columns->count; i++)
        for (size_t point = 0, count = domain_count(columns->items[i].domain); point < count; point++) {
            Column column;
            if (!find_column(model, &columns->items[i], point, &column) || listed[column.slot])
                continue;
            VEC_PUSH(model->arena, model->columns, column);
            listed[column.slot] = true;
        }
}

static void list_outcomes(Compiler *compiler, const OutputList *outcomes)
{
    Model *model = compiler->model;
    for (const OutputItem *outcome = outcomes->items; outcome != VEC_END(*outcomes); outcome++) {
        Column column;
        const Variable *variable = outcome->reference.variable;
        if (find_column(model, outcome, 0, &column))
            VEC_PUSH(model->arena, model->columns, column);
        else
            diagnose_error(compiler->diagnostics, outcome->span, _("this reads %s, which is not defined"),
                           variable_element_name(model->arena, variable,
                                                 reference_element(&outcome->reference, outcome->domain, 0)));
    }
}

void outputs_list(Compiler *compiler, const Outputs *outputs)
{
    Model *model = compiler->model;
    if (outputs->outcomes.count) {
        list_outcomes(compiler, &outputs->outcomes);
        model->graphs.count = 0;
        return;
    }
    list_columns(compiler, &outputs->columns);
    for (size_t i = 0; i < outputs->curves.count; i++) {
        const OutputItem *output = &outputs->curves.items[i];
        for (size_t point = 0, count = domain_count(output->domain); point < count; point++) {
            Curve curve = {.symbol = point ? NULL : output->symbol, .scale = output->scale};
            if (find_column(model, output, point, &curve.column))
                VEC_PUSH(model->arena, model->graphs.items[output->graph].curves, curve);
        }
    }
}
