#include "src/compile/import/equations.h"

#include "runtime/base/i18n.h"
#include "src/compile/import/build.h"
#include "src/compile/import/data/direct.h"
#include "src/compile/import/data/missing.h"
#include "src/compile/import/expression.h"
#include "src/compile/import/functions/calls.h"
#include "src/compile/import/functions/functions.h"
#include "src/compile/import/macros.h"
#include "src/compile/import/ranges.h"
#include "src/compile/import/symbols.h"
#include "src/compile/import/units.h"
#include "stdlib/lookup.h"

#include <string.h>

/* The left side */

static bool check_subscripts(Translation *translation, const ForeignExprs *subscripts)
{
    for (size_t i = 0; i < subscripts->count; i++) {
        const ForeignExpr *subscript = subscripts->items[i];
        const ImportSymbol *symbol =
            subscript->kind == NODE_NAME ? translation_find(translation, subscript->name.key) : NULL;
        const bool numbered = subscript->kind == NODE_NUMBER && translation->model->dialect == DIALECT_XMILE;
        if (numbered ||
            (symbol && !subscript->ranging && (symbol->kind == IMPORT_RANGE || symbol->kind == IMPORT_LABEL)))
            continue;
        if (subscript->kind == NODE_NAME && !symbol)
            translate_report_unknown(translation, subscript);
        else if (!symbol || symbol->kind != IMPORT_FAULTY)
            diagnose_error(translation->diagnostics, subscript->span, _("a range or a label is needed here"));
        return false;
    }
    return true;
}

static bool check_left_side(Translation *translation, const ForeignEquation *equation)
{
    bool valid = check_subscripts(translation, &equation->target->subscripts);
    for (size_t i = 0; valid && i < equation->exceptions.count; i++)
        valid = check_subscripts(translation, &equation->exceptions.items[i]->operands);
    return valid;
}

/* Returns the number of labels of the last range on the left, which a row of a list runs along, or 0 if there are not
 * two ranges. */
static size_t row_length(const Translation *translation, const ForeignExpr *target)
{
    size_t ranges = 0, length = 0;
    for (size_t i = 0; i < target->subscripts.count; i++) {
        const ImportRange *range = ranges_of_subscript(translation, target->subscripts.items[i]);
        ranges += range && range->count > 1;
        length = range && range->count > 1 ? range->count : length;
    }
    return ranges > 1 ? length : 0;
}

static bool check_list(Translation *translation, const ForeignEquation *equation)
{
    const ForeignExpr *list = equation->value, *target = equation->target;
    if (!list || list->kind != NODE_TUPLE)
        return true;
    if (!target->subscripts.count && list->operands.count > 1) {
        diagnose_error(translation->diagnostics, list->span, _("a single number is needed here, not a list"));
        diagnose_hint(translation->diagnostics, _("a fraction is written with a point, as in 0.5"));
        return false;
    }
    const size_t length = row_length(translation, target);
    for (size_t i = 0; length && i < list->operands.count; i++)
        if (list->operands.items[i]->begins_row && i % length) {
            diagnose_error(translation->diagnostics, list->operands.items[i - 1]->span,
                           _("a row ends here, but the number of values in each row of %s is %zu"), target->name.text,
                           length);
            return false;
        }
    return true;
}

static Expr *exceptions_of(Translation *translation, const ForeignEquation *equation)
{
    Expr *first = NULL, **end = &first;
    for (size_t i = 0; i < equation->exceptions.count; i++, end = &(*end)->next) {
        const ForeignExpr *written = equation->exceptions.items[i];
        *end = build_node(translation->arena, EXPR_TUPLE, written->span);
        for (ForeignExpr **name = written->operands.items; name < VEC_END(written->operands); name++)
            build_add(*end, build_name(translation->arena, translation_find(translation, (*name)->name.key)->name,
                                       (*name)->span));
    }
    return first;
}

/* Builds a read of a variable, at the present step, over the elements of the present equation. */
static Expr *own_elements(Translation *translation, Name name, ImportKind kind)
{
    Expr *expr = translate_subscripts(translation, name, translation->equation->target);
    expr->index = import_present_index(kind);
    return expr;
}

/* Defines those elements of a variable. */
static Statement *define(Translation *translation, Name name, ImportKind kind, Expr *value)
{
    const ForeignEquation *equation = translation->equation;
    Statement *statement = translation_define(translation, kind, own_elements(translation, name, kind),
                                              kind == IMPORT_CONSTANT ? build_timeless(value) : value, equation->span);
    statement->exceptions = exceptions_of(translation, equation);
    statement->is_helper = equation->is_helper || name.key != translation->owner->name.key;
    statement->comment = name.key == translation->owner->name.key ? equation->comment : NULL;
    return statement;
}

static void define_start(Translation *translation, Name name, Expr *value)
{
    Statement *statement = define(translation, name, IMPORT_CONSTANT, value);
    statement->initial = true;
    statement->comment = NULL;
}

/* The parts of an array share their helpers, since each helper is as large as the whole array. */
Expr *equations_helper(Translation *translation, const char *suffix, ImportKind kind, Expr *value)
{
    Arena *arena = translation->arena;
    const ImportSymbol *owner = translation->owner;
    const char *key = arena_printf(arena, "%p %s %zu", (const void *)owner, suffix, translation->equation_helpers++);
    Name *name = map_get(&translation->helpers, key);
    if (!name) {
        name = NEW(arena, Name);
        *name = translation_helper_name(translation, owner->name, suffix);
        map_put(&translation->helpers, arena, key, name);
    }
    define(translation, *name, kind, value);
    return own_elements(translation, *name, kind);
}

/* The right side */

Expr *equations_numbers(Translation *translation, const ForeignExpr *value)
{
    if (value->kind != NODE_TUPLE)
        return translate_expression(translation, value);
    double *numbers = NEW_ARRAY(translation->arena, double, value->operands.count);
    for (size_t i = 0; i < value->operands.count; i++)
        if (!foreign_is_number(value->operands.items[i], &numbers[i])) {
            const ForeignExpr *item = value->operands.items[i];
            if (!foreign_is_no_value(item)) {
                diagnose_error(translation->diagnostics, item->span, _("a number is needed here"));
                break;
            }
            numbers[i] = LOOKUP_NO_VALUE;
        }
    return value->operands.count > 1 ? build_list(translation->arena, numbers, value->operands.count, value->span)
                                     : build_number(translation->arena, numbers[0], value->span);
}

/* A level reads its flows at the previous step. A call with memory or a test input would act a step early there, so a
 * net flow that has one becomes a rate of its own. */
static void define_stock(Translation *translation, Name name, const ForeignExpr *call)
{
    Arena *arena = translation->arena;
    Expr *flow = translate_expression(translation, call->operands.items[0]);
    Expr *start = translate_expression(translation, call->operands.items[1]);
    if (translate_has_dynamic_call(translation, flow))
        flow = equations_helper(translation, "change", IMPORT_RATE, flow);
    const bool drains = flow->kind == EXPR_NEGATE;
    Expr *change = build_chain(arena, build_word(arena, "DT", call->span), OPERATOR_MULTIPLY,
                               drains ? flow->first : flow, call->span);
    Expr *sum = build_chain(arena, own_elements(translation, name, IMPORT_LEVEL),
                            drains ? OPERATOR_SUBTRACT : OPERATOR_ADD, change, call->span);
    define(translation, name, IMPORT_LEVEL, build_earlier(sum));
    define_start(translation, name, start);
}

static bool has_same_subscripts(const Expr *read, const Expr *own)
{
    for (const Expr *a = read->first, *b = own->first; a && b; a = a->next, b = b->next)
        if (a->kind != b->kind || a->ranging ||
            (a->kind == EXPR_NAME ? a->name.key != b->name.key : a->number != b->number))
            return false;
    return true;
}

static void read_own_past(Expr *expr, const Expr *own)
{
    if (expr->kind == EXPR_NAME && expr->index && expr->name.key == own->name.key && has_same_subscripts(expr, own))
        expr->index = expr->index == INDEX_KL ? INDEX_JK : INDEX_J;
    for (Expr *child = expr->first; child; child = child->next)
        read_own_past(child, own);
}

/* In the arguments of SAMPLE IF TRUE, a read of the very element that is defined gives the value that it holds. */
static void define_sample(Translation *translation, const ImportSymbol *symbol, const ForeignExpr *call)
{
    FormCall form = {.span = call->span};
    form_bind(&form, "condition", translate_expression(translation, call->operands.items[0]));
    form_bind(&form, "x", translate_expression(translation, call->operands.items[1]));
    form_bind(&form, "kept", own_elements(translation, symbol->name, symbol->kind));
    Expr *value = form_fill(translation, "HELD(IF(condition,x,kept))", &form);
    read_own_past(value, own_elements(translation, symbol->name, symbol->kind));
    define(translation, symbol->name, symbol->kind, value);
    define_start(translation, symbol->name, translate_expression(translation, call->operands.items[2]));
}

/* A smooth that is a whole equation would start from the variable's initial value, which here is only for stocks. */
static void define_active(Translation *translation, const ImportSymbol *symbol, const ForeignExpr *call)
{
    Arena *arena = translation->arena;
    Expr *value = translate_expression(translation, call->operands.items[0]);
    if (value->kind == EXPR_NAME && !value->index && functions_is_dynamic(builtin_find(value->name.key)))
        value = build_chain(arena, build_number(arena, 1, call->span), OPERATOR_MULTIPLY, value, call->span);
    define(translation, symbol->name, symbol->kind, value);
    define_start(translation, symbol->name, translate_expression(translation, call->operands.items[1]));
}

static Expr *read_data(Translation *translation, const ForeignEquation *equation)
{
    static const char *const supplied[] = {[BETWEEN_INTERPOLATE] = "DATA()",
                                           [BETWEEN_HOLD] = "DATA(\"hold\")",
                                           [BETWEEN_FORWARD] = "DATA(\"forward\")",
                                           [BETWEEN_RAW] = "DATA(\"raw\")"};
    FormCall form = {.span = equation->span};
    if (equation->kind == FOREIGN_SUPPLIED)
        return form_fill(translation, supplied[equation->reading], &form);
    tables_bind(translation, equation->target, &form);
    form_bind(&form, "x", form_fill(translation, "HELD(TIME.K)", &form));
    return form_fill(translation, tables_form(equation->reading), &form);
}

/* Returns how many of an expression's factors change in time, or 2 if it is not a sum of products. */
static int degree_in_data(const Expr *expr)
{
    const bool is_product = expr_is_chain_of(expr, OPERATOR_MULTIPLY, OPERATOR_DIVIDE);
    const bool is_linear = is_product || expr->kind == EXPR_NEGATE ||
                           expr_is_chain_of(expr, OPERATOR_ADD, OPERATOR_SUBTRACT) ||
                           (expr->kind == EXPR_NAME && strcmp(expr->name.key, "SUM") == 0);
    int degree = 0;
    for (const Expr *child = expr->first; child && !expr->index && degree < 2; child = child->next) {
        const int own = degree_in_data(child) * (is_linear && child->preceding_operator != OPERATOR_DIVIDE ? 1 : 2);
        degree = is_product ? degree + own : own > degree ? own : degree;
    }
    return expr->index ? 1 : degree;
}

/* Tells whether an expression reads a data variable that is read in another way between its times. */
static bool mixes_readings(const Translation *translation, const ForeignExpr *expr, Between reading)
{
    const ImportSymbol *symbol = expr->kind == NODE_NAME ? translation_find(translation, expr->name.key) : NULL;
    const ForeignEquation *first = symbol && symbol->equations.count ? symbol->equations.items[0] : NULL;
    bool found =
        first && (first->kind == FOREIGN_COMPUTED || first->kind == FOREIGN_SUPPLIED) && first->reading != reading;
    for (size_t i = 0; i < expr->operands.count && !found; i++)
        found = mixes_readings(translation, expr->operands.items[i], reading);
    return found;
}

/* Vensim computes := at the times of the data, and reads between those. That comes to the same only if it is linear. */
static void warn_of_data_equation(Translation *translation, const ForeignEquation *equation, const Expr *value)
{
    const int degree = degree_in_data(value);
    if (degree > (equation->reading == BETWEEN_INTERPOLATE ? 1 : 0) ||
        (degree && mixes_readings(translation, equation->value, equation->reading)))
        diagnose_warning(translation->diagnostics, equation->target->span,
                         _("%s is computed at each step, so between the times of its data it may differ from Vensim's"),
                         equation->target->name.text);
}

static Expr *value_of(Translation *translation, const ForeignEquation *equation)
{
    const ForeignExpr *value = equation->value;
    if (equation->kind == FOREIGN_SUPPLIED || symbols_reads_file(value, "data"))
        return read_data(translation, equation);
    if (symbols_reads_file(value, "constants"))
        return direct_read_constants(translation, equation->target, value);
    if (translation->owner->kind == IMPORT_CONSTANT && functions_is_initial(value))
        return translate_expression(translation, value->operands.items[0]);
    Expr *expr = equations_numbers(translation, value);
    if (equation->kind != FOREIGN_COMPUTED)
        return expr;
    warn_of_data_equation(translation, equation, expr);
    return missing_propagate(translation, value, expr);
}

static bool is_call(Translation *translation, const ForeignExpr *value, const char *key, size_t count)
{
    return value && foreign_is_call(value, key) && calls_check_count(translation, value, count);
}

/* Tells whether some part of an auxiliary has an initial value of its own. */
static bool has_start(ImportSymbol *symbol)
{
    for (size_t i = 0; !symbol->start && i < symbol->equations.count; i++) {
        const ForeignExpr *value = symbol->equations.items[i]->value;
        if (value && (foreign_is_call(value, "sample if true") || foreign_is_call(value, "active initial")))
            symbol->start = START_OWN;
    }
    symbol->start = symbol->start ? symbol->start : START_COMPUTED;
    return symbol->start == START_OWN;
}

/* An array has initial values for all its elements or for none, so a plain part may have to repeat its value as one. */
static void define_plain(Translation *translation, ImportSymbol *symbol, const ForeignEquation *equation)
{
    Expr *value = value_of(translation, equation);
    const bool is_constant = symbol->kind == IMPORT_CONSTANT, needs_start = !is_constant && has_start(symbol);
    if (value->kind == EXPR_LIST && !is_constant)
        value = equations_helper(translation, "numbers", IMPORT_CONSTANT, value);
    if (needs_start && translate_has_dynamic_call(translation, value))
        value = equations_helper(translation, "value", IMPORT_AUXILIARY, value);
    define(translation, symbol->name, symbol->kind, value)->initial =
        is_constant && (symbol->setting == SETTING_START || functions_is_initial(equation->value));
    if (needs_start)
        define_start(translation, symbol->name, build_copy(translation->arena, value));
}

static void define_variable(Translation *translation, ImportSymbol *symbol, const ForeignEquation *equation)
{
    const ForeignExpr *written = equation->value;
    const size_t errors = translation->diagnostics->errors;
    if (symbol->kind == IMPORT_LEVEL && is_call(translation, written, "integ", 2)) {
        define_stock(translation, symbol->name, written);
    } else if (symbol->kind != IMPORT_CONSTANT && is_call(translation, written, "sample if true", 3)) {
        define_sample(translation, symbol, written);
    } else if (symbol->kind != IMPORT_CONSTANT && is_call(translation, written, "active initial", 2)) {
        define_active(translation, symbol, written);
    } else if (translation->diagnostics->errors == errors && check_list(translation, equation)) {
        define_plain(translation, symbol, equation);
    }
}

static void translate_equation(Translation *translation, const ForeignEquation *equation)
{
    const bool in_file = translation->scope == &translation->file;
    if (equation->kind == FOREIGN_GROUP && in_file)
        translation_add(translation, STATEMENT_NOTE, equation->span)->text = equation->comment;
    ImportSymbol *symbol = equation->target ? map_get(&translation->scope->by_key, equation->target->name.key) : NULL;
    translation->equation = equation;
    translation->owner = symbol;
    translation->equation_helpers = 0;
    if (!symbol || symbol->kind == IMPORT_FAULTY || equation->kind == FOREIGN_CHECK ||
        !check_left_side(translation, equation))
        return;
    if (import_is_variable(symbol->kind))
        define_variable(translation, symbol, equation);
    else if (symbol->kind == IMPORT_LOOKUP)
        tables_of(translation, symbol);
    else if (symbol->kind == IMPORT_MACRO)
        macros_translate(translation, symbol, equation);
    if (in_file && symbol->kind <= IMPORT_LOOKUP)
        units_declare(translation, symbol, equation);
}

void equations_translate(Translation *translation, const ForeignEquations *equations)
{
    const ImportSymbols *symbols = &translation->scope->symbols;
    symbols_declare(translation, equations);
    for (size_t i = 0; translation->scope == &translation->file && i < symbols->count; i++) {
        if (symbols->items[i]->kind == IMPORT_RANGE)
            ranges_translate(translation, symbols->items[i]);
        if (symbols->items[i]->kind == IMPORT_MACRO)
            map_put(&translation->macros.taken, translation->arena, symbols->items[i]->name.key, symbols->items[i]);
    }
    for (size_t i = 0; i < equations->count; i++)
        translate_equation(translation, equations->items[i]);
}
