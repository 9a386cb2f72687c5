/* Syntax colouring. One list of rules serves both editors, with a pattern in each one's own kind of regular expression.
 * In a pattern, `~` stands for the rule's words. */
#include "src/extras/extras.h"

#include "grammar/keywords.h"
#include "runtime/base/memory.h"
#include "src/compile/quantity.h"

#include <string.h>

typedef enum {
    NO_WORDS,
    NOTES,
    TITLES,
    TYPES,
    CARDS,
    INDICES,
    OPERATORS,
    CLAUSES,
    VALUES,
    TIME_UNITS,
    METHODS,
    EXCEPTIONS,
    FREE_CARDS,
    QUANTITIES,
    FUNCTIONS
} Vocabulary;

enum { IMT = 1 << DIALECT_IMT, DYNAMO = 1 << DIALECT_DYNAMO, BOTH = IMT | DYNAMO };

typedef struct {
    unsigned dialects;
    Vocabulary words;
    const char *group, *vim; /* These are a highlight group and a "very magic" pattern of Vim. */
    const char *scope, *oniguruma;
} Rule;

/* Where two match at one place, the earlier wins. A card that may hold blanks has one colour up to its comment. */
static const Rule rules[] = {
    {BOTH, NO_WORDS, "Comment", "^\\s*\\*.*", "comment.line", "^\\s*\\*.*"},
    {IMT, NOTES, "Comment", "^\\s*%(~)%(\\s.*)?$", "comment.line", "^\\s*(?:~)(?:\\s.*)?$"},
    {DYNAMO, NOTES, "Comment", "^\\s*%(~).*", "comment.line", "^\\s*(?:~).*"},
    {BOTH, TITLES, "PreProc", "^\\s*%(~)%(\\s+[^= ].*)?$", "entity.name.section", "^\\s*(?:~)(?:\\s+[^= ].*)?$"},
    {IMT, TYPES, "Statement", "^\\s*%(\\d+\\s*|\\k+:\\s*)?%(~)\\ze%(\\s+[^= ]|\\s*$)", "keyword.control",
     "^\\s*(?:\\d+\\s*|\\w+:\\s*)?(?:~)(?=\\s+[^= ]|\\s*$)"},
    {DYNAMO, FREE_CARDS, "Statement", "^\\s*%(~)%(\\s+[^# \\t]+)+", "keyword.control", "^\\s*(?:~)(?:\\s+[^#\\s]+)+"},
    {DYNAMO, CARDS, "Statement", "^\\s*\\d*%(~)\\d*%(\\s+|$)", "keyword.control", "^\\s*\\d*(?:~)\\d*(?:\\s+|$)"},
    {BOTH, TIME_UNITS, "Constant", "[\"”»“]@3<=\\s+%(~)>", "constant.language", "(?<=[\"”»“])\\s+(?:~)\\b"},
    {BOTH, NO_WORDS, "Identifier", "`[^`]*`", "variable.other", "`[^`]*`"},
    {IMT, NO_WORDS, "Comment", "#.*", "comment.line", "#.*"},
    {DYNAMO, NO_WORDS, "Comment", "\\s.*", "comment.line", "\\s.*"},
    {BOTH, NO_WORDS, "String", "[\"“«„][^\"”»“]*[\"”»“]", "string.quoted.double", "[\"“«„][^\"”»“]*[\"”»“]"},
    {BOTH, INDICES, "Special", "\\.%(~)>", "storage.modifier", "\\.(?:~)\\b"},
    {BOTH, NO_WORDS, "Number", "%(<\\d+\\.?\\d*|\\.\\d+)%([EЕ][-+]?\\d+)?", "constant.numeric",
     "(?:\\b\\d+\\.?\\d*|\\.\\d+)(?:[EЕ][-+]?\\d+)?"},
    {BOTH, FUNCTIONS, "Function", "<%(~)\\ze\\(", "support.function", "\\b(?:~)(?=\\()"},
    {IMT, OPERATORS, "Operator", "<%(~)>", "keyword.operator.word", "\\b(?:~)\\b"},
    {BOTH, EXCEPTIONS, "Operator", "<%(~)>\\ze\\s*[(`[:keyword:]]", "keyword.operator.word",
     "\\b(?:~)\\b(?=\\s*[(`\\w])"},
    {IMT, METHODS, "Constant", "<%(~)>\\ze\\s*%(#|$)", "constant.language", "\\b(?:~)\\b(?=\\s*(?:#|$))"},
    {IMT, CLAUSES, "Type", "<%(~)\\ze\\s*\\=", "entity.other.attribute-name", "\\b(?:~)(?=\\s*=)"},
    {IMT, VALUES, "Constant", "<%(~)>", "constant.language", "\\b(?:~)\\b"},
    {BOTH, QUANTITIES, "Constant", "<%(~)>", "variable.language", "\\b(?:~)\\b"},
};

static bool is_among(const KeywordRow *row, Vocabulary words)
{
    switch (words) {
    case NOTES:
        return row->keyword == KEYWORD_NOTE;
    case TITLES:
        return row->keyword == KEYWORD_RUN || row->keyword == KEYWORD_EDIT;
    case TYPES:
        return row->place == PLACE_STATEMENT;
    case CARDS:
        return row->place == PLACE_STATEMENT || row->place == PLACE_CARD;
    case INDICES:
        return row->place == PLACE_INDEX;
    case OPERATORS:
        return row->place == PLACE_OPERATOR;
    case CLAUSES:
        return row->place == PLACE_CLAUSE;
    case TIME_UNITS:
        return row->place == PLACE_UNIT;
    case METHODS:
        return row->place == PLACE_METHOD;
    case EXCEPTIONS:
        return row->place == PLACE_EXCEPTION;
    case FREE_CARDS:
        return row->place == PLACE_STATEMENT && keyword_is_free_form(row->keyword);
    case VALUES:
        return row->place == PLACE_VALUE;
    default:
        return false;
    }
}

/* Adds an alternative, in which Ё may stand for Е, and any apostrophe for another. */
static const char *add_word(Arena *arena, const char *list, const char *word)
{
    if (!word)
        return list;
    list = arena_printf(arena, "%s%s", list, *list ? "|" : "");
    while (*word) {
        const bool is_e = strncmp(word, "Е", strlen("Е")) == 0;
        list = arena_printf(arena, "%s%s", list, is_e ? "[ЕЁ]" : *word == '\'' ? "['’ʼ]" : arena_text(arena, word, 1));
        word += is_e ? strlen("Е") : 1;
    }
    return list;
}

static const char *alternatives(Arena *arena, Vocabulary words)
{
    if (words == FUNCTIONS)
        return extras_function_names(arena, '|');
    const char *list = "";
    for (Quantity quantity = 0; words == QUANTITIES && quantity < QUANTITY_COUNT; quantity++)
        for (const char *const *name = quantity_names[quantity]; *name; name++)
            list = add_word(arena, list, *name);
    for (const KeywordRow *row = keyword_rows; row->keyword != KEYWORD_NONE; row++)
        for (Language language = 0; is_among(row, words) && language < LANGUAGE_COUNT; language++)
            list = add_word(arena, list, row->words[language]);
    return list;
}

static const char *filled(Arena *arena, const char *pattern, Vocabulary words)
{
    const char *mark = strchr(pattern, '~');
    if (!mark)
        return pattern;
    return arena_printf(arena, "%.*s%s%s", (int)(mark - pattern), pattern, alternatives(arena, words), mark + 1);
}

static const char *language_name(Dialect dialect)
{
    return dialect == DIALECT_IMT ? "imitak" : "dynamo";
}

void extras_vim_syntax(Arena *arena, Dialect dialect)
{
    const char *name = language_name(dialect);
    puts("scriptencoding utf-8\nif exists('b:current_syntax')\n  finish\nendif\nsyntax case ignore");
    for (size_t i = COUNT_OF(rules); i-- > 0;) { /* in Vim the later wins */
        const Rule *rule = &rules[i];
        if (!(rule->dialects >> dialect & 1))
            continue;
        printf("syntax match %s%s /\\v%s/\n", name, rule->group, filled(arena, rule->vim, rule->words));
        printf("highlight default link %s%s %s\n", name, rule->group, rule->group);
    }
    printf("let b:current_syntax = '%s'\n", name);
}

void extras_textmate_grammar(Arena *arena, Dialect dialect)
{
    const char *name = language_name(dialect), *separator = "";
    printf("{\n  \"name\": \"%s\",\n  \"scopeName\": \"source.%s\",\n  \"fileTypes\": [%s],\n  \"patterns\": [", name,
           name, dialect == DIALECT_IMT ? "\"imt\"" : "\"dyn\", \"dynamo\"");
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (!(rule->dialects >> dialect & 1))
            continue;
        printf("%s\n    {\"name\": \"%s.%s\", \"match\": \"(?i)", separator, rule->scope, name);
        for (const char *at = filled(arena, rule->oniguruma, rule->words); *at; at++)
            printf("%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        fputs("\"}", stdout);
        separator = ",";
    }
    puts("\n  ]\n}");
}
