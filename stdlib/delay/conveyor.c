/* A belt has a slat for each step that material has yet to travel, with the exit at the head of a ring. At each step
 * every slat leaks, and then the first one leaves. A slat's basis is what a linear fraction of 1 takes from it in a
 * step.
 *
 * Leaks change all slats alike, so they are gathered in two numbers and applied only now and then: a slat holds
 * scale*amount - shed*basis. That makes the cost of a step constant on average, except at a step in which a slat
 * runs dry before the exit: that one takes time in proportion to the length of the belt. */
#include "stdlib/delay/conveyor.h"

#include "stdlib/delay/pipeline.h"

#include <float.h>

/* PIPE_INITIAL is the contents at the start. */
enum { BELT_FIRST_TIME = PIPE_ARGUMENTS, BELT_LINEAR, BELT_EXPONENTIAL, BELT_ARGUMENTS };
enum { SLAT_AMOUNT, SLAT_BASIS, SLAT_CELLS };

enum {
    BELT_SLATS,
    BELT_SCALE,
    BELT_SHED,
    BELT_CONTENTS, /* This and the next are sums over the slats. */
    BELT_BASIS,
    BELT_LEAST_RATIO, /* No slat has a lower ratio of its amount to its basis. */
    BELT_AGE,         /* The leaks were last applied this many steps ago. */
    BELT_LEAK_KINDS,  /* These flags tell which kinds of leak the belt has ever had. */
    BELT_CELLS,
};

enum { LEAKS_LINEARLY = 1, LEAKS_EXPONENTIALLY = 2 };

/* Amounts are divided by the scale, so it must stay far from 0. */
#define MIN_SCALE 0x1p-64

typedef struct {
    const Call *call;
    Cell *memory;
    Ring *slats;
    double linear,
        exponential; /* These are the fractions of a slat's basis and of its contents that leak in this step. */
} Belt;

static double slat_contents(const Belt *belt, const Cell *slat)
{
    return fmax(0, belt->memory[BELT_SCALE].number * slat[SLAT_AMOUNT].number -
                       belt->memory[BELT_SHED].number * slat[SLAT_BASIS].number);
}

static void track_ratio(const Belt *belt, const Cell *slat)
{
    double *least = &belt->memory[BELT_LEAST_RATIO].number;
    if (slat[SLAT_BASIS].number > 0)
        *least = fmin(*least, slat[SLAT_AMOUNT].number / slat[SLAT_BASIS].number);
}

/* Applies the gathered leaks to each slat. It also adds up the slats anew, so that rounding errors do not build up. */
static void apply_leaks(const Belt *belt)
{
    double contents = 0, basis = 0;
    belt->memory[BELT_LEAST_RATIO].number = DBL_MAX;
    for (size_t i = 0; i < belt->slats->count; i++) {
        Cell *slat = ring_at(belt->slats, i);
        slat[SLAT_AMOUNT].number = slat_contents(belt, slat);
        if (slat[SLAT_AMOUNT].number == 0)
            slat[SLAT_BASIS].number = 0;
        track_ratio(belt, slat);
        contents += slat[SLAT_AMOUNT].number;
        basis += slat[SLAT_BASIS].number;
    }
    belt->memory[BELT_SCALE].number = 1;
    belt->memory[BELT_SHED].number = 0;
    belt->memory[BELT_CONTENTS].number = contents;
    belt->memory[BELT_BASIS].number = basis;
    belt->memory[BELT_AGE].bits = 0;
}

/* Spreads the contents as a steady inflow would have left them. */
static void fill(const Belt *belt, double contents, size_t length)
{
    double left = 1, total = 0;
    for (size_t i = length; i-- > 0;) {
        ring_at(belt->slats, i)[SLAT_AMOUNT].number = left;
        total += left;
        left = fmax(0, left * (1 - belt->exponential) - belt->linear / (double)length);
    }
    for (size_t i = 0; i < length; i++) {
        Cell *slat = ring_at(belt->slats, i);
        slat[SLAT_AMOUNT].number *= contents / total;
        slat[SLAT_BASIS].number = contents / total / (double)length;
    }
    belt->memory[BELT_SCALE].number = 1;
    apply_leaks(belt);
}

static void load(const Belt *belt, double amount, size_t length)
{
    Cell *memory = belt->memory, *slat = ring_at(belt->slats, length - 1);
    const double basis = amount / (double)length;
    slat[SLAT_AMOUNT].number += (amount + memory[BELT_SHED].number * basis) / memory[BELT_SCALE].number;
    slat[SLAT_BASIS].number += basis;
    track_ratio(belt, slat);
    memory[BELT_CONTENTS].number += amount;
    memory[BELT_BASIS].number += basis;
}

/* Only both kinds of leak together can ask more of a slat than it holds. */
static bool may_run_dry(const Cell *memory)
{
    return memory[BELT_LEAK_KINDS].bits == (LEAKS_LINEARLY | LEAKS_EXPONENTIALLY) &&
           memory[BELT_SCALE].number * memory[BELT_LEAST_RATIO].number < memory[BELT_SHED].number;
}

/* Returns the amount that leaks. */
static double leak(const Belt *belt)
{
    Cell *memory = belt->memory;
    const double before = memory[BELT_CONTENTS].number;
    const double amount = fmax(0, before * belt->exponential + memory[BELT_BASIS].number * belt->linear);
    memory[BELT_SCALE].number *= 1 - belt->exponential;
    memory[BELT_SHED].number = memory[BELT_SHED].number * (1 - belt->exponential) + belt->linear;
    memory[BELT_CONTENTS].number -= amount;
    memory[BELT_LEAK_KINDS].bits |=
        (belt->linear > 0 ? LEAKS_LINEARLY : 0) | (belt->exponential > 0 ? LEAKS_EXPONENTIALLY : 0);
    if (!may_run_dry(memory))
        return amount;
    apply_leaks(belt);
    return fmax(0, before - memory[BELT_CONTENTS].number);
}

/* Returns the amount that leaves by the exit. */
static double unload(const Belt *belt)
{
    Cell *memory = belt->memory;
    double amount = 0;
    if (belt->slats->count) {
        const Cell *slat = ring_at(belt->slats, 0);
        amount = slat_contents(belt, slat);
        memory[BELT_CONTENTS].number -= amount;
        memory[BELT_BASIS].number -= slat[SLAT_BASIS].number;
        line_room_drop_head(belt->call, belt->slats);
    }
    if (++memory[BELT_AGE].bits > belt->slats->count || memory[BELT_SCALE].number < MIN_SCALE)
        apply_leaks(belt);
    return amount;
}

static double fraction(double x)
{
    return fmin(fmax(x, 0), 1);
}

/* Moves the belt on by a step, and returns one of its two flows. */
static double advance(const Call *call, bool gives_leakage)
{
    const double *arguments = call->arguments, dt = arguments[PIPE_DT];
    const bool has_input = pipeline_has_input(call);
    const double amount = fmax(0, has_input ? arguments[PIPE_INPUT] * dt : arguments[PIPE_INITIAL]);
    const double length = pipeline_steps(arguments[has_input ? PIPE_TIME : BELT_FIRST_TIME], dt);
    const Belt belt = {call, call->memory, line_room_open(call, BELT_SLATS, SLAT_CELLS),
                       fraction(arguments[BELT_LINEAR]), fraction(arguments[BELT_EXPONENTIAL] * dt)};
    if (!has_input || amount > 0) {
        if (isinf(amount) || !line_room_extend(call, belt.slats, length))
            return NAN;
        (has_input ? load : fill)(&belt, amount, (size_t)length);
    }
    const double leaked = leak(&belt), delivered = unload(&belt);
    return (gives_leakage ? leaked : delivered) / dt;
}

static double outflow(const Call *call)
{
    return advance(call, false);
}

static double leakage(const Call *call)
{
    return advance(call, true);
}

/* An inflow is often what is left of a subtraction, whose rounding error follows the size of numbers that the belt
 * never sees. So it may lie below 0 by this fraction of the greatest inflow so far, and by ROUNDING_TOLERANCE. */
#define INFLOW_NOISE 1e-9

static double check_inflow(const Call *call)
{
    const double inflow = call->arguments[0];
    double *greatest = &call->memory->number;
    *greatest = fmax(*greatest, inflow);
    return inflow >= -(*greatest * INFLOW_NOISE + ROUNDING_TOLERANCE) ? inflow : NAN;
}

static double check_contents(double contents)
{
    return contents >= -ROUNDING_TOLERANCE ? contents : outside_domain();
}

/* Builds a term that gives `leak`, and warns if `part`, the fraction that it stands for, is not from 0 to 1. */
static Term *checked_leak(Expansion *expansion, Term *leak, Term *part, const char *message)
{
    Term *below = operate(expansion, part, OP_LESS, literal(expansion, -ROUNDING_TOLERANCE));
    Term *above = operate(expansion, literal(expansion, 1 + ROUNDING_TOLERANCE), OP_LESS, part);
    return expansion_alert(expansion, operate(expansion, below, OP_ADD, above), leak, message);
}

static void set_leaks(Expansion *expansion, Term *operands[BELT_ARGUMENTS])
{
    Term *linear = argument(expansion, 3), *exponential = argument(expansion, 4);
    operands[BELT_LINEAR] =
        checked_leak(expansion, linear, linear,
                     N_("the linear leak of %s is %s, which is not from 0 to 1, so it acts as the nearer of those"));
    operands[BELT_EXPONENTIAL] = checked_leak(
        expansion, exponential, operate(expansion, exponential, OP_MULTIPLY, operands[PIPE_DT]),
        N_("the exponential leak of %s is %s, which is not from 0 to 1/DT, so it acts as the nearer of those"));
}

static Term *expand(Expansion *expansion, const Routine *routine)
{
    static const Routine inflow_check = {.call = check_inflow,
                                         .cells = 1,
                                         .only_checks = true,
                                         .domain = N_("the inflow is negative, and a conveyor runs only one way")};
    static const Routine contents_check = {
        .unary = check_contents, .only_checks = true, .domain = N_("the contents of a conveyor must not be negative")};
    Term *time = expansion_store(expansion, argument(expansion, 1));
    Term *operands[BELT_ARGUMENTS], *contents = expansion_start_value(expansion, argument(expansion, 2));
    pipeline_operands(expansion, pipeline_past(expansion, pipeline_checked_time(expansion, time)),
                      expansion_call(expansion, &contents_check, NULL, 1, &contents), operands);
    operands[PIPE_INPUT] = expansion_call(expansion, &inflow_check, NULL, 1, &operands[PIPE_INPUT]);
    operands[BELT_FIRST_TIME] = expansion_start_value(expansion, time);
    set_leaks(expansion, operands);
    return pipeline_auxiliary(expansion, routine, BELT_ARGUMENTS, operands);
}

Term *conveyor_expand_outflow(Expansion *expansion, const Routine *routine)
{
    static const Routine delivering = {.call = outflow, .cells = BELT_CELLS, .delays = true, .domain = LINE_ROOM_RULE};
    (void)routine;
    return expand(expansion, &delivering);
}

Term *conveyor_expand_leakage(Expansion *expansion, const Routine *routine)
{
    static const Routine leaking = {.call = leakage, .cells = BELT_CELLS, .delays = true, .domain = LINE_ROOM_RULE};
    (void)routine;
    return expand(expansion, &leaking);
}
