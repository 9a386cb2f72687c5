/* The grammar of one statement's body, for both spellings. The first token says which kind of body follows. It comes
 * from token_rewrite.c, which has already evened out the spellings. The actions only call nodes.c. */

%require "3.6"
%define api.prefix {imitak_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.location.type {Token}
%define parse.error custom
%define parse.lac full
%locations
%param {Reader *reader}
%expect 0

%code requires {
#include "grammar/reader.h"
}

%code {
#include "grammar/nodes.h"
#include "runtime/base/memory.h"

#define YYLLOC_DEFAULT(whole, parts, count)                                                                            \
    ((whole) = (Token){0, (count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, count).end})

#define ENTER(token)                                                                                                   \
    if (!nesting_enter(reader, token))                                                                                 \
    YYABORT
#define LEAVE() reader->nesting--

static int yylex(YYSTYPE *value, Token *token, Reader *reader);
static void yyerror(const Token *token, Reader *reader, const char *message);
}

%union {
    Exprs exprs;
    Expr *expr;
    TimeIndex index;
    double number;
}

%token END 0
%token NAME INDEX NUMBER TEXT SYMBOL ARROW
%token EXCEPT
%token LIST /* It stands before numbers that make a list. */
%token COMMENT OPEN_TEXT INVALID /* No rule accepts these. */
%token AN_EXPRESSION AN_EQUATION DATA SIZES A_RANGE COLUMNS CURVES BARE_NAMES A_HEADING NAMES SETTINGS AN_OWNER
%token AN_OPERATION LINKS CONTACTS A_DATE LABELS A_METHOD UNITS AN_ASSERTION

%left OR
%left AND
%precedence NOT
%left '<' '>' LESS_EQUAL GREATER_EQUAL EQUAL UNEQUAL
%left '+' '-'
%left '*' '/'
%precedence SIGN
%right '^'

%type <exprs> operation arguments names chain contacts pairs tuple members mappings exceptions exception_list
%type <expr> expression reference bare_name argument value limit clause_value element contact pair member exception
%type <index> index
%type <number> signed_number

%%

statement
    : AN_EXPRESSION expression              { node_statement(reader, @2)->value = $2; }
    | AN_EQUATION reference exceptions '=' expression
                                            { node_definition(reader, @$, $2, $5)->exceptions = $3.first; }
    | DATA data
    | SIZES sizes
    | A_RANGE range
    | A_RANGE range '=' names               { reader->parsed.last->names = $4.first; }
    | COLUMNS one columns
    | CURVES one curves
    | BARE_NAMES one bare_names
    | A_HEADING reference                   { node_statement(reader, @2)->target = $2; }
    | NAMES names                           { node_statement(reader, @2)->names = $2.first; }
    | A_DATE one TEXT comma owner           { reader->parsed.last->value = node_text(reader, @3); }
    | LABELS one owner '=' members exceptions mappings
                                            { node_labels(reader, @5, $5, $6, $7); }
    | A_METHOD one owner
    | UNITS units
    | AN_ASSERTION assertion
    | AN_ASSERTION assertion comma TEXT     { reader->parsed.last->text = token_text(reader, @4); }
    | SETTINGS one clauses
    | AN_OWNER one owner
    | AN_OWNER one owner comma clauses
    | AN_OPERATION one
    | AN_OPERATION one clauses
    | AN_OPERATION one owner
    | AN_OPERATION one owner comma clauses
    | LINKS links
    | CONTACTS one owner '=' contacts       { reader->parsed.last->value = node_tuple(reader, @5, $5); }
    ;

/* Begins the line's only statement, for the rules after it to fill. */
one: %empty                                 { node_statement(reader, @$); };

/* Data, arrays and indices */

data: datum | data ',' datum;
datum: reference exceptions '=' value       { node_definition(reader, @$, $1, $4)->exceptions = $2.first; };

value
    : expression
    | LIST numbers                          { $$ = node_list(reader, @2); }
    ;

numbers
    : signed_number                         { reader->numbers.count = 0; node_list_add(reader, $1); }
    | numbers '/' signed_number             { node_list_add(reader, $3); }
    ;

signed_number
    : NUMBER                                { $$ = token_number(reader, @1); }
    | '+' NUMBER                            { $$ = token_number(reader, @2); }
    | '-' NUMBER                            { $$ = -token_number(reader, @2); }
    ;

sizes: size | sizes ',' size;
size: reference                             { node_definition(reader, @$, $1, NULL); };

range: NAME '=' expression ',' expression   { node_loop_index(reader, @$, @1, $3, $5); };

names
    : bare_name                             { $$ = exprs_add((Exprs){0}, $1); }
    | names ',' bare_name                   { $$ = exprs_add($1, $3); }
    ;

bare_name: NAME                             { $$ = node_name(reader, @$, @1, INDEX_NONE, NULL); };

/* Named ranges */

members
    : member                                { $$ = exprs_add((Exprs){0}, $1); }
    | members ',' member                    { $$ = exprs_add($1, $3); }
    ;
member
    : bare_name
    | bare_name ':' bare_name               { $$ = node_section(reader, @$, $1, $3); }
    ;
mappings
    : %empty                                { $$ = (Exprs){0}; }
    | ARROW names                           { $$ = $2; }
    ;
exceptions
    : %empty                                { $$ = (Exprs){0}; }
    | EXCEPT exception_list                 { $$ = $2; }
    ;
exception_list
    : exception                             { $$ = exprs_add((Exprs){0}, $1); }
    | exception_list ',' exception          { $$ = exprs_add($1, $3); }
    ;
exception
    : bare_name                             { $$ = node_tuple(reader, @$, exprs_add((Exprs){0}, $1)); }
    | '(' names ')'                         { $$ = node_tuple(reader, @$, $2); }
    ;

/* Units and assertions */

units: unit | units ',' unit;
unit
    : NAME '=' expression                   { node_units(reader, @$, &@1, $3); }
    | expression                            { node_units(reader, @$, NULL, $1); }
    ;
assertion: expression                       { node_statement(reader, @1)->value = $1; };

/* Output */

columns: column | columns ',' column;
column: expression                          { node_item(reader, $1, false); };

bare_names
    : reference                             { node_item(reader, $1, false); }
    | bare_names ',' reference              { node_item(reader, $3, false); }
    | bare_names '/' reference              { node_item(reader, $3, true); }
    ;

curves: curve symbol limits | curves ',' curve symbol limits | curves '/' new_scale symbol limits;
curve: reference                            { node_item(reader, $1, false); };
new_scale: reference                        { node_item(reader, $1, true); };

symbol
    : %empty
    | SYMBOL                                { reader->last_item->symbol = token_symbol(reader, @1); }
    ;

/* A bracket straight after a name is always its subscripts, so token_rewrite.c marks the bracket of limits. */
limits
    : %empty
    | '[' limit ',' limit ')'               { reader->last_item->low = $2; reader->last_item->high = $4; }
    ;

limit
    : expression
    | '*'                                   { $$ = NULL; }
    ;

/* Schemes */

owner: NAME                                 { reader->parsed.last->name = reader_name(reader, @1); };
comma: %empty | ',';

clauses: clause | clauses comma clause;

clause
    : NAME '=' clause_value                 { node_clause(reader, @$, @1, NULL, $3); }
    | element '=' clause_value              { node_clause(reader, @$, @1, $1, $3); }
    | element '=' LIST numbers              { node_clause(reader, @$, @1, $1, node_list(reader, @4)); }
    ;

element: NAME open arguments close          { $$ = node_name(reader, @$, @1, INDEX_NONE, &$3); };

clause_value
    : expression
    | open tuple close                      { $$ = node_tuple(reader, @$, $2); }
    ;

tuple
    : expression ',' expression             { $$ = exprs_add(exprs_add((Exprs){0}, $1), $3); }
    | tuple ',' expression                  { $$ = exprs_add($1, $3); }
    ;

links: link | links ',' link;
link: chain                                 { node_statement(reader, @1)->names = $1.first; };

chain
    : reference ARROW reference             { $$ = exprs_add(exprs_add((Exprs){0}, $1), $3); }
    | chain ARROW reference                 { $$ = exprs_add($1, $3); }
    ;

contacts
    : contact                               { $$ = exprs_add((Exprs){0}, $1); }
    | contacts '/' contact                  { $$ = exprs_add($1, $3); }
    ;

contact
    : '-'                                   { $$ = node_tuple(reader, @$, (Exprs){0}); }
    | pairs                                 { $$ = node_tuple(reader, @$, $1); }
    ;

pairs
    : pair                                  { $$ = exprs_add((Exprs){0}, $1); }
    | pairs '+' pair                        { $$ = exprs_add($1, $3); }
    ;

pair: '(' expression ',' expression ')'     { $$ = node_tuple(reader, @$, exprs_add(exprs_add((Exprs){0}, $2), $4)); };

/* Expressions */

expression: operation                       { $$ = $1.first; };

operation
    : operation OR operation                { $$ = node_join(reader, @$, $1, OPERATOR_OR, $3); }
    | operation AND operation               { $$ = node_join(reader, @$, $1, OPERATOR_AND, $3); }
    | operation '<' operation               { $$ = node_join(reader, @$, $1, OPERATOR_LESS, $3); }
    | operation '>' operation               { $$ = node_join(reader, @$, $1, OPERATOR_GREATER, $3); }
    | operation LESS_EQUAL operation        { $$ = node_join(reader, @$, $1, OPERATOR_LESS_EQUAL, $3); }
    | operation GREATER_EQUAL operation     { $$ = node_join(reader, @$, $1, OPERATOR_GREATER_EQUAL, $3); }
    | operation EQUAL operation             { $$ = node_join(reader, @$, $1, OPERATOR_EQUAL, $3); }
    | operation UNEQUAL operation           { $$ = node_join(reader, @$, $1, OPERATOR_UNEQUAL, $3); }
    | operation '+' operation               { $$ = node_join(reader, @$, $1, OPERATOR_ADD, $3); }
    | operation '-' operation               { $$ = node_join(reader, @$, $1, OPERATOR_SUBTRACT, $3); }
    | operation '*' operation               { $$ = node_join(reader, @$, $1, OPERATOR_MULTIPLY, $3); }
    | operation '/' operation               { $$ = node_join(reader, @$, $1, OPERATOR_DIVIDE, $3); }
    | operation '^' enter operation         { LEAVE(); $$ = node_join(reader, @$, $1, OPERATOR_POWER, $4); }
    | NOT enter operation                   { LEAVE(); $$ = exprs_one(node_unary(reader, @$, EXPR_NOT, $3.first)); }
    | '-' enter operation %prec SIGN        { LEAVE(); $$ = exprs_one(node_unary(reader, @$, EXPR_NEGATE, $3.first)); }
    | '+' enter operation %prec SIGN        { LEAVE(); $$ = exprs_one($3.first); }
    | open expression close                 { $$ = exprs_one($2); }
    | reference                             { $$ = exprs_one($1); }
    | NUMBER                                { $$ = exprs_one(node_number(reader, @1)); }
    | TEXT                                  { $$ = exprs_one(node_text(reader, @1)); }
    ;

enter: %empty                               { ENTER(@$); };
open: '('                                   { ENTER(@1); };
close: ')'                                  { LEAVE(); };

reference
    : NAME index                            { $$ = node_name(reader, @$, @1, $2, NULL); }
    | NAME '!'                              { $$ = node_name(reader, @$, @1, INDEX_NONE, NULL); $$->ranging = true; }
    | NAME index open close                 { $$ = node_name(reader, @$, @1, $2, &(Exprs){0}); }
    | NAME index open arguments close       { $$ = node_name(reader, @$, @1, $2, &$4); }
    ;

index
    : %empty                                { $$ = INDEX_NONE; }
    | INDEX                                 { $$ = token_index(reader, @1); }
    ;

arguments
    : argument                              { $$ = exprs_add((Exprs){0}, $1); }
    | arguments ',' argument                { $$ = exprs_add($1, $3); }
    ;

argument
    : expression
    | '*'                                   { $$ = node_section(reader, @$, NULL, NULL); }
    | expression ':' expression             { $$ = node_section(reader, @$, $1, $3); }
    ;

%%

static int yylex(YYSTYPE *value, Token *token, Reader *reader)
{
    (void)value;
    *token = reader->input.items[reader->next++];
    return token->kind;
}

static int yyreport_syntax_error(const yypcontext_t *context, Reader *reader)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    ExpectedTokens expected = {0};
    for (int i = 0; i < count; i++) {
        expected.value |= symbols[i] == YYSYMBOL_NUMBER;
        expected.name |= symbols[i] == YYSYMBOL_NAME;
        expected.equals |= symbols[i] == YYTRANSLATE('=');
        expected.binary_operator |= symbols[i] == YYTRANSLATE('^');
    }
    mistake_explain(reader, expected);
    return 0;
}

/* The nesting limit keeps the stack well below bison's own, so only a lack of memory comes here. */
static void yyerror(const Token *token, Reader *reader, const char *message)
{
    (void)token, (void)reader, (void)message;
    memory_exhausted();
}
