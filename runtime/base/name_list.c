#include "runtime/base/name_list.h"

#include "runtime/base/i18n.h"

void name_list_add(NameList *list, const char *name)
{
    if (list->count < MAX_LISTED_NAMES)
        list->names[list->count] = name;
    list->count++;
}

const char *name_list_text(const NameList *list, Arena *arena)
{
    const char *text = list->names[0];
    for (size_t i = 1; i < list->count && i < MAX_LISTED_NAMES; i++)
        text = arena_printf(arena, "%s, %s", text, list->names[i]);
    if (list->count <= MAX_LISTED_NAMES)
        return text;
    const size_t rest = list->count - MAX_LISTED_NAMES;
    return arena_printf(arena, P_("%s and %zu more", "%s and %zu more", rest), text, rest);
}
