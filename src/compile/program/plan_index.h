/* Finds the entries of a plan builder that define a name. */
#ifndef IMITAK_COMPILE_PROGRAM_PLAN_INDEX_H
#define IMITAK_COMPILE_PROGRAM_PLAN_INDEX_H

#include "src/compile/program/plan_builder.h"

struct PlanEntry {
    const Statement *statement; /* It is NULL once the statement has been removed. */

    /* This links the data, or the equations, of one name from the latest to the earliest. */
    PlanEntry *previous;
    const Deck *deck; /* This deck supplied the statement. It is NULL for the model itself. */

    /* These are the numbers of the statement's list once that has been copied, so they may be changed. */
    double *numbers;

    /* The statement is a change to an element, which this definition of the whole lacks. */
    const PlanEntry *whole;
};

/* These are the entries that define one name. */
typedef struct {
    const char *spelling;
    PlanEntry *data, *equations;
    PlanEntry *declaration; /* It declares the name as an array, an index, a macro or a part of the scheme. */
    bool has_overrides;     /* Some of its data prevail over others, and not by labels. */
} NameDefinitions;

/* The calendar is entered under a key that no name has, so that an EDIT can replace it. */
extern const Name plan_calendar_name;

/* All the names of one system quantity get the same key, unless a model may take one of them for its own. */
const char *plan_index_key(const char *key);

/* Tells whether the name stands for a system quantity in the statements so far. */
bool plan_index_is_quantity(PlanBuilder *builder, const char *key);

/* Returns NULL if the statements so far do not define the name. */
NameDefinitions *plan_index_find(PlanBuilder *builder, const char *key);

/* Tells whether a subscript is a named range or a label. Any name that nothing else defines counts as a label, since
 * sequences are written out only by the compiler, which also reports one that is not. */
bool plan_index_is_label(PlanBuilder *builder, const Expr *subscript);
bool plan_index_has_labels(PlanBuilder *builder, const Expr *target);

/* Returns the target of some statement that gives a name a named range, or NULL if there is none. */
const Expr *plan_index_labelled_target(PlanBuilder *builder, const NameDefinitions *definitions);

#endif
