/* The stages of DDELAY and DSMOOTH are kept in a ring, since their number is not known until the run starts. */
#include "stdlib/delay/staged_delay.h"

#include "stdlib/delay/pipeline.h"

enum { STAGED_ORDER = PIPE_ARGUMENTS, STAGED_ARGUMENTS };
enum { STAGED_STAGES, STAGED_OUTPUT, STAGED_CELLS };

/* A stage shorter than a step would oscillate. */
static double stage_time(const Call *call, size_t order)
{
    return fmax(call->arguments[PIPE_TIME] / (double)order, call->arguments[PIPE_DT]);
}

/* Returns the stages, which the first call makes and fills, or NULL if there is no room for them. */
static Ring *open_stages(const Call *call, bool material)
{
    Ring *stages = line_room_open(call, STAGED_STAGES, 1);
    if (stages->count)
        return stages;
    const double fitting = floor(call->arguments[PIPE_TIME] / call->arguments[PIPE_DT] * (1 + ROUNDING_TOLERANCE));
    const double order = fmin(call->arguments[STAGED_ORDER], fmax(1, fitting)), initial = call->arguments[PIPE_INITIAL];
    if (!line_room_extend(call, stages, order))
        return NULL;
    for (size_t i = 0; i < stages->count; i++)
        ring_at(stages, i)->number = material ? initial * stage_time(call, stages->count) : initial;
    call->memory[STAGED_OUTPUT].number = initial;
    return stages;
}

/* The last stage loses just what was given as the output, so material is conserved when the time changes. */
static double delay(const Call *call)
{
    if (!pipeline_has_input(call))
        return call->arguments[PIPE_INITIAL];
    const Ring *stages = open_stages(call, true);
    if (!stages)
        return NAN;
    const double time = stage_time(call, stages->count);
    double *output = &call->memory[STAGED_OUTPUT].number, inflow = call->arguments[PIPE_INPUT];
    for (size_t i = 0; i < stages->count; i++) {
        double *level = &ring_at(stages, i)->number;
        const double outflow = i + 1 < stages->count ? *level / time : *output;
        *level += call->arguments[PIPE_DT] * (inflow - outflow);
        inflow = outflow;
    }
    *output = ring_at(stages, stages->count - 1)->number / time;
    return *output;
}

static double smooth(const Call *call)
{
    if (!pipeline_has_input(call))
        return call->arguments[PIPE_INITIAL];
    const Ring *stages = open_stages(call, false);
    if (!stages)
        return NAN;
    const double gain = call->arguments[PIPE_DT] / stage_time(call, stages->count);
    double goal = call->arguments[PIPE_INPUT];
    for (size_t i = 0; i < stages->count; i++) {
        const double old = ring_at(stages, i)->number;
        ring_at(stages, i)->number += (goal - old) * gain;
        goal = old;
    }
    return ring_at(stages, stages->count - 1)->number;
}

static double round_order(double order)
{
    return floor(order * (1 + ROUNDING_TOLERANCE));
}

static double check_order(double order)
{
    return round_order(order) >= 1 ? order : outside_domain();
}

/* Builds the order that the call asks for at the start, without its fraction. */
static Term *whole_order(Expansion *expansion)
{
    static const Routine checking = {
        .unary = check_order, .only_checks = true, .domain = N_("the order must be at least 1")};
    static const Routine rounding = {.unary = round_order};
    Term *order = expansion_start_value(expansion, argument(expansion, 2));
    order = expansion_call(expansion, &checking, NULL, 1, &order);
    return expansion_call(expansion, &rounding, NULL, 1, &order);
}

static Term *expand(Expansion *expansion, const Routine *routine)
{
    Term *order = whole_order(expansion), *time = argument(expansion, 1);
    Term *shortest = operate(expansion, order, OP_MULTIPLY, family_shortest_step(expansion));
    time = expansion_alert(
        expansion, operate(expansion, time, OP_LESS, shortest), time,
        N_("the time of %s is %s, which is less than DT for each stage, so it takes fewer or longer stages"));
    Term *operands[STAGED_ARGUMENTS], *start = expansion_start_value(expansion, argument(expansion, 3));
    pipeline_operands(expansion, pipeline_past(expansion, time), start, operands);
    operands[STAGED_ORDER] = order;
    return pipeline_level(expansion, routine, STAGED_ARGUMENTS, operands);
}

#define ORDER_RULE N_("all arrays and delay lines together may hold 1E8 values; lower the order")

Term *staged_delay_expand_material(Expansion *expansion, const Routine *routine)
{
    static const Routine delaying = {.call = delay, .cells = STAGED_CELLS, .delays = true, .domain = ORDER_RULE};
    (void)routine;
    return expand(expansion, &delaying);
}

Term *staged_delay_expand_smooth(Expansion *expansion, const Routine *routine)
{
    static const Routine smoothing = {.call = smooth, .cells = STAGED_CELLS, .delays = true, .domain = ORDER_RULE};
    (void)routine;
    return expand(expansion, &smoothing);
}
