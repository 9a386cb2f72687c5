/* The algebra of units, with unknowns. A unit is a product of powers of atoms. An atom is a base unit that the user
 * named, or an unknown, which an equation between two units may bind to a product of other atoms. */
#ifndef IMITAK_COMPILE_UNITS_SOLVER_H
#define IMITAK_COMPILE_UNITS_SOLVER_H

#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/source.h"

#include <stdbool.h>

/* A product of more atoms than this is given up, and fits anything. That keeps the work linear in the model's size. */
enum { MAX_UNIT_FACTORS = 12 };

typedef struct {
    size_t atom;
    double power;
} UnitFactor;

/* A zeroed unit is 1. */
typedef struct {
    bool any; /* It fits anything, as a bare number does. */
    int count;
    UnitFactor factors[MAX_UNIT_FACTORS]; /* They are in the order of their atoms. */
} Unit;

#define ANY_UNIT ((Unit){.any = true})

typedef struct {
    const char *name;    /* It is NULL for an unknown. */
    const Unit *binding; /* It is NULL while the atom stands for itself. */
    Span origin;         /* This is the place that bound it. */
} UnitAtom;

typedef struct {
    size_t atom;
    const Unit *binding;
} UnitBinding;

/* A new solver is zero except for its arena. */
typedef struct {
    Arena *arena;
    VEC(UnitAtom) atoms;
    Map base_units;
    VEC(size_t) stack;
    VEC(UnitBinding) trail; /* These are the bindings that have been replaced since the last commit. */
} UnitSolver;

Unit unit_unknown(UnitSolver *solver);
Unit unit_base(UnitSolver *solver, const char *name);

/* Returns a times b to the power. */
Unit unit_product(const Unit *a, const Unit *b, double power);

/* Returns a unit in terms of unbound atoms. */
Unit unit_reduce(UnitSolver *solver, const Unit *unit);

/* The first keeps the bindings that have been made so far, and the second takes back those that were made since. */
void unit_commit(UnitSolver *solver);
void unit_roll_back(UnitSolver *solver);

/* Makes two units equal by binding an unknown, if they are not so already. Returns false if they differ. */
bool unit_unify(UnitSolver *solver, const Unit *a, const Unit *b, Span origin);

/* Makes two units of base units alone equal, as synonyms are. Where it can, it expresses `b` through `a`. */
void unit_identify(UnitSolver *solver, const Unit *a, const Unit *b);

/* Returns a text such as "kg/day" or "1", in `arena`, or NULL if the unit is not wholly known. */
const char *unit_text(UnitSolver *solver, const Unit *unit, Arena *arena);

#endif
