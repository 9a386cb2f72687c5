#include "src/study/search/neighbours.h"

/* Each parameter has two moves: an even number takes it down a level, and the next takes it up. Returns NULL if the
 * move is not possible. */
static double *moved_point(SearchSpace space, const double *point, size_t move, Arena *arena)
{
    const Interval *interval = &space.items[move / 2];
    const double value =
        interval_is_discrete(interval) ? interval_neighbour(interval, point[move / 2], move % 2 ? 1 : -1) : NAN;
    if (isnan(value))
        return NULL;
    double *moved = arena_copy(arena, point, space.count, sizeof *moved);
    moved[move / 2] = value;
    return moved;
}

Neighbours neighbours_of(SearchSpace space, const double *point, size_t most, Arena *arena)
{
    Neighbours found = {0};
    const size_t moves = 2 * space.count;
    const double **singles = NEW_ARRAY(arena, const double *, moves);
    for (size_t move = 0; move < moves && found.count < most; move++)
        if ((singles[move] = moved_point(space, point, move, arena)))
            VEC_PUSH(arena, found, singles[move]);
    for (size_t first = 0; first < moves; first++)
        for (size_t second = (first | 1) + 1; singles[first] && second < moves && found.count < most; second++) {
            const double *pair = moved_point(space, singles[first], second, arena);
            if (pair)
                VEC_PUSH(arena, found, pair);
        }
    return found;
}
