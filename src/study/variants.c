/* A variant is compiled just as a single run with the same changes would be, which is why each run of a study can be
 * repeated alone. A draw is only a constant whose value is a random call. */
#include "src/study/variants.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/scheme/summary.h"
#include "src/compile/compile.h"
#include "src/study/parameter.h"

#include <string.h>

enum { MAX_VARIANTS = 10000 };

typedef struct {
    const DesignRequest *request;
    Design *design;
    Arena *arena;
    Diagnostics *diagnostics;
} DesignBuilder;

static const char *factor_origin(const DesignRequest *request)
{
    return request->factor_origin ? request->factor_origin : "factor";
}

static const char *draw_origin(const DesignRequest *request)
{
    return request->draw_origin ? request->draw_origin : "draw";
}

/* A factor that is set as the run starts is compiled at its first level, whatever `values` holds. */
static const Model *compile_variant(const DesignBuilder *builder, const double *values)
{
    const DesignRequest *request = builder->request;
    const Factors *factors = &builder->design->factors;
    Arena *arena = builder->arena;
    Overrides overrides = overrides_without_sets(&request->overrides);
    for (size_t i = 0; i < request->overrides.sets.count; i++)
        VEC_PUSH(arena, overrides.sets, request->overrides.sets.items[i]);
    for (size_t i = 0; i < request->draw_count; i++)
        VEC_PUSH(arena, overrides.sets, (Override){request->draws[i], draw_origin(request)});
    for (size_t i = 0; i < factors->count; i++) {
        const Factor *factor = &factors->items[i];
        const double value = factor->compiled ? values[i] : factor_value(factor, 0);
        if (factor->compiled || !factor->is_only_set)
            VEC_PUSH(arena, overrides.sets,
                     (Override){factor_assignment(arena, factor, value), factor_origin(request)});
    }
    Plan *plan = NEW(arena, Plan);
    *plan = program_plan(request->program, request->run, &overrides, arena, builder->diagnostics);
    return compile(plan, arena, builder->diagnostics);
}

/* Fills in the values that the compiled factors have in the grid's variant with this number. */
static void choose_levels(const Factors *factors, uint64_t number, double *values)
{
    for (size_t i = factors->count; i-- > 0;) {
        const uint64_t levels = factors->items[i].compiled ? factors->items[i].count : 1;
        values[i] = factor_value(&factors->items[i], number % levels);
        number /= levels;
    }
}

/* Another factor may be the whole array, or an element with a computed subscript. Only the compiler then knows which of
 * the two prevails. */
static bool is_in_varied_array(const DesignBuilder *builder, const Model *model, Setting setting)
{
    const Factors *factors = &builder->design->factors;
    for (size_t i = 0; setting.has_element && i < factors->count; i++) {
        const char *name = factors->items[i].name;
        const Setting other = parameter_find(model, name, builder->arena);
        if (!(other.variable && other.has_element) &&
            parameter_variable(model, name, "(", builder->arena) == setting.variable)
            return true;
    }
    return false;
}

/* Marks as compiled each factor that this model does not let be set, and returns whether any is newly marked. A later
 * variant may mark more than the first did, as when a longer array brings a recurrence. */
static bool mark_compiled_factors(const DesignBuilder *builder, const Model *model)
{
    bool marked = false;
    for (Factor *factor = builder->design->factors.items; factor != VEC_END(builder->design->factors); factor++) {
        if (factor->compiled)
            continue;
        const Variable *variable = parameter_variable(model, factor->name, "", builder->arena);
        const Setting setting = parameter_setting(model, factor->name, builder->arena);
        /* A foreign variable may be shown by a name that finds another. */
        if (variable && !builder->design->variants.count &&
            parameter_variable(model, name_quoted(builder->arena, variable->name), "", builder->arena) == variable) {
            factor->name = variable->name;
            factor->spelling = name_quoted(builder->arena, variable->name);
        }
        factor->compiled = !setting.variable || is_in_varied_array(builder, model, setting);
        marked |= factor->compiled;
    }
    return marked;
}

/* The draws and then the factors are applied in order, so one that a later one overwrites would label the results with
 * values that no run had. */
static bool check_none_overwritten(const DesignBuilder *builder, const Model *model)
{
    const DesignRequest *request = builder->request;
    const size_t draws = request->draw_count, count = draws + request->factors.count;
    const char **names = NEW_ARRAY(builder->arena, const char *, count);
    ParameterSelection *targets = NEW_ARRAY(builder->arena, ParameterSelection, count);
    for (size_t later = 0; later < count; later++) {
        const char *text = later < draws ? request->draws[later] : request->factors.items[later - draws].name;
        text = program_respell(request->program, text, builder->arena);
        names[later] = arena_text(builder->arena, text, name_span_before(text, "="));
        targets[later] = parameter_select(model, names[later], builder->arena);
        for (size_t earlier = 0; earlier < later; earlier++) {
            if (!parameter_covers(targets[later], targets[earlier]))
                continue;
            diagnose_error(builder->diagnostics, NO_SPAN,
                           _("%s would have no effect, since %s is given its value later"), names[earlier],
                           names[later]);
            if (!parameter_covers(targets[earlier], targets[later]) && (earlier < draws) == (later < draws))
                diagnose_hint(builder->diagnostics, _("give the whole array first, and then its element"));
            return false;
        }
    }
    return true;
}

static uint64_t grid_variant_count(const Factors *factors)
{
    uint64_t count = 1;
    for (size_t i = 0; i < factors->count; i++)
        count *= factors->items[i].compiled ? factors->items[i].count : 1;
    return count;
}

/* One model serves all the levels of a varied DT. If it was compiled at DT=1, the compiler had no reason to warn of a
 * flow outside DT's brackets, so the second level is compiled too, for its warnings alone. */
static void check_other_step(const DesignBuilder *builder, const Model *model, const double *values)
{
    for (Factor *factor = builder->design->factors.items; factor != VEC_END(builder->design->factors); factor++) {
        const Variable *variable = parameter_variable(model, factor->name, "", builder->arena);
        if (variable != model->system.quantities[QUANTITY_DT] || factor->compiled || factor->count < 2 ||
            factor_value(factor, 0) != 1)
            continue;
        const Factor whole = *factor;
        *factor = (Factor){whole.name, 1, .list = &(const double){factor_value(&whole, 1)}};
        compile_variant(builder, values);
        *factor = whole;
    }
}

static bool add_drawn(const DesignBuilder *builder, Variant *variant, const char *text)
{
    Design *design = builder->design;
    const Variable *variable = parameter_variable(
        variant->model, program_respell(builder->request->program, text, builder->arena), "(=", builder->arena);
    if (!variable) {
        diagnose_error(builder->diagnostics, NO_SPAN, _("%s %s does not name a constant or a level"),
                       draw_origin(builder->request), text);
        diagnose_hint(builder->diagnostics, _("the size of a resource can be varied with %s"),
                      factor_origin(builder->request));
        return false;
    }
    for (size_t i = 0; i < variant->drawn.count; i++)
        if (variant->drawn.items[i] == variable->slot)
            return true;
    for (size_t i = 0; i < variable->count; i++) {
        if (variable_has_hole(variable, i))
            continue;
        VEC_PUSH(builder->arena, variant->drawn, (Slot)(variable->slot + i));
        if (!design->variants.count)
            VEC_PUSH(builder->arena, design->drawn, variable_element_name(builder->arena, variable, i));
    }
    return true;
}

static void add_result(const DesignBuilder *builder, Variant *variant, Result result)
{
    Design *design = builder->design;
    size_t *place = map_get(&design->result_indices, result.column.title);
    if (!place) {
        place = arena_copy(builder->arena, &design->results.count, 1, sizeof *place);
        map_put(&design->result_indices, builder->arena, result.column.title, place);
        VEC_PUSH(builder->arena, design->results, result);
    }
    VEC_PUSH(builder->arena, variant->result_indices, *place);
}

static void add_measures(const DesignBuilder *builder, Variant *variant)
{
    const Summary summary = scheme_summary(variant->model, NULL, builder->arena);
    for (size_t i = 0; i < summary_value_count(&summary); i++) {
        const char *title = summary_value_title(&summary, i, builder->arena);
        add_result(builder, variant, (Result){.column = {.title = title, .caption = title}});
    }
}

static void add_columns(const DesignBuilder *builder, Variant *variant)
{
    const Model *model = variant->model;
    for (size_t i = 0; i < model->columns.count; i++)
        add_result(builder, variant, (Result){model->columns.items[i], false});
    for (size_t i = 0; i < model->graphs.count; i++)
        for (size_t k = 0; k < model->graphs.items[i].curves.count; k++) {
            const size_t *place =
                map_get(&builder->design->result_indices, model->graphs.items[i].curves.items[k].column.title);
            if (place)
                /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a title in the map has a result. */
                builder->design->results.items[*place].plotted = true;
        }
}

static const Setting *find_settings(const DesignBuilder *builder, const Model *model)
{
    const Factors *factors = &builder->design->factors;
    Setting *settings = NEW_ARRAY(builder->arena, Setting, factors->count);
    for (size_t i = 0; i < factors->count; i++)
        if (!factors->items[i].compiled)
            settings[i] = parameter_setting(model, factors->items[i].name, builder->arena);
    return settings;
}

static bool add_variant(const DesignBuilder *builder, const Model *model)
{
    const DesignRequest *request = builder->request;
    Design *design = builder->design;
    Variant variant = {model, .settings = find_settings(builder, model)};
    for (size_t i = 0; i < request->draw_count; i++)
        if (!add_drawn(builder, &variant, request->draws[i]))
            return false;
    if (variant.drawn.count != design->drawn.count) {
        diagnose_error(builder->diagnostics, NO_SPAN, _("%s cannot change the size of an array that %s fills"),
                       factor_origin(request), draw_origin(request));
        return false;
    }
    if (design->measures)
        add_measures(builder, &variant);
    else
        add_columns(builder, &variant);
    VEC_PUSH(builder->arena, design->variants, variant);
    return true;
}

bool variants_check_count(uint64_t variants, Diagnostics *diagnostics)
{
    if (variants <= MAX_VARIANTS)
        return true;
    diagnose_error(diagnostics, NO_SPAN, _("the study would need over %d models"), MAX_VARIANTS);
    diagnose_hint(
        diagnostics,
        _("each value of a size, of a whole list or of an element with a computed subscript is compiled anew"));
    return false;
}

bool variants_add(const DesignRequest *request, Design *design, const double *values, Arena *arena,
                  Diagnostics *diagnostics)
{
    const DesignBuilder builder = {request, design, arena, diagnostics};
    const Model *model = compile_variant(&builder, values);
    while (model && mark_compiled_factors(&builder, model))
        model = compile_variant(&builder, values);
    return model && add_variant(&builder, model);
}

/* The numbers of the grid's variants depend on which factors are compiled, so it starts again if one more becomes so.
 */
static bool add_grid(const DesignBuilder *builder, const Model *first, double *values)
{
    Design *design = builder->design;
    const uint64_t count = grid_variant_count(&design->factors);
    design->variants.count = design->drawn.count = 0;
    if (!variants_check_count(count, builder->diagnostics) || !add_variant(builder, first))
        return false;
    for (uint64_t number = 1; number < count; number++) {
        choose_levels(&design->factors, number, values);
        if (!variants_add(builder->request, design, values, builder->arena, builder->diagnostics))
            return false;
        if (grid_variant_count(&design->factors) != count)
            return add_grid(builder, first, values);
    }
    return true;
}

static bool has_factor_left_out(const Factors *factors)
{
    for (size_t i = 0; i < factors->count; i++)
        if (factors->items[i].compiled && factors->items[i].is_only_set)
            return true;
    return false;
}

Design *variants_compile_design(const DesignRequest *request, Arena *arena, Diagnostics *diagnostics)
{
    Design *design = NEW(arena, Design);
    *design = (Design){.replications = request->replications ? request->replications : 1,
                       .run_options = request->run_options,
                       .block = request->block,
                       .silent = request->silent,
                       .sample_times = request->sample_times};
    for (size_t i = 0; i < request->factors.count; i++) {
        Factor factor = request->factors.items[i];
        factor.name = program_respell(request->program, factor.name, arena);
        VEC_PUSH(arena, design->factors, factor);
    }

    const DesignBuilder builder = {request, design, arena, diagnostics};
    double *values = NEW_ARRAY(arena, double, design->factors.count);
    choose_levels(&design->factors, 0, values);
    const Model *first = compile_variant(&builder, values);
    if (!first || !check_none_overwritten(&builder, first))
        return NULL;
    design->measures = first->scheme && !first->columns.count;
    design->final = request->final || design->measures || request->sample_times.count;
    if (mark_compiled_factors(&builder, first) && has_factor_left_out(&design->factors))
        first = compile_variant(&builder, values);
    if (!first)
        return NULL;
    check_other_step(&builder, first, values);
    return add_grid(&builder, first, values) ? design : NULL;
}
