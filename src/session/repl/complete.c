/* Implements the completion that session.h declares. Words are compared by their keys, which ignore case and treat
 * Latin and Cyrillic letters that look alike as the same. */
#include "src/session/repl/session.h"

#include "grammar/keywords.h"
#include "runtime/base/name.h"
#include "src/compile/quantity.h"
#include "src/session/document/document.h"
#include "src/session/repl/commands/command.h"
#include "src/session/repl/state.h"
#include "stdlib/builtin.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *key; /* This is the key of the part of the word that has been typed. */
    bool in_backquotes;
    Words words;
} Completions;

static void offer(Completions *completions, const char *word, size_t length)
{
    if (strncmp(name_key(completions->arena, word, length), completions->key, strlen(completions->key)) == 0)
        VEC_PUSH(completions->arena, completions->words, arena_text(completions->arena, word, length));
}

static void offer_word(Completions *completions, const char *word)
{
    if (word)
        offer(completions, word, strlen(word));
}

/* A name is offered as it must be typed. Where it has blanks, underscores spare it the backquotes. */
static void offer_name(Completions *completions, const char *name)
{
    Arena *arena = completions->arena;
    if (!name || strncmp(name_key(arena, name, strlen(name)), completions->key, strlen(completions->key)) != 0)
        return;
    char *joined = arena_text(arena, name, strlen(name));
    for (char *blank = joined; (blank = strchr(blank, ' '));)
        *blank = '_';
    const char *quoted = name_quoted(arena, name);
    if (completions->in_backquotes)
        VEC_PUSH(arena, completions->words, quoted == name ? arena_printf(arena, "%s`", name) : quoted + 1);
    else
        VEC_PUSH(arena, completions->words, name_quoted(arena, joined) == joined ? joined : quoted);
}

/* Letters that look alike have the same key, so this offers only the commands in the alphabet of the first typed
 * letter. */
static void offer_commands(Completions *completions, const char *typed)
{
    for (const ReplCommand *row = repl_commands; row->handler; row++)
        for (Language language = 0; language < LANGUAGE_COUNT; language++)
            if (row->words[language] && (*row->words[language] & 0x80) == (*typed & 0x80))
                offer_word(completions, row->words[language]);
}

static void offer_functions(Completions *completions)
{
    for (const Family *const *family = builtin_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            for (const char *name = (*family)->builtins[i].names; *name; name += strspn(name, " ")) {
                offer(completions, name, strcspn(name, " "));
                name += strcspn(name, " ");
            }
}

/* Names are taken from the statements and not from the compiled model, which a half-typed text may not have. */
static void offer_statement(Completions *completions, const Statement *statement)
{
    const StatementKind kind = statement->kind;
    if (kind == STATEMENT_CALENDAR || kind == STATEMENT_METHOD || kind == STATEMENT_UNITS)
        return;
    offer_name(completions, statement->target ? statement->target->name.text : statement->name.text);
    const Expr *names = kind == STATEMENT_RANGE   ? statement->value->first
                        : kind == STATEMENT_MACRO ? NULL
                                                  : statement->names;
    for (const Expr *name = names; name; name = name->next)
        offer_name(completions, name->name.text);
    for (const Clause *clause = statement->clauses; clause && statement_kind_declares_keys(kind); clause = clause->next)
        offer_name(completions, clause->key.text);
    for (const Statement *inner = statement->body; inner && statement->kind != STATEMENT_MACRO; inner = inner->next)
        offer_statement(completions, inner);
}

/* Only a compiled range has the labels that a sequence such as A1:A20 stands for. */
static void offer_sequences(Completions *completions, const Model *model, const Statement *statement)
{
    const NamedRange *range = statement->kind == STATEMENT_RANGE ? map_get(&model->ranges, statement->name.key) : NULL;
    bool has_sequence = false;
    for (const Expr *member = range ? statement->value->first : NULL; member; member = member->next)
        has_sequence |= member->kind == EXPR_SECTION;
    for (uint32_t i = 0; has_sequence && i < range->count; i++)
        offer_name(completions, range->labels[i]);
}

static void offer_names(Completions *completions, const Session *session)
{
    for (size_t i = 0; session->latest && i < session->latest->plan.statements.count; i++) {
        offer_statement(completions, session->latest->plan.statements.items[i]);
        if (session->running)
            offer_sequences(completions, session->running->model, session->latest->plan.statements.items[i]);
    }
}

static void offer_keywords(Completions *completions, KeywordContext place)
{
    for (const KeywordRow *row = keyword_rows; row->keyword; row++)
        for (Language language = 0; language < LANGUAGE_COUNT && row->place == place; language++)
            offer_word(completions, row->words[language]);
}

static const ReplCommand *command_of(Arena *arena, const char *line)
{
    line += strspn(line, " \t");
    return *line == ':' ? repl_command_find(arena, line + 1, strcspn(line + 1, " \t")) : NULL;
}

bool session_wants_file(const char *before, Arena *arena)
{
    const ReplCommand *row = command_of(arena, before);
    return row && row->argument_kind == TAKES_FILE && strpbrk(before + strspn(before, " \t"), " \t");
}

bool session_is_in_backquotes(const char *before)
{
    bool open = false;
    for (; *before; before++)
        open ^= *before == '`';
    return open;
}

/* Returns the place whose keywords are all that may follow a text, or PLACE_STATEMENT if names may follow. */
static KeywordContext sole_place(const char *start, Arena *arena)
{
    const Keyword keyword = document_first_keyword(start, arena);
    if (keyword == KEYWORD_CALENDAR && strpbrk(start, "\"»”"))
        return PLACE_UNIT;
    return keyword == KEYWORD_METHOD && !strpbrk(start, "=+-*/(") ? PLACE_METHOD : PLACE_STATEMENT;
}

/* If any of the model's own names fits, nothing else is offered, since they are what is usually meant. */
Words session_complete(const Session *session, const char *before, const char *word, Arena *arena)
{
    Completions completions = {arena, name_key(arena, word, strlen(word)), session_is_in_backquotes(before), {0}};
    const char *start = before + strspn(before, " \t");
    const ReplCommand *row = command_of(arena, before);
    const ReplArgumentKind argument_kind = row ? row->argument_kind : TAKES_NAMES;
    if (sole_place(start, arena) != PLACE_STATEMENT) {
        offer_keywords(&completions, sole_place(start, arena));
        return completions.words;
    }
    if (strcmp(start, ":") == 0 || argument_kind == TAKES_TOPIC)
        offer_commands(&completions, word);
    if (strcmp(start, ":") != 0 && argument_kind == TAKES_NAMES)
        offer_names(&completions, session);
    if (strcmp(start, ":") == 0 || completions.in_backquotes ||
        (argument_kind == TAKES_NAMES && completions.words.count))
        return completions.words;

    if (argument_kind == TAKES_NAMES || argument_kind == TAKES_TOPIC)
        offer_functions(&completions);
    for (Quantity quantity = 0;
         quantity < QUANTITY_COUNT && (argument_kind == TAKES_NAMES || argument_kind == TAKES_TOPIC); quantity++)
        for (const char *const *name = quantity_names[quantity]; *name; name++)
            offer_word(&completions, *name);
    if (argument_kind == TAKES_TOPIC)
        offer_keywords(&completions, PLACE_STATEMENT);
    if (*start != ':')
        offer_keywords(&completions, *start ? PLACE_CLAUSE : PLACE_STATEMENT);
    if (*start && *start != ':')
        offer_keywords(&completions, PLACE_EXCEPTION);
    return completions.words;
}
