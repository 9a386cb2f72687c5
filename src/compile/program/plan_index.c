#include "src/compile/program/plan_index.h"

#include "runtime/base/memory.h"
#include "src/compile/program/target.h"
#include "src/compile/quantity.h"

#include <math.h>
#include <string.h>

const Name plan_calendar_name = {.text = "CALENDAR", .key = ""};

const char *plan_index_key(const char *key)
{
    const Quantity quantity = quantity_find(key);
    return quantity == QUANTITY_COUNT || quantity_can_be_hidden(quantity) ? key : quantity_names[quantity][0];
}

static NameDefinitions *intern_name(PlanBuilder *builder, const Name *name)
{
    const char *key = plan_index_key(name->key);
    NameDefinitions *definitions = map_get(&builder->names, key);
    if (!definitions) {
        definitions = NEW(builder->scratch, NameDefinitions);
        definitions->spelling = name->text;
        map_put(&builder->names, builder->scratch, key, definitions);
    }
    return definitions;
}

static void index_elements(PlanBuilder *builder, const Statement *range)
{
    const Expr *first = range->value->first;
    double number = first->kind == EXPR_NUMBER ? first->number : NAN;
    for (const Expr *element = range->names; element; element = element->next) {
        map_put(&builder->elements, builder->scratch, element->name.key,
                arena_copy(builder->scratch, &number, 1, sizeof number));
        number++;
    }
}

static void index_entry(PlanBuilder *builder, PlanEntry *entry)
{
    const Statement *statement = entry->statement;
    if (!statement)
        return;
    const bool data = statement->kind == STATEMENT_DATA;
    if (statement->kind == STATEMENT_MEMORY || statement->kind == STATEMENT_RESOURCE)
        for (const Clause *clause = statement->clauses; clause; clause = clause->next)
            intern_name(builder, &clause->key)->declaration = entry;
    if (statement->kind == STATEMENT_FOR)
        index_elements(builder, statement);
    if (statement->kind == STATEMENT_CALENDAR)
        intern_name(builder, &plan_calendar_name)->declaration = entry;
    builder->has_ranges |= statement->kind == STATEMENT_RANGE;
    const Name name = statement_defined_name(statement);
    if (!name.text)
        return;
    NameDefinitions *definitions = intern_name(builder, &name);
    if (!data && statement->kind != STATEMENT_EQUATION) {
        definitions->declaration = entry;
        return;
    }
    PlanEntry **list = data ? &definitions->data : &definitions->equations;
    entry->previous = *list;
    *list = entry;
    if (statement->target->first)
        map_put(data ? &builder->data : &builder->equations, builder->scratch,
                target_identity(builder->scratch, statement->target), entry);
}

/* Finds the constant that gives the seed or the warm-up under another of its names. */
static NameDefinitions *find_synonym(const PlanBuilder *builder, const char *key)
{
    const Quantity quantity = quantity_find(key);
    if (!quantity_can_be_hidden(quantity))
        return NULL;
    for (const char *const *name = quantity_names[quantity]; *name; name++) {
        NameDefinitions *definitions = map_get(&builder->names, text_key(builder->scratch, *name, strlen(*name)));
        if (definitions && !definitions->equations)
            return definitions;
    }
    return NULL;
}

NameDefinitions *plan_index_find(PlanBuilder *builder, const char *key)
{
    while (builder->indexed < builder->entries.count)
        index_entry(builder, builder->entries.items[builder->indexed++]);
    NameDefinitions *definitions = map_get(&builder->names, plan_index_key(key));
    return definitions ? definitions : find_synonym(builder, key);
}

bool plan_index_is_quantity(PlanBuilder *builder, const char *key)
{
    const Quantity quantity = quantity_find(key);
    const NameDefinitions *definitions = quantity_can_be_hidden(quantity) ? plan_index_find(builder, key) : NULL;
    return quantity != QUANTITY_COUNT && !(definitions && definitions->equations);
}

void plan_builder_add(PlanBuilder *builder, const Statement *statement)
{
    PlanEntry *entry = NEW(builder->scratch, PlanEntry);
    entry->statement = statement;
    entry->deck = builder->deck;
    VEC_PUSH(builder->scratch, builder->entries, entry);
}

bool plan_builder_has_name(PlanBuilder *builder, const char *key)
{
    return plan_index_find(builder, key) || quantity_find(key) != QUANTITY_COUNT;
}

bool plan_index_is_label(PlanBuilder *builder, const Expr *subscript)
{
    if (!builder->has_ranges || subscript->kind != EXPR_NAME || subscript->brackets ||
        map_get(&builder->elements, subscript->name.key))
        return false;
    const NameDefinitions *named = plan_index_find(builder, subscript->name.key);
    return !named || (named->declaration && named->declaration->statement->kind == STATEMENT_RANGE);
}

bool plan_index_has_labels(PlanBuilder *builder, const Expr *target)
{
    for (const Expr *subscript = target->first; subscript; subscript = subscript->next)
        if (plan_index_is_label(builder, subscript))
            return true;
    return false;
}

const Expr *plan_index_labelled_target(PlanBuilder *builder, const NameDefinitions *definitions)
{
    const PlanEntry *const lists[] = {definitions->declaration, definitions->equations, definitions->data};
    for (size_t i = 0; i < COUNT_OF(lists) && builder->has_ranges; i++)
        for (const PlanEntry *entry = lists[i]; entry; entry = entry->previous)
            if (entry->statement && entry->statement->target &&
                plan_index_has_labels(builder, entry->statement->target))
                return entry->statement->target;
    return NULL;
}
