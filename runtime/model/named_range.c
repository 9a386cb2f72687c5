#include "runtime/model/named_range.h"

#include <stdlib.h>
#include <string.h>

enum { PLACE_SHIFT = 32 };

static int compare_entries(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool named_range_index(NamedRange *range, Arena *arena)
{
    uint64_t *entries = NEW_ARRAY(arena, uint64_t, range->count);
    for (uint32_t i = 0; i < range->count; i++)
        entries[i] = (uint64_t)range->places[i] << PLACE_SHIFT | i;
    qsort(entries, range->count, sizeof *entries, compare_entries);
    range->by_place = entries;
    for (uint32_t i = 1; i < range->count; i++)
        if (entries[i] >> PLACE_SHIFT == entries[i - 1] >> PLACE_SHIFT)
            return false;
    return true;
}

int64_t named_range_find(const NamedRange *range, Label label)
{
    if (label.full != range->full)
        return -1;
    if (range == range->full)
        return label.place;
    uint32_t low = 0, high = range->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (range->by_place[middle] >> PLACE_SHIFT < label.place)
            low = middle + 1;
        else
            high = middle;
    }
    const bool found = low < range->count && range->by_place[low] >> PLACE_SHIFT == label.place;
    return found ? (int64_t)(uint32_t)range->by_place[low] : -1;
}

int named_range_find_mapped(const NamedRange *range, const NamedRange *const *indices, int count,
                            const NamedRange **mapping)
{
    int found = -1, matches = 0;
    for (int exact = 1; exact >= 0 && !matches; exact--)
        for (size_t i = 0; i < range->mappings.count; i++)
            for (int k = 0; k < count; k++) {
                const NamedRange *target = range->mappings.items[i];
                if (indices[k] && (exact ? indices[k] == target : indices[k]->full == target->full)) {
                    matches++;
                    found = k;
                    *mapping = target;
                }
            }
    return matches == 1 ? found : -1;
}

bool named_range_equal(const NamedRange *a, const NamedRange *b)
{
    return a == b || (a->full == b->full && a->count == b->count &&
                      memcmp(a->places, b->places, a->count * sizeof *a->places) == 0);
}

const NamedRange *named_range_part(Arena *arena, const NamedRange *range, uint32_t first, uint32_t count)
{
    if (count == range->count)
        return range;
    const NamedRange part = {range->name, count, range->labels + first, range->full, .places = range->places + first};
    return arena_copy(arena, &part, 1, sizeof part);
}
