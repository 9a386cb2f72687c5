#include "src/session/study/result_names.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/summary.h"

#include <string.h>

static ResultName name_of_column(const Column *column, Arena *arena)
{
    const size_t length = strcspn(column->title, "(");
    const char *group = column->variable_name ? column->variable_name
                        : length              ? arena_text(arena, column->title, length)
                                              : column->title;
    return (ResultName){group, column->caption, column->caption, column->units};
}

static ResultName name_of_measure(const Model *model, const SummaryRow *row, Measure measure, Arena *arena)
{
    const char *word = _(measure_info[measure].title);
    const char *member = row->type_name ? arena_printf(arena, "%s, %s", row->name, row->type_name) : row->name;
    const bool is_time = measure == MEASURE_SOJOURN || measure == MEASURE_QWAIT;
    return (ResultName){arena_printf(arena, "%s: %s", _("Summary"), word), member,
                        arena_printf(arena, "%s: %s", member, word),
                        is_time ? model->system.quantities[QUANTITY_TIME]->units : NULL};
}

static ResultName name_of_statistic(const Model *model, const TallyRow *row, const TallyColumn *column, Arena *arena)
{
    return (ResultName){arena_printf(arena, "%s: %s", _("Tallies"), _(column->title)), row->name,
                        arena_printf(arena, "%s: %s", row->name, _(column->title)),
                        column->statistic == TALLY_COUNT ? NULL : model->scheme->objects.items[row->object].units};
}

static ResultName name_in_summary(const Model *model, const Summary *summary, size_t index, Arena *arena)
{
    const size_t measures = summary->rows.count * MEASURE_COUNT;
    if (index < measures)
        return name_of_measure(model, &summary->rows.items[index / MEASURE_COUNT], index % MEASURE_COUNT, arena);
    index -= measures;
    return name_of_statistic(model, &summary->tallies.items[index / TALLY_COLUMN_COUNT],
                             &tally_columns[index % TALLY_COLUMN_COUNT], arena);
}

/* Names those of a variant's measures that have no name yet, and returns how many they were. */
static size_t name_measures(const Variant *variant, ResultName *names, Arena *arena)
{
    const Summary summary = scheme_summary(variant->model, NULL, arena);
    size_t count = 0;
    for (size_t i = 0; i < variant->result_indices.count; i++) {
        ResultName *name = &names[variant->result_indices.items[i]];
        if (name->group)
            continue;
        *name = name_in_summary(variant->model, &summary, i, arena);
        count++;
    }
    return count;
}

const ResultName *result_names(const Design *design, Arena *arena)
{
    ResultName *names = NEW_ARRAY(arena, ResultName, design->results.count);
    for (size_t i = 0; !design->measures && i < design->results.count; i++)
        names[i] = name_of_column(&design->results.items[i].column, arena);
    for (size_t i = 0, named = 0; design->measures && named < design->results.count; i++)
        named += name_measures(&design->variants.items[i], names, arena);
    return names;
}

/* A measure covers the whole run, so it is not said to be at the end. */
const char *result_final_title(const Design *design, const char *name, Arena *arena)
{
    return design->measures ? name : arena_printf(arena, _("%s at the end"), name);
}
