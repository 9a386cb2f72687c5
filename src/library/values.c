/* Reads and changes the values of a run, by handle and by name. */
#include "src/library/run.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/driver/driver.h"
#include "runtime/model/element.h"

#include <math.h>

/* The column of an expression has a handle, but no named variable. */
ImitakStatus imitak_read(const ImitakRun *run, ImitakHandle first, double *values, size_t count)
{
    if (run_health(run) != IMITAK_OK)
        return run_health(run);
    const Variable *variable = variables_at(&run->model->index, first, count);
    if (!variable && (count != 1 || first >= run->state->model->slot_count))
        return IMITAK_REFUSED;
    for (size_t i = 0; i < count; i++)
        values[i] =
            variable && variable_has_hole(variable, first + i - variable->slot) ? NAN : run->state->slots[first + i];
    return IMITAK_OK;
}

/* The clock and the random streams are made from DT and SEED once, at the start. */
static bool is_settable(const Model *model, const Variable *variable)
{
    Variable *const *quantities = model->system.quantities;
    return (variable->kind == VARIABLE_CONSTANT || variable->kind == VARIABLE_LEVEL) && !variable->structural &&
           variable != quantities[QUANTITY_DT] && variable != quantities[QUANTITY_SEED];
}

typedef struct {
    ImitakRun *run;
    const Variable *variable;
    size_t first;
    const double *values;
    size_t count;
} Changing;

static bool changes_anything(const Changing *work)
{
    const double *present = work->run->state->slots + work->variable->slot + work->first;
    for (size_t i = 0; i < work->count; i++)
        if (present[i] != work->values[i] && !variable_has_hole(work->variable, work->first + i))
            return true;
    return false;
}

/* A constant that the steps read too may well be changed on the way. Before the first step, though, the change was most
 * likely meant for the whole run. */
static void warn_if_late(const Changing *work)
{
    ImitakRun *run = work->run;
    const Model *model = run->state->model;
    const Variable *variable = work->variable;
    const unsigned uses = model->uses[variable->number];
    const bool is_late = uses == USED_BY_START || (uses & USED_BY_START && run->state->step == 0);
    if (variable->kind != VARIABLE_CONSTANT || !is_late || !changes_anything(work))
        return;
    if (!run->told_late)
        run->told_late = NEW_ARRAY(run->diagnostics->arena, bool, model->system.variables.count);
    if (run->told_late[variable->number])
        return;
    run->told_late[variable->number] = true;
    if (uses == USED_BY_START)
        diagnose_warning(run->diagnostics, variable->span,
                         _("%s is read only at the start, so changing it now has no effect"), variable->name);
    else
        diagnose_warning(run->diagnostics, variable->span,
                         _("the start has been computed from the old value of %s, and is not computed again"),
                         variable->name);
    diagnose_hint(run->diagnostics, _("set it before the run starts"));
}

static void change_values(void *data)
{
    const Changing *work = data;
    warn_if_late(work);
    run_set_elements(work->run->state, work->variable, work->first, work->values, work->count);
}

static ImitakStatus refuse_change(ImitakContext *context, const Variable *variable)
{
    context_refuse(context, _("%s cannot be changed during a run"), variable->name);
    if (variable->kind == VARIABLE_RATE || variable->kind == VARIABLE_AUXILIARY)
        diagnose_hint(context->diagnostics, _("change a constant that its equation reads"));
    else
        diagnose_hint(context->diagnostics, _("set it before the run starts"));
    return IMITAK_REFUSED;
}

static ImitakStatus write_values(ImitakContext *context, void *data)
{
    const Changing *work = data;
    const Model *model = work->run->state->model;
    if (!work->variable)
        return run_refuse_handle(context);
    if (!is_settable(model, work->variable) && variables_kind(model, work->variable) != IMITAK_MEMORY)
        return refuse_change(context, work->variable);
    for (size_t i = 0; i < work->count; i++)
        if (!run_check_value(context, work->variable, work->first + i, work->values[i]))
            return IMITAK_REFUSED;
    change_values(data);
    return IMITAK_OK;
}

ImitakStatus imitak_write(ImitakContext *context, ImitakRun *run, ImitakHandle first, const double *values,
                          size_t count)
{
    const Variable *variable = variables_at(&run->model->index, first, count);
    Changing work = {run, variable, variable ? first - variable->slot : 0, values, count};
    return run_call(context, run, write_values, &work);
}

typedef struct {
    const ImitakModel *model;
    const char *name;
    Arena *arena;
    const Variable *variable; /* It is NULL if the name is unknown. */
    size_t element;
} NameSearch;

/* A name that the compiled model has keeps its meaning, even where a foreign model's spelling would give another. */
static void search_name(void *data)
{
    NameSearch *search = data;
    Arena *arena = search->arena = arena_new();
    search->variable = element_find(search->model->job.model, search->name, &search->element, arena);
    const Setting found = search->variable ? (Setting){0} : variables_find(search->model, search->name, arena);
    if (found.variable && (found.has_element || !found.variable->shape.rank)) {
        search->variable = found.variable;
        search->element = found.element;
    }
}

static ImitakStatus find(const ImitakRun *run, const char *name, NameSearch *search)
{
    const ImitakStatus health = run_health(run);
    if (health != IMITAK_OK)
        return health;
    *search = (NameSearch){.model = run->model, .name = name};
    const bool had_memory = memory_guard(search_name, search);
    arena_free(search->arena);
    return !had_memory ? IMITAK_NO_MEMORY : search->variable ? IMITAK_OK : IMITAK_UNKNOWN_NAME;
}

ImitakStatus imitak_get(const ImitakRun *run, const char *name, double *value)
{
    NameSearch found;
    const ImitakStatus status = find(run, name, &found);
    if (status == IMITAK_OK)
        *value = run->state->slots[found.variable->slot + found.element];
    return status;
}

ImitakStatus imitak_set(ImitakRun *run, const char *name, double value)
{
    NameSearch found;
    const ImitakStatus status = find(run, name, &found);
    if (status != IMITAK_OK)
        return status;
    if (!isfinite(value) || !is_settable(run->state->model, found.variable))
        return IMITAK_REFUSED;
    run->exhausted = !library_compute(change_values, &(Changing){run, found.variable, found.element, &value, 1});
    return run_health(run);
}
