/* An equation between units is linear in the powers, so solving them one by one is Gaussian elimination. */
#include "src/compile/units/solver.h"

#include "runtime/base/memory.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"

#include <math.h>
#include <string.h>

/* Powers such as 1/3 do not cancel exactly. */
#define POWER_TOLERANCE 1e-9

static Unit new_atom(UnitSolver *solver, const char *name)
{
    VEC_PUSH(solver->arena, solver->atoms, (UnitAtom){.name = name});
    return (Unit){.count = 1, .factors = {{solver->atoms.count - 1, 1}}};
}

Unit unit_unknown(UnitSolver *solver)
{
    return new_atom(solver, NULL);
}

static bool ends_with(const char *text, size_t length, const char *end)
{
    return length > strlen(end) && memcmp(text + length - strlen(end), end, strlen(end)) == 0;
}

/* Takes a raised digit off the end of a name, and returns its value, or -1 if there is none. */
static int take_raised_digit(const char *name, size_t *length)
{
    static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (size_t i = 0; i < COUNT_OF(digits); i++)
        if (ends_with(name, *length, digits[i])) {
            *length -= strlen(digits[i]);
            return (int)i;
        }
    return -1;
}

/* Takes a power such as ² or ⁻¹ off the end of a name, and returns it. */
static double take_superscript(const char *name, size_t *length)
{
    double power = 0, weight = 1;
    for (int digit; isfinite(weight * 10) && (digit = take_raised_digit(name, length)) >= 0;) {
        power += digit * weight;
        weight *= 10;
    }
    if (weight == 1)
        return 1;
    if (!ends_with(name, *length, "⁻"))
        return power;
    *length -= strlen("⁻");
    return -power;
}

static bool means_no_unit(const char *key)
{
    static const char *const words[] = {"DMNL", "DIMENSIONLESS", "UNITLESS", "FRACTION", "ДОЛЯ", "ЧАСТКА"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is_key_of(key, words[i]))
            return true;
    return false;
}

/* The point of an abbreviation makes no difference. */
Unit unit_base(UnitSolver *solver, const char *name)
{
    size_t length = strlen(name);
    const double power = take_superscript(name, &length);
    const char *key = name_key(solver->arena, name, length - ends_with(name, length, "."));
    if (means_no_unit(key))
        return (Unit){0};
    Unit *unit = map_get(&solver->base_units, key);
    if (!unit) {
        unit = NEW(solver->arena, Unit);
        *unit = new_atom(solver, arena_text(solver->arena, name, length));
        map_put(&solver->base_units, solver->arena, key, unit);
    }
    return unit_product(&(Unit){0}, unit, power);
}

Unit unit_product(const Unit *a, const Unit *b, double power)
{
    if (a->any || b->any)
        return ANY_UNIT;
    Unit product = {0};
    for (int i = 0, k = 0; i < a->count || k < b->count;) {
        const bool from_a = k == b->count || (i < a->count && a->factors[i].atom <= b->factors[k].atom);
        UnitFactor factor = from_a ? a->factors[i++] : (UnitFactor){b->factors[k].atom, 0};
        if (k < b->count && b->factors[k].atom == factor.atom)
            factor.power += power * b->factors[k++].power;
        if (fabs(factor.power) < POWER_TOLERANCE)
            continue;
        if (product.count == MAX_UNIT_FACTORS || !isfinite(factor.power))
            return ANY_UNIT;
        product.factors[product.count++] = factor;
    }
    return product;
}

static void bind(UnitSolver *solver, size_t atom, Unit binding)
{
    VEC_PUSH(solver->arena, solver->trail, (UnitBinding){atom, solver->atoms.items[atom].binding});
    solver->atoms.items[atom].binding = arena_copy(solver->arena, &binding, 1, sizeof binding);
}

void unit_commit(UnitSolver *solver)
{
    solver->trail.count = 0;
}

void unit_roll_back(UnitSolver *solver)
{
    while (solver->trail.count) {
        const UnitBinding old = solver->trail.items[--solver->trail.count];
        solver->atoms.items[old.atom].binding = old.binding;
    }
}

/* Replaces each bound atom by its binding, once. */
static Unit substitute(const UnitSolver *solver, const Unit *unit)
{
    Unit result = {.any = unit->any};
    for (int i = 0; i < unit->count; i++) {
        const Unit own = {.count = 1, .factors = {{unit->factors[i].atom, 1}}};
        const Unit *binding = solver->atoms.items[unit->factors[i].atom].binding;
        result = unit_product(&result, binding ? binding : &own, unit->factors[i].power);
    }
    return result;
}

static bool has_bound_atom(const UnitSolver *solver, const Unit *unit)
{
    for (int i = 0; i < unit->count; i++)
        if (solver->atoms.items[unit->factors[i].atom].binding)
            return true;
    return false;
}

/* Pushes the first atom of a unit whose own binding is out of date, and returns false if there is none. */
static bool push_stale_atom(UnitSolver *solver, const Unit *unit)
{
    for (int i = 0; i < unit->count; i++) {
        const Unit *binding = solver->atoms.items[unit->factors[i].atom].binding;
        if (binding && has_bound_atom(solver, binding)) {
            VEC_PUSH(solver->arena, solver->stack, unit->factors[i].atom);
            return true;
        }
    }
    return false;
}

/* The bindings that it passes are brought up to date. A chain of those may be as long as the model, so there is no
 * recursion. */
Unit unit_reduce(UnitSolver *solver, const Unit *unit)
{
    while (push_stale_atom(solver, unit))
        while (solver->stack.count) {
            const size_t atom = solver->stack.items[solver->stack.count - 1];
            const Unit *binding = solver->atoms.items[atom].binding;
            if (push_stale_atom(solver, binding))
                continue;
            bind(solver, atom, substitute(solver, binding));
            solver->stack.count--;
        }
    return substitute(solver, unit);
}

static Unit reduced_quotient(UnitSolver *solver, const Unit *a, const Unit *b)
{
    const Unit left = unit_reduce(solver, a), right = unit_reduce(solver, b);
    return unit_product(&left, &right, -1);
}

/* Binds one atom of a reduced unit so that the unit becomes 1. */
static void eliminate(UnitSolver *solver, const Unit *unit, int pivot, Span origin)
{
    const UnitFactor factor = unit->factors[pivot];
    const Unit own = {.count = 1, .factors = {{factor.atom, 1}}};
    bind(solver, factor.atom, unit_product(&own, unit, -1 / factor.power));
    solver->atoms.items[factor.atom].origin = origin;
}

bool unit_unify(UnitSolver *solver, const Unit *a, const Unit *b, Span origin)
{
    const Unit quotient = reduced_quotient(solver, a, b);
    for (int i = quotient.count - 1; i >= 0; i--)
        if (!solver->atoms.items[quotient.factors[i].atom].name) {
            eliminate(solver, &quotient, i, origin);
            return true;
        }
    return quotient.count == 0;
}

void unit_identify(UnitSolver *solver, const Unit *a, const Unit *b)
{
    const Unit quotient = reduced_quotient(solver, a, b), left = unit_reduce(solver, a), right = unit_reduce(solver, b);
    const Unit *single = right.count == 1 ? &right : &left;
    int pivot = quotient.count - 1;
    while (pivot > 0 && single->count && quotient.factors[pivot].atom != single->factors[0].atom)
        pivot--;
    if (quotient.count)
        eliminate(solver, &quotient, pivot, NO_SPAN);
}

/* Joins the factors whose powers have the given sign, and counts them. */
static const char *join_factors(const UnitSolver *solver, const Unit *unit, double sign, int *count, Arena *arena)
{
    const char *text = "";
    *count = 0;
    for (int i = 0; i < unit->count; i++) {
        const double power = sign * unit->factors[i].power;
        if (power < 0)
            continue;
        text =
            arena_printf(arena, "%s%s%s", text, (*count)++ ? "*" : "", solver->atoms.items[unit->factors[i].atom].name);
        if (fabs(power - 1) > POWER_TOLERANCE)
            text = arena_printf(arena, "%s^%s", text, number_short(power).text);
    }
    return text;
}

const char *unit_text(UnitSolver *solver, const Unit *unit, Arena *arena)
{
    const Unit reduced = unit_reduce(solver, unit);
    bool known = !reduced.any;
    for (int i = 0; i < reduced.count; i++)
        known &= solver->atoms.items[reduced.factors[i].atom].name != NULL;
    if (!known)
        return NULL;
    int above, below;
    const char *numerator = join_factors(solver, &reduced, 1, &above, solver->arena);
    const char *denominator = join_factors(solver, &reduced, -1, &below, solver->arena);
    return arena_printf(arena, below > 1 ? "%s/(%s)" : below ? "%s/%s" : "%s%s", above ? numerator : "1", denominator);
}
