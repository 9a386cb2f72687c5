#include "src/session/timeline/input_log.h"

#include "runtime/base/memory.h"
#include "runtime/base/name.h"
#include "runtime/model/element.h"

#include <stdlib.h>
#include <string.h>

static void add(InputLog *log, InputRecord record)
{
    if (log->count == log->capacity) {
        log->records = memory_resize(log->records, 2 * log->count + 1, sizeof record);
        log->capacity = 2 * log->count + 1;
    }
    log->records[log->count++] = record;
}

void input_log_add_answer(InputLog *log, const Question *question, double value)
{
    add(log, (InputRecord){question->time, value, .call_address = question->call_address});
}

void input_log_add_change(InputLog *log, double time, size_t events, const Variable *variable, size_t element,
                          double value)
{
    if (!log->arena)
        log->arena = arena_new();
    const Shape shape = variable->shape;
    InputSubscript *subscripts = NEW_ARRAY(log->arena, InputSubscript, (size_t)shape.rank);
    size_t rest = element;
    for (int i = shape.rank - 1; i >= 0; rest /= shape.extents[i--]) {
        const uint32_t position = (uint32_t)(rest % shape.extents[i]);
        const char *label = shape_range(shape, i) ? shape.ranges[i]->labels[position] : NULL;
        subscripts[i] = (InputSubscript){label ? name_key(log->arena, label, strlen(label)) : NULL, position};
    }
    add(log, (InputRecord){time, value, arena_copy_string(log->arena, variable->key), shape.rank, subscripts, element,
                           .events = events});
}

const Variable *input_record_target(const InputRecord *record, const Model *model, size_t *element)
{
    const Variable *variable = record->key ? map_get(&model->variables, record->key) : NULL;
    if (!variable)
        return NULL;
    *element = record->element;
    if (variable->shape.rank != record->rank)
        return *element < variable->count && !variable_has_hole(variable, *element) ? variable : NULL;
    *element = 0;
    for (int i = 0; i < record->rank; i++) {
        const InputSubscript subscript = record->subscripts[i];
        const Label *label = subscript.label ? map_get(&model->labels, subscript.label) : NULL;
        const int64_t position = label ? element_position(variable->shape, i, *label) : subscript.position;
        if ((subscript.label && !label) || position < 0 || position >= variable->shape.extents[i])
            return NULL;
        *element = *element * variable->shape.extents[i] + (size_t)position;
    }
    return variable_has_hole(variable, *element) ? NULL : variable;
}

size_t input_log_first_after(const InputLog *log, double time)
{
    size_t low = 0, high = log->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (log->records[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool input_log_find_answer(const InputLog *log, double from, const Question *question, double *value)
{
    for (size_t i = input_log_first_after(log, question->time); i-- > 0 && log->records[i].time > from;)
        if (!log->records[i].key && log->records[i].call_address == question->call_address) {
            *value = log->records[i].value;
            return true;
        }
    return false;
}

void input_log_truncate(InputLog *log, size_t count)
{
    if (log->count > count)
        log->count = count;
}

void input_log_free(InputLog *log)
{
    arena_free(log->arena);
    free(log->records);
    *log = (InputLog){0};
}
