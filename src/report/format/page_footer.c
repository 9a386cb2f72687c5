#include "src/report/format/page_footer.h"

#include "runtime/base/i18n.h"
#include "src/analyse/chance.h"
#include "src/report/compare.h"
#include "src/report/format/html.h"

#include <string.h>

/* Returns NULL if the page leaves the fact out. */
static const char *label_of(const Fact *fact, bool is_random)
{
    if (strcmp(fact->key, "seed") == 0)
        return is_random ? _("Seed of the random numbers") : NULL;
    if (strcmp(fact->key, "replication") == 0)
        return is_random && strcmp(fact->text, "1") != 0 ? _("Number of the replication") : NULL;
    return fact->label;
}

const char *page_footer_facts(Arena *arena, const Section *section)
{
    const Model *model = section->model;
    const bool is_random = !model || model_has_random_call(model) || chance_reaches_columns(model, arena);
    const char *text = "";
    for (size_t i = 0; i < section->facts.count; i++) {
        const char *label = label_of(&section->facts.items[i], is_random);
        if (label)
            text = arena_printf(arena, "%s%s%s: %s.", text, *text ? " " : "", label, section->facts.items[i].text);
    }
    return text;
}

/* Facts that all the sections share are given once. */
void page_footer_put(FILE *stream, Arena *arena, const char *command, const Sections *sections,
                     const char *const *facts)
{
    html_put_element(stream, "pre id=\"command\"", command);
    bool differ = false;
    for (size_t i = 1; i < sections->count; i++)
        differ |= strcmp(facts[i], facts[0]) != 0;
    for (size_t i = 0; i < sections->count && (differ || i == 0); i++) {
        const char *title = compare_section_title(arena, sections, i);
        if (*facts[i])
            html_put_element(stream, "p", differ ? arena_printf(arena, "%s — %s", title, facts[i]) : facts[i]);
    }
    html_put_element(stream, "p class=\"note\"", PACKAGE_STRING);
}
