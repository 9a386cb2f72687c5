/* Reads, checks and compiles the KEY=value clauses of a scheme's statements. */
#ifndef IMITAK_COMPILE_SCHEME_CLAUSES_H
#define IMITAK_COMPILE_SCHEME_CLAUSES_H

#include "src/compile/scheme/names.h"

/* These are the clauses of one statement. */
typedef struct {
    const Expr *values[KEYWORD_COUNT]; /* A clause that is left out is NULL. */
    int object;                        /* The statement belongs to this object. */
    uint64_t address;                  /* The addresses of the clauses' random streams are derived from this. */
} Clauses;

/* The list ends with KEYWORD_NONE. */
extern const Keyword clauses_of_aggregate[];

/* `word` is the statement's keyword. `keys` lists the clauses that it takes, and ends with KEYWORD_NONE. */
Clauses clauses_read(SchemeBuilder *builder, const Statement *statement, Keyword word, const Keyword *keys, int object,
                     int type);

/* Compiles any expression of a scheme that must give one number. Messages call it `key`. */
const Formula *clauses_number(SchemeBuilder *builder, const Expr *value, const char *key, uint64_t address);

/* Returns an address for random streams. Each call with the same key returns a different one. */
uint64_t clauses_next_address(SchemeBuilder *builder, const char *key);

/* Compiles a clause, or returns NULL if it is left out. */
const Formula *clauses_formula(SchemeBuilder *builder, const Clauses *clauses, Keyword key);

/* Does the same for a condition or a size, and records its dependencies, so that a run knows when to evaluate it
 * again. */
const Formula *clauses_tracked_formula(SchemeBuilder *builder, const Clauses *clauses, Keyword key);

/* Returns the ClauseDependency flags of a condition or a rate that has been compiled, and notes whether it reads the
 * time. Unless `object` is 0, it is subscribed to the nodes that the expression inspects. */
unsigned clauses_dependencies(SchemeBuilder *builder, const Expr *value, const Formula *formula, int object);

/* Reads a clause that must be a constant, and tells whether it is other than 0. */
bool clauses_switch(SchemeBuilder *builder, const Clauses *clauses, Keyword key, bool otherwise);

/* Reports that a statement whose keyword is `word` lacks a clause. */
void clauses_require(SchemeBuilder *builder, const Statement *statement, Keyword word, const Clauses *clauses,
                     Keyword key);

/* Returns the most that a BATCH can give: 1 if it is left out, and infinity unless it is a literal. */
static inline double clauses_greatest_count(const Expr *batch)
{
    return !batch ? 1 : batch->kind == EXPR_NUMBER ? floor(batch->number) : INFINITY;
}

/* Reports a literal number below `minimum`. Any other expression is checked during the run. */
void clauses_check_minimum(SchemeBuilder *builder, const Clauses *clauses, Keyword key, double minimum);

/* Reports a number of channels, places or units that is a negative literal or reads a signal. */
void clauses_check_size(SchemeBuilder *builder, const Clauses *clauses, Keyword key);

/* Returns the index of the clause's word in `choices`, which ends with KEYWORD_NONE. Returns 0 if the clause is left
 * out, or after reporting another word. */
int clauses_choice(SchemeBuilder *builder, const Clauses *clauses, Keyword key, const Keyword *choices);

#endif
