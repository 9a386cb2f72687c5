/* In a study of differences each point is compared with its baseline. That is the point at which some factors have
 * chosen levels, and the other factors are as they are at the point itself. */
#ifndef IMITAK_SESSION_STUDY_BASELINE_H
#define IMITAK_SESSION_STUDY_BASELINE_H

#include "src/session/study/request.h"

/* People see this before the name of a result whose differences are shown. */
#define DIFFERENCE_MARK "Δ"

/* A range of more levels cannot be given one more, since it must then be stored. */
enum { MAX_STORED_LEVELS = 1000000 };

/* Gives the baseline this value of one of the request's factors. A value that the factor lacks becomes its first level.
 * Returns false if it has too many levels for that. */
bool baseline_choose(StudyRequest *request, size_t factor, double value, Arena *arena);

/* Returns the point itself if the study is not one of differences. */
uint64_t baseline_of(const StudyRequest *request, uint64_t point);

/* Tells whether a point has the seed of its baseline, as it does unless the seed depends on what they differ in. */
bool baseline_shares_seed(const StudyRequest *request, const Design *design);

/* Returns a text such as "A=1, B=2", or NULL if the study is not one of differences. */
const char *baseline_name(const StudyRequest *request, const Design *design, Arena *arena);

#endif
