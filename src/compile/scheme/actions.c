#include "src/compile/scheme/actions.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "src/compile/scheme/clauses.h"
#include "src/compile/scheme/dependencies.h"
#include "src/compile/scheme/value_set.h"

#include <inttypes.h>
#include <string.h>

static Keyword keyword_of(const Statement *statement)
{
    return statement->kind == STATEMENT_SET     ? KEYWORD_SET
           : statement->kind == STATEMENT_TALLY ? KEYWORD_TALLY
                                                : KEYWORD_ONSTART;
}

static bool read_target(SchemeBuilder *builder, const Statement *statement, Name name, Assignment *assignment)
{
    const bool tally = statement->kind == STATEMENT_TALLY;
    if (!tally && !names_find(builder, name) && keyword_find(PLACE_STATEMENT, name.key) == KEYWORD_TYPE) {
        assignment->kind = ASSIGN_TYPE;
        return true;
    }
    const SchemeSymbol *symbol = names_expect(builder, name, tally ? NAME_OF_TALLY : NAME_OF_ASSIGNABLE);
    if (!symbol)
        return false;
    assignment->kind = tally ? ASSIGN_TALLY : symbol->attribute >= 0 ? ASSIGN_ATTRIBUTE : ASSIGN_MEMORY;
    assignment->variable = symbol->variable;
    assignment->index = tally ? symbol->object : symbol->attribute;
    return true;
}

static bool check_target(SchemeBuilder *builder, const Clause *clause, const Assignment *assignment, bool has_signal)
{
    if (!has_signal && (assignment->kind == ASSIGN_TYPE || assignment->kind == ASSIGN_ATTRIBUTE)) {
        diagnose_error(builder->diagnostics, clause->key.span, _("%s belongs to a signal, and a repair has none"),
                       clause->key.text);
        return false;
    }
    if (clause->element && assignment->kind != ASSIGN_MEMORY) {
        diagnose_error(builder->diagnostics, clause->element->span, _("%s is not an array"), clause->key.text);
        diagnose_hint(builder->diagnostics, _("only %s and %s declare arrays"), builder_word(builder, KEYWORD_MEMORY),
                      builder_word(builder, KEYWORD_RESOURCE));
        return false;
    }
    if (!has_signal)
        dependencies_refuse_signal(builder, clause->value);
    for (const Expr *subscript = clause->element && !has_signal ? clause->element->first : NULL; subscript;
         subscript = subscript->next)
        dependencies_refuse_signal(builder, subscript);
    return true;
}

/* The work is counted under the old type, so the one that ONSTART gives comes back only at its end, before any SET. */
static void restore_type_at_end(SchemeBuilder *builder, Assignments *at_end, ValueSet possible)
{
    VEC_PUSH(builder->arena, *at_end, (Assignment){0});
    memmove(at_end->items + 1, at_end->items, (at_end->count - 1) * sizeof *at_end->items);
    at_end->items[0] = (Assignment){.kind = ASSIGN_TYPE, .possible = possible};
}

static void read_item(SchemeBuilder *builder, const Statement *statement, const Clause *clause,
                      const ActionOwner *owner)
{
    Assignment assignment = {0};
    if (!read_target(builder, statement, clause->key, &assignment) ||
        !check_target(builder, clause, &assignment, owner->has_signal))
        return;
    const bool at_start = statement->kind == STATEMENT_ONSTART;
    const char *target = assignment.kind == ASSIGN_TYPE ? "TYPE" : clause->key.key;
    const uint64_t address = clauses_next_address(
        builder, arena_printf(builder->arena, "%" PRIx64 " %s%s", owner->address, target, at_start ? " ONSTART" : ""));
    assignment.value = clauses_number(builder, clause->value, clause->key.text, address);
    if (clause->element)
        assignment.element = compiler_element_formula(builder->compiler, clause->element, hash_number(address, 0));
    if (assignment.kind == ASSIGN_TYPE)
        assignment.possible = value_set_of(builder, clause->value);
    if (assignment.kind == ASSIGN_TYPE && at_start)
        restore_type_at_end(builder, owner->at_end, assignment.possible);
    Assignments *assignments = at_start ? owner->at_start : owner->at_end;
    VEC_PUSH(builder->arena, *assignments, assignment);
}

static void refuse_place(SchemeBuilder *builder, const Statement *statement)
{
    Diagnostics *diagnostics = builder->diagnostics;
    const char *word = builder_word(builder, keyword_of(statement));
    if (statement->kind == STATEMENT_ONSTART) {
        diagnose_error(diagnostics, statement->span,
                       _("%s must follow an operation that takes a channel, an activity or a failure"), word);
        diagnose_hint(diagnostics, _("it acts when the work or the repair starts; elsewhere write %s"),
                      builder_word(builder, KEYWORD_SET));
    } else {
        diagnose_error(diagnostics, statement->span,
                       _("%s must follow a source, an operation, an activity or a failure"), word);
        diagnose_hint(diagnostics, _("it acts when the signal is made, or when the work or the repair ends"));
    }
}

void actions_read(SchemeBuilder *builder, const Statement *statement, const ActionOwner *owner)
{
    if (statement->kind == STATEMENT_ONSTART ? owner->at_start : owner->at_end)
        for (const Clause *clause = statement->clauses; clause; clause = clause->next)
            read_item(builder, statement, clause, owner);
    else if (!builder->plan->faulty)
        refuse_place(builder, statement);
}

void actions_read_in_process(SchemeBuilder *builder, const Statement *first, const ActionOwner *owner)
{
    for (const Statement *next = first; next && next->kind != STATEMENT_ACTIVITY; next = next->next)
        if (statement_kind_is_action(next->kind))
            actions_read(builder, next, owner);
}
