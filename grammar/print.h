/* From a tree back to text that reads as the same tree. It chooses words and brackets, and knows no meaning: a tree
 * that is to change its spelling must first be made fit for it, as src/compile/convert does. */
#ifndef IMITAK_GRAMMAR_PRINT_H
#define IMITAK_GRAMMAR_PRINT_H

#include "grammar/keywords.h"
#include "grammar/tree.h"

typedef struct {
    Dialect dialect;
    Language language; /* of types, time indices and clause keys */
} Style;

const char *print_expr(Arena *arena, const Expr *expr, const Style *style);

/* One statement with its comment and body, or a list of them with its blank lines. Each ends with a line end. */
const char *print_statement(Arena *arena, const Statement *statement, const Style *style);
const char *print_statements(Arena *arena, const Statement *first, const Style *style);

#endif
