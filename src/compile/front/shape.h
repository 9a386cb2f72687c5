/* Finds the shape of each variable, from its declaration or else from its definitions. */
#ifndef IMITAK_COMPILE_FRONT_SHAPE_H
#define IMITAK_COMPILE_FRONT_SHAPE_H

#include "src/compile/front/expression.h"

/* Completes a variable's view, if that is still to do. Returns whether the symbol has a view. */
bool symbol_resolve_shape(Compiler *compiler, Symbol *symbol);

/* Calls `find` to work out a variable's shape or an index's range, unless that has been done. The symbol becomes faulty
 * if `find` fails, or if it needs its own result. */
void symbol_resolve_size(Compiler *compiler, Symbol *symbol, bool find(Compiler *, Symbol *));

void shape_report_too_large(Compiler *compiler, const Variable *variable);

/* Adds a hint that a list such as 1/2, which stands where a single number is needed, may be meant as a fraction. */
void shape_hint_fraction(Compiler *compiler, const Expr *list);

/* Returns the names of a loop index's values if a subscript is that index, or one of those names, and the dimension has
 * just so many elements. Otherwise returns NULL. */
const NamedRange *shape_index_labels(Compiler *compiler, Scope *scope, const Expr *subscript, uint32_t extent);

#endif
