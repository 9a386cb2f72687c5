/* Gathers the statements of the IMITAK spelling. Each line is scanned, and its first tokens tell a label and a type. An
 * unfinished statement takes the next line unless that plainly begins another, so a forgotten bracket costs one
 * statement and not the rest of the file. */
#include "grammar/nodes.h"

#include "runtime/base/i18n.h"

typedef struct {
    uint32_t end;
    Tokens tokens; /* They leave out the comment. */
    Span comment;
    Span label;
    size_t head; /* This is the position of the first token after the label. */
    Keyword keyword;
} SourceLine;

static int kind_at(const SourceLine *line, size_t at)
{
    return at < line->tokens.count ? line->tokens.items[at].kind : 0;
}

/* Scans the line from `start`, and appends to the tokens that it already has. */
static void scan_line(Reader *reader, SourceLine *line, uint32_t start, bool plot)
{
    scanner_scan(reader, start, line->end, plot, &line->tokens);
    line->comment = NO_SPAN;
    if (line->tokens.count && kind_at(line, line->tokens.count - 1) == TOKEN_COMMENT)
        line->comment = (Span){reader->source, line->tokens.items[--line->tokens.count].start + 1, line->end};
}

/* Tells whether a word that is alone on its line is a type. Only a type that needs no body can be, and only where such
 * a statement could stand. Otherwise the word is a name to show. */
static bool stands_alone(const Reader *reader, Keyword keyword)
{
    switch (keyword) {
    case KEYWORD_SECTION_END:
    case KEYWORD_RUN:
    case KEYWORD_EDIT:
    case KEYWORD_NOTE:
        return true;
    case KEYWORD_END:
        return reader->sections < 2 || reader->block || (reader->pending.open && reader->pending.keyword);
    case KEYWORD_SERVE:
    case KEYWORD_RECEIVE:
        return reader->sections < 2 || reader->block;
    default:
        return false;
    }
}

/* A bracket after FINISH or ASSERT may also hold the subscripts of an array of that name, which is then set or shown.
 * Those have no comparison, and no name straight after an operand, as AND or OR is. */
static bool is_condition(const SourceLine *line)
{
    bool found = false;
    for (size_t i = line->head + 2; i < line->tokens.count; i++) {
        const int kind = kind_at(line, i), before = kind_at(line, i - 1);
        if (kind == '=')
            return false;
        found |= kind == '<' || kind == '>' || kind == TOKEN_LESS_EQUAL || kind == TOKEN_GREATER_EQUAL ||
                 kind == TOKEN_EQUAL || kind == TOKEN_UNEQUAL ||
                 (kind == TOKEN_NAME && (before == TOKEN_NAME || before == ')'));
    }
    return found;
}

static bool can_begin_body(const SourceLine *line, Keyword keyword, int kind)
{
    switch (keyword) {
    case KEYWORD_RUN:
    case KEYWORD_EDIT:
    case KEYWORD_NOTE:
    case KEYWORD_CONTINUE:
    case KEYWORD_INCLUDE:
        return kind != '=';
    case KEYWORD_PRINT:
        return kind != '=' && kind != TOKEN_INDEX && kind != ',' && kind != '/';
    case KEYWORD_CALENDAR:
        return kind == TOKEN_TEXT || kind == TOKEN_OPEN_TEXT || kind == TOKEN_NUMBER || kind == TOKEN_NAME;
    case KEYWORD_RANGE:
    case KEYWORD_METHOD:
        return kind == TOKEN_NAME || kind == TOKEN_NUMBER;
    case KEYWORD_UNITS:
        return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_INVALID;
    case KEYWORD_ASSERT:
        return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_TEXT ||
               ((kind == '(' || kind == '-' || kind == '+') && is_condition(line));
    case KEYWORD_SECTION_END:
        return false;
    case KEYWORD_END:
        return kind == TOKEN_NAME && line->tokens.count == line->head + 2;
    default:
        return kind != '=' && kind != TOKEN_INDEX && kind != ',' && kind != '/' &&
               (kind != '(' || (keyword == KEYWORD_FINISH && is_condition(line)));
    }
}

static Keyword find_type(Reader *reader, const SourceLine *line)
{
    if (kind_at(line, line->head) != TOKEN_NAME)
        return KEYWORD_NONE;
    const Token *word = &line->tokens.items[line->head];
    const Keyword keyword = reader_token_keyword(reader, PLACE_STATEMENT, *word);
    if (line->head + 1 == line->tokens.count)
        return stands_alone(reader, keyword) ? keyword : KEYWORD_NONE;
    const bool apart = word[1].start > word->end || word[1].kind == TOKEN_TEXT;
    return apart && can_begin_body(line, keyword, word[1].kind) ? keyword : KEYWORD_NONE;
}

static void read_head(Reader *reader, SourceLine *line)
{
    const int first = kind_at(line, 0), second = kind_at(line, 1);
    const bool note = line->tokens.count > 1 && reader->text[line->tokens.items[1].start] == '*';
    line->head = 0;
    if ((first == TOKEN_NAME || first == TOKEN_NUMBER) && second == ':' && line->tokens.count > 2)
        line->head = 2;
    else if (first == TOKEN_NUMBER && (second == TOKEN_NAME || (note && !reader->pending.open)))
        line->head = 1;
    line->label = line->head ? reader_span(reader, line->tokens.items[0]) : NO_SPAN;

    /* NOTE: is how many would write a note, and no use as a label. */
    if (second == ':' && reader_token_keyword(reader, PLACE_STATEMENT, line->tokens.items[0]) == KEYWORD_NOTE)
        line->head = 0, line->keyword = KEYWORD_NOTE;
    else
        line->keyword = find_type(reader, line);
}

static bool needs_operand_after(int kind)
{
    switch (kind) {
    case TOKEN_NAME:
    case TOKEN_INDEX:
    case TOKEN_NUMBER:
    case TOKEN_TEXT:
    case TOKEN_OPEN_TEXT:
    case TOKEN_SYMBOL:
    case TOKEN_INVALID:
    case ')':
        return false;
    default:
        return true;
    }
}

static bool is_word_operator(Reader *reader, Token token)
{
    const Keyword keyword = reader_token_keyword(reader, PLACE_OPERATOR, token);
    return keyword == KEYWORD_AND || keyword == KEYWORD_OR;
}

static bool wants_operand(Reader *reader)
{
    const PendingStatement *pending = &reader->pending;
    if (!pending->open || !pending->tokens.count)
        return false;
    const Token last = pending->tokens.items[pending->tokens.count - 1];
    if (last.kind == TOKEN_NAME)
        return reader_token_keyword(reader, PLACE_OPERATOR, last);
    if (last.kind == '-' && (pending->keyword == KEYWORD_INPUTS || pending->keyword == KEYWORD_OUTPUTS))
        return false;
    return needs_operand_after(last.kind);
}

static bool is_unfinished(Reader *reader)
{
    return reader->pending.open && (reader->pending.depth || wants_operand(reader));
}

static void pending_extend(Reader *reader, const Token *tokens, size_t count)
{
    PendingStatement *pending = &reader->pending;
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(reader->scratch, pending->tokens, tokens[i]);
        pending->depth += tokens[i].kind == '(';
        pending->depth -= tokens[i].kind == ')' && pending->depth;
    }
}

static void take_tokens(Reader *reader, SourceLine *line, size_t from)
{
    if (reader->pending.keyword == KEYWORD_PLOT && from < line->tokens.count) {
        line->tokens.count = from;
        scan_line(reader, line, line->tokens.items[from].start, true);
    }
    pending_extend(reader, line->tokens.items + from, line->tokens.count - from);
    if (line->comment.source)
        VEC_PUSH(reader->scratch, reader->pending.comments, line->comment);
}

/* Tells whether the line has an `=` that the pending statement could not hold. */
static bool defines_a_name(const Reader *reader, const SourceLine *line)
{
    const PendingStatement *pending = &reader->pending;
    const bool indexed = pending->tokens.count > 1 && pending->tokens.items[1].kind == TOKEN_INDEX;
    size_t depth = pending->depth;
    for (size_t i = 0; i < line->tokens.count; i++) {
        const int kind = kind_at(line, i);
        if (kind == '=')
            return depth || indexed || (i > 0 && kind_at(line, i - 1) == TOKEN_INDEX);
        depth += kind == '(';
        depth -= kind == ')' && depth;
    }
    return false;
}

/* A name may be spelt like a type. It is a type only if what follows could not follow a name. */
static bool begins_statement(Reader *reader, const SourceLine *line)
{
    const PendingStatement *pending = &reader->pending;
    const int next = kind_at(line, line->head + 1);
    if (defines_a_name(reader, line))
        return true;
    if (!line->keyword)
        return false;
    if (next == TOKEN_NAME)
        return !is_word_operator(reader, line->tokens.items[line->head + 1]);
    if (next)
        return !needs_operand_after(next) && next != ')';
    return !wants_operand(reader) || (!pending->depth && pending->tokens.items[pending->tokens.count - 1].kind == ',');
}

/* Tells whether a line begins with the continuation mark X. After an operator, X is a name unless an operand follows
 * it. Before a sign or a bracket, it is the mark only in the first column. */
static bool is_continuation_mark(Reader *reader, const SourceLine *line)
{
    if (line->keyword != KEYWORD_CONTINUE || line->head)
        return false;
    if (!wants_operand(reader))
        return true;
    const Token mark = line->tokens.items[0], next = line->tokens.items[1];
    if (next.kind == '+' || next.kind == '-' || next.kind == '(')
        return reader->text[mark.start - 1] == '\n' || reader->text[mark.start - 1] == '\r';
    if (next.kind == TOKEN_NAME)
        return !is_word_operator(reader, next);
    return next.kind == TOKEN_NUMBER || next.kind == TOKEN_TEXT;
}

/* Tells whether a line is a note that begins with `*`. Inside brackets a line may also begin with a multiplication, or
 * with the `*` of a section. */
static bool is_star_note(Reader *reader, const SourceLine *line)
{
    if (reader->text[line->tokens.items[line->head].start] != '*')
        return false;
    if (!reader->pending.open || !reader->pending.depth)
        return true;
    return wants_operand(reader) && kind_at(line, 1) != ',' && kind_at(line, 1) != ')';
}

static void begin(Reader *reader, SourceLine *line)
{
    const Span word = reader_span(reader, line->tokens.items[line->head]);
    const Span whole = {reader->source, word.start, line->tokens.items[line->tokens.count - 1].end};
    switch (line->keyword) {
    case KEYWORD_RUN:
    case KEYWORD_EDIT:
    case KEYWORD_INCLUDE:
    case KEYWORD_SECTION_END:
    case KEYWORD_END:
        statement_with_text(reader, line->keyword, whole, (Span){word.source, word.end, whole.end}, line->comment);
        break;
    case KEYWORD_CONTINUE:
        statement_begin(reader, line->keyword, word, NO_SPAN);
        reader_error(reader, word, _("X continues a statement, but there is none before it"));
        break;
    case KEYWORD_NONE:
        statement_begin(reader, KEYWORD_NONE, (Span){word.source, word.start, word.start}, line->label);
        take_tokens(reader, line, line->head);
        break;
    default:
        statement_begin(reader, line->keyword, word, line->label);
        take_tokens(reader, line, line->head + 1);
    }
}

static void read_line(Reader *reader, SourceLine *line)
{
    if (!line->tokens.count) {
        if (line->comment.source)
            statement_note(reader, line->comment, NO_SPAN, line->comment);
        return;
    }
    read_head(reader, line);
    const Token head = line->tokens.items[line->head];
    if (line->keyword == KEYWORD_NOTE || is_star_note(reader, line)) {
        const uint32_t text = line->keyword ? head.end : head.start + 1;
        statement_note(reader, (Span){reader->source, head.start, line->end}, (Span){reader->source, text, line->end},
                       NO_SPAN);
    } else if (reader->pending.open && is_continuation_mark(reader, line)) {
        take_tokens(reader, line, 1);
    } else if (is_unfinished(reader) && !begins_statement(reader, line)) {
        take_tokens(reader, line, 0);
    } else {
        begin(reader, line);
    }
}

void lines_read(Reader *reader)
{
    const Source *source = reader->source;
    SourceLine line = {0};
    for (size_t i = 0; i < source->line_starts.count; i++) {
        const Span whole = source_line(source, i);
        line.end = whole.end;
        line.tokens.count = 0;
        scan_line(reader, &line, whole.start, false);
        read_line(reader, &line);
    }
    reader->unfinished = is_unfinished(reader);
    statement_end(reader);
}
