/* The compiled equation of an element leads back to its statement. In a list only that element's number is replaced,
 * and a single number that several elements share becomes a list. */
#include "src/session/document/values.h"

#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "src/session/document/document.h"
#include "src/study/parameter.h"

#include <stdlib.h>
#include <string.h>

/* A span of the text gives way to these numbers. */
typedef struct {
    Span span;
    double *numbers;
    size_t count;
} ValueEdit;

typedef struct {
    const Program *program;
    const Plan *plan;
    Arena *arena;
    VEC(ValueEdit) replacements;
} ValueEditor;

static bool is_foreign(const ValueEditor *editor)
{
    return dialect_is_foreign(program_dialect(editor->program));
}

/* Replaces a span by `count` numbers, which are `usual` but for those that are put in their places. */
static void put_number(ValueEditor *editor, Span span, size_t count, double usual, size_t place, double value)
{
    if (span.source != program_text(editor->program) || span.start >= span.end)
        return;
    size_t at = 0;
    while (at < editor->replacements.count && editor->replacements.items[at].span.start != span.start)
        at++;
    if (at == editor->replacements.count) {
        const ValueEdit added = {span, NEW_ARRAY(editor->arena, double, count), count};
        for (size_t i = 0; i < count; i++)
            added.numbers[i] = usual;
        VEC_PUSH(editor->arena, editor->replacements, added);
    }
    if (editor->replacements.items[at].count == count)
        editor->replacements.items[at].numbers[place] = value;
}

static void put_only_number(ValueEditor *editor, Span span, double value)
{
    put_number(editor, span, 1, value, 0, value);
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
    if (!is_foreign(editor))
        return after_equals_sign((Span){statement->span.source, statement->target->span.end, statement->span.end});
    return expr_is_number(statement->value) || statement->value->kind == EXPR_LIST ? statement->value->span : NO_SPAN;
}

typedef VEC(Span) NumberSpans;

/* Returns the spans of a list's numbers, or none unless the text has just `count` of them. A comment runs from # to the
 * end of its line. */
static NumberSpans numbers_of_list(const ValueEditor *editor, Span list, size_t count)
{
    NumberSpans found = {0};
    for (uint32_t at = list.start; list.source == program_text(editor->program) && at < list.end;) {
        const char *text = list.source->text + at;
        char *end = NULL;
        const bool is_number = strchr("0123456789+-.", *text) && (number_read(text, &end), end > text);
        const uint32_t length = (uint32_t)(is_number ? (size_t)(end - text) : *text == '#' ? strcspn(text, "\r\n") : 1);
        if (is_number)
            VEC_PUSH(editor->arena, found, (Span){list.source, at, at + length});
        at += length;
    }
    return found.count == count ? found : (NumberSpans){0};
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

/* Counts the equations that come from one place, and finds the first of them. */
static size_t count_parts(const Equations *equations, Span span, const Equation **first)
{
    size_t count = 0;
    for (size_t i = 0; i < equations->count; i++)
        if (equations->items[i]->span.source == span.source && equations->items[i]->span.start == span.start &&
            !count++)
            *first = equations->items[i];
    return count;
}

static void put_at_point(ValueEditor *editor, const Statement *statement, size_t points, size_t point, double value)
{
    const Span side = right_side_of(editor, statement);
    const Expr *old = statement->value;
    const NumberSpans numbers = old->kind == EXPR_LIST ? numbers_of_list(editor, side, points) : (NumberSpans){0};
    if (numbers.count)
        put_only_number(editor, numbers.items[point], value);
    else if (points == 1)
        put_only_number(editor, side, value);
    else if (expr_is_number(old))
        put_number(editor, side, points, old->kind == EXPR_NEGATE ? -old->first->number : old->number, point, value);
}

/* A list keeps its length, which may be all that gives the array its size. No element of it has been changed before. */
static void put_everywhere(ValueEditor *editor, const Statement *statement, double value)
{
    const Span side = right_side_of(editor, statement);
    if (statement->value->kind != EXPR_LIST) {
        put_only_number(editor, side, value);
        return;
    }
    const NumberSpans numbers = numbers_of_list(editor, side, statement->value->count);
    for (size_t i = 0; i < numbers.count; i++)
        VEC_PUSH(editor->arena, editor->replacements,
                 (ValueEdit){numbers.items[i], arena_copy(editor->arena, &value, 1, sizeof value), 1});
}

/* A statement that has been cut into several equations is changed once, and has no one order of elements. */
static void put_in_equation(ValueEditor *editor, const Equations *all, const Equation *equation, StatementKind kind,
                            Setting setting)
{
    const Statement *statement = statement_of(editor, equation, kind);
    const Equation *first = NULL;
    const size_t parts = count_parts(all, equation->span, &first);
    if (statement && !setting.has_element && equation == first)
        put_everywhere(editor, statement, setting.value);
    for (size_t point = 0, points = domain_count(equation->domain);
         statement && setting.has_element && parts == 1 && point < points; point++)
        if (reference_element(&equation->target, equation->domain, point) == setting.element)
            put_at_point(editor, statement, points, point, setting.value);
}

/* Of the equations that are computed at each step, only a bare number is a value. */
static void put_in_equations(ValueEditor *editor, StatementKind kind, Setting setting)
{
    const Equations *equations = kind == STATEMENT_DATA ? &setting.variable->initials : &setting.variable->equations;
    for (size_t i = 0; i < equations->count; i++) {
        const Equation *equation = equations->items[i];
        if ((!setting.has_element || equation_covers(equation, setting.element)) &&
            (kind == STATEMENT_DATA || equation_is_number(equation)))
            put_in_equation(editor, equations, equation, kind, setting);
    }
}

/* A rerun may have given the clause a value that stands elsewhere. */
static Span clause_value(const Clause *clause)
{
    const Span whole = {clause->key.span.source, clause->key.span.end, clause->end}, value = clause->value->span;
    return value.start < whole.start || value.end > whole.end ? value : after_equals_sign(whole);
}

/* Returns whether the name is that of a resource or a memory. */
static bool put_in_clause(ValueEditor *editor, const char *name, double value)
{
    const char *key = name_key_of_spelling(editor->arena, name, strlen(name));
    for (size_t i = 0; i < editor->plan->statements.count; i++) {
        const Statement *statement = editor->plan->statements.items[i];
        const bool declares = statement->kind == STATEMENT_RESOURCE || statement->kind == STATEMENT_MEMORY;
        for (const Clause *clause = statement->clauses; declares && clause; clause = clause->next)
            if (strcmp(clause->key.key, key) == 0) {
                put_only_number(editor, clause_value(clause), value);
                return true;
            }
    }
    return false;
}

static void put_value(ValueEditor *editor, const Model *model, NewValue change)
{
    const char *name = program_respell(editor->program, change.name, editor->arena);
    Setting setting = parameter_find(model, name, editor->arena);
    setting.value = change.value;
    if (put_in_clause(editor, name, change.value) || !setting.variable)
        return;
    put_in_equations(editor, STATEMENT_DATA, setting);
    if (setting.variable->kind != VARIABLE_LEVEL)
        put_in_equations(editor, STATEMENT_EQUATION, setting);
}

static int compare_replacements(const void *left, const void *right)
{
    const uint32_t a = ((const ValueEdit *)left)->span.start, b = ((const ValueEdit *)right)->span.start;
    return (a > b) - (a < b);
}

static Span numbers_text(const ValueEditor *editor, const ValueEdit *replacement)
{
    char *text = arena_alloc(editor->arena, replacement->count, sizeof(NumberText) + 1), *end = text;
    for (size_t i = 0; i < replacement->count; i++)
        end = stpcpy(stpcpy(end, !i ? "" : is_foreign(editor) ? "," : "/"), number_exact(replacement->numbers[i]).text);
    return (Span){source_new(editor->arena, "", text, (size_t)(end - text)), 0, (uint32_t)(end - text)};
}

const char *values_put(const Program *program, const Plan *plan, const Model *model, const NewValue *values,
                       size_t count, Arena *arena)
{
    ValueEditor editor = {program, plan, .arena = arena};
    for (size_t i = 0; i < count; i++)
        put_value(&editor, model, values[i]);
    const size_t total = editor.replacements.count;
    if (total)
        qsort(editor.replacements.items, total, sizeof(ValueEdit), compare_replacements);
    Splice *splices = NEW_ARRAY(arena, Splice, total);
    for (size_t i = 0; i < total; i++)
        splices[i] = (Splice){editor.replacements.items[i].span, numbers_text(&editor, &editor.replacements.items[i])};
    return document_splice(program, splices, total, NULL, arena).text;
}
