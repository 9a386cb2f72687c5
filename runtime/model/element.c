#include "runtime/model/element.h"

#include "runtime/base/name.h"
#include "runtime/base/number.h"

#include <string.h>

static void *find_spelt(const Map *names, const char *text, size_t length, Arena *arena)
{
    return map_get(names, name_key_of_spelling(arena, text, length));
}

const Variable *element_find_variable(const Model *model, const char *text, size_t length, Arena *arena)
{
    return find_spelt(&model->variables, text, length, arena);
}

const NamedRange *element_find_labels(const Model *model, const char *key, Arena *arena)
{
    const Label *label = map_get(&model->labels, key);
    return label ? named_range_part(arena, label->full, label->place, 1) : map_get(&model->ranges, key);
}

int64_t element_position(Shape shape, int dimension, Label label)
{
    const NamedRange *range = shape_range(shape, dimension);
    return range ? named_range_find(range, label) : label.place < shape.extents[dimension] ? (int64_t)label.place : -1;
}

/* Returns NaN unless the first `length` bytes of the text are a number or a named value of an index. */
static double read_number(const Model *model, const char *text, size_t length, Arena *arena)
{
    const double *named = find_spelt(&model->index_values, text, length, arena);
    if (named)
        return *named;
    char *end;
    const double number = number_read(text, &end);
    return end + strspn(end, " ") == text + length ? number : NAN;
}

int64_t element_read_position(const Model *model, const char *text, size_t length, Shape shape, int dimension,
                              Arena *arena)
{
    const Label *label = find_spelt(&model->labels, text, length, arena);
    if (label)
        return element_position(shape, dimension, *label);
    const double index = read_number(model, text, length, arena);
    return index >= 1 && index <= shape.extents[dimension] && index == floor(index) ? (int64_t)index - 1 : -1;
}

static bool read_subscripts(const Model *model, const char *text, Shape shape, size_t *element, Arena *arena)
{
    *element = 0;
    for (int axis = 0; axis < shape.rank; axis++) {
        if (*text++ != (axis ? ',' : '('))
            return false;
        const size_t length = name_span_before(text, ",)");
        const int64_t position = element_read_position(model, text, length, shape, axis, arena);
        if (position < 0)
            return false;
        *element = *element * shape.extents[axis] + (size_t)position;
        text += length;
    }
    return strcmp(text, shape.rank ? ")" : "") == 0;
}

/* A column's title has no backquotes, so a name that holds brackets of its own is tried whole, and before each. */
const Variable *element_find(const Model *model, const char *name, size_t *element, Arena *arena)
{
    for (size_t length = 0;; length++) {
        length += name_span_before(name + length, "(");
        const Variable *variable = element_find_variable(model, name, length, arena);
        if (variable && read_subscripts(model, name + length, variable->shape, element, arena))
            return variable_has_hole(variable, *element) ? NULL : variable;
        if (!name[length])
            return NULL;
    }
}
