/* Edits the text of a model. Each edit returns a new text in the given arena, in which everything that was not edited
 * is kept byte for byte, including comments, blank lines and line ends. Lines are numbered from 1. */
#ifndef IMITAK_SESSION_DOCUMENT_DOCUMENT_H
#define IMITAK_SESSION_DOCUMENT_DOCUMENT_H

#include "grammar/keywords.h"
#include "src/compile/program.h"

typedef struct {
    const char *text; /* This is the whole model after the edit. */
    size_t line;      /* The new statements start on this line. */
    size_t replaced_count;
} EditResult;

/* Inserts `text`, which is one line or block in the program's dialect and has been parsed into `statements`. They
 * replace the old statements that define the same things. Those are sought first in the cards of run number `run`,
 * counted from 0, and then in the base model. If nothing is replaced, the text goes to the end of the base model,
 * except that a ЗАДАТЬ goes after the statement on `last_line`. */
EditResult document_put(const Program *program, size_t run, const char *text, const Statement *statements,
                        size_t last_line, Arena *arena);

/* Tells whether document_put would replace the old statement with the typed one. */
bool document_supersedes(Arena *arena, const Statement *typed, const Statement *old);

/* Returns the span of a definition without its leading keyword: for "N A=1", that of "A=1". */
Span document_item_span(const Statement *item);

/* A splice replaces a span of the model with a span of typed text. */
typedef struct {
    Span old, typed;
} Splice;

/* Applies the splices, which must be in the order of the text. Unless `addition` is NULL, its lines go to the end of
 * the base model. */
EditResult document_splice(const Program *program, const Splice *splices, size_t count, const char *addition,
                           Arena *arena);

/* Removes every definition of the name with this key, and its units, or, if `key` is NULL, the statements on `line`.
 * Returns NULL if there is nothing to remove. */
const char *document_remove(const Program *program, const char *key, size_t line, Arena *arena);

/* Returns the statement keyword that a line starts with, or KEYWORD_NONE. */
Keyword document_first_keyword(const char *line, Arena *arena);

/* Returns the whole lines that a statement occupies. For a block they include the line that ends it. */
Span document_statement_lines(const Statement *statement, Arena *arena);

/* Tells whether a statement gives the name with this key an equation, a value, a size or a body. */
bool document_defines(const Statement *statement, const char *key);

/* Tells whether a statement defines the name or gives it its units, or is a METHOD and the key is that word. */
bool document_describes(const Statement *statement, const char *key);

/* Returns a text that two UNITS items, or two assertions, share if one replaces the other. For the rest it is empty. */
const char *document_subject(Arena *arena, const Statement *statement);

#endif
