/* Rewrites a statement's tokens so that one LALR(1) grammar reads both spellings: it writes out the `*` of (A)(B),
 * tells a list 1/2/4 from a quotient and a separating `/` from a dividing one, and drops the layout marks of old PRINT
 * cards. */
#include "grammar/nodes.h"

#include <string.h>
#include <strings.h>

static int kind_at(const Reader *reader, size_t at)
{
    return at < reader->pending.tokens.count ? reader->pending.tokens.items[at].kind : 0;
}

static int last_kind(const Reader *reader)
{
    return reader->input.items[reader->input.count - 1].kind;
}

static void emit(Reader *reader, Token token)
{
    VEC_PUSH(reader->scratch, reader->input, token);
}

static void emit_before(Reader *reader, int kind, Token token)
{
    emit(reader, (Token){kind, token.start, token.start});
}

static int word_operator(Reader *reader, Token token)
{
    /* No operator has more bytes than this, even when typed with Cyrillic look-alikes, and most names have. */
    if (token.end - token.start > 5)
        return TOKEN_NAME;
    switch (reader_token_keyword(reader, PLACE_OPERATOR, token)) {
    case KEYWORD_AND:
        return TOKEN_AND;
    case KEYWORD_OR:
        return TOKEN_OR;
    case KEYWORD_NOT:
        return TOKEN_NOT;
    default:
        return TOKEN_NAME;
    }
}

static bool completes_two_pi(const Reader *reader, Token token)
{
    const Token *last = &reader->input.items[reader->input.count - 1];
    return token.kind == TOKEN_NAME && last->kind == TOKEN_NUMBER && token.end - last->start == 3 &&
           strncasecmp(reader->text + last->start, "2PI", 3) == 0;
}

/* The cards of 1963 have the constant 2PI. It becomes (2*PI()), which a model's own PI does not hide. */
static void emit_two_pi(Reader *reader, Token pi)
{
    const Token two = reader->input.items[--reader->input.count];
    emit_before(reader, '(', two);
    emit(reader, two);
    emit_before(reader, '*', pi);
    emit(reader, pi);
    for (const char *bracket = "())"; *bracket; bracket++)
        emit(reader, (Token){*bracket, pi.end, pi.end});
}

static void emit_in_expression(Reader *reader, Token token)
{
    const bool free_form = reader->pending.free_form;
    if (token.kind == TOKEN_NAME && free_form)
        token.kind = word_operator(reader, token);
    if (token.kind == TOKEN_INVALID && reader->text[token.start] == '!' && last_kind(reader) == TOKEN_NAME)
        token.kind = '!';
    if (last_kind(reader) == ')' && (token.kind == '(' || (token.kind == TOKEN_NAME && !free_form)))
        emit_before(reader, '*', token);
    if (!free_form && completes_two_pi(reader, token))
        emit_two_pi(reader, token);
    else
        emit(reader, token);
}

static size_t depth_after(size_t depth, int kind)
{
    return kind == '(' ? depth + 1 : kind == ')' && depth ? depth - 1 : depth;
}

/* EXCEPT is a word only after the subscripts on the left of `=`, or after a member of a range. */
static void mark_exceptions(Reader *reader, int start)
{
    Tokens *tokens = &reader->pending.tokens;
    size_t depth = 0;
    bool on_left = true;
    for (size_t i = 1; i < tokens->count; i++) {
        Token *token = &tokens->items[i];
        depth = depth_after(depth, token[-1].kind);
        on_left = token->kind != '=' && (on_left || (!depth && token->kind == ','));
        const bool fits = start == TOKEN_LABELS ? token[-1].kind == TOKEN_NAME : on_left && token[-1].kind == ')';
        if (fits && !depth && token->kind == TOKEN_NAME && reader_token_keyword(reader, PLACE_EXCEPTION, *token))
            token->kind = TOKEN_EXCEPT;
    }
}

/* Tells whether a token may be joined with its neighbours into one name. A name in backquotes is complete. */
static bool is_part_of_name(const Reader *reader, Token token, bool first)
{
    return (token.kind == TOKEN_NAME || token.kind == TOKEN_INVALID ||
            ((token.kind == TOKEN_NUMBER || token.kind == TOKEN_INDEX) && !first)) &&
           !strchr("`;[]{}", reader->text[token.start]);
}

/* The name of a unit may have several words, and signs and points in it, as "metric ton", "%" and "тыс. руб." do. A
 * wider gap than one blank ends it, since a comment may follow on a card. */
static void rewrite_units(Reader *reader)
{
    const Tokens *tokens = &reader->pending.tokens;
    for (size_t i = 0; i < tokens->count;) {
        Token token = tokens->items[i++];
        for (bool word = is_part_of_name(reader, token, true); word; token.end = tokens->items[i++].end) {
            token.kind = TOKEN_NAME;
            if (i == tokens->count || !is_part_of_name(reader, tokens->items[i], false) ||
                kind_at(reader, i + 1) == '=' || strspn(reader->text + tokens->items[i - 1].end, " \t") > 1)
                break;
        }
        emit(reader, token);
    }
}

/* Turns each `/` that stands before a new NAME= into a comma. */
static void separate_data(Tokens *tokens)
{
    size_t depth = 0, slash = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const int kind = tokens->items[i].kind;
        depth = depth_after(depth, kind);
        if (depth || kind == TOKEN_NAME || kind == TOKEN_INDEX || kind == ')' || kind == '*')
            continue;
        if (kind == '=' && slash)
            tokens->items[slash].kind = ',';
        slash = kind == '/' ? i : 0;
    }
}

/* Returns the position of the token after the signed number at `at`, or 0 if no number is there. */
static size_t skip_number(const Reader *reader, size_t at)
{
    at += kind_at(reader, at) == '+' || kind_at(reader, at) == '-';
    return kind_at(reader, at) == TOKEN_NUMBER ? at + 1 : 0;
}

/* Marks the value at `at` as a list if it is one. */
static void mark_list(Reader *reader, size_t at, bool starred)
{
    PendingStatement *pending = &reader->pending;
    const bool card = !pending->free_form;
    const bool table = pending->keyword == KEYWORD_TABLE || pending->keyword == KEYWORD_LASTING_TABLE;
    const bool forced = starred || (card && table);
    if (at == pending->tokens.count || (card && pending->keyword == KEYWORD_INITIAL && !forced))
        return;

    size_t end = skip_number(reader, at), count = end != 0;
    while (end && (kind_at(reader, end) == '/' || (card && kind_at(reader, end) == ',')) &&
           skip_number(reader, end + 1)) {
        pending->tokens.items[end].kind = '/';
        end = skip_number(reader, end + 1);
        count++;
    }
    if (forced || (count > 1 && (kind_at(reader, end) == ',' || !kind_at(reader, end))))
        emit_before(reader, TOKEN_LIST, pending->tokens.items[at]);
}

static void rewrite_data(Reader *reader)
{
    Tokens *tokens = &reader->pending.tokens;
    separate_data(tokens);
    for (size_t i = 0; i < tokens->count; i++) {
        const int kind = tokens->items[i].kind;
        if (kind != '*' || kind_at(reader, i + 1) != '=')
            emit_in_expression(reader, tokens->items[i]);
        if (kind == '=')
            mark_list(reader, i + 1, i > 0 && kind_at(reader, i - 1) == '*');
    }
}

/* In MEMORY and RESOURCE, numbers with `/` between them are a list only if they are given to an array. */
static void rewrite_declarations(Reader *reader)
{
    const Tokens *tokens = &reader->pending.tokens;
    for (size_t i = 0; i < tokens->count; i++) {
        emit_in_expression(reader, tokens->items[i]);
        if (tokens->items[i].kind != '=' || i == 0 || kind_at(reader, i - 1) != ')')
            continue;
        const size_t first_end = skip_number(reader, i + 1);
        size_t end = first_end;
        while (end && kind_at(reader, end) == '/')
            end = skip_number(reader, end + 1);
        const int next = kind_at(reader, end);
        if (end > first_end && (next == ',' || next == TOKEN_NAME || !next))
            emit_before(reader, TOKEN_LIST, tokens->items[i + 1]);
    }
}

/* (3.1) on a PRINT card gives a scale and decimal places, where (3) is a subscript. */
static bool is_format(const Reader *reader, size_t at)
{
    if (kind_at(reader, at) != '(' || kind_at(reader, at + 1) != TOKEN_NUMBER || kind_at(reader, at + 2) != ')')
        return false;
    const Token number = reader->pending.tokens.items[at + 1];
    return memchr(reader->text + number.start, '.', number.end - number.start);
}

/* Counts the tokens from `at` that only lay the page out: a column's number, a format, a blank column or a spare
 * separator. */
static size_t layout_length(const Reader *reader, size_t at)
{
    if (is_format(reader, at))
        return 3;
    if (last_kind(reader) != ',' && last_kind(reader) != TOKEN_COLUMNS)
        return 0;
    const int kind = kind_at(reader, at);
    return kind == TOKEN_NUMBER && kind_at(reader, at + 1) == ')' ? 2 : kind == '*' || kind == ',' || kind == '/';
}

static void rewrite_print_card(Reader *reader)
{
    const Tokens *tokens = &reader->pending.tokens;
    size_t depth = 0;
    for (size_t i = 0; i < tokens->count;) {
        const size_t layout = depth ? 0 : layout_length(reader, i);
        if (layout) {
            i += layout;
            continue;
        }
        Token token = tokens->items[i++];
        if (!depth && token.kind == '/')
            token.kind = ',';
        depth = depth_after(depth, token.kind);
        emit_in_expression(reader, token);
    }
    if (last_kind(reader) == ',' && kind_at(reader, tokens->count - 1) == '*')
        reader->input.count--;
}

static void rewrite_plot(Reader *reader)
{
    const Tokens *tokens = &reader->pending.tokens;
    size_t depth = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token token = tokens->items[i];
        if (!depth && token.kind == '(' && (last_kind(reader) == TOKEN_SYMBOL || last_kind(reader) == ')'))
            emit(reader, (Token){'[', token.start, token.end});
        else
            emit_in_expression(reader, token);
        depth = depth_after(depth, token.kind);
    }
}

void tokens_rewrite(Reader *reader, int start)
{
    const Tokens *tokens = &reader->pending.tokens;
    const uint32_t no_body = reader->segments.count ? 0 : reader->pending.type.end;
    reader->input.count = 0;
    emit_before(reader, start, tokens->count ? tokens->items[0] : (Token){0, no_body, no_body});

    if (start == TOKEN_DATA || start == TOKEN_AN_EQUATION || start == TOKEN_LABELS)
        mark_exceptions(reader, start);
    if (start == TOKEN_DATA)
        rewrite_data(reader);
    else if (start == TOKEN_UNITS)
        rewrite_units(reader);
    else if (start == TOKEN_COLUMNS && !reader->pending.free_form)
        rewrite_print_card(reader);
    else if (start == TOKEN_CURVES)
        rewrite_plot(reader);
    else if (start == TOKEN_SETTINGS &&
             (reader->pending.keyword == KEYWORD_MEMORY || reader->pending.keyword == KEYWORD_RESOURCE))
        rewrite_declarations(reader);
    else
        for (size_t i = 0; i < tokens->count; i++)
            emit_in_expression(reader, tokens->items[i]);

    const uint32_t end = reader->input.items[reader->input.count - 1].end;
    emit(reader, (Token){TOKEN_END, end, end});
}
