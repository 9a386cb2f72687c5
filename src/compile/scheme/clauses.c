/* The address of a clause's random streams is made from its object, its type, its keyword in English, and its number
 * among the statements that share those. So the streams survive both edits elsewhere in the model and translation of
 * its keywords. */
#include "src/compile/scheme/clauses.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/compile/scheme/dependencies.h"
#include "src/compile/scheme/names.h"

#include <string.h>

const Keyword clauses_of_aggregate[] = {KEYWORD_SERVERS,  KEYWORD_CAPACITY, KEYWORD_FULL,     KEYWORD_DISCIPLINE,
                                        KEYWORD_PRIORITY, KEYWORD_PREEMPT,  KEYWORD_OVERTIME, KEYWORD_NONE};

static bool is_among(Keyword keyword, const Keyword *keywords)
{
    for (; *keywords; keywords++)
        if (*keywords == keyword)
            return true;
    return false;
}

static const char *join_words(const SchemeBuilder *builder, const Keyword *keywords)
{
    const char *text = builder_word(builder, *keywords);
    while (*++keywords)
        text = arena_printf(builder->arena, "%s, %s", text, builder_word(builder, *keywords));
    return text;
}

static const char *nearest_word(const SchemeBuilder *builder, Name name, const Keyword *keywords)
{
    Nearest nearest = {.key = name.key};
    for (; *keywords; keywords++)
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            const char *word = keyword_word(*keywords, language);
            nearest_offer(&nearest, text_key(builder->arena, word, strlen(word)), word);
        }
    return nearest.best;
}

static void refuse_key(SchemeBuilder *builder, Name key, Keyword word, const Keyword *keys)
{
    diagnose_error(builder->diagnostics, key.span, _("%s has no clause %s"), builder_word(builder, word), key.text);
    const char *nearest = keyword_find(PLACE_CLAUSE, key.key) ? NULL : nearest_word(builder, key, keys);
    if (nearest)
        diagnose_hint(builder->diagnostics, _("did you mean %s?"), nearest);
    else if ((word == KEYWORD_SERVE || word == KEYWORD_ASSEMBLE) &&
             is_among(keyword_find(PLACE_CLAUSE, key.key), clauses_of_aggregate))
        diagnose_hint(builder->diagnostics, _("it belongs on the line of %s"),
                      builder_word(builder, KEYWORD_AGGREGATE));
    else
        diagnose_hint(builder->diagnostics, _("its clauses are %s"), join_words(builder, keys));
}

uint64_t clauses_next_address(SchemeBuilder *builder, const char *key)
{
    uint64_t *seen = map_get(&builder->key_counts, key);
    if (!seen) {
        seen = NEW(builder->arena, uint64_t);
        map_put(&builder->key_counts, builder->arena, key, seen);
    }
    return hash_number(hash_text(0, key), (*seen)++);
}

static uint64_t statement_address(SchemeBuilder *builder, Keyword word, int object, int type)
{
    const char *owner = object ? builder_object(builder, object)->key : "";
    return clauses_next_address(builder, arena_printf(builder->arena, "%s %s %s", keyword_word(word, LANGUAGE_ENGLISH),
                                                      owner, type ? builder->type_keys.items[type - 1] : ""));
}

Clauses clauses_read(SchemeBuilder *builder, const Statement *statement, Keyword word, const Keyword *keys, int object,
                     int type)
{
    Clauses clauses = {.object = object, .address = statement_address(builder, word, object, type)};
    for (const Clause *clause = statement->clauses; clause; clause = clause->next) {
        const Keyword key = keyword_find(PLACE_CLAUSE, clause->key.key);
        if (!is_among(key, keys))
            refuse_key(builder, clause->key, word, keys);
        else if (clause->element)
            diagnose_error(builder->diagnostics, clause->element->span, _("the clause %s takes no subscripts"),
                           clause->key.text);
        else if (clauses.values[key])
            diagnose_error(builder->diagnostics, clause->key.span, _("the clause %s is given twice"), clause->key.text);
        else
            clauses.values[key] = clause->value;
    }
    return clauses;
}

const Formula *clauses_number(SchemeBuilder *builder, const Expr *value, const char *key, uint64_t address)
{
    if (value->kind == EXPR_TUPLE) {
        diagnose_error(builder->diagnostics, value->span, _("%s takes one value, not a list"), key);
        diagnose_hint(builder->diagnostics, _("a fraction is written with a point: 1.5"));
        return NULL;
    }
    const Formula *formula = compiler_formula(builder->compiler, value, address);
    if (formula->reads_variables && !builder->first_stepped_clause)
        builder->first_stepped_clause = formula;
    return formula;
}

const Formula *clauses_formula(SchemeBuilder *builder, const Clauses *clauses, Keyword key)
{
    const Expr *value = clauses->values[key];
    if (!value)
        return NULL;
    const uint64_t address = hash_text(clauses->address, keyword_word(key, LANGUAGE_ENGLISH));
    return clauses_number(builder, value, builder_word(builder, key), address);
}

/* A mean over time depends on the time too, but is not something that the user meant to wait for. */
unsigned clauses_dependencies(SchemeBuilder *builder, const Expr *value, const Formula *formula, int object)
{
    if (!formula)
        return 0;
    const unsigned dependencies = dependencies_of(builder, value, object);
    if ((formula->reads_time || dependencies & READS_AGE) && !builder->first_stepped_clause)
        builder->first_stepped_clause = formula;
    return (dependencies & (READS_SIGNAL - 1)) | (formula->random || formula->reads_time ? DEPENDS_ON_TIME : 0);
}

const Formula *clauses_tracked_formula(SchemeBuilder *builder, const Clauses *clauses, Keyword key)
{
    const Formula *formula = clauses_formula(builder, clauses, key);
    builder_object(builder, clauses->object)->dependencies |=
        clauses_dependencies(builder, clauses->values[key], formula, clauses->object);
    return formula;
}

bool clauses_switch(SchemeBuilder *builder, const Clauses *clauses, Keyword key, bool otherwise)
{
    double value;
    return clauses->values[key] && compiler_constant(builder->compiler, clauses->values[key], true, &value) ? value != 0
                                                                                                            : otherwise;
}

void clauses_require(SchemeBuilder *builder, const Statement *statement, Keyword word, const Clauses *clauses,
                     Keyword key)
{
    if (!clauses->values[key])
        diagnose_error(builder->diagnostics, statement->span, _("%s in %s needs the clause %s"),
                       builder_word(builder, word), builder_object(builder, clauses->object)->name,
                       builder_word(builder, key));
}

/* Only a literal is checked here: asking for the value of a named constant would make it structural, and a study would
 * then compile the model again for each value. The run checks the rest. */
void clauses_check_minimum(SchemeBuilder *builder, const Clauses *clauses, Keyword key, double minimum)
{
    const Expr *value = clauses->values[key];
    const bool negated = value && value->kind == EXPR_NEGATE;
    const Expr *literal = negated ? value->first : value;
    if (!literal || literal->kind != EXPR_NUMBER || (negated ? -literal->number : literal->number) >= minimum)
        return;
    diagnose_error(builder->diagnostics, value->span, _("%s of %s must be at least %s"), builder_word(builder, key),
                   builder_object(builder, clauses->object)->name, number_short(minimum).text);
}

void clauses_check_size(SchemeBuilder *builder, const Clauses *clauses, Keyword key)
{
    if (clauses->values[key])
        dependencies_refuse_signal(builder, clauses->values[key]);
    clauses_check_minimum(builder, clauses, key, 0);
}

int clauses_choice(SchemeBuilder *builder, const Clauses *clauses, Keyword key, const Keyword *choices)
{
    const Expr *value = clauses->values[key];
    if (!value)
        return 0;
    for (int i = 0; choices[i] && expr_is_bare_name(value); i++)
        if (keyword_find(PLACE_VALUE, value->name.key) == choices[i])
            return i;
    diagnose_error(builder->diagnostics, value->span, _("%s must be one of these words: %s"),
                   builder_word(builder, key), join_words(builder, choices));
    return 0;
}
