/* The syntax tree that both spellings become. It records what was written and knows no meaning. It may be walked by
 * recursion: a run of operators of one precedence is a single chain, so its depth is bounded by the limit on
 * nesting. A large model has millions of nodes, so their small fields are bit-fields. */
#ifndef IMITAK_GRAMMAR_TREE_H
#define IMITAK_GRAMMAR_TREE_H

#include "runtime/base/diagnostics.h"

#include <stdbool.h>

typedef enum { DIALECT_IMT, DIALECT_DYNAMO, DIALECT_VENSIM, DIALECT_XMILE } Dialect;

/* A foreign dialect is translated into the tree, whose spans then point at a text that does not spell it. */
static inline bool dialect_is_foreign(Dialect dialect)
{
    return dialect == DIALECT_VENSIM || dialect == DIALECT_XMILE;
}

typedef struct {
    const char *text; /* This is the name as it was written, or NULL where a name is left out. */
    const char *key;  /* Names are compared by this key, which name_key makes. */
    Span span;
} Name;

typedef enum { INDEX_NONE, INDEX_K, INDEX_KL, INDEX_J, INDEX_JK } TimeIndex;

typedef enum {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_POWER,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
} Operator;

typedef enum {
    EXPR_NUMBER,  /* It has `number`, which is always finite. */
    EXPR_TEXT,    /* It has name.text, without the quotes. */
    EXPR_NAME,    /* It has `name` and `index`. Its children are its subscripts or arguments. */
    EXPR_NEGATE,  /* It has one child. */
    EXPR_NOT,     /* It has one child. */
    EXPR_CHAIN,   /* Operators of one precedence join its children from left to right. A power has just two children. */
    EXPR_LIST,    /* It has `count` `numbers`, as in 1/2/4, and is always the whole value of data or a clause. */
    EXPR_SECTION, /* It is a subscript: `*` has no children, and `2:5` has two. */
    EXPR_TUPLE,   /* Its children are the members of a list such as (A,B,B), in a statement of a scheme. */
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind : 8;
    Operator preceding_operator : 8; /* In a chain, this operator stands between the previous sibling and this one. */
    TimeIndex index : 8;
    bool brackets : 1; /* The name is followed by brackets, which may be empty. */
    bool ranging : 1;  /* The name is followed by `!`, so the vector function around it runs over that range. */
    uint32_t count;    /* This counts the children, or the numbers of a list. */
    Span span;
    union {
        /* Use expr_name and expr_set_name for the whole of a name. Its span is in the expression's own source. */
        struct {
            struct {
                const char *text, *key;
            } name;
            uint32_t name_start, name_end;
        };
        double number;
        const double *numbers;
    };
    Expr *first; /* This is the first child. */
    Expr *next;  /* This is the next sibling. */
};

static inline Span expr_name_span(const Expr *expr)
{
    return (Span){expr->span.source, expr->name_start, expr->name_end};
}

static inline Name expr_name(const Expr *expr)
{
    return (Name){expr->name.text, expr->name.key, expr_name_span(expr)};
}

/* The name's span must be in the same source as the expression's. */
static inline void expr_set_name(Expr *expr, Name name)
{
    expr->name.text = name.text;
    expr->name.key = name.key;
    expr->name_start = name.span.start;
    expr->name_end = name.span.end;
}

/* Returns an EXPR_NAME that consists of just this name. */
static inline Expr expr_of_name(Name name)
{
    Expr expr = {.kind = EXPR_NAME, .span = name.span};
    expr_set_name(&expr, name);
    return expr;
}

/* Tells whether an expression is a number, with or without a minus sign. */
static inline bool expr_is_number(const Expr *expr)
{
    return (expr->kind == EXPR_NEGATE ? expr->first : expr)->kind == EXPR_NUMBER;
}

/* Tells whether an expression is a chain whose operators are these two, which have the same precedence. */
static inline bool expr_is_chain_of(const Expr *expr, Operator one, Operator other)
{
    return expr->kind == EXPR_CHAIN &&
           (expr->first->next->preceding_operator == one || expr->first->next->preceding_operator == other);
}

/* Tells whether some name in an expression has a time index. */
static inline bool expr_has_index(const Expr *expr)
{
    for (const Expr *child = expr->first; child; child = child->next)
        if (expr_has_index(child))
            return true;
    return expr->index != INDEX_NONE;
}

/* This is one item of a PRINT or PLOT statement. */
typedef struct Item Item;
struct Item {
    Expr *value;
    bool new_scale;     /* The item is the first, or follows a `/`. */
    const char *symbol; /* This is its plot character, or NULL if none is given. */
    Expr *low, *high;   /* These are the limits of its scale. Either may be NULL. */
    Item *next;
};

/* The comment on each kind names the fields of Statement that it uses. The kinds of a scheme come last. */
typedef enum {
    STATEMENT_NOTE, /* It has `text`, which is empty on a line that holds only a `#` comment. */
    STATEMENT_SECTION_END,
    STATEMENT_FAULTY,   /* The line did not parse. `name` is what it seems to define, if that much is known. */
    STATEMENT_EQUATION, /* It has `type`, `target`, `exceptions` and `value`. */
    STATEMENT_DATA,     /* It has the `target`, `exceptions` and `value` of one item of a line such as И, C or T. */
    STATEMENT_DIM,      /* It has the `target` of one item of the line. The target's children are the sizes. */
    STATEMENT_FOR,      /* It has `name`, a section with both ends in `value`, and the values' names in `names`. */
    STATEMENT_PRINT,    /* It has `items`. */
    STATEMENT_PLOT,     /* It has `items`. */
    STATEMENT_SHOW,     /* It has the `items` of a line of bare names, which are both printed and plotted. */
    STATEMENT_RUN,      /* It has the run's title in `text`. */
    STATEMENT_EDIT,     /* It has an earlier run's title in `text`. */
    STATEMENT_INCLUDE,  /* It has the file's name in `text`. */
    STATEMENT_CALENDAR, /* It has the date in `value`, an EXPR_TEXT, and the unit in `name`. */
    /* It has `name`, a tuple of its members in `value`, `exceptions`, and the ranges that it maps to in `names`. A
     * member is a name, or a section between two numbered labels. */
    STATEMENT_RANGE,
    STATEMENT_METHOD, /* It has the method in `name`. */
    STATEMENT_UNITS,  /* It has the `name` and the `units` of one item. With no name, `units` is a chain of synonyms. */
    STATEMENT_ASSERT, /* It has the condition in `value`, and may have `text`. */
    STATEMENT_MACRO,  /* It has `name`, the parameters in `names`, and `body`. */
    STATEMENT_PRIVATE, /* It has the `names` of an INTRN line. */

    STATEMENT_TYPE,      /* It has `names`. */
    STATEMENT_ATTRIBUTE, /* It has `names`. */
    STATEMENT_MEMORY,    /* It has `clauses` of the form NAME=value. */
    STATEMENT_RESOURCE,  /* It has `clauses` of the form NAME=value. */
    STATEMENT_SOURCE,    /* It has `clauses`, and may have a type of signal in `name`. */
    STATEMENT_SET,       /* It has `clauses` of the form NAME=value, and is a later sibling of what it belongs to. */
    STATEMENT_ONSTART,   /* It has the fields and the place of a SET. */
    STATEMENT_TALLY,     /* It has the fields and the place of a SET. */
    STATEMENT_FINISH,    /* It has the condition in `value`. */
    STATEMENT_AGGREGATE, /* It has `name`, `clauses` and `body`. */
    STATEMENT_SERVE,     /* It has the fields of a source. */
    STATEMENT_ASSEMBLE,  /* It has the fields of a source. */
    STATEMENT_RECEIVE,   /* It has the fields of a source. */
    STATEMENT_FAIL,      /* It has `clauses`. */
    STATEMENT_PROCESS,   /* It has `name`, `clauses` and `body`. */
    STATEMENT_ACTIVITY,  /* It has `name` and `clauses`. */
    STATEMENT_LINK,      /* It has one chain of the line in `names`. A contact's number is the child of a name. */
    STATEMENT_INPUTS,  /* It has `name`, and in `value` a tuple of contacts. Each is a tuple of pairs, empty for `-`. */
    STATEMENT_OUTPUTS, /* It has the fields of STATEMENT_INPUTS. */
} StatementKind;

/* Tells whether a statement may hold blanks even on a DYNAMO card, where its comment then begins with `#`. */
static inline bool statement_kind_is_free_form(StatementKind kind)
{
    return (kind >= STATEMENT_CALENDAR && kind <= STATEMENT_ASSERT) || kind >= STATEMENT_TYPE;
}

/* Tells whether a statement belongs to the source, operation, activity or failure before it, as SET does. */
static inline bool statement_kind_is_action(StatementKind kind)
{
    return kind == STATEMENT_SET || kind == STATEMENT_ONSTART || kind == STATEMENT_TALLY;
}

/* Tells whether the keys of a statement's clauses are names that it declares. */
static inline bool statement_kind_declares_keys(StatementKind kind)
{
    return kind == STATEMENT_MEMORY || kind == STATEMENT_RESOURCE || kind == STATEMENT_TALLY;
}

typedef enum { EQUATION_UNTYPED, EQUATION_LEVEL, EQUATION_RATE, EQUATION_AUXILIARY } EquationType;

/* A clause is written KEY=value. The grammar takes any name as a key. */
typedef struct Clause Clause;
struct Clause {
    Name key;
    Expr *element; /* If the key has sizes or subscripts, this is the key with them. Otherwise it is NULL. */
    Expr *value;
    uint32_t end; /* The clause ends at this offset, which unlike its value's span is past any closing bracket. */
    /* In a plan, these give new values to single elements of the array that this clause declares, the latest first. */
    const Clause *changes;
    Clause *next;
};

/* A remark is an error or a warning that is kept with its statement, to be reported later. */
typedef struct Remark Remark;
struct Remark {
    Diagnostic diagnostic;
    Remark *next;
};

typedef struct Statement Statement;
struct Statement {
    StatementKind kind : 8;
    Dialect dialect : 8;
    EquationType type : 8;
    bool lasting : 1;    /* The data is from CP or TP, and so holds for all later runs too. */
    bool table : 1;      /* It was parsed as data of the type Т. This stays set if rates_infer makes it a rate. */
    bool spec : 1;       /* The data is from SPEC. */
    bool initial : 1;    /* The data is from И or N, or has no type. */
    bool sets_start : 1; /* In a plan, this change sets only a start value, and the user has been warned of that. */
    bool overrides : 1;  /* In a plan, this change gives new values to some elements that other data define too. */
    bool may_extend : 1; /* It overrides, and adds to its array those elements that no data cover. */
    bool edited : 1; /* In a plan, an EDIT has given it, or has added to its exceptions what that EDIT defines anew. */
    bool is_helper : 1; /* The translation of a foreign model added the variable that it defines. */
    bool same_line : 1; /* It is a further item on the line of the previous statement. */
    Span span;          /* It leaves out the comment. */
    const char *label;
    const char *comment; /* This is the text after `#` or after a card's body, or NULL if there is none. */
    const char *text;
    Name name;
    Expr *target; /* It is an EXPR_NAME. */
    Expr *value;
    union {
        /* In a plan, a single `value` may replace all the elements of an array. This is then the old value, which still
         * gives the size. */
        const Expr *replaced;
        Expr *units; /* Only a STATEMENT_UNITS has these. The names in them are those of units, and not of variables. */
    };
    Expr *names;      /* These are siblings of the kind EXPR_NAME. */
    Expr *exceptions; /* These siblings follow EXCEPT. Each is a tuple of names, with one for each dimension. */
    Item *items;
    Clause *clauses;
    Remark *remarks;
    Statement *body;
    Statement *next;
};

#endif
