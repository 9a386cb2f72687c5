/* Looks up the names that a scheme declares. */
#ifndef IMITAK_COMPILE_SCHEME_NAMES_H
#define IMITAK_COMPILE_SCHEME_NAMES_H

#include "src/compile/scheme/builder.h"

/* A symbol says what a name stands for. A process is both an object and a type. */
typedef struct {
    Name name;
    int object;               /* It is -1 if the name is not an object. */
    int elements;             /* It names an array of this many objects, from `object`. It is 0 for any other name. */
    int type;                 /* It is 0 if the name is not a type. */
    int attribute;            /* It is -1 if the name is not an attribute. */
    const Variable *variable; /* Only memory and attributes have one. */
    bool faulty;              /* Its declaration had an error, so its uses get no further errors. */
} SchemeSymbol;

typedef enum { NAME_OF_AGGREGATE, NAME_OF_RESOURCE, NAME_OF_TYPE, NAME_OF_ASSIGNABLE, NAME_OF_TALLY } NameRole;

/* Returns NULL if the scheme does not declare the name. */
const SchemeSymbol *names_find(const SchemeBuilder *builder, Name name);

/* Returns NULL if the name cannot have this role, and reports that unless the name is faulty. */
const SchemeSymbol *names_expect(SchemeBuilder *builder, Name name, NameRole role);

/* These two serve the declaring of names. If a name is taken, the new symbol is not entered, so no look-up finds it.
 * The statement may be NULL. */
SchemeSymbol *names_add(SchemeBuilder *builder, Name name);
int names_add_object(SchemeBuilder *builder, ObjectKind kind, Name name, const Statement *statement);

static inline bool expr_is_bare_name(const Expr *expr)
{
    return expr->kind == EXPR_NAME && !expr->brackets && expr->index == INDEX_NONE;
}

#endif
