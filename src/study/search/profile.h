/* A profile shows the outcome along one parameter's whole interval, with the others held at the best point. It finds
 * the better valleys that lie in that direction, and is also a picture of the optimum. */
#ifndef IMITAK_STUDY_SEARCH_PROFILE_H
#define IMITAK_STUDY_SEARCH_PROFILE_H

#include "src/study/search/objective.h"

enum { MAX_PROFILE_POINTS = 65 };

typedef struct {
    double value;
    PointRank rank;
} ProfilePoint;

/* It is empty when zeroed. */
typedef struct {
    ProfilePoint points[MAX_PROFILE_POINTS]; /* Their values rise. */
    size_t count;
    bool is_flat; /* Every point has the same outputs. */
} Profile;

/* Evaluates about `count` points, and as many again in the lowest valleys among them. The objective must have a best
 * point. The profile is left empty, and false is returned, if the search must end. */
bool profile_scan(Profile *profile, Objective *objective, size_t parameter, size_t count);

#endif
