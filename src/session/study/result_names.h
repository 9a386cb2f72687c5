/* What the charts of a study call its results. A scheme's measures get the words of its summary, not their keys. */
#ifndef IMITAK_SESSION_STUDY_RESULT_NAMES_H
#define IMITAK_SESSION_STUDY_RESULT_NAMES_H

#include "src/study/design.h"

typedef struct {
    const char *group;  /* Results of one group, such as the elements of an array, share their charts. */
    const char *member; /* This tells the result from the others of its group. */
    const char *full;   /* This tells it from all others. */
    const char *units;  /* They may be NULL. */
} ResultName;

/* Returns an item for each of the design's results. */
const ResultName *result_names(const Design *design, Arena *arena);

/* Returns the title of a chart of the final values of a result, or of a group, with that name. */
const char *result_final_title(const Design *design, const char *name, Arena *arena);

#endif
