/* Implements the completion that session.h declares. Words are compared by their keys, which ignore case and treat
 * Latin and Cyrillic letters that look alike as the same. */
#include "src/session/repl/session.h"

#include "grammar/keywords.h"
#include "runtime/base/text.h"
#include "src/compile/quantity.h"
#include "src/session/document/document.h"
#include "src/session/repl/commands/command.h"
#include "src/session/repl/state.h"
#include "stdlib/builtin.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *key; /* This is the key of the part of the word that has been typed. */
    Words words;
} Completions;

static void offer(Completions *completions, const char *word, size_t length)
{
    if (strncmp(text_key(completions->arena, word, length), completions->key, strlen(completions->key)) == 0)
        VEC_PUSH(completions->arena, completions->words, arena_text(completions->arena, word, length));
}

static void offer_word(Completions *completions, const char *word)
{
    if (word)
        offer(completions, word, strlen(word));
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
    if (statement->kind == STATEMENT_CALENDAR)
        return;
    offer_word(completions, statement->target ? statement->target->name.text : statement->name.text);
    for (const Expr *name = statement->names; name && statement->kind != STATEMENT_MACRO; name = name->next)
        offer_word(completions, name->name.text);
    const bool declares = statement_kind_declares_keys(statement->kind);
    for (const Clause *clause = statement->clauses; clause && declares; clause = clause->next)
        offer_word(completions, clause->key.text);
    for (const Statement *inner = statement->body; inner && statement->kind != STATEMENT_MACRO; inner = inner->next)
        offer_statement(completions, inner);
}

static void offer_names(Completions *completions, const Session *session)
{
    for (size_t i = 0; session->latest && i < session->latest->plan.statements.count; i++)
        offer_statement(completions, session->latest->plan.statements.items[i]);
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

/* If any of the model's own names fits, nothing else is offered, since they are what is usually meant. */
Words session_complete(const Session *session, const char *before, const char *word, Arena *arena)
{
    Completions completions = {arena, text_key(arena, word, strlen(word)), {0}};
    const char *start = before + strspn(before, " \t");
    const ReplCommand *row = command_of(arena, before);
    const ReplArgumentKind argument_kind = row ? row->argument_kind : TAKES_NAMES;
    if (document_first_keyword(start, arena) == KEYWORD_CALENDAR && strpbrk(start, "\"»”")) {
        offer_keywords(&completions, PLACE_UNIT);
        return completions.words;
    }
    if (strcmp(start, ":") == 0 || argument_kind == TAKES_TOPIC)
        offer_commands(&completions, word);
    if (strcmp(start, ":") != 0 && argument_kind == TAKES_NAMES)
        offer_names(&completions, session);
    if (strcmp(start, ":") == 0 || (argument_kind == TAKES_NAMES && completions.words.count))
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
    return completions.words;
}
