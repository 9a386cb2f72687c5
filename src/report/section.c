#include "src/report/section.h"

#include "runtime/base/i18n.h"
#include "runtime/model/element.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

Section *section_new(const char *title)
{
    Arena *arena = arena_new();
    Section *section = NEW(arena, Section);
    section->arena = arena;
    section->title = arena_copy_string(arena, title);
    return section;
}

void section_free(Section *section)
{
    if (section)
        arena_free(section->arena);
}

void section_add_heading(Section *section, Heading heading)
{
    VEC_PUSH(section->arena, section->headings, heading_copy(section->arena, heading));
}

void section_add_fact(Section *section, Fact fact)
{
    fact.key = arena_copy_string(section->arena, fact.key);
    fact.label = arena_copy_string(section->arena, fact.label);
    fact.text = arena_copy_string(section->arena, fact.text);
    VEC_PUSH(section->arena, section->facts, fact);
}

void section_add_count(Section *section, const char *key, const char *label, uint64_t count)
{
    section_add_fact(section, (Fact){key, label, arena_printf(section->arena, "%" PRIu64, count), true});
}

void section_add_finding(Section *section, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(section->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(section->arena, section->findings, text);
}

void section_warn(Section *section, Diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(section->arena, format, arguments);
    va_end(arguments);
    diagnose_warning(diagnostics, NO_SPAN, "%s", text);
    const char *caution = arena_printf(section->arena, _("Warning: %s."), text);
    VEC_PUSH(section->arena, section->cautions, caution);
}

Table *section_add_table(Section *section, const char *title, const char *key)
{
    Table *table = table_new(section->arena, title, key);
    VEC_PUSH(section->arena, section->tables, table);
    return table;
}

Chart *section_add_chart(Section *section, ChartKind kind, const char *title, const char *x_title)
{
    Chart *chart = chart_new(section->arena, kind, title, x_title);
    VEC_PUSH(section->arena, section->charts, chart);
    return chart;
}

void section_spread_digits(Section *section)
{
    for (size_t i = 0; section->digits && i < section->tables.count; i++)
        table_set_digits(section->tables.items[i], section->digits);
    for (size_t i = 0; i < section->charts.count; i++)
        section->charts.items[i]->digits = section->digits;
    for (size_t i = 0; i < section->final_bars.count; i++)
        section->final_bars.items[i]->digits = section->digits;
}

void section_add_method(Section *section, const Model *model)
{
    const Method method = model->system.method;
    if (method != METHOD_EULER)
        section_add_fact(section, (Fact){"method", _("Method"), method_name(method), false});
}

Heading time_heading(const Model *model)
{
    return (Heading){_("TIME"), "TIME", .kind = COLUMN_EXACT, .units = model->system.quantities[QUANTITY_TIME]->units};
}

Heading column_heading(const Column *column)
{
    return (Heading){column->title, .description = column->description, .caption = column->caption,
                     .units = column->units};
}

/* Returns the length of the text without the time index that ends it, if one does. */
static size_t length_without_index(const char *text)
{
    const char *dot = strrchr(text, '.'), *end = dot ? dot + 1 : text;
    while (*end & 0x80 || isalpha((unsigned char)*end))
        end++;
    return dot && !*end ? (size_t)(dot - text) : strlen(text);
}

const char *section_units_of(const Section *section, const char *name)
{
    const Variable *variable =
        section->model ? element_find_variable(section->model, name, length_without_index(name), section->arena) : NULL;
    return variable ? arena_copy_string(section->arena, variable->units) : NULL;
}

const char *time_axis_title(Arena *arena, const Model *model)
{
    return with_units(arena, _("time"), model->system.quantities[QUANTITY_TIME]->units);
}
