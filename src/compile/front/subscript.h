/* Resolves subscripts, on either side of an equation. */
#ifndef IMITAK_COMPILE_FRONT_SUBSCRIPT_H
#define IMITAK_COMPILE_FRONT_SUBSCRIPT_H

#include "src/compile/front/indices.h"

/* This says which elements of one dimension a subscript selects. They count from 1, as the user's do. */
typedef struct {
    enum {
        SUBSCRIPT_FAULTY,
        SUBSCRIPT_ALL,      /* It is `*`. */
        SUBSCRIPT_SECTION,  /* It selects the elements from `first` to `last`. */
        SUBSCRIPT_AFFINE,   /* It selects `first` plus the value of `axis`, unless that is -1, and at most `last`. */
        SUBSCRIPT_COMPUTED, /* The run computes it from `term`. */
    } kind;
    int axis;
    int64_t first, last;
    Term *term;
} ResolvedSubscript;

ResolvedSubscript subscript_resolve(const Context *context, const Expr *subscript);

/* A selection is the part of a view that a name's subscripts choose. */
typedef struct {
    Reference reference;
    Shape shape;
    Term *offset_term; /* Computed subscripts add this to the element's position. It is NULL if there are none. */
} Selection;

/* Returns false after an error. */
bool subscript_select(const Context *context, const Expr *name, const View *view, Selection *selection);

/* Returns the shape that subscript_select would give. It resolves only the subscripts that are sections. */
Shape subscript_selection_shape(const Context *context, const Expr *name, Symbol *symbol);

#endif
