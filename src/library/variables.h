/* Lists a model's variables, and finds them by name and by handle. A handle is the number of a slot. */
#ifndef IMITAK_LIBRARY_VARIABLES_H
#define IMITAK_LIBRARY_VARIABLES_H

#include "runtime/run.h"
#include "src/library/public.h"

typedef struct {
    const Variable *variable;
    const char *name; /* This spelling finds the variable again. */
} ListedVariable;

typedef struct {
    VEC(ListedVariable) listed;  /* These are in the order of their definitions, and then come the system quantities. */
    VEC(ListedVariable) by_slot; /* These are all that have names, listed or not. */
} VariableIndex;

/* The index is in the model's arena. */
VariableIndex variables_index(const Model *model);

/* Returns the named variable that has this handle and the `count` - 1 after it, or NULL if there is none. */
const Variable *variables_at(const VariableIndex *index, ImitakHandle handle, size_t count);

/* Returns the variable or the element that has this name. Its variable is NULL if there is none. */
Setting variables_find(const ImitakModel *model, const char *name, Arena *arena);

ImitakKind variables_kind(const Model *model, const Variable *variable);

/* Tells whether a run can start from other values of the variable's elements, with no new compilation. */
bool variables_is_parameter(const Model *model, const Variable *variable);

#endif
