/* Every interval that a study or an analysis reports is Student's, at one level of confidence. */
#ifndef IMITAK_STUDY_STUDENT_H
#define IMITAK_STUDY_STUDENT_H

#include <stddef.h>
#include <stdint.h>

#define CONFIDENCE_LEVEL 0.95

/* Returns the half-width of an interval in standard errors, for 1 or more degrees of freedom. It is slow. */
double student_factor(uint64_t freedom);

/* Returns the half-width for the mean of 2 or more values, which are `stride` apart. Unless `paired` is NULL, each
 * value is taken less the one in the same place there. */
double student_margin(const double *values, const double *paired, size_t stride, uint64_t count);

#endif
