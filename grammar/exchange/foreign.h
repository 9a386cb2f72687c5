/* The syntax tree of a foreign model, that is, of one from Vensim or Stella. It has Vensim's form, in which a stock is
 * a call of INTEG and every array is read with all its subscripts. src/compile/import brings XMILE into that form too,
 * and then translates it into the statements of grammar/tree.h. Spans point into the user's own file. */
#ifndef IMITAK_GRAMMAR_EXCHANGE_FOREIGN_H
#define IMITAK_GRAMMAR_EXCHANGE_FOREIGN_H

#include "grammar/tree.h"

typedef enum {
    NODE_NUMBER,  /* It has `number`, which is finite and not negative. */
    NODE_TEXT,    /* It has name.text. */
    NODE_NAME,    /* It has `name`, and may have `subscripts`. */
    NODE_CALL,    /* It has `name` and `operands`. A call of a lookup may have `subscripts` too. */
    NODE_NEGATE,  /* It has one operand. */
    NODE_NOT,     /* It has one operand. */
    NODE_CHAIN,   /* Operators of one precedence join its operands from left to right. A power has just two. */
    NODE_TUPLE,   /* Its operands are a list of numbers, the points of a lookup, or the two numbers of a point. */
    NODE_BETWEEN, /* It stands for the labels from its first operand to its second. */
    NODE_ALL,     /* It is XMILE's subscript `*`, which may have the `name` of a dimension after a colon. */
    NODE_PLACE,   /* It is XMILE's subscript `@n`, and has `number`. */
    NODE_MISSING, /* It is an argument that was left empty. */
} ForeignExprKind;

typedef struct ForeignExpr ForeignExpr;
typedef VEC(ForeignExpr *) ForeignExprs;

struct ForeignExpr {
    ForeignExprKind kind;
    Operator preceding_operator; /* In a chain, this operator stands between the previous operand and this one. */
    bool ranging;                /* The name is followed by `!`. */
    bool transposed;             /* The name is followed by XMILE's `'`. */
    bool is_output;              /* It is an argument after a colon, which the call defines. */
    bool begins_row;             /* In a list, it follows a semicolon. */
    bool bracketed;              /* It stands in brackets, so no further operand joins its chain. */
    unsigned height;             /* The longest path down from it has this many nodes. */
    Span span;
    Name name; /* Its key is from foreign_key. */
    double number;
    ForeignExprs subscripts, operands;
};

/* The comment on each kind names the fields of ForeignEquation that it uses, besides the target. */
typedef enum {
    FOREIGN_VALUE,    /* It has `value`, which is a tuple for a list of numbers. */
    FOREIGN_COMPUTED, /* It is Vensim's `:=`, and has `value` and `reading`. */
    FOREIGN_SUPPLIED, /* It is a data variable with no equation, and has `reading`. */
    FOREIGN_LOOKUP,   /* It has `reading`, and in `value` a tuple of points or a call that reads them from a file. */
    FOREIGN_TEXT,     /* It has a text in `value`. */
    /* It has `mappings`, and in `value` a tuple of its members, a call that reads them from a file, or for a dimension
     * without labels their number. */
    FOREIGN_RANGE,
    FOREIGN_MACRO,  /* Its target is a call on the parameters, and it has `body`. */
    FOREIGN_GROUP,  /* It is a heading, and has only `comment`. */
    FOREIGN_CHECK,  /* It is a Reality Check, which is not needed for a run. */
    FOREIGN_FAULTY, /* It did not parse. The target is NULL if not even that is known. */
} ForeignKind;

/* Says what a lookup or a data variable gives between and beyond its points. */
typedef enum { BETWEEN_INTERPOLATE, BETWEEN_HOLD, BETWEEN_FORWARD, BETWEEN_RAW, BETWEEN_EXTRAPOLATE } Between;

typedef struct ForeignEquation ForeignEquation;
typedef VEC(ForeignEquation *) ForeignEquations;

struct ForeignEquation {
    ForeignKind kind;
    Between reading;
    bool is_flow;   /* The file calls it a flow. */
    bool is_helper; /* The reader added its variable, which the file does not have. */
    Span span;
    ForeignExpr *target, *value;
    ForeignExprs exceptions; /* Each is a tuple of subscripts. */
    ForeignExprs mappings;   /* Each is the name of a range. Its operands, if it has any, are paired with the labels. */
    const char *units, *comment; /* Either may be NULL. */
    /* If this is set, a change to the variable is meant for the constant that has this foreign key. */
    const char *parameter;
    ForeignEquations body;
};

typedef struct {
    Dialect dialect;
    bool from_stella; /* Where Stella departs from the XMILE standard, the model means what Stella does. */
    const char *title;
    const char *method; /* This is the English keyword of the method, or NULL for Euler's. */
    const char *time_units;
    ForeignEquations equations;
    VEC(const char *) synonyms; /* Each lists the names of one unit, with commas between them. */
    Map file_aliases;           /* This gives the path for each name such as ?data. */
} ForeignModel;

/* Returns the key by which Vensim and Stella compare a name. It ignores case, and takes any run of blanks and
 * underscores for one blank. Unlike name_key, it keeps apart the letters that only look alike. */
const char *foreign_key(Arena *arena, const char *text);

/* Makes a name from its spelling without quotes. Line breaks, also those written \n, become blanks. */
Name foreign_name(Arena *arena, const char *text, size_t length, Span span);

/* Returns the text on one line, with one blank for each run of them, or NULL if it has nothing else. */
const char *foreign_one_line(Arena *arena, const char *text, size_t length);

/* Each makes a node that covers the span. */
ForeignExpr *foreign_node(Arena *arena, ForeignExprKind kind, Span span);
ForeignExpr *foreign_number(Arena *arena, double number, Span span); /* The number may be negative. */
ForeignExpr *foreign_reference(Arena *arena, Name name);
ForeignExpr *foreign_unary(Arena *arena, ForeignExprKind kind, ForeignExpr *operand, Span span);
/* Its operands end with NULL, and `function` is its own key. */
ForeignExpr *foreign_call(Arena *arena, const char *function, ForeignExpr *const *operands, Span span);

/* Applies a binary operator. It extends `left` if that is an open chain of the same precedence. */
ForeignExpr *foreign_join(Arena *arena, ForeignExpr *left, Operator op, const ForeignExpr *right);
void foreign_add_operand(Arena *arena, ForeignExpr *expr, ForeignExpr *operand);

/* Tells whether an expression is a number, with or without signs, and gives that number. */
bool foreign_is_number(const ForeignExpr *expr, double *number);

/* Tells whether an expression is made of numbers alone, with no name or call in it. */
bool foreign_has_only_numbers(const ForeignExpr *expr);

/* Tells whether an expression is Vensim's :NA:. */
bool foreign_is_no_value(const ForeignExpr *expr);

/* Tells whether an expression is a call of the function with that key. */
bool foreign_is_call(const ForeignExpr *expr, const char *key);

#endif
