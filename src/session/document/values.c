/* The compiled equation of an element leads back to its statement. If that defines other elements too, it gets a list
 * of them all. */
#include "src/session/document/values.h"

#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "src/session/document/document.h"
#include "src/study/parameter.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Span span;
    double *numbers;
    size_t count;
    char separator;
} RightSide;

typedef struct {
    const Program *program;
    const Plan *plan;
    const Run *run;
    Arena *arena;
    VEC(RightSide) sides;
} ValueEditor;

/* Returns the entry for a span, whose numbers are NULL if it is new. It returns NULL for a span of another text. */
static RightSide *side_at(ValueEditor *editor, Span span)
{
    if (span.source != program_text(editor->program) || span.start >= span.end)
        return NULL;
    for (RightSide *side = editor->sides.items; side != VEC_END(editor->sides); side++)
        if (side->span.start == span.start)
            return side;
    VEC_PUSH(editor->arena, editor->sides,
             (RightSide){span, .separator = dialect_is_foreign(program_dialect(editor->program)) ? ',' : '/'});
    return VEC_END(editor->sides) - 1;
}

/* The span of an expression leaves out the brackets around it, so the right side is taken from its equals sign. */
static Span after_equals_sign(Span whole)
{
    const char *text = whole.source->text + whole.start;
    const size_t before = name_span_before(text, "=");
    whole.start += (uint32_t)(text[before] ? before + 1 + strspn(text + before + 1, " \t") : before);
    return whole;
}

static Span right_side_of(const ValueEditor *editor, const Statement *statement)
{
    if (!dialect_is_foreign(program_dialect(editor->program)))
        return after_equals_sign((Span){statement->span.source, statement->target->span.end, statement->span.end});
    return expr_is_number(statement->value) || statement->value->kind == EXPR_LIST ? statement->value->span : NO_SPAN;
}

/* The equation and the initial value of a foreign variable come from one place. */
static const Statement *statement_of(const ValueEditor *editor, const Equation *equation, StatementKind kind)
{
    for (size_t i = 0; i < editor->plan->statements.count; i++) {
        const Statement *statement = editor->plan->statements.items[i];
        if (statement->kind == kind && statement->span.source == equation->span.source &&
            statement->span.start == equation->span.start &&
            strcmp(statement->target->name.key, equation->target.variable->key) == 0)
            return statement;
    }
    return NULL;
}

static void put_in_equation(ValueEditor *editor, const Equation *equation, StatementKind kind, Setting setting)
{
    const Statement *statement = statement_of(editor, equation, kind);
    RightSide *side = statement ? side_at(editor, right_side_of(editor, statement)) : NULL;
    if (!side)
        return;
    const bool is_new = !side->numbers, keeps_list = setting.has_element || statement->value->kind == EXPR_LIST;
    if (is_new) {
        side->count = keeps_list ? domain_count(equation->domain) : 1;
        side->numbers = NEW_ARRAY(editor->arena, double, side->count);
    }
    for (size_t point = 0; point < side->count && point < domain_count(equation->domain); point++) {
        const size_t element = reference_element(&equation->target, equation->domain, point);
        if (!setting.has_element || element == setting.element)
            side->numbers[point] = setting.value;
        else if (is_new)
            side->numbers[point] = editor->run->slots[setting.variable->slot + element];
    }
}

/* Of the equations that are computed at each step, only a bare number is a value. */
static void put_in_equations(ValueEditor *editor, StatementKind kind, Setting setting)
{
    const Equations *equations = kind == STATEMENT_DATA ? &setting.variable->initials : &setting.variable->equations;
    for (size_t i = 0; i < equations->count; i++) {
        const Equation *equation = equations->items[i];
        const bool is_number = equation->term_count == 1 && equation->terms[0]->kind == TERM_NUMBER;
        if ((!setting.has_element || equation_covers(equation, setting.element)) &&
            (is_number || kind == STATEMENT_DATA))
            put_in_equation(editor, equation, kind, setting);
    }
}

/* Returns whether the name is that of a resource or a memory. */
static bool put_in_clause(ValueEditor *editor, const char *name, double value)
{
    const char *key = name_key_of_spelling(editor->arena, name, strlen(name));
    for (size_t i = 0; i < editor->plan->statements.count; i++) {
        const Statement *statement = editor->plan->statements.items[i];
        const bool declares = statement->kind == STATEMENT_RESOURCE || statement->kind == STATEMENT_MEMORY;
        for (const Clause *clause = statement->clauses; declares && clause; clause = clause->next) {
            if (strcmp(clause->key.key, key) != 0)
                continue;
            const bool is_changed =
                clause->value->span.start < clause->key.span.end || clause->value->span.end > clause->end;
            RightSide *side = side_at(
                editor, is_changed
                            ? clause->value->span
                            : after_equals_sign((Span){clause->key.span.source, clause->key.span.end, clause->end}));
            if (side)
                *side = (RightSide){side->span, arena_copy(editor->arena, &value, 1, sizeof value), .count = 1};
            return true;
        }
    }
    return false;
}

static void put_value(ValueEditor *editor, NewValue change)
{
    const char *name = program_respell(editor->program, change.name, editor->arena);
    Setting setting = parameter_find(editor->run->model, name, editor->arena);
    setting.value = change.value;
    if (put_in_clause(editor, name, change.value) || !setting.variable)
        return;
    put_in_equations(editor, STATEMENT_DATA, setting);
    if (setting.variable->kind != VARIABLE_LEVEL)
        put_in_equations(editor, STATEMENT_EQUATION, setting);
}

static int compare_sides(const void *left, const void *right)
{
    const uint32_t a = ((const RightSide *)left)->span.start, b = ((const RightSide *)right)->span.start;
    return (a > b) - (a < b);
}

static Span numbers_text(const RightSide *side, Arena *arena)
{
    char *text = arena_alloc(arena, side->count, sizeof(NumberText) + 1), *end = text;
    for (size_t i = 0; i < side->count; i++) {
        if (i)
            *end++ = side->separator;
        end = stpcpy(end, number_exact(side->numbers[i]).text);
    }
    return (Span){source_new(arena, "", text, (size_t)(end - text)), 0, (uint32_t)(end - text)};
}

const char *values_put(const Program *program, const Plan *plan, const Run *run, const NewValue *values, size_t count,
                       Arena *arena)
{
    ValueEditor editor = {program, plan, run, .arena = arena};
    for (size_t i = 0; i < count; i++)
        put_value(&editor, values[i]);
    if (editor.sides.count)
        qsort(editor.sides.items, editor.sides.count, sizeof(RightSide), compare_sides);
    Splice *splices = NEW_ARRAY(arena, Splice, editor.sides.count);
    for (size_t i = 0; i < editor.sides.count; i++)
        splices[i] = (Splice){editor.sides.items[i].span, numbers_text(&editor.sides.items[i], arena)};
    return document_splice(program, splices, editor.sides.count, NULL, arena).text;
}
