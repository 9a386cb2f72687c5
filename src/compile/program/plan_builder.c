/* Applies changes to the statements of a plan. A change takes the place of the statement that it replaces, and keeps
 * that one's spelling and description, so a rerun's report looks like the first run's. The program's own statements are
 * never written to. */
#include "src/compile/program/plan_builder.h"

#include "grammar/keywords.h"
#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/compile/program/plan_index.h"
#include "src/compile/program/plan_labels.h"
#include "src/compile/program/target.h"
#include "src/compile/quantity.h"
#include "stdlib/builtin.h"

#include <math.h>
#include <string.h>

static void remove_all(PlanEntry **list)
{
    for (; *list; *list = (*list)->previous)
        (*list)->statement = NULL;
}

static void replace(PlanBuilder *builder, PlanEntry *entry, const Statement *change)
{
    const Statement *old = entry->statement;
    Statement *copy = arena_copy(builder->arena, change, 1, sizeof *copy);
    copy->target = arena_copy(builder->arena, change->target, 1, sizeof *copy->target);
    copy->target->name.text = old->target->name.text;
    copy->target->name.key = old->target->name.key;
    if (change->kind == STATEMENT_DATA) {
        copy->dialect = old->dialect;
        copy->initial = old->initial;
        copy->overrides = old->overrides;
        copy->may_extend = old->may_extend;
    }
    if (old->comment)
        copy->comment = old->comment;
    entry->statement = copy;
    entry->deck = builder->deck;
    entry->numbers = NULL;
}

/* Replaces the statements of a list by one, at the place of the earliest. */
static void replace_whole(PlanBuilder *builder, PlanEntry **list, const Statement *change)
{
    for (; (*list)->previous; *list = (*list)->previous)
        (*list)->statement = NULL;
    replace(builder, *list, change);
}

static bool replace_part(PlanBuilder *builder, const Map *parts, const Statement *change)
{
    PlanEntry *entry = map_get(parts, target_identity(builder->arena, change->target));
    if (!entry || !entry->statement || !entry->statement->target->first)
        return false;
    replace(builder, entry, change);
    return true;
}

/* Returns the value of a signed number or of an index's named value, and NaN for any other expression. */
static double plain_value(const PlanBuilder *builder, const Expr *expr)
{
    if (expr->kind == EXPR_NEGATE)
        return -plain_value(builder, expr->first);
    const double *element = expr->kind == EXPR_NAME ? map_get(&builder->elements, expr->name.key) : NULL;
    return element ? *element : expr->kind == EXPR_NUMBER ? expr->number : NAN;
}

/* Changes one number of a list, as X(2)=5 does to X=1/2/3. Returns false if the change is not of that form. */
static bool replace_element(PlanBuilder *builder, const NameDefinitions *definitions, const Statement *change)
{
    PlanEntry *entry = definitions->data;
    const Statement *old = entry->statement;
    const Statement *size = definitions->declaration ? definitions->declaration->statement : NULL;
    const bool whole = !old->target->first || (old->target->count == 1 && old->target->first->kind == EXPR_SECTION &&
                                               !old->target->first->first);
    if (entry->previous || !whole || old->value->kind != EXPR_LIST || change->target->count != 1 ||
        (size && size->kind == STATEMENT_DIM && size->target->count != 1))
        return false;
    const double index = plain_value(builder, change->target->first), value = plain_value(builder, change->value);
    if (isnan(value) || !(index >= 1 && index <= (double)old->value->count) || index != floor(index))
        return false;
    if (!entry->numbers) {
        Statement *copy = arena_copy(builder->arena, old, 1, sizeof *copy);
        copy->value = arena_copy(builder->arena, old->value, 1, sizeof *copy->value);
        copy->value->numbers = entry->numbers =
            arena_copy(builder->arena, old->value->numbers, old->value->count, sizeof(double));
        entry->statement = copy;
    }
    entry->numbers[(size_t)index - 1] = value;
    return true;
}

/* The result is a list, so that a later change may replace one of its numbers. */
static Expr *repeat(PlanBuilder *builder, const Expr *number, size_t count)
{
    double *numbers = NEW_ARRAY(builder->arena, double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = plain_value(builder, number);
    const Expr list = {.kind = EXPR_LIST, .span = number->span, .numbers = numbers, .count = count};
    return arena_copy(builder->arena, &list, 1, sizeof list);
}

/* One number for a whole array is given to each of its parts, which keep their subscripts and so their sizes. */
static void broadcast_to_parts(PlanBuilder *builder, PlanEntry *parts, const Statement *change)
{
    for (PlanEntry *entry = parts; entry; entry = entry->previous) {
        const Statement *old = entry->statement;
        Statement *copy = arena_copy(builder->arena, change, 1, sizeof *copy);
        if (old->target->first)
            copy->target = old->target;
        copy->exceptions = old->exceptions;
        copy->replaced = old->replaced ? old->replaced : old->value;
        if (old->value->kind == EXPR_LIST && expr_is_number(change->value))
            copy->value = repeat(builder, change->value, old->value->count);
        replace(builder, entry, copy);
    }
}

/* Tells whether a change is a single number for a name that takes its size, if it has one, from its data alone. */
static bool is_broadcast(const NameDefinitions *definitions, const Statement *change)
{
    const Expr *value = change->value;
    const Builtin *builtin = value->kind == EXPR_NAME && value->brackets ? builtin_find(value->name.key) : NULL;
    const bool single = value->kind != EXPR_LIST && !(builtin && builtin->flags & BUILTIN_DATA);
    return single && !change->target->first && !definitions->declaration && !definitions->equations;
}

/* Changes some elements of an array. Its old data stay, since they may be all that says which elements it has, and the
 * compiler lets the change prevail over them. `labelled` is needed only if the change has no subscripts. */
static void override_elements(PlanBuilder *builder, const Statement *data, const Expr *labelled)
{
    Statement *copy = arena_copy(builder->arena, data, 1, sizeof *copy);
    copy->overrides = true;
    if (!data->target->first) {
        copy->target = arena_copy(builder->arena, data->target, 1, sizeof *copy->target);
        copy->target->brackets = true;
        copy->target->count = labelled->count;
        for (size_t i = 0; i < labelled->count; i++) {
            const Expr all = {.kind = EXPR_SECTION, .span = data->target->span, .next = copy->target->first};
            copy->target->first = arena_copy(builder->arena, &all, 1, sizeof all);
        }
    }
    plan_builder_add(builder, copy);
}

static bool has_plain_subscripts(const PlanBuilder *builder, const Expr *target)
{
    for (const Expr *subscript = target->first; subscript; subscript = subscript->next)
        if (isnan(plain_value(builder, subscript)))
            return false;
    return true;
}

/* Tells whether a list of one dimension, or a single number, has no such element. */
static bool lacks_element(const PlanBuilder *builder, const NameDefinitions *definitions, const Statement *whole,
                          const Expr *element)
{
    const double index = plain_value(builder, element->first);
    if (whole->value->kind != EXPR_LIST)
        return !definitions->declaration && !definitions->equations && expr_is_number(whole->value);
    return element->count == 1 && !(index >= 1 && index <= (double)whole->value->count && index == floor(index));
}

/* This is what the data of a name have so far, for deciding what to do with a change to a part of it. */
typedef struct {
    const PlanEntry *whole; /* It defines the whole array, and may be NULL. */
    bool has_wider;         /* Some of them cover several elements. */
} DataSurvey;

static DataSurvey survey_data(const PlanBuilder *builder, const NameDefinitions *definitions)
{
    DataSurvey survey = {0};
    for (const PlanEntry *entry = definitions->data; entry && !survey.whole; entry = entry->previous) {
        survey.whole = entry->statement->target->first ? NULL : entry;
        survey.has_wider |= !has_plain_subscripts(builder, entry->statement->target);
    }
    return survey;
}

/* A part that has a definition of its own replaces that, unless an earlier change would then prevail over it. One that
 * other data may cover prevails over them. Any other is added, and may make its array longer. An element that the whole
 * lacks is reported only at the end, since a later change may replace the whole. */
static void change_part(PlanBuilder *builder, NameDefinitions *definitions, const Statement *data)
{
    if (!definitions->has_overrides &&
        (replace_part(builder, &builder->data, data) || replace_element(builder, definitions, data)))
        return;
    const DataSurvey survey = survey_data(builder, definitions);
    const bool is_plain = has_plain_subscripts(builder, data->target);
    const bool is_lacking =
        is_plain && survey.whole && lacks_element(builder, definitions, survey.whole->statement, data->target);
    /* A formula for several elements may be a recurrence, which only a definition of its own can compute. */
    const bool may_overlap =
        is_plain ? survey.has_wider : expr_is_number(data->value) || data->value->kind == EXPR_LIST;
    if (!is_lacking && (survey.whole || definitions->has_overrides || may_overlap)) {
        Statement change = *data;
        change.may_extend = !survey.whole;
        override_elements(builder, &change, NULL);
        definitions->has_overrides = true;
    } else {
        plan_builder_add(builder, data);
        builder->entries.items[builder->entries.count - 1]->whole = is_lacking ? survey.whole : NULL;
    }
}

static void put_data(PlanBuilder *builder, NameDefinitions *definitions, const Statement *data)
{
    const Expr *labelled = definitions ? plan_index_labelled_target(builder, definitions) : NULL;
    if (!definitions || !definitions->data) {
        Statement *copy = arena_copy(builder->arena, data, 1, sizeof *copy);
        if (definitions && definitions->equations) {
            copy->target = arena_copy(builder->arena, data->target, 1, sizeof *copy->target);
            copy->target->name.text = definitions->spelling;
        }
        plan_builder_add(builder, copy);
    } else if (is_broadcast(definitions, data)) {
        broadcast_to_parts(builder, definitions->data, data);
    } else if (data->target->first ? labelled || plan_index_has_labels(builder, data->target)
                                   : labelled && !definitions->declaration && !definitions->equations) {
        override_elements(builder, data, labelled);
    } else if (!data->target->first) {
        replace_whole(builder, &definitions->data, data);
        definitions->has_overrides = false;
    } else {
        change_part(builder, definitions, data);
    }
}

/* The size of the array may not be known yet, so the change of an element is left to the compiler of schemes. */
static void change_declared_value(PlanBuilder *builder, Clause *clause, const Statement *data)
{
    if (data->target->first) {
        const Clause change = {expr_name(data->target), data->target, data->value, .changes = clause->changes};
        clause->changes = arena_copy(builder->arena, &change, 1, sizeof change);
    } else {
        clause->value = data->value;
        clause->changes = NULL;
    }
}

/* Changes the size of a RESOURCE or the initial value of a MEMORY. Returns false if the entry is neither. */
static bool change_clause(PlanBuilder *builder, PlanEntry *entry, const Statement *data)
{
    if (!entry || (entry->statement->kind != STATEMENT_MEMORY && entry->statement->kind != STATEMENT_RESOURCE))
        return false;
    Statement *copy = arena_copy(builder->arena, entry->statement, 1, sizeof *copy);
    for (Clause **clause = &copy->clauses; *clause; clause = &(*clause)->next) {
        *clause = arena_copy(builder->arena, *clause, 1, sizeof **clause);
        if (strcmp((*clause)->key.key, data->target->name.key) == 0)
            change_declared_value(builder, *clause, data);
    }
    entry->statement = copy;
    return true;
}

static void report_unknown(PlanBuilder *builder, const Name *name)
{
    diagnose_error(builder->diagnostics, name->span, _("the model has no %s to change"), name->text);
    if (builder->diagnostics->dropping)
        return;
    Nearest nearest = {.key = name->key};
    for (size_t i = 0; i < builder->names.capacity; i++) {
        const NameDefinitions *definitions = builder->names.entries[i].value;
        if (definitions)
            nearest_offer(&nearest, builder->names.entries[i].key, definitions->spelling);
    }
    quantity_offer(&nearest, builder->arena);
    if (keyword_find(PLACE_STATEMENT, name->key) == KEYWORD_METHOD)
        diagnose_hint(builder->diagnostics,
                      _("the method of integration is not a constant, and has a statement and an option of its own"));
    else if (nearest.best)
        diagnose_hint(builder->diagnostics, _("did you mean %s?"), nearest.best);
}

static void set_equation(PlanBuilder *builder, PlanEntry *entry, Expr *value)
{
    Statement *copy = arena_copy(builder->arena, entry->statement, 1, sizeof *copy);
    copy->value = value;
    entry->statement = copy;
}

/* Makes an array over named ranges into a constant, if all its equations are numbers, and returns whether it did. */
static bool make_labelled_constant(PlanBuilder *builder, NameDefinitions *definitions)
{
    for (const PlanEntry *entry = definitions->equations; entry; entry = entry->previous)
        if (!entry->statement || !expr_is_number(entry->statement->value) ||
            !plan_labels_select(builder, entry->statement))
            return false;
    remove_all(&definitions->data);
    for (const PlanEntry *entry = definitions->equations; entry; entry = entry->previous) {
        Statement *data = arena_copy(builder->arena, entry->statement, 1, sizeof *data);
        data->kind = STATEMENT_DATA;
        data->table = data->initial = false;
        data->target = arena_copy(builder->arena, data->target, 1, sizeof *data->target);
        data->target->index = INDEX_NONE;
        plan_builder_add(builder, data);
    }
    remove_all(&definitions->equations);
    return true;
}

/* A rate or an auxiliary whose equation is just a number is changed as a constant is. If the new value is more than a
 * number, such as a random draw, it must be computed only once, so the name becomes a real constant. So it does if the
 * change is to some of an equation's labels. Returns whether the change was made. */
static bool change_bare_number(PlanBuilder *builder, NameDefinitions *definitions, const Statement *data)
{
    PlanEntry *part =
        data->target->first ? map_get(&builder->equations, target_identity(builder->arena, data->target)) : NULL;
    const bool fits_equations =
        expr_is_number(data->value) && (!data->target->first || plan_labels_restated(builder, data));
    if (!fits_equations && make_labelled_constant(builder, definitions)) {
        put_data(builder, plan_index_find(builder, data->target->name.key), data);
        return true;
    }
    PlanEntry *const first = data->target->first ? part : definitions->equations;
    for (const PlanEntry *entry = first; entry; entry = part ? NULL : entry->previous)
        if (!entry->statement || !expr_is_number(entry->statement->value))
            return false;
    if (first && expr_is_number(data->value)) {
        for (PlanEntry *entry = first; entry; entry = part ? NULL : entry->previous)
            set_equation(builder, entry, data->value);
        return true;
    }
    if (!first || first->statement->target->first)
        return false;
    remove_all(&definitions->equations);
    put_data(builder, definitions, data);
    return true;
}

/* Tells whether the name has an initial value that differs from its equation's number. If so, a change is meant for
 * that value. An initial value that only repeats the number changes together with it. */
static bool has_own_start(const PlanBuilder *builder, const NameDefinitions *definitions)
{
    const double number = plain_value(builder, definitions->equations->statement->value);
    return definitions->data &&
           (definitions->data->previous || plain_value(builder, definitions->data->statement->value) != number);
}

/* Applies a change to a rate or an auxiliary. */
static void change_computed(PlanBuilder *builder, NameDefinitions *definitions, const Statement *data)
{
    const bool bare = expr_is_number(definitions->equations->statement->value), has_start = definitions->data != NULL;
    if (!has_own_start(builder, definitions) && change_bare_number(builder, definitions, data)) {
        if (has_start && definitions->equations)
            put_data(builder, definitions, data);
        return;
    }
    Statement *start = arena_copy(builder->arena, data, 1, sizeof *start);
    start->sets_start = bare || !has_start;
    if (start->sets_start) {
        diagnose_warning(builder->diagnostics, expr_name_span(data->target),
                         _("%s has an equation, so this sets only its start value"), definitions->spelling);
        diagnose_hint(builder->diagnostics, _("change a constant that its equation reads"));
    }
    put_data(builder, definitions, start);
}

/* Returns the change with the name of a system quantity in place of Vensim's name for it. */
static const Statement *with_own_name(PlanBuilder *builder, const Statement *data)
{
    const char *key = data->target->name.key;
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        if (quantity_vensim_keys[quantity] && strcmp(key, quantity_vensim_keys[quantity]) == 0 &&
            !plan_index_find(builder, key)) {
            Statement *copy = arena_copy(builder->arena, data, 1, sizeof *copy);
            copy->target = arena_copy(builder->arena, data->target, 1, sizeof *copy->target);
            copy->target->name.text = copy->target->name.key = quantity_names[quantity][0];
            return copy;
        }
    return data;
}

void plan_builder_change(PlanBuilder *builder, const Statement *data)
{
    data = with_own_name(builder, data);
    const Name name = expr_name(data->target);
    NameDefinitions *definitions = plan_index_find(builder, name.key);
    const bool system = plan_index_is_quantity(builder, name.key);
    if (!definitions && !system) {
        report_unknown(builder, &name);
        return;
    }
    if (definitions && system)
        remove_all(&definitions->equations);
    if (definitions && change_clause(builder, definitions->declaration, data))
        return;
    if (definitions && definitions->equations && definitions->equations->statement->type != EQUATION_LEVEL)
        change_computed(builder, definitions, data);
    else
        put_data(builder, definitions, data);
}

/* The data may be all that says which labels an array has. It then keeps them, so that none is lost unnoticed. */
static void remove_constant(PlanBuilder *builder, NameDefinitions *definitions)
{
    const Statement *data = definitions->data->statement;
    bool all_ranges = plan_labels_select(builder, data);
    for (const Expr *subscript = data->target->first; subscript && all_ranges; subscript = subscript->next)
        all_ranges = plan_index_find(builder, subscript->name.key) != NULL;
    if (all_ranges && !definitions->declaration && !definitions->data->previous && !data->exceptions) {
        const Statement size = {.kind = STATEMENT_DIM, .span = data->span, .target = data->target};
        plan_builder_add(builder, arena_copy(builder->arena, &size, 1, sizeof size));
    }
    remove_all(&definitions->data);
}

/* An auxiliary or a rate takes the place of an earlier run's constant. A level keeps that as its initial value. */
static void edit_equation(PlanBuilder *builder, NameDefinitions *definitions, const Statement *equation)
{
    if (definitions && !definitions->equations && equation->type != EQUATION_LEVEL && definitions->data &&
        definitions->data->deck != builder->deck)
        remove_constant(builder, definitions);
    if (definitions && definitions->equations && !equation->target->first) {
        replace_whole(builder, &definitions->equations, equation);
        return;
    }
    if (definitions)
        plan_labels_take(builder, definitions->equations, equation);
    if (!definitions || !replace_part(builder, &builder->equations, equation))
        plan_builder_add(builder, equation);
}

/* C makes a rate or an auxiliary into a constant. Some of its labels alone get an equation that is that value. */
static void edit_data(PlanBuilder *builder, NameDefinitions *definitions, const Statement *data)
{
    const PlanEntry *equations = definitions ? definitions->equations : NULL;
    const bool constant =
        (!data->initial && data->value->kind != EXPR_LIST) || plan_index_is_quantity(builder, data->target->name.key);
    const bool replaces = equations && constant && equations->statement->type != EQUATION_LEVEL;
    Statement *copy = arena_copy(builder->arena, data, 1, sizeof *copy);
    copy->edited = true;
    if (replaces && plan_index_has_labels(builder, data->target)) {
        copy->kind = STATEMENT_EQUATION;
        copy->type = equations->statement->type;
        edit_equation(builder, definitions, copy);
        return;
    }
    if (replaces)
        remove_all(&definitions->equations);
    if (!definitions || !change_clause(builder, definitions->declaration, copy))
        put_data(builder, definitions, copy);
}

/* A method replaces any other, and units replace those that the same name had. */
static void remove_restated(const PlanBuilder *builder, const Statement *statement)
{
    for (size_t i = 0; i < builder->entries.count; i++) {
        PlanEntry *entry = builder->entries.items[i];
        const Statement *old = entry->statement;
        if (old && old->kind == statement->kind &&
            (old->kind == STATEMENT_METHOD ||
             (old->name.key && strcmp(plan_index_key(old->name.key), plan_index_key(statement->name.key)) == 0)))
            entry->statement = NULL;
    }
}

void plan_builder_edit(PlanBuilder *builder, const Statement *statement)
{
    if (statement->kind == STATEMENT_METHOD || (statement->kind == STATEMENT_UNITS && statement->name.key))
        remove_restated(builder, statement);
    const Name name = statement->kind == STATEMENT_CALENDAR ? plan_calendar_name : statement_defined_name(statement);
    NameDefinitions *definitions = name.text ? plan_index_find(builder, name.key) : NULL;
    if (statement->kind == STATEMENT_EQUATION) {
        edit_equation(builder, definitions, statement);
    } else if (statement->kind == STATEMENT_DATA) {
        edit_data(builder, definitions, statement);
    } else if (definitions && definitions->declaration &&
               definitions->declaration->statement->kind == statement->kind) {
        definitions->declaration->statement = statement;
    } else {
        plan_builder_add(builder, statement);
    }
}

static void report_element(const PlanBuilder *builder, const Expr *element, const Statement *whole)
{
    const char *name = whole->target->name.text;
    if (whole->value->kind == EXPR_LIST)
        diagnose_error(builder->diagnostics, element->span, _("the elements of %s are numbered from 1 to %zu"), name,
                       (size_t)whole->value->count);
    else
        diagnose_error(builder->diagnostics, element->span, _("%s is a single number, so it takes no subscripts"),
                       name);
}

void plan_builder_finish(const PlanBuilder *builder, Plan *plan)
{
    for (size_t i = 0; i < builder->entries.count; i++) {
        const PlanEntry *entry = builder->entries.items[i];
        if (entry->statement && entry->whole && entry->whole->statement && !entry->whole->statement->target->first)
            report_element(builder, entry->statement->target, entry->whole->statement);
        else if (entry->statement)
            VEC_PUSH(builder->arena, plan->statements, entry->statement);
    }
}
