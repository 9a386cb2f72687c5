#include "src/study/search/minima.h"

/* A small budget is better spent on a few whole descents than on the beginnings of many. */
size_t minima_wave_size(const Multistart *search, size_t wanted)
{
    const double runs_a_descent = 16 + 20 * ((double)search->problem->space.count + 1);
    const double affordable = (double)response_points_left(search->response) / runs_a_descent;
    return (size_t)fmax(1, fmin(fmin((double)wanted, (double)search->widest), affordable));
}

bool minima_is_lower(const Multistart *search, double squares, double other)
{
    return squares < other * (1 - 1e-12) - 1e-17 * search->found.negligible;
}

bool minima_are_near(const Multistart *search, double squares, double other)
{
    return fabs(other - squares) <= (search->problem->is_rough ? 0.25 : 0.02) * squares + search->found.negligible;
}

size_t minima_count_starts_near(const Multistart *search, double squares)
{
    size_t count = 0;
    for (size_t i = 0; i < search->squares.count; i++)
        count += minima_are_near(search, squares, search->squares.items[i]);
    return count;
}

void minima_keep(Multistart *search, const Estimate *estimate)
{
    Minima *found = &search->found;
    size_t place = 0;
    while (place < found->count &&
           space_points_differ(search->problem->space, estimate->values, found->minima[place].values))
        place++;
    place -= place == MAX_MINIMA;
    if (!minima_is_lower(search, estimate->squares, place < found->count ? found->minima[place].squares : INFINITY))
        return;
    found->count += place == found->count;
    estimate_copy(search->problem, &found->minima[place], estimate);
    for (; place > 0 && minima_is_lower(search, estimate->squares, found->minima[place - 1].squares); place--) {
        const Estimate higher = found->minima[place - 1];
        found->minima[place - 1] = found->minima[place];
        found->minima[place] = higher;
    }
}
