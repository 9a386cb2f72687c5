/* The functions with which the parser's actions build the tree. In each, `place` is the text that the node covers. */
#ifndef IMITAK_GRAMMAR_NODES_H
#define IMITAK_GRAMMAR_NODES_H

#include "grammar/parser.h"

double token_number(Reader *reader, Token token);
TimeIndex token_index(Reader *reader, Token token);
const char *token_symbol(Reader *reader, Token token);
const char *token_text(Reader *reader, Token token); /* The result has no quotes. */

/* Counts one more level of nesting. Past MAX_NESTING it reports an error and returns false. */
bool nesting_enter(Reader *reader, Token token);

Exprs exprs_add(Exprs list, Expr *expr);

/* Makes an operand that node_join will not extend, even if it is a chain. */
static inline Exprs exprs_one(Expr *expr)
{
    return (Exprs){.first = expr};
}

/* Applies a binary operator. It extends `left` if that is an open chain of the same precedence. */
Exprs node_join(Reader *reader, Token place, Exprs left, Operator op, Exprs right);
Expr *node_unary(Reader *reader, Token place, ExprKind kind, Expr *child);
Expr *node_number(Reader *reader, Token token);
Expr *node_text(Reader *reader, Token token);
Expr *node_name(Reader *reader, Token place, Token name, TimeIndex index, const Exprs *brackets);
Expr *node_section(Reader *reader, Token place, Expr *from, Expr *to);
Expr *node_tuple(Reader *reader, Token place, Exprs members);

void node_list_add(Reader *reader, double number);
Expr *node_list(Reader *reader, Token place);

/* Each adds a statement to Reader.parsed. Its kind is set afterwards, from the line's type. */
Statement *node_statement(Reader *reader, Token place);
Statement *node_definition(Reader *reader, Token place, Expr *target, Expr *value);
void node_loop_index(Reader *reader, Token place, Token name, Expr *from, Expr *to);
void node_units(Reader *reader, Token place, const Token *name, Expr *units); /* Synonyms have no name. */

/* Each adds to the last statement. */
void node_labels(Reader *reader, Token place, Exprs members, Exprs exceptions, Exprs mappings);
void node_item(Reader *reader, Expr *value, bool new_scale);
void node_clause(Reader *reader, Token place, Token key, Expr *element, Expr *value);

#endif
