/* A named range is a list of labels, which may name the elements along one dimension of an array. Each label belongs to
 * one full range, and any other range that lists it is a subrange of that one. A label's place is its position in the
 * full range. Places and positions count from 0. */
#ifndef IMITAK_RUNTIME_MODEL_NAMED_RANGE_H
#define IMITAK_RUNTIME_MODEL_NAMED_RANGE_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct NamedRange NamedRange;
struct NamedRange {
    const char *name;
    uint32_t count;
    const char *const *labels;
    /* A full range is its own. The labels of a FOR index have none, and no places: only people are shown them. */
    const NamedRange *full;
    const uint32_t *places;
    /* Each entry has a place in its upper half, and that label's position in its lower. They are sorted. */
    const uint64_t *by_place;
    /* Where one of these ranges is the index, this range stands for its own label at the same position. */
    VEC(const NamedRange *) mappings;
};

typedef struct {
    const NamedRange *full;
    uint32_t place;
} Label;

/* Fills in `by_place`. Returns false if some label is listed twice. */
bool named_range_index(NamedRange *range, Arena *arena);

/* Returns the first position of a label in a range, or -1 if the range lacks it. */
int64_t named_range_find(const NamedRange *range, Label label);

static inline Label named_range_label(const NamedRange *range, uint32_t position)
{
    return (Label){range->full, range->places[position]};
}

static inline const char *label_text(Label label)
{
    return label.full->labels[label.place];
}

/* Finds the one among some indices that a range follows through a mapping. An index that the range maps to is preferred
 * to another with labels from the same full range. Returns its number and sets `mapping`, or returns -1 if there is
 * none or more than one. An index may be NULL. */
int named_range_find_mapped(const NamedRange *range, const NamedRange *const *indices, int count,
                            const NamedRange **mapping);

/* Tells whether two ranges have the same labels in the same order. */
bool named_range_equal(const NamedRange *a, const NamedRange *b);

/* Returns a run of a range's labels. It serves only to name elements, and cannot be searched. */
const NamedRange *named_range_part(Arena *arena, const NamedRange *range, uint32_t first, uint32_t count);

#endif
