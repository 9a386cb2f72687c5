/* Explains a syntax error. The parser knows only which token it could not take and what it expected; the tokens around
 * that one usually tell which of the common mistakes was made. */
#include "grammar/nodes.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

#include <string.h>
#include <utf8proc.h>

/* These sample bodies are shown when nothing more exact can be said. */
static const char *const examples[KEYWORD_COUNT] = {
    [KEYWORD_LEVEL] = N_("X.K=X.J+DT*FLOW.JK"),
    [KEYWORD_RATE] = N_("FLOW.KL=X.K/4"),
    [KEYWORD_AUXILIARY] = N_("Y.K=2*X.K"),
    [KEYWORD_INITIAL] = "A=1,B=2",
    [KEYWORD_CONSTANT] = "A=1,B=2",
    [KEYWORD_TABLE] = "A=1/2/4",
    [KEYWORD_LASTING_CONSTANT] = "A=1,B=2",
    [KEYWORD_LASTING_TABLE] = "A=1/2/4",
    [KEYWORD_SPEC] = "DT=1,LENGTH=50",
    [KEYWORD_DIM] = "X(3),Y(3,4)",
    [KEYWORD_FOR] = "I=1,N",
    [KEYWORD_PRINT] = "X,Y",
    [KEYWORD_PLOT] = "X=*,Y(0,10)/Z",
    [KEYWORD_CALENDAR] = N_("\"2024-01-31\" DAY"),
    [KEYWORD_RANGE] = N_("REGION=NORTH,SOUTH,WEST"),
    [KEYWORD_METHOD] = "RK4",
    [KEYWORD_UNITS] = N_("STOCK=kg, FLOW=kg/day, TIME=day"),
    [KEYWORD_ASSERT] = N_("STOCK.K>=0 \"the store is empty\""),
    [KEYWORD_MACRO] = "F(A,B)",
    [KEYWORD_PRIVATE] = "A,B",
    [KEYWORD_TYPE] = "A, B",
    [KEYWORD_ATTRIBUTE] = "A, B",
    [KEYWORD_MEMORY] = "A=0, B=1",
    [KEYWORD_RESOURCE] = "A=2, B=1",
    [KEYWORD_SOURCE] = N_("INTERVAL=EXPON(10) COUNT=50"),
    [KEYWORD_SET] = "A=A+1, B=0",
    [KEYWORD_ONSTART] = "A=A+1, B=0",
    [KEYWORD_TALLY] = "A=AGE(), B=WAITED()",
    [KEYWORD_FINISH] = "SERVED(A)>=100",
    [KEYWORD_AGGREGATE] = N_("DESK SERVERS=2"),
    [KEYWORD_SERVE] = N_("DELAY=EXPON(8) OUTPUT=1"),
    [KEYWORD_ASSEMBLE] = N_("C FROM=(A,B) DELAY=2"),
    [KEYWORD_RECEIVE] = N_("A OUTPUT=1"),
    [KEYWORD_FAIL] = N_("UPTIME=EXPON(100) REPAIR=5"),
    [KEYWORD_PROCESS] = N_("PART INTERVAL=EXPON(10)"),
    [KEYWORD_ACTIVITY] = N_("CUT USE=LATHE DELAY=2"),
    [KEYWORD_LINK] = "A->B->C, B(2)->D(1)",
    [KEYWORD_INPUTS] = "A=(2,1)/-/(0,2)",
    [KEYWORD_OUTPUTS] = "A=(3,1)+(5,1)/(4,1)",
};

static const struct {
    const char *characters, *hint;
} character_hints[] = {
    {";", N_("arguments and items are separated by commas, and a statement ends with its line")},
    {"[]{}", N_("only round brackets are used, for subscripts too")},
    /* xgettext:no-c-format */
    {"%", N_("write 5% as 0.05; the remainder is MOD(a,b)")},
    {"&|!", N_("the logical operators are AND, OR and NOT")},
    {"'‘’", N_("a text stands in double quotes")},
    {"`", N_("a name in backquotes needs one at each end, on the same line")},
    {".", N_("a point stands in a number, or straight before a time index")},
};

static const char *text_of(Reader *reader, Token token)
{
    return arena_text(reader->scratch, reader->text + token.start, token.end - token.start);
}

/* Tells whether the parser stopped in a clause that lists names with no brackets around them, as USE=A,B does. */
static bool is_in_bare_list(const Reader *reader)
{
    const Keyword keyword = reader->pending.keyword;
    const Token *tokens = reader->input.items;
    bool listed = false;
    size_t depth = 0;
    for (size_t i = 1; i + 1 < reader->next; i++) {
        depth += (size_t)((tokens[i].kind == '(') - (tokens[i].kind == ')'));
        if (!depth && tokens[i].kind == '=')
            listed = false;
        listed |= !depth && tokens[i].kind == ',' && tokens[i - 1].kind != TOKEN_NUMBER && i > 2;
    }
    return listed && (keyword == KEYWORD_SERVE || keyword == KEYWORD_ASSEMBLE || keyword == KEYWORD_ACTIVITY ||
                      keyword == KEYWORD_FAIL);
}

static void hint_example(Reader *reader)
{
    const PendingStatement *pending = &reader->pending;
    if (is_in_bare_list(reader)) {
        reader_hint(reader, _("a list of resources or parts stands in brackets: (A,B)"));
        return;
    }
    const bool rate =
        pending->keyword == KEYWORD_TABLE && pending->free_form && reader->input.items[0].kind != TOKEN_DATA;
    const char *example = examples[rate ? KEYWORD_RATE : pending->keyword];
    if (example && pending->type.end > pending->type.start)
        reader_hint(reader, _("it is written like this: %s %s"), span_text(reader->scratch, pending->type), _(example));
}

static bool touches(Token left, Token right)
{
    return left.end == right.start;
}

bool mistake_explain_decimal_comma(Reader *reader, size_t at)
{
    const Token *comma = &reader->input.items[at];
    if (comma->kind != ',' || comma[-1].kind != TOKEN_NUMBER || comma[1].kind != TOKEN_NUMBER ||
        !touches(comma[-1], *comma) || !touches(*comma, comma[1]))
        return false;
    const char *whole = text_of(reader, comma[-1]), *fraction = text_of(reader, comma[1]);
    if (strchr(whole, '.') || strchr(fraction, '.'))
        return false;
    reader_error(reader, reader_span(reader, (Token){0, comma[-1].start, comma[1].end}),
                 _("a number is written with a decimal point, not a decimal comma"));
    if (reader->input.items[0].kind == TOKEN_DATA)
        reader_hint(reader, _("write %s.%s; the numbers of a list are separated by /"), whole, fraction);
    else
        reader_hint(reader, _("write %s.%s"), whole, fraction);
    return true;
}

static void explain_invalid_character(Reader *reader, Token token)
{
    const char *text = text_of(reader, token);
    int32_t character = 0xFFFD;
    utf8proc_iterate((const uint8_t *)text, -1, &character);
    if (character > ' ' && character < 0x7F)
        reader_error(reader, reader_span(reader, token), _("the character %s cannot stand here"), text);
    else
        reader_error(reader, reader_span(reader, token), _("the character U+%04X cannot stand here"),
                     (unsigned)character);
    hint_example(reader);
    for (size_t i = 0; i < COUNT_OF(character_hints); i++)
        if (*text && strstr(character_hints[i].characters, text))
            reader_hint(reader, "%s", _(character_hints[i].hint));
}

/* Returns the innermost bracket that is open at a token, or NULL. */
static const Token *open_bracket(const Reader *reader, size_t at)
{
    for (size_t closed = 0; at-- > 0;) {
        const Token *token = &reader->input.items[at];
        if (token->kind == ')')
            closed++;
        else if ((token->kind == '(' || token->kind == '[') && closed-- == 0)
            return token;
    }
    return NULL;
}

static void explain_end(Reader *reader, size_t at, ExpectedTokens expected)
{
    const Token last = reader->input.items[at - 1];
    const Token *bracket = open_bracket(reader, at);
    if (bracket) {
        reader_error(reader, reader_span(reader, *bracket), _("this bracket is never closed"));
    } else if (at > 1 && expected.equals) {
        reader_error(reader, reader_span(reader, reader->input.items[at]), _("= and a value are missing here"));
        hint_example(reader);
    } else if (at > 1 && (expected.value || expected.name) && reader->pending.keyword != KEYWORD_CALENDAR) {
        reader_error(reader, reader_span(reader, last),
                     expected.value ? _("a value is missing after %s") : _("a name is missing after %s"),
                     text_of(reader, last));
    } else {
        reader_error(reader, reader_span(reader, reader->input.items[at]), _("the statement ends too soon"));
        hint_example(reader);
    }
    if (!reader->pending.free_form && reader->pending.comments.count)
        reader_hint(reader, _("on a DYNAMO card the first blank after the body starts a comment"));
}

static bool is_operand(int kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_TEXT || kind == '(';
}

static void explain_missing_operator(Reader *reader, const Token *token)
{
    const int start = reader->input.items[0].kind;
    const char *text = text_of(reader, *token);
    const Span span = reader_span(reader, *token);
    if (start == TOKEN_COLUMNS || ((start == TOKEN_DATA || start == TOKEN_UNITS) && token[1].kind == '=')) {
        reader_error(reader, span, _("a comma is missing before %s"), text);
        return;
    }
    reader_error(reader, span, _("an operator is missing before %s"), text);
    if (start == TOKEN_UNITS)
        reader_hint(
            reader,
            _("a product needs *, a unit that begins with a number stands in backquotes, and a comment begins with #"));
    else if (start == TOKEN_AN_ASSERTION)
        hint_example(reader);
    else if (token->kind == TOKEN_NUMBER && token[-1].kind == TOKEN_NUMBER)
        reader_hint(reader, _("a number holds no blanks and one point, and the numbers of a list are separated by /"));
    else if (token->kind == TOKEN_NAME && !touches(token[-1], *token))
        reader_hint(reader,
                    _("a name with blanks stands in backquotes, a product needs *, and a comment begins with #"));
    else
        reader_hint(reader, _("a product is written with *, as in 2*X"));
}

static void explain_other(Reader *reader, size_t at, ExpectedTokens expected)
{
    const Token *token = &reader->input.items[at];
    const Span span = reader_span(reader, *token);
    const char *text = text_of(reader, *token);
    if (token->kind == ')' && !open_bracket(reader, at)) {
        reader_error(reader, span, _("this bracket closes nothing"));
    } else if (reader->pending.keyword == KEYWORD_UNITS && token->kind == '=' &&
               (token[-1].kind == TOKEN_INDEX || token[-1].kind == ')')) {
        reader_error(reader, span, _("units are given to a name alone, with no time index and no subscripts"));
    } else if (token->kind == '=' && (token[1].kind == '>' || token[1].kind == '<') && expected.binary_operator) {
        reader_error(reader, span, _("= cannot stand inside an expression"));
        reader_hint(reader, _("write %c="), token[1].kind);
    } else if (token->kind == '=' && expected.binary_operator) {
        reader_error(reader, span, _("= cannot stand inside an expression"));
        reader_hint(reader, _("to compare two values write ==; a new statement needs a line of its own"));
    } else if (token->kind == TOKEN_INDEX && token[-1].kind == ')') {
        reader_error(reader, span, _("a time index stands straight after a name"));
        reader_hint(reader, _("write it before the subscripts: X%s(1)"), text);
    } else if (token->kind == TOKEN_AND || token->kind == TOKEN_OR || token->kind == TOKEN_NOT) {
        reader_error(reader, span, _("%s cannot stand here"), text);
        reader_hint(reader, _("AND, OR and NOT are operators, and cannot be names"));
    } else if (reader->pending.keyword == KEYWORD_RANGE && token->kind == TOKEN_NUMBER) {
        reader_error(reader, span, _("a label cannot begin with a digit"));
        reader_hint(reader, _("write it in backquotes, as in `0-4`, or begin it with a letter"));
    } else if (expected.binary_operator && is_operand(token->kind)) {
        explain_missing_operator(reader, token);
    } else if (expected.value && !is_operand(token->kind)) {
        reader_error(reader, span, _("a value is missing before %s"), text);
        if (at == 3 && keyword_is_action(reader->pending.keyword) && token[-1].kind == '(')
            hint_example(reader);
    } else {
        reader_error(reader, span, expected.equals ? _("= is missing before %s") : _("%s cannot stand here"),
                     *text ? text : text_of(reader, token[1]));
        hint_example(reader);
        if (reader->dialect == DIALECT_DYNAMO && reader->pending.keyword == KEYWORD_METHOD)
            reader_hint(reader, _("on this card a comment begins with #"));
    }
}

/* Two words that open an untyped line are most likely a misspelt type and its body. */
static bool has_unknown_type(const Reader *reader, size_t at)
{
    const Token *tokens = reader->input.items;
    return !reader->pending.keyword && reader->pending.type.source && at == 2 && tokens[1].kind == TOKEN_NAME &&
           is_operand(tokens[2].kind);
}

void mistake_explain(Reader *reader, ExpectedTokens expected)
{
    const size_t at = reader->next - 1;
    const Token token = reader->input.items[at];
    if (mistake_explain_decimal_comma(reader, at) || mistake_explain_decimal_comma(reader, at - 1))
        return;
    if (has_unknown_type(reader, at))
        mistake_explain_unknown_type(reader, reader_span(reader, reader->input.items[1]));
    else if (token.kind == TOKEN_INVALID || token.kind == TOKEN_COMMENT)
        explain_invalid_character(reader,
                                  (Token){0, token.start, token.kind == TOKEN_COMMENT ? token.start + 1 : token.end});
    else if (token.kind == TOKEN_OPEN_TEXT)
        reader_error(reader, reader_span(reader, token), _("this text has no closing quote"));
    else if (token.kind == TOKEN_END)
        explain_end(reader, at, expected);
    else
        explain_other(reader, at, expected);
}

void mistake_explain_unknown_type(Reader *reader, Span word)
{
    const char *text = span_text(reader->scratch, word);
    Nearest nearest = {.key = text_key(reader->scratch, text, strlen(text))};
    if (keyword_find(PLACE_STATEMENT, nearest.key)) {
        reader_error(reader, word, _("%s cannot stand like this"), text);
        reader_hint(reader, _("a type is followed by a blank and a body, but Е (E) and КОНЕЦ (END) stand alone"));
        return;
    }
    reader_error(reader, word, _("%s is not a type of statement"), text);
    if (keyword_find(PLACE_CLAUSE, nearest.key)) {
        reader_hint(reader, _("a clause is KEY=value, on the line of its statement"));
        return;
    }
    keyword_offer(PLACE_STATEMENT, &nearest, reader->scratch);
    if (nearest.best && text_length(text, strlen(text)) > 2)
        reader_hint(reader, _("did you mean %s?"), nearest.best);
    else if (reader->dialect == DIALECT_DYNAMO)
        reader_hint(reader, _("every card begins with its type, such as L, R, A, N, C or NOTE, and a blank"));
    else
        reader_hint(reader, _("a comment begins with * or #, and the names of a list are separated by commas"));
}
