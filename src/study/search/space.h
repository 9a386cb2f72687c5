/* A search space is a box, with an interval for each parameter that may move. */
#ifndef IMITAK_STUDY_SEARCH_SPACE_H
#define IMITAK_STUDY_SEARCH_SPACE_H

#include "src/study/design.h"

typedef struct {
    double low, high; /* The first is less than the second. */
    Factor levels;    /* A discrete parameter takes only these values. If their count is 0 it is continuous. */
    double own;       /* This is the allowed value that is nearest to the model's own. */
} Interval;

typedef struct {
    const Interval *items;
    size_t count;
} SearchSpace;

static inline double interval_width(const Interval *interval)
{
    return interval->high - interval->low;
}

static inline bool interval_is_discrete(const Interval *interval)
{
    return interval->levels.count > 0;
}

/* Returns the allowed value that is nearest to any number. */
double interval_nearest(const Interval *interval, double value);

/* Returns the number, from 0, of a discrete parameter's nearest level. */
uint64_t interval_level(const Interval *interval, double value);

/* Returns the level that is so many places from another, or NaN if that is past an end. */
double interval_neighbour(const Interval *interval, double value, int places);

/* Tells whether an interval spans so many powers of ten that points evenly spaced would all miss its small values. */
bool interval_is_wide(const Interval *interval);

/* Maps a share from 0 to 1 to a value. Each level of a discrete parameter has an equal part of the shares. A wide
 * interval is divided into equal ratios if the scale is `logarithmic`. */
double interval_at(const Interval *interval, double share, bool logarithmic);

/* Returns the share that gives a value on the linear scale. */
double interval_share(const Interval *interval, double value);

/* Tells whether a value is at an end of its interval, or so near that a search cannot be told to have stopped short. */
bool interval_has_end_at(const Interval *interval, double value);

size_t space_discrete_count(SearchSpace space);
void space_copy_own_values(SearchSpace space, double *values);

/* Tells whether two points differ in some parameter by more than a few percent. */
bool space_points_differ(SearchSpace space, const double *a, const double *b);

#endif
