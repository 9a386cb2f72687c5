/* A rerun or an override may change some elements of an array over named ranges, however the array is defined. The
 * definitions stay, and each chooses the new value at the elements that were changed. */
#ifndef IMITAK_COMPILE_RANGE_CHANGES_H
#define IMITAK_COMPILE_RANGE_CHANGES_H

#include "runtime/model/frame.h"

typedef struct {
    size_t element;
    Term *value;
    bool may_add; /* It defines the element if nothing else does. */
} ElementChange;

/* The later of two changes to an element prevails. */
typedef VEC(ElementChange) ElementChanges;

/* Adds a change for each point of a frame. The new values are those of a variable that was added over that frame. */
void changes_add(ElementChanges *changes, const Frame *frame, const Reference *target, Variable *values, bool may_add);

/* Returns the value that a definition over a frame has once the changes are made. */
Term *changes_apply(const ElementChanges *changes, const Frame *frame, const Reference *target, Term *value);

/* Defines the changed elements that none of the variable's initial equations does, where their changes may add them. */
void changes_define_rest(const ElementChanges *changes, const Frame *frame, Variable *variable);

#endif
