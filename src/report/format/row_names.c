#include "src/report/format/row_names.h"

#include <string.h>

size_t row_names_find(const Headings *headings, const char *key)
{
    for (size_t i = 0; i < headings->count; i++)
        if (headings->items[i].key && strcmp(headings->items[i].key, key) == 0)
            return i;
    return headings->count;
}

/* The names are any exact numbers, such as a study's constants, and then a time or one or two texts. */
size_t row_names_count(const Headings *headings)
{
    const Heading *items = headings->items;
    const size_t count = headings->count;
    size_t exact = 0;
    while (exact < count && items[exact].kind == COLUMN_EXACT)
        exact++;
    if (exact < count && items[exact].kind == COLUMN_TEXT)
        return exact + 1 + (exact + 1 < count && items[exact + 1].kind == COLUMN_TEXT);
    const size_t time = row_names_find(headings, "TIME"), replication = row_names_find(headings, "REPLICATION");
    if (time < exact || replication < exact)
        return (time < exact ? time : replication) + 1;
    return exact < count ? exact : 0;
}

static bool has_several_texts(const Table *table, const char *key)
{
    const size_t column = row_names_find(&table->headings, key);
    for (size_t row = 1; column < table->headings.count && row < table_row_count(table); row++) {
        const char *first = table_row(table, 0)[column].text, *text = table_row(table, row)[column].text;
        if (first && text && strcmp(first, text) != 0)
            return true;
    }
    return false;
}

bool row_names_mix_quantities(const Table *table)
{
    return has_several_texts(table, "VARIABLE") || has_several_texts(table, "TALLY") ||
           has_several_texts(table, "NAME");
}
