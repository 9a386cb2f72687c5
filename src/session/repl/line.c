/* A line is a command if it starts with a colon, an expression if it parses as one, and otherwise a statement. */
#include "src/session/repl/line.h"

#include "grammar/parse.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/name.h"
#include "runtime/base/text.h"
#include "src/session/document/document.h"
#include "src/session/repl/backlog.h"
#include "src/session/repl/commands/command.h"
#include "src/session/repl/editing.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"

#include <string.h>
#include <utf8proc.h>

static const char *const BLANKS = " \t\r\n";

static Keyword first_keyword(Session *session, const char *text)
{
    return document_first_keyword(text + strspn(text, BLANKS), session->scratch);
}

/* A keyword that is a whole statement, such as Е or КОНЕЦ, also parses as a name. It is taken for the keyword unless
 * the model has a variable of that name. */
static bool is_lone_keyword(Session *session, const Expr *expr)
{
    if (expr->kind != EXPR_NAME || expr->index || expr->brackets)
        return false;
    const Keyword keyword = keyword_find(PLACE_STATEMENT, expr->name.key);
    return (keyword == KEYWORD_SECTION_END || keyword == KEYWORD_END || keyword == KEYWORD_RUN ||
            keyword == KEYWORD_NOTE) &&
           !(session->running && map_get(&session->running->model->variables, expr->name.key));
}

static bool has_assignment(const char *text)
{
    for (const char *at = text; *(at += name_span_before(at, "=")); at += strspn(at, "="))
        if (at[1] != '=' && (at == text || !strchr("<>!", at[-1])))
            return true;
    return false;
}

/* Guesses what was meant by a line that parses neither way, so that the more useful syntax error is shown. */
static bool looks_like_statement(Session *session, const char *text)
{
    const char *rest = text + strspn(text, BLANKS);
    rest += strcspn(rest, BLANKS);
    rest += strspn(rest, BLANKS);
    return has_assignment(text) || (first_keyword(session, text) && *rest && !strchr("+-*/^<>=!)", *rest));
}

static bool has_errors(const Statement *statement)
{
    for (; statement; statement = statement->next) {
        for (const Remark *remark = statement->remarks; remark; remark = remark->next)
            if (remark->diagnostic.severity == SEVERITY_ERROR)
                return true;
        if (has_errors(statement->body))
            return true;
    }
    return false;
}

/* Parses the text as DYNAMO cards if that is the model's dialect, and returns NULL if it is not or if they have errors.
 * A card may end in an unmarked comment, but one that looks like the rest of an expression counts as an error here. */
static const Statement *parse_as_cards(Session *session, const Source *typed)
{
    if (program_dialect(session->latest->program) != DIALECT_DYNAMO)
        return NULL;
    const Statement *first = parse_statements(typed, DIALECT_DYNAMO, session->scratch);
    for (const Statement *card = first; card; card = card->next)
        if (card->comment && strchr("+-*/^,)=<>", *card->comment))
            return NULL;
    return has_errors(first) ? NULL : first;
}

/* If the text starts with the name of a command that is not also a variable, reports the missing colon and returns
 * true. */
static bool suggest_command(Session *session, const Source *typed)
{
    const char *word = typed->text + strspn(typed->text, BLANKS);
    const size_t length = strcspn(word, BLANKS);
    const char *key = text_key(session->scratch, word, length);
    if ((session->running && map_get(&session->running->model->variables, key)) ||
        !repl_command_is_name(session->scratch, key))
        return false;
    diagnose_error(session->diagnostics, NO_SPAN, _("a command starts with a colon"));
    diagnose_hint(session->diagnostics, _("type :%s"), word);
    return true;
}

/* Evaluates a complete text that is an expression, or else puts its statements into the model. */
static void execute_text(Session *session, const char *text)
{
    const Source *typed = session_source(session, _("prompt"), text);
    const Expr *expr = parse_expression(typed, session->scratch, NULL);
    if (expr)
        backlog_flush(session);
    if (expr && expr->kind == EXPR_NAME && !expr->brackets && !expr->index && suggest_command(session, typed))
        return;
    if (expr && !is_lone_keyword(session, expr)) {
        value_print(session, parse_expression(typed, session->scratch, session->diagnostics));
        return;
    }
    const Statement *statements = parse_statements(typed, DIALECT_IMT, session->scratch);
    const Statement *valid = has_errors(statements) ? parse_as_cards(session, typed) : statements;
    if (!valid || valid->kind == STATEMENT_SHOW)
        backlog_flush(session);
    if (valid && (valid->kind != STATEMENT_SHOW || editing_is_in_output_section(session)))
        backlog_add(session, typed, valid);
    else if (!statements || suggest_command(session, typed))
        return;
    else if (!expr && !looks_like_statement(session, text))
        parse_expression(typed, session->scratch, session->diagnostics);
    else
        for (; statements; statements = statements->next)
            parse_report(statements, session->diagnostics);
}

/* Removes the lines of the unfinished statement from the session and returns them, or NULL if there are none. */
static const char *take_unfinished(Session *session)
{
    const char *text = arena_copy_string(session->scratch, session->unfinished);
    replace_owned_text(&session->unfinished, NULL);
    return text;
}

static bool opens_block(Session *session, const char *text)
{
    const Keyword keyword = first_keyword(session, text);
    return keyword == KEYWORD_MACRO || keyword == KEYWORD_AGGREGATE || keyword == KEYWORD_PROCESS;
}

/* Tells whether a block is open and the line clearly does not end it. This saves parsing the whole block again at each
 * of its lines. */
static bool stays_in_block(Session *session, const char *line)
{
    switch (first_keyword(session, line)) {
    case KEYWORD_LEVEL:
    case KEYWORD_RATE:
    case KEYWORD_AUXILIARY:
    case KEYWORD_INITIAL:
    case KEYWORD_CONSTANT:
    case KEYWORD_TABLE:
    case KEYWORD_SET:
    case KEYWORD_SERVE:
    case KEYWORD_ACTIVITY:
        return session->unfinished && opens_block(session, session->unfinished);
    default:
        return false;
    }
}

static void append_unfinished(Session *session, const char *text)
{
    const size_t start = session->unfinished ? session->unfinished_length + 1 : 0, length = strlen(text);
    session->unfinished = memory_resize(session->unfinished, start + length + 1, 1);
    if (start)
        session->unfinished[start - 1] = '\n';
    memcpy(session->unfinished + start, text, length + 1);
    session->unfinished_length = start + length;
}

/* Tells whether `line` ends the unfinished statement `before` instead of continuing it. A command always does. Outside
 * a block, so do an empty line and the start of another statement. */
static bool ends_unfinished(Session *session, const char *before, const char *line)
{
    const char first = line[strspn(line, BLANKS)];
    if (first == ':' || opens_block(session, before))
        return first == ':';
    const Source *both = session_source(session, "", arena_printf(session->scratch, "%s\n%s", before, line));
    const Statement *last = parse_statements(both, DIALECT_IMT, session->scratch);
    while (last && last->next)
        last = last->next;
    return !first || (last && !last->same_line && last->kind != STATEMENT_NOTE && last->span.start > strlen(before));
}

static bool check_utf8(Session *session, const char *line)
{
    utf8proc_int32_t character;
    for (utf8proc_ssize_t length; *line; line += length)
        if ((length = utf8proc_iterate((const uint8_t *)line, -1, &character)) < 0) {
            diagnose_error(session->diagnostics, NO_SPAN, _("this line is not UTF-8"));
            diagnose_hint(session->diagnostics, _("set the terminal, or save the file of commands, to UTF-8"));
            return false;
        }
    return true;
}

void line_execute(Session *session, const char *line)
{
    static const char byte_order_mark[] = "\uFEFF";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    if (!check_utf8(session, line))
        return;
    if (stays_in_block(session, line)) {
        append_unfinished(session, line);
        return;
    }
    const char *before = take_unfinished(session);
    if (before && ends_unfinished(session, before, line)) {
        execute_text(session, before);
        session_print_diagnostics(session);
        before = NULL;
    }
    const char *start = line + strspn(line, BLANKS);
    const char *text = before ? arena_printf(session->scratch, "%s\n%s", before, line) : line;
    if (*start == ':') {
        backlog_flush(session);
        repl_command_execute(session, start + 1);
    } else if (parse_is_unfinished(text, DIALECT_IMT) && !parse_as_cards(session, session_source(session, "", text))) {
        append_unfinished(session, text);
    } else if (*start) {
        execute_text(session, text);
    }
}

void line_finish_input(Session *session)
{
    const char *text = take_unfinished(session);
    if (text)
        execute_text(session, text);
    backlog_flush(session);
    if (!session->failed && !session->diagnostics->errors && !session->options.interactive && !session->latest->model &&
        program_text(session->latest->program)->length)
        session_report_errors(session, session->latest->diagnostics);
}
