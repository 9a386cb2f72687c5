/* An array of resources is a row of objects, each with an expression of its own for its units. An array of memory is an
 * array of the model. The value of either is one number for all the elements, a list, or the name of another array. */
#include "src/compile/scheme/stores.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/model/element.h"
#include "src/compile/scheme/clauses.h"
#include <string.h>

static Expr *new_expr(const SchemeBuilder *builder, Expr expr)
{
    return arena_copy(builder->arena, &expr, 1, sizeof expr);
}

static Expr *number_expr(const SchemeBuilder *builder, double number, Span span)
{
    Expr *magnitude = new_expr(builder, (Expr){.kind = EXPR_NUMBER, .span = span, .number = fabs(number)});
    return number < 0 ? new_expr(builder, (Expr){.kind = EXPR_NEGATE, .span = span, .count = 1, .first = magnitude})
                      : magnitude;
}

/* `index` counts from 0. If `range` is set, the subscript is the label that it has there. */
static const Expr *element_expr(const SchemeBuilder *builder, const Expr *array, int index, const NamedRange *range)
{
    const char *label = range ? range->labels[index] : NULL;
    Expr *subscript =
        label ? new_expr(builder, (Expr){.kind = EXPR_NAME,
                                         .span = array->span,
                                         .name = {label, name_key(builder->arena, label, strlen(label)), array->span}})
              : number_expr(builder, index + 1, array->span);
    return new_expr(builder, (Expr){.kind = EXPR_NAME,
                                    .index = array->index,
                                    .brackets = true,
                                    .span = array->span,
                                    .name = array->name,
                                    .count = 1,
                                    .first = subscript});
}

/* Returns the key of a name that has one bare name in its brackets, and otherwise a key that nothing has. */
static const char *subscript_key(const Expr *name)
{
    return name->count == 1 && name->first->kind == EXPR_NAME && !name->first->brackets ? name->first->name.key : "";
}

/* Evaluates the one size or subscript that a name has. Returns 0 after an error. */
static int read_position(SchemeBuilder *builder, const Expr *name, int most)
{
    double value = 0;
    if (name->count == 1 && !compiler_constant(builder->compiler, name->first, true, &value))
        return 0;
    if (value >= 1 && value <= most && value == floor(value))
        return (int)value;
    diagnose_error(builder->diagnostics, name->span, _("%s takes one whole number from 1 to %d in its brackets"),
                   name->name.text, most);
    return 0;
}

static bool check_value_count(SchemeBuilder *builder, const Clause *clause, size_t given, int count)
{
    if (given == (size_t)count)
        return true;
    diagnose_error(builder->diagnostics, clause->value->span,
                   _("the number of elements in %s is %zu, but the number in this list is %zu"), clause->key.text,
                   (size_t)count, given);
    return false;
}

/* Gives a change's value to the elements that it selects and that have none yet. */
static void apply_change(SchemeBuilder *builder, const Clause *change, Shape shape, const Expr **values)
{
    const NamedRange *labels =
        element_find_labels(compiler_model(builder->compiler), subscript_key(change->element), builder->arena);
    for (uint32_t i = 0; i < (labels ? labels->count : 1); i++) {
        const int64_t position = labels ? element_position(shape, 0, named_range_label(labels, i))
                                        : read_position(builder, change->element, (int)shape.extents[0]) - 1;
        if (position >= 0 && !values[position])
            values[position] = change->value;
        if (position < 0 && labels) {
            diagnose_error(builder->diagnostics, change->element->span, _("%s has no element %s"), change->key.text,
                           labels->labels[i]);
            return;
        }
    }
}

/* Returns the expression of each element of an array of one dimension, or NULL after an error. */
static const Expr **element_values(SchemeBuilder *builder, const Clause *clause, Shape own)
{
    const int count = (int)own.extents[0];
    const Expr *value = clause->value, **values = NEW_ARRAY(builder->arena, const Expr *, count);
    const Shape shape = compiler_shape(builder->compiler, value);
    const bool list = value->kind == EXPR_LIST;
    if ((list || shape.rank == 1) &&
        !check_value_count(builder, clause, list ? value->count : shape_count(shape), count))
        return NULL;
    for (const Clause *change = clause->changes; change; change = change->changes)
        apply_change(builder, change, own, values);
    for (int i = 0; i < count; i++)
        if (!values[i])
            values[i] = list ? number_expr(builder, value->numbers[i], value->span)
                        : shape.rank == 1
                            ? element_expr(builder, value, i, shape_range(shape, 0) ? shape_range(own, 0) : NULL)
                            : value;
    return values;
}

static void refuse_changes(SchemeBuilder *builder, const Clause *clause)
{
    if (clause->changes)
        diagnose_error(builder->diagnostics, clause->changes->element->span,
                       _("%s is not an array of one dimension, so no element of it can be changed alone"),
                       clause->key.text);
}

static void add_resource(SchemeBuilder *builder, Name name, const Expr *units, const char *description,
                         IndexRange array)
{
    const int object = names_add_object(builder, OBJECT_RESOURCE, name, NULL);
    builder->resource_count++;
    builder->sizes.items[object] = units;
    builder_object(builder, object)->description = description;
    builder_object(builder, object)->array = array;
}

static void declare_resource_array(SchemeBuilder *builder, const Clause *clause, const char *description)
{
    const int first = (int)builder->scheme->objects.count;
    const NamedRange *range = map_get(&compiler_model(builder->compiler)->ranges, subscript_key(clause->element));
    const int count = range ? (int)range->count : read_position(builder, clause->element, MAX_RESOURCES);
    const Shape shape = {1, &(const uint32_t){(uint32_t)count}, &range};
    const bool fits = builder->resource_count + count <= MAX_RESOURCES;
    if (count && !fits)
        diagnose_error(builder->diagnostics, clause->element->span, _("the scheme has more than %d resources"),
                       MAX_RESOURCES);
    const Expr **values = count && fits ? element_values(builder, clause, shape) : NULL;
    SchemeSymbol *symbol = names_add(builder, clause->key);
    if (!values)
        compiler_declare_faulty(builder->compiler, clause->key);
    symbol->faulty = !values || !compiler_declare_object_array(builder->compiler, clause->key,
                                                               (ObjectName){first, count, OBJECT_RESOURCE}, range);
    if (symbol->faulty)
        return;
    symbol->object = first;
    symbol->elements = count;
    for (int i = 0; i < count; i++) {
        const Name name = {range ? arena_printf(builder->arena, "%s(%s)", clause->key.text, range->labels[i])
                                 : arena_printf(builder->arena, "%s(%d)", clause->key.text, i + 1),
                           arena_printf(builder->arena, "%s(%d)", clause->key.key, i + 1), clause->key.span};
        add_resource(builder, name, values[i], description, (IndexRange){first, count});
    }
}

void stores_declare_resources(SchemeBuilder *builder, const Statement *statement)
{
    const char *description = statement->clauses->next ? NULL : statement->comment;
    for (const Clause *clause = statement->clauses; clause; clause = clause->next) {
        if (clause->element) {
            declare_resource_array(builder, clause, description);
            continue;
        }
        const int object = (int)builder->scheme->objects.count;
        refuse_changes(builder, clause);
        add_resource(builder, clause->key, clause->value, description, (IndexRange){0});
        names_add(builder, clause->key)->object = object;
        compiler_declare_object(builder->compiler, clause->key, (ObjectName){object, 1, OBJECT_RESOURCE}, NAN);
    }
}

static void initialise_memory(SchemeBuilder *builder, const Clause *clause, const Variable *memory, const Expr *whole)
{
    const Shape shape = clause->changes ? compiler_shape(builder->compiler, whole) : SCALAR;
    const Expr **values = shape.rank == 1 ? element_values(builder, clause, shape) : NULL;
    if (shape.rank != 1)
        refuse_changes(builder, clause);
    if (!values)
        compiler_initialise_memory(builder->compiler, memory, whole, clause->value);
    for (int i = 0; values && i < (int)shape_count(shape); i++)
        compiler_initialise_memory(builder->compiler, memory, element_expr(builder, whole, i, NULL), values[i]);
}

void stores_declare_memory(SchemeBuilder *builder, const Statement *statement)
{
    for (const Clause *clause = statement->clauses; clause; clause = clause->next) {
        const Expr *whole = new_expr(builder, (Expr){.kind = EXPR_NAME, .span = clause->key.span, .name = clause->key});
        SchemeSymbol *symbol = names_add(builder, clause->key);
        symbol->variable =
            compiler_declare_memory(builder->compiler, clause->element ? clause->element : whole, statement->comment);
        symbol->faulty = !symbol->variable;
        if (symbol->variable)
            initialise_memory(builder, clause, symbol->variable, whole);
    }
}

void stores_read_resource(SchemeBuilder *builder, int object)
{
    Object *resource = builder_object(builder, object);
    const Clauses clauses = {.values[KEYWORD_RESOURCE] = builder->sizes.items[object],
                             .object = object,
                             .address = hash_text(0, resource->key)};
    resource->size = clauses_tracked_formula(builder, &clauses, KEYWORD_RESOURCE);
    clauses_check_size(builder, &clauses, KEYWORD_RESOURCE);
}
