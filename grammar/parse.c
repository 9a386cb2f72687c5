/* Implements the reader's entry points. reader.h describes its files. */
#include "grammar/parse.h"

#include "grammar/nodes.h"
#include "runtime/base/memory.h"

#include <string.h>

/* Calls `work`, and frees the reader's scratch memory afterwards, even if memory runs out. */
static void with_reader(Reader *reader, void (*work)(void *reader))
{
    reader->text = reader->source->text;
    reader->scratch = arena_new();
    scanner_open(reader);
    const bool done = memory_guard(work, reader);
    scanner_close(reader);
    arena_free(reader->scratch);
    if (!done)
        memory_exhausted();
}

static void read_all(void *data)
{
    Reader *reader = data;
    (reader->dialect == DIALECT_DYNAMO ? cards_read : lines_read)(reader);
    block_finish(reader);
}

Statement *parse_statements(const Source *source, Dialect dialect, Arena *arena)
{
    Reader reader = {.arena = arena, .source = source, .dialect = dialect};
    with_reader(&reader, read_all);
    return reader.top.first;
}

bool parse_is_unfinished(const char *text, Dialect dialect)
{
    Arena *arena = arena_new();
    Reader reader = {.arena = arena, .source = source_new(arena, "", text, strlen(text)), .dialect = dialect};
    with_reader(&reader, read_all);
    arena_free(arena);
    return reader.unfinished;
}

static void report_remarks(const Remark *remark, Diagnostics *diagnostics)
{
    for (; remark; remark = remark->next) {
        const Diagnostic *said = &remark->diagnostic;
        (said->severity == SEVERITY_ERROR ? diagnose_error : diagnose_warning)(diagnostics, said->span, "%s",
                                                                               said->message);
        if (said->hint)
            diagnose_hint(diagnostics, "%s", said->hint);
    }
}

void parse_report(const Statement *statement, Diagnostics *diagnostics)
{
    report_remarks(statement->remarks, diagnostics);
    for (const Statement *inner = statement->body; inner; inner = inner->next)
        report_remarks(inner->remarks, diagnostics);
}

/* Outside a file, the name that is given a value may hold blanks with no backquotes, which a shell would take. */
static void join_leading_words(const Reader *reader, Tokens *tokens)
{
    size_t count = 0;
    while (count < tokens->count && reader->text[tokens->items[count].start] != '`' &&
           (tokens->items[count].kind == TOKEN_NAME || (count && tokens->items[count].kind == TOKEN_NUMBER)))
        count++;
    if (count < 2 || count == tokens->count)
        return;
    tokens->items[0].end = tokens->items[count - 1].end;
    memmove(tokens->items + 1, tokens->items + count, (tokens->count - count) * sizeof(Token));
    tokens->count -= count - 1;
}

/* Parses the whole text as one body, of the type in Reader.pending. */
static void read_fragment(void *data)
{
    Reader *reader = data;
    PendingStatement *pending = &reader->pending;
    for (size_t i = 0; i < reader->source->line_starts.count; i++) {
        const Span line = source_line(reader->source, i);
        scanner_scan(reader, line.start, line.end, pending->keyword == KEYWORD_PLOT, &pending->tokens);
        pending->tokens.count -=
            pending->tokens.count && pending->tokens.items[pending->tokens.count - 1].kind == TOKEN_COMMENT;
    }
    if (pending->keyword == KEYWORD_INITIAL)
        join_leading_words(reader, &pending->tokens);
    statement_parse(reader, pending->keyword == KEYWORD_PRINT     ? TOKEN_COLUMNS
                            : pending->keyword == KEYWORD_PLOT    ? TOKEN_CURVES
                            : pending->keyword == KEYWORD_INITIAL ? TOKEN_DATA
                                                                  : TOKEN_AN_EXPRESSION);
}

static Statement *parse_fragment(const Source *source, Keyword type, Arena *arena, Diagnostics *diagnostics)
{
    Reader reader = {.arena = arena, .source = source, .pending = {.keyword = type, .free_form = true}};
    with_reader(&reader, read_fragment);
    if (diagnostics)
        report_remarks(reader.remarks, diagnostics);
    return reader.failed ? NULL : reader.parsed.first;
}

Expr *parse_expression(const Source *source, Arena *arena, Diagnostics *diagnostics)
{
    const Statement *statement = parse_fragment(source, KEYWORD_NONE, arena, diagnostics);
    return statement ? statement->value : NULL;
}

Item *parse_print_list(const Source *source, Arena *arena, Diagnostics *diagnostics)
{
    const Statement *statement = parse_fragment(source, KEYWORD_PRINT, arena, diagnostics);
    return statement ? statement->items : NULL;
}

Item *parse_plot_list(const Source *source, Arena *arena, Diagnostics *diagnostics)
{
    const Statement *statement = parse_fragment(source, KEYWORD_PLOT, arena, diagnostics);
    return statement ? statement->items : NULL;
}

Statement *parse_data(const Source *source, Arena *arena, Diagnostics *diagnostics)
{
    Statement *first = parse_fragment(source, KEYWORD_INITIAL, arena, diagnostics);
    for (Statement *statement = first; statement; statement = statement->next) {
        statement->kind = STATEMENT_DATA;
        statement->initial = true;
        statement->target->index = INDEX_NONE;
    }
    return first;
}
