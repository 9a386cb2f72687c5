/* Gathers the statements of the DYNAMO spelling. A card is a type, a body with no blanks, and a comment. The bodies of
 * a card and its continuations are joined before they are scanned, because a break may fall inside a name. */
#include "grammar/nodes.h"

#include "runtime/base/i18n.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Reader *reader;
    VEC(char) body;
    size_t depth;
    bool commented; /* A comment or a note stands between the body so far and the next card. */
    bool in_text;   /* The last card was free text, which an X card would continue. */
    bool caret;     /* The last card ended in ^, so the next line continues it. */
} CardReader;

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static Span after(Span line, uint32_t at)
{
    while (at < line.end && blank_length(line.source->text + at))
        at += (uint32_t)blank_length(line.source->text + at);
    return (Span){line.source, at, line.end};
}

static Span first_word(Span line)
{
    uint32_t end = line.start;
    while (end < line.end && !blank_length(line.source->text + end))
        end++;
    return (Span){line.source, line.start, end};
}

/* Only a text or a name in quotes may hold blanks. A scheme's clauses need them too, so there the comment begins at
 * `#`. */
static Span find_body(const PendingStatement *pending, Span rest)
{
    const char *text = rest.source->text;
    char quote = '\0';
    uint32_t end = rest.start;
    for (; end < rest.end; end++) {
        if (!quote && (pending->free_form ? text[end] == '#' : blank_length(text + end) > 0))
            break;
        const bool opens = pending->keyword == KEYWORD_PLOT ? text[end] == '`' && text[end - 1] != '='
                                                            : text[end] == '`' || text[end] == '"';
        if (quote ? text[end] == quote : opens)
            quote = (char)(quote ? '\0' : text[end]);
    }
    return (Span){rest.source, rest.start, end};
}

/* Tells whether the body's last character is the plot character after `=`, and so is no operator. */
static bool ends_in_symbol(const CardReader *cards)
{
    return cards->reader->pending.keyword == KEYWORD_PLOT && cards->body.count > 1 &&
           cards->body.items[cards->body.count - 2] == '=';
}

static bool is_unfinished(const CardReader *cards)
{
    if (cards->depth || !cards->body.count)
        return true;
    return strchr("+-*/^<>=,", cards->body.items[cards->body.count - 1]) && !ends_in_symbol(cards);
}

static void add_comment(CardReader *cards, Span comment)
{
    Reader *reader = cards->reader;
    if (comment.start < comment.end && comment.source->text[comment.start] == '#')
        comment.start++;
    cards->commented = comment.start < comment.end;
    if (cards->commented)
        VEC_PUSH(reader->scratch, reader->pending.comments, comment);
}

/* `A X.K=A.K + B.K` is a whole card, and not what its author meant. */
static void check_comment(CardReader *cards, Span comment)
{
    const char *text = comment.source->text + comment.start;
    if (comment.end - comment.start < 2 || !strchr("+-*/", *text) || text[1] == *text || is_unfinished(cards))
        return;
    reader_warning(cards->reader, comment, _("this is a comment, because a blank stands before it"));
    reader_hint(cards->reader, _("a DYNAMO equation holds no blanks; in an .imt file it may"));
}

static void add_body(CardReader *cards, Span rest)
{
    Reader *reader = cards->reader;
    const Span body = find_body(&reader->pending, rest);
    if (reader->pending.free_form && cards->body.count)
        VEC_PUSH(reader->scratch, cards->body, ' ');
    VEC_PUSH(reader->scratch, reader->segments, (BodySegment){(uint32_t)cards->body.count, body.start});
    const uint32_t end = reader->pending.free_form ? span_trimmed(body).end : body.end;
    bool in_name = false;
    for (uint32_t at = body.start; at < end; at++) {
        const char byte = body.source->text[at];
        VEC_PUSH(reader->scratch, cards->body, byte);
        if (!in_name && ends_in_symbol(cards))
            continue;
        in_name ^= byte == '`';
        cards->depth += byte == '(' && !in_name;
        cards->depth -= byte == ')' && !in_name && cards->depth;
    }
    cards->caret = end > body.start && body.source->text[end - 1] == '^' && !ends_in_symbol(cards);
    cards->body.count -= cards->caret;

    const Span comment = after(rest, body.end);
    check_comment(cards, comment);
    add_comment(cards, comment);
    cards->in_text = false;
}

static void end_card(CardReader *cards)
{
    Reader *reader = cards->reader;
    if (reader->pending.open) {
        reader->text = cards->body.count ? cards->body.items : "";
        scanner_scan(reader, 0, (uint32_t)cards->body.count, reader->pending.keyword == KEYWORD_PLOT,
                     &reader->pending.tokens);
        statement_end(reader);
    }
    reader->text = reader->source->text;
    reader->segments.count = cards->body.count = cards->depth = 0;
}

static void add_note(CardReader *cards, Span line, uint32_t text)
{
    statement_note(cards->reader, line, (Span){line.source, text, line.end}, NO_SPAN);
    cards->commented = cards->in_text = true;
}

static void continue_card(CardReader *cards, Span type, Span rest)
{
    Reader *reader = cards->reader;
    const bool joins = rest.start < rest.end && strchr("+-*/,", rest.source->text[rest.start]);
    if (reader->pending.open && (!cards->commented || cards->caret || joins || is_unfinished(cards) ||
                                 (reader->pending.free_form && !cards->in_text))) {
        add_body(cards, rest);
    } else if (cards->in_text) {
        add_note(cards, rest, rest.start);
    } else if (reader->pending.open) {
        add_comment(cards, rest);
    } else {
        statement_begin(reader, KEYWORD_CONTINUE, type, NO_SPAN);
        reader_error(reader, type, _("X continues a statement, but there is none before it"));
    }
}

/* Finds a card's type. It ignores a form number, as in 39R, and the number of a continuation, as in X2. */
static Keyword find_type(Reader *reader, Span type)
{
    const char *start = type.source->text + type.start, *end = type.source->text + type.end;
    while (start < end && is_digit(*start))
        start++;
    const char *letters_end = end;
    while (letters_end > start && is_digit(letters_end[-1]))
        letters_end--;
    const size_t length = (size_t)(letters_end - start);
    const Keyword keyword = reader_keyword(reader, PLACE_STATEMENT, start, length);
    if (letters_end < end)
        return keyword == KEYWORD_CONTINUE ? keyword : KEYWORD_NONE;
    return keyword ? keyword : reader_keyword(reader, PLACE_CARD, start, length);
}

static void refuse_card(Reader *reader, Keyword keyword, Span type)
{
    const char *word = span_text(reader->scratch, type);
    if (keyword == KEYWORD_BOXCAR) {
        reader_error(reader, type, _("the %s card defines a boxcar train, which is not supported"), word);
        reader_hint(reader, _("use LAG, or an array with SHIFT or ROTATE"));
    } else if (keyword) {
        reader_error(reader, type, _("the %s card is not supported"), word);
        reader_hint(reader, keyword == KEYWORD_NOISE ? _("give the seed as a constant: C SEED=7")
                                                     : _("write the function as a MACRO"));
    } else {
        mistake_explain_unknown_type(reader, type);
    }
}

static void begin_card(CardReader *cards, Keyword keyword, Span line, Span type)
{
    Reader *reader = cards->reader;
    const Span rest = after(line, type.end);
    end_card(cards);
    if (keyword == KEYWORD_RUN || keyword == KEYWORD_EDIT || keyword == KEYWORD_INCLUDE) {
        statement_with_text(reader, keyword, line, rest, NO_SPAN);
        cards->in_text = true;
    } else if (keyword == KEYWORD_END || keyword == KEYWORD_SECTION_END) {
        statement_with_text(reader, keyword, type, NO_SPAN, rest.start < rest.end ? rest : NO_SPAN);
        cards->in_text = true;
    } else {
        statement_begin(reader, keyword, type, NO_SPAN);
        if (!keyword || keyword >= KEYWORD_OPTION)
            refuse_card(reader, keyword, type);
        add_body(cards, rest);
    }
}

/* Some listings number their cards, as in `12.1 N P=PI`. */
static Span without_card_number(Span line)
{
    const Span word = first_word(line);
    const char *text = line.source->text + line.start;
    return is_digit(*text) && strspn(text, "0123456789.") == word.end - word.start ? after(line, word.end) : line;
}

static void read_card(CardReader *cards, Span line)
{
    const char *text = line.source->text + line.start;
    const Span type = first_word(line);
    const Keyword keyword = find_type(cards->reader, type);
    if (keyword == KEYWORD_CONTINUE && (!cards->caret || type.end < line.end))
        continue_card(cards, type, after(line, type.end));
    else if (cards->caret && keyword != KEYWORD_NOTE)
        add_body(cards, line);
    else if (keyword == KEYWORD_NOTE)
        add_note(cards, line, type.end);
    else if (*text == '*' || strncasecmp(text, "NOTE", 4) == 0)
        add_note(cards, line, line.start + (*text == '*' ? 1 : 4));
    else if (keyword == KEYWORD_OPTION)
        cards->commented = cards->in_text = true, statement_note(cards->reader, line, NO_SPAN, line);
    else
        begin_card(cards, keyword, line, type);
}

void cards_read(Reader *reader)
{
    CardReader cards = {.reader = reader};
    for (size_t i = 0; i < reader->source->line_starts.count; i++) {
        Span line = span_trimmed(source_line(reader->source, i));
        if (!cards.caret)
            line = without_card_number(line);
        if (line.start < line.end)
            read_card(&cards, line);
    }
    reader->unfinished = reader->pending.open && (cards.caret || cards.depth);
    end_card(&cards);
}
