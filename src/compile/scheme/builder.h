/* The state that the stages of compiling a scheme share. They run in this order: names, links and wiring, sources and
 * nodes, what follows from their sharing of resources, the checks and warnings, the search for the types that reach
 * each object, and waiting lists. */
#ifndef IMITAK_COMPILE_SCHEME_BUILDER_H
#define IMITAK_COMPILE_SCHEME_BUILDER_H

#include "grammar/keywords.h"
#include "runtime/scheme/layout.h"
#include "src/compile/front.h"

/* This records which outputs of an aggregate its OUTPUT clauses can choose. */
typedef struct {
    bool any;     /* Some clause is computed or wrong, so no output can be ruled out. */
    bool *chosen; /* Output contact n is at [n - 1]. */
} ChosenOutputs;

/* These are the clauses of a station that the last stages check. Any may be NULL. */
typedef struct {
    const Expr *condition, *batch, *free, *leave;
} StationText;

#define NO_INTAKE ((Intake){.station = -1, .queue = -1})

struct SchemeBuilder {
    Compiler *compiler;
    Arena *arena;
    Diagnostics *diagnostics;
    const Plan *plan;
    Scheme *scheme;

    Language language;           /* The model's keywords are in this language, and messages quote keywords in it. */
    Map names;                   /* This maps the key of each name to its SchemeSymbol. */
    VEC(const char *) type_keys; /* These are parallel to Scheme.types. */
    int declared_types;          /* This counts the types, without those that only a PROCESS introduces. */
    int resource_count;          /* This counts the resources that have been declared so far. */

    /* These are parallel to Scheme.objects. Only nodes and processes have a statement. */
    VEC(const Statement *) statements;
    VEC(const Expr *) sizes; /* This is an aggregate's SERVERS, or the units of a resource. It may be NULL. */

    VEC(StationText) station_texts; /* These are parallel to Scheme.stations. */

    double largest_arrival; /* No BATCH of a source gives more signals than this. */

    /* This clause is the first that reads something which it sees only at the steps. */
    const Formula *first_stepped_clause;

    ChosenOutputs *chosen_outputs; /* Each aggregate has one. */
    bool links_valid;              /* The links were read without an error, so exits can be checked against them. */
    Map key_counts;                /* This counts the random addresses that have been made from each key. */
    int *need_places;              /* needs.c notes here where a list has each object or type, and clears it after. */

    /* While a node is read, this holds its intake for each type. Between nodes, all are NO_INTAKE. */
    Intake *intakes;
};

static inline Object *builder_object(const SchemeBuilder *builder, int object)
{
    return &builder->scheme->objects.items[object];
}

/* Returns a keyword as the model's language spells it. */
static inline const char *builder_word(const SchemeBuilder *builder, Keyword keyword)
{
    return keyword_word(keyword, builder->language);
}

#endif
