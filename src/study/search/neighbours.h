/* Lists the points next to one whose discrete parameters are to be improved. */
#ifndef IMITAK_STUDY_SEARCH_NEIGHBOURS_H
#define IMITAK_STUDY_SEARCH_NEIGHBOURS_H

#include "src/study/search/space.h"

typedef VEC(const double *) Neighbours;

/* First come the points at which one discrete parameter has moved by a level, and then those at which two have, which a
 * condition on their sum may need. There are no more than `most`. */
Neighbours neighbours_of(SearchSpace space, const double *point, size_t most, Arena *arena);

#endif
