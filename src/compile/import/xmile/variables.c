#include "src/compile/import/xmile/variables.h"

#include "grammar/exchange/equation.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/compile/import/translation.h"
#include "src/compile/import/xmile/arrays.h"
#include "src/compile/import/xmile/declare.h"
#include "src/compile/import/xmile/dimensions.h"
#include "src/compile/import/xmile/graphs.h"
#include "src/compile/import/xmile/keys.h"

#include <string.h>

/* An equation that is written out for one element takes about this much memory, beside its own text. */
enum { PART_BYTES = 256 };

const ForeignExpr *variables_parse(const XmileReader *reader, const XmlElement *element)
{
    const ForeignExpr *expr =
        element ? equation_parse_xmile(&element->content, reader->arena, reader->diagnostics) : NULL;
    return expr && expr->kind != NODE_MISSING ? expr : NULL;
}

bool variables_is_non_negative(const XmileReader *reader, const XmileVariable *variable, const XmilePart *part)
{
    return declare_is_non_negative(reader, part->element != variable->element ? part->element : NULL,
                                   variable->is_non_negative);
}

bool variables_is_constant(const XmileVariable *variable)
{
    for (const XmilePart *part = variable->parts.items; part < VEC_END(variable->parts); part++)
        if (!part->value || part->start || !foreign_has_only_numbers(part->value))
            return false;
    return true;
}

/* Parts */

static size_t count_elements(const XmileVariable *variable)
{
    size_t count = 1;
    for (size_t i = 0; i < variable->rank && count <= MAX_VALUES; i++)
        count *= variable->axes[i]->count;
    return count;
}

/* Returns the number, from 0, of the element that a tag lists the subscripts of, or SIZE_MAX after an error. */
static size_t find_element(const XmileReader *reader, const XmileVariable *variable, const XmlElement *tag)
{
    const char *at = xml_attribute(tag, "subscript");
    size_t element = 0, found = 0;
    for (; at && found < variable->rank; found++) {
        const size_t length = strcspn(at, ",");
        const Name name = xmile_name(reader, tag, foreign_one_line(reader->arena, at, length));
        const size_t position = name.text ? dimension_find(variable->axes[found], name.key) : 0;
        if (!position)
            break;
        element = element * variable->axes[found]->count + position - 1;
        at = at[length] ? at + length + 1 : NULL;
    }
    if (found && found == variable->rank && !at)
        return element;
    diagnose_error(reader->diagnostics, tag->opening, _("these subscripts do not name an element of %s"),
                   variable->name.text);
    return SIZE_MAX;
}

/* Gives the variable a part for each element. One that has no tag of its own takes the variable's equation. */
static bool list_elements(XmileReader *reader, XmileVariable *variable)
{
    const size_t count = count_elements(variable);
    const XmlElement *shared = xml_child(variable->element, "eqn"), *graph = xml_child(variable->element, "gf");
    const size_t bytes = PART_BYTES + (shared ? shared->content.text.count : 0) +
                         (graph ? graph->content.whole.end - graph->content.whole.start : 0);
    variable->parts.count = 0;
    if (!xmile_reserve(reader, count > MAX_VALUES ? SIZE_MAX / 2 : count * bytes, variable->name.span))
        return false;
    for (size_t element = 0; element < count; element++) {
        XmilePart part = {.element = variable->element};
        for (size_t i = variable->rank, rest = element; i-- > 0; rest /= variable->axes[i]->count)
            part.positions[i] = rest % variable->axes[i]->count + 1;
        VEC_PUSH(reader->arena, variable->parts, part);
    }
    for (const XmlElement *tag = xml_child(variable->element, "element"); tag; tag = xml_next(tag)) {
        const size_t element = find_element(reader, variable, tag);
        if (element == SIZE_MAX)
            return false;
        if (variable->parts.items[element].element != variable->element)
            diagnose_error(reader->diagnostics, tag->opening, _("%s is defined twice"),
                           xml_attribute(tag, "subscript"));
        variable->parts.items[element].element = tag;
    }
    return true;
}

/* Expressions */

/* These are parsed once, for all the parts that have none of their own. */
typedef struct {
    const ForeignExpr *value, *start;
} SharedEquations;

/* Some converters write an <eqn> for each element in turn, or for each row. Returns them as one list. */
static const ForeignExpr *parse_list(const XmileReader *reader, const XmlElement *first)
{
    ForeignExpr *list = foreign_node(reader->arena, NODE_TUPLE, xml_next(first)->opening);
    for (const XmlElement *tag = first; tag; tag = xml_next(tag)) {
        ForeignExpr *item = equation_parse_xmile(&tag->content, reader->arena, reader->diagnostics);
        for (size_t i = 0; item && i < (item->kind == NODE_TUPLE ? item->operands.count : 1); i++)
            foreign_add_operand(reader->arena, list, item->kind == NODE_TUPLE ? item->operands.items[i] : item);
    }
    return list;
}

/* The standard puts the fraction of a leak in its own tag, and Stella puts it in the equation. */
static const ForeignExpr *parse_value(const XmileReader *reader, const XmlElement *holder, bool is_array)
{
    const ForeignExpr *fraction = variables_parse(reader, xml_child(holder, "leak"));
    const XmlElement *first = xml_child(holder, "eqn"), *second = xml_next(first);
    if (fraction || !second)
        return fraction ? fraction : variables_parse(reader, first);
    if (is_array)
        return parse_list(reader, first);
    diagnose_error(reader->diagnostics, second->opening, _("the tag <eqn> is repeated, but only one value is needed"));
    return NULL;
}

/* A list for a single conveyor would give the contents of each part of its belt. */
static ForeignExpr *bind_equation(const Binder *binder, const ForeignExpr *written)
{
    const XmileVariable *variable = binder->variable;
    if (written->kind != NODE_TUPLE)
        return bind_expression(binder, written);
    if (variable->rank && !binder->part->positions[0])
        return bind_list(binder, written);
    if (variable->kind != XMILE_STOCK || !xml_child(variable->element, "conveyor"))
        return bind_expression(binder, written);
    translation_refuse(binder->reader->diagnostics, written->span, _("a conveyor that starts from a list"));
    return foreign_number(binder->reader->arena, 0, written->span);
}

static ForeignExpr *bind_value(const Binder *binder, const ForeignExpr *written)
{
    Arena *arena = binder->reader->arena;
    const XmileVariable *variable = binder->variable;
    ForeignExpr *value = bind_equation(binder, written);
    if (graphs_of_part(variable, binder->part)) {
        ForeignExpr *call = arrays_target(binder->reader, variable, binder->part, variable->table);
        call->kind = NODE_CALL;
        foreign_add_operand(arena, call, value);
        value = call;
    }
    double number;
    if (variable->kind != XMILE_FLOW || !variables_is_non_negative(binder->reader, variable, binder->part) ||
        (foreign_is_number(value, &number) && number >= 0))
        return value;
    return foreign_call(arena, "max", (ForeignExpr *[]){foreign_number(arena, 0, written->span), value, NULL},
                        written->span);
}

/* A list of an auxiliary's numbers can stay one equation. */
static bool needs_splitting(const XmileVariable *variable, const ForeignExpr *value)
{
    if (!value || value->kind != NODE_TUPLE || value->operands.count != count_elements(variable))
        return false;
    bool is_plain = variable->kind == XMILE_AUXILIARY && !variable->table.text;
    for (size_t i = 0; i < value->operands.count && is_plain; i++)
        is_plain = foreign_is_number(value->operands.items[i], &(double){0});
    return !is_plain;
}

/* A list has an item for each element. */
static const ForeignExpr *value_for(const XmileVariable *variable, const XmilePart *part, const ForeignExpr *shared)
{
    const bool is_list = shared && shared->kind == NODE_TUPLE && shared->operands.count == variable->parts.count;
    return is_list ? shared->operands.items[part - variable->parts.items] : shared;
}

static const char *name_of_part(const XmileReader *reader, const XmileVariable *variable, const XmilePart *part)
{
    const char *text = variable->name.text;
    for (size_t i = 0; i < variable->rank && part->positions[i]; i++) {
        const Name *labels = variable->axes[i]->labels;
        const size_t position = part->positions[i];
        text = arena_printf(reader->arena, "%s%s%s%s", text, i ? "," : "[",
                            labels ? labels[position - 1].text : arena_printf(reader->arena, "%zu", position),
                            i + 1 == variable->rank ? "]" : "");
    }
    return text;
}

static void bind_part(XmileReader *reader, XmileVariable *variable, XmilePart *part, SharedEquations shared,
                      bool *wants_elements)
{
    const size_t errors = reader->diagnostics->errors;
    const bool is_own = part->element != variable->element;
    const ForeignExpr *value = is_own ? parse_value(reader, part->element, false) : NULL;
    const ForeignExpr *start = is_own ? variables_parse(reader, xml_child(part->element, "init_eqn")) : NULL;
    value = value || reader->diagnostics->errors > errors ? value : value_for(variable, part, shared.value);
    start = start ? start : shared.start;
    Binder binder = binder_new(reader, variable, part);
    binder.wants_elements = wants_elements;
    if (value)
        part->value = bind_value(&binder, value);
    else if (reader->diagnostics->errors == errors)
        diagnose_error(reader->diagnostics, part->element->opening, _("%s has no equation"),
                       name_of_part(reader, variable, part));
    binder.passes = READ_AT_START;
    if (start && variable->kind != XMILE_STOCK)
        part->start = bind_expression(&binder, start);
}

/* Some tools write a graphical function that is only called as a variable with no equation. */
static bool is_only_lookup(const XmileVariable *variable, SharedEquations shared)
{
    return variable->kind == XMILE_LOOKUP ||
           (variable->table.text && !shared.value && !xml_child(xml_child(variable->element, "element"), "eqn"));
}

static void read_equations(XmileReader *reader, XmileVariable *variable)
{
    const size_t errors = reader->diagnostics->errors;
    const SharedEquations shared = {parse_value(reader, variable->element, variable->rank > 0),
                                    variables_parse(reader, xml_child(variable->element, "init_eqn"))};
    bool by_element = xml_child(variable->element, "element") || needs_splitting(variable, shared.value);
    if (reader->diagnostics->errors > errors)
        return;
    if (!by_element && !is_only_lookup(variable, shared))
        bind_part(reader, variable, variable->parts.items, shared, &by_element);
    if (!by_element || reader->diagnostics->errors > errors || !list_elements(reader, variable) ||
        is_only_lookup(variable, shared))
        return;
    for (size_t i = 0; i < variable->parts.count && reader->diagnostics->errors == errors; i++)
        bind_part(reader, variable, &variable->parts.items[i], shared, NULL);
}

void variables_read(XmileReader *reader, XmileVariable *variable)
{
    VEC_PUSH(reader->arena, variable->parts, (XmilePart){.element = variable->element});
    if (variable->source) {
        Binder binder = binder_new(reader, variable, variable->parts.items);
        binder.passes = READ_ALWAYS;
        variable->parts.items->value = bind_variable(&binder, variable->source, variable->name.span);
    } else if (variable->kind != XMILE_PARAMETER && !variable->conveyor) {
        read_equations(reader, variable);
    }
}

/* The span runs from the tag of the part to the end of its equation. */
static Span span_of(const XmileVariable *variable, const XmilePart *part, const XmlElement *shared)
{
    const XmlElement *equation = part->element == variable->element ? shared : xml_child(part->element, "eqn");
    const uint32_t end = equation ? equation->content.whole.end : part->element->opening.end;
    return (Span){variable->name.span.source, part->element->opening.start, end};
}

static ForeignExpr *whole_value(Arena *arena, const XmileVariable *variable, const XmilePart *part)
{
    ForeignExpr *value = part->value;
    if (variable->is_held && !foreign_has_only_numbers(value))
        value = foreign_call(arena, KEY_HELD, (ForeignExpr *[]){value, NULL}, value->span);
    return part->start ? foreign_call(arena, "active initial", (ForeignExpr *[]){value, part->start, NULL}, value->span)
                       : value;
}

/* Our own writer marks a variable whose series is to be supplied. Its equation is only for other programs. */
static void restore_supplied(const XmileReader *reader, const XmileVariable *variable, const XmilePart *part,
                             ForeignEquation *equation)
{
    static const char *const words[] = {[BETWEEN_INTERPOLATE] = "interpolate",
                                        [BETWEEN_HOLD] = "hold",
                                        [BETWEEN_FORWARD] = "forward",
                                        [BETWEEN_RAW] = "raw"};
    const char *word = xml_attribute(part->element, "supplied");
    if (!word || variable->is_helper || variable->source)
        return;
    size_t reading = 0;
    while (reading < COUNT_OF(words) && strcmp(words[reading], word) != 0)
        reading++;
    if (reading == COUNT_OF(words) || !foreign_is_number(equation->value, &(double){0})) {
        diagnose_error(reader->diagnostics, part->element->opening,
                       _("imitak:supplied must be \"interpolate\", \"hold\", \"forward\" or \"raw\", on a converter or "
                         "a flow that is just a number"));
        return;
    }
    equation->kind = FOREIGN_SUPPLIED;
    equation->reading = (Between)reading;
    equation->value = NULL;
}

void variables_add(const XmileReader *reader, const XmileVariable *variable)
{
    Arena *arena = reader->arena;
    const XmlElement *shared = xml_child(variable->element, "eqn");
    const XmileVariable *parameter =
        variable->fraction && variables_is_constant(variable->fraction) ? variable->fraction : variable->parameter;
    if (variable->table.text && !variable->source)
        graphs_add(reader, variable);
    for (const XmilePart *part = variable->parts.items; part < VEC_END(variable->parts); part++) {
        if (!part->value)
            continue;
        ForeignEquation *equation =
            xmile_add_equation(reader, variable->instance->equations, FOREIGN_VALUE,
                               arrays_target(reader, variable, part, variable->name), span_of(variable, part, shared));
        equation->value = whole_value(arena, variable, part);
        restore_supplied(reader, variable, part, equation);
        equation->is_flow = variable->kind == XMILE_FLOW && !variable->source;
        equation->is_helper = variable->is_helper;
        equation->parameter = parameter ? parameter->name.key : NULL;
        if (part == variable->parts.items && !variable->is_helper) {
            equation->units = xml_text(xml_child(variable->element, "units"), arena);
            equation->comment = xml_text(xml_child(variable->element, "doc"), arena);
        }
    }
}
