/* A parameter is a constant, an initial value or one element of either, which differs from run to run. Most parameters
 * are set as a run starts. The rest, such as the size of an array or a resource, need a model for each value. */
#ifndef IMITAK_STUDY_PARAMETER_H
#define IMITAK_STUDY_PARAMETER_H

#include "runtime/run.h"

/* Returns the variable whose name starts the text and ends at any character of `ends`, or NULL if there is none. */
const Variable *parameter_variable(const Model *model, const char *text, const char *ends, Arena *arena);

/* Returns the variable, or the element, that a parameter's name stands for. Its variable is NULL if there is none. */
Setting parameter_find(const Model *model, const char *name, Arena *arena);

/* It selects a whole dimension, or else the labels of a range, or else one position, from 0. */
typedef struct {
    bool all;
    const NamedRange *range;
    int64_t position;
} ParameterSubscript;

typedef struct {
    const Variable *variable;
    const ParameterSubscript *subscripts;
} ParameterSelection;

/* Returns the elements that a parameter's name selects. Its variable is NULL if only the compiler can work them out. */
ParameterSelection parameter_select(const Model *model, const char *name, Arena *arena);

/* Tells whether a change to `later` would leave nothing of a change to `earlier`. */
bool parameter_covers(ParameterSelection later, ParameterSelection earlier);

/* Returns the name by which parameter_find would find a setting's variable or element. */
const char *parameter_spelling(Setting setting, Arena *arena);

/* Tells whether a run can make a setting as it starts, with no new compilation. */
bool parameter_is_settable(const Model *model, Setting setting);

/* Returns the setting, still without its value, that changes the named parameter as a run starts. Its variable is NULL
 * if only a new compilation can change the parameter. */
Setting parameter_setting(const Model *model, const char *name, Arena *arena);

#endif
