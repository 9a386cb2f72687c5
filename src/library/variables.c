#include "src/library/variables.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/text.h"
#include "runtime/scheme/layout.h"
#include "src/compile/quantity.h"
#include "src/library/model.h"
#include "src/study/parameter.h"

#include <stdlib.h>
#include <string.h>

/* An attribute has a value only while a clause looks at some signal. */
static bool is_attribute(const Model *model, const Variable *variable)
{
    const Scheme *scheme = model->scheme;
    for (size_t i = 0; scheme && variable->kind == VARIABLE_EXTERNAL && i < scheme->attributes.count; i++)
        if (scheme->attributes.items[i] == variable)
            return true;
    return false;
}

static int compare_slots(const void *left, const void *right)
{
    const Variable *a = ((const ListedVariable *)left)->variable, *b = ((const ListedVariable *)right)->variable;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

static void add_variable(VariableIndex *index, const Model *model, const Variable *variable)
{
    if (!variable->key || is_attribute(model, variable))
        return;
    const ListedVariable entry = {variable, name_distinct(model->arena, variable->name, variable->key)};
    VEC_PUSH(model->arena, index->by_slot, entry);
    if (!variable->is_helper)
        VEC_PUSH(model->arena, index->listed, entry);
}

VariableIndex variables_index(const Model *model)
{
    const System *system = &model->system;
    VariableIndex index = {0};
    for (size_t i = 0; i < system->variables.count; i++)
        if (!system_is_quantity(system, system->variables.items[i]))
            add_variable(&index, model, system->variables.items[i]);
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        add_variable(&index, model, system->quantities[quantity]);
    qsort(index.by_slot.items, index.by_slot.count, sizeof(ListedVariable), compare_slots);
    return index;
}

/* Returns the last variable that starts at or before a slot, or NULL if there is none. */
static const ListedVariable *last_up_to(const VariableIndex *index, ImitakHandle handle)
{
    size_t low = 0, high = index->by_slot.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (index->by_slot.items[middle].variable->slot <= handle)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &index->by_slot.items[low - 1] : NULL;
}

const Variable *variables_at(const VariableIndex *index, ImitakHandle handle, size_t count)
{
    const ListedVariable *entry = last_up_to(index, handle);
    const Variable *variable = entry ? entry->variable : NULL;
    const size_t element = variable ? handle - variable->slot : 0;
    return variable && element < variable->count && count <= variable->count - element ? variable : NULL;
}

/* INITIAL TIME is left out, since TIME does not keep that value. */
static const char *own_spelling(const ImitakModel *model, const char *name, Arena *arena)
{
    const char *key = name_key_of_spelling(arena, name, strlen(name));
    for (Quantity quantity = QUANTITY_DT; model->job.plan.is_foreign && quantity < QUANTITY_COUNT; quantity++)
        if (quantity_vensim_keys[quantity] && text_is_key_of(key, quantity_vensim_keys[quantity]))
            return quantity_names[quantity][0];
    return name;
}

Setting variables_find(const ImitakModel *model, const char *name, Arena *arena)
{
    const Model *compiled = model->job.model;
    const Setting respelt = parameter_find(compiled, program_respell_to_read(model->job.program, name, arena), arena);
    const Setting found =
        respelt.variable ? respelt : parameter_find(compiled, own_spelling(model, name, arena), arena);
    return found.variable && is_attribute(compiled, found.variable) ? (Setting){0} : found;
}

ImitakKind variables_kind(const Model *model, const Variable *variable)
{
    static const ImitakKind kinds[] = {[VARIABLE_CONSTANT] = IMITAK_CONSTANT, [VARIABLE_LEVEL] = IMITAK_LEVEL,
                                       [VARIABLE_RATE] = IMITAK_RATE,         [VARIABLE_AUXILIARY] = IMITAK_AUXILIARY,
                                       [VARIABLE_DERIVED] = IMITAK_CONSTANT,  [VARIABLE_EXTERNAL] = IMITAK_MEMORY};
    if (system_is_quantity(&model->system, variable))
        return IMITAK_SYSTEM;
    return variable->is_table && variable->kind == VARIABLE_CONSTANT ? IMITAK_TABLE : kinds[variable->kind];
}

/* The compiler gives a system quantity its default by whether the model defines it, and by what the others are. */
bool variables_is_parameter(const Model *model, const Variable *variable)
{
    return !system_is_quantity(&model->system, variable) &&
           parameter_is_settable(model, (Setting){variable, .has_element = variable->count > 1});
}

static ImitakVariable describe(const Model *model, const Variable *variable, const char *name)
{
    return (ImitakVariable){.name = name,
                            .units = variable->units,
                            .description = variable->description,
                            .kind = variables_kind(model, variable),
                            .is_parameter = variables_is_parameter(model, variable),
                            .rank = (size_t)variable->shape.rank,
                            .extents = variable->shape.extents,
                            .handle = variable->slot,
                            .count = variable->count};
}

static ImitakVariable one_element(ImitakVariable variable, ImitakHandle handle)
{
    variable.rank = 0;
    variable.extents = NULL;
    variable.handle = handle;
    variable.count = 1;
    return variable;
}

int imitak_variable(const ImitakModel *model, size_t index, ImitakVariable *variable)
{
    if (!imitak_model_is_valid(model) || index >= model->index.listed.count)
        return 0;
    const ListedVariable *listed = &model->index.listed.items[index];
    *variable = describe(model->job.model, listed->variable, listed->name);
    return 1;
}

/* The column of an expression counts as an auxiliary. */
int imitak_column(const ImitakModel *model, size_t index, ImitakVariable *column)
{
    if (!imitak_model_is_valid(model) || index >= model->job.model->columns.count)
        return 0;
    const Column *printed = &model->job.model->columns.items[index];
    const Variable *variable = variables_at(&model->index, printed->slot, 1);
    const ImitakVariable expression = {printed->title, printed->units, printed->description, .kind = IMITAK_AUXILIARY};
    *column = one_element(variable ? describe(model->job.model, variable, printed->title) : expression, printed->slot);
    return 1;
}

const char *imitak_label(const ImitakModel *model, ImitakHandle handle, size_t dimension, size_t position)
{
    const Variable *variable = imitak_model_is_valid(model) ? variables_at(&model->index, handle, 1) : NULL;
    if (!variable || dimension >= (size_t)variable->shape.rank || !variable->shape.ranges)
        return NULL;
    const NamedRange *range = variable->shape.ranges[dimension];
    return range && position < range->count ? range->labels[position] : NULL;
}

static void report_unknown(ImitakContext *context, const ImitakModel *model, const char *name)
{
    context_refuse(context, _("the model has no variable or element %s"), name);
    const Variable *array = parameter_variable(model->job.model, name, "(", context->arena);
    Nearest nearest = {.key = name_key_of_spelling(context->arena, name, strlen(name))};
    for (const ListedVariable *listed = model->index.listed.items; listed != VEC_END(model->index.listed); listed++)
        nearest_offer(&nearest, listed->variable->key, listed->name);
    if (array && array->shape.rank)
        diagnose_hint(context->diagnostics, _("%s has the shape %s, and its subscripts count from 1"), array->name,
                      shape_text(context->arena, array->shape));
    else if (model->job.model->scheme && strchr(name, '('))
        diagnose_hint(context->diagnostics, _("the measures of a scheme are in its summary"));
    else if (nearest.best)
        diagnose_hint(context->diagnostics, _("did you mean %s?"), nearest.best);
}

typedef struct {
    const ImitakModel *model;
    const char *name;
    ImitakVariable *found;
} Finding;

static ImitakStatus find_variable(ImitakContext *context, void *data)
{
    const Finding *work = data;
    if (!model_check(context, work->model))
        return IMITAK_REFUSED;
    const Setting found = variables_find(work->model, work->name, context->arena);
    if (!found.variable) {
        report_unknown(context, work->model, work->name);
        return IMITAK_UNKNOWN_NAME;
    }
    const ListedVariable *entry = last_up_to(&work->model->index, found.variable->slot);
    const ImitakVariable whole = describe(work->model->job.model, found.variable, entry->name);
    *work->found = found.has_element ? one_element(whole, whole.handle + found.element) : whole;
    return IMITAK_OK;
}

ImitakStatus imitak_find(ImitakContext *context, const ImitakModel *model, const char *name, ImitakVariable *found)
{
    return context_call(context, find_variable, &(Finding){model, name, found});
}
