/* Finds one number of a model by its name. */
#ifndef IMITAK_RUNTIME_MODEL_ELEMENT_H
#define IMITAK_RUNTIME_MODEL_ELEMENT_H

#include "runtime/model/model.h"

/* Returns the variable whose name, in backquotes or not, fills the first `length` bytes of the text, or NULL. */
const Variable *element_find_variable(const Model *model, const char *text, size_t length, Arena *arena);

/* Returns the label or the range that has this key as a range, which for a label serves only to list it. Returns NULL
 * if the model has neither. */
const NamedRange *element_find_labels(const Model *model, const char *key, Arena *arena);

/* Returns the position, from 0, that a label has in a dimension of an array, or -1 if it has none. */
int64_t element_position(Shape shape, int dimension, Label label);

/* Does the same for the label, the whole number or the named value that fills the first `length` bytes of the text. */
int64_t element_read_position(const Model *model, const char *text, size_t length, Shape shape, int dimension,
                              Arena *arena);

/* The name is that of a single number, as in "K", or has subscripts that are whole numbers from 1, labels or named
 * values of an index, as in "X(2,ADULT)". Returns the variable and sets `element` to the position within it, from 0.
 * Returns NULL if the model has no such number. */
const Variable *element_find(const Model *model, const char *name, size_t *element, Arena *arena);

#endif
