/* The signs that the links between whole variables have in a run, for a causal diagram. */
#ifndef IMITAK_ANALYSE_LOOPS_SIGNS_H
#define IMITAK_ANALYSE_LOOPS_SIGNS_H

#include "src/analyse/loops/recorder.h"

/* A link that has no effect at any step has neither sign. It has both if they differ between steps or elements. */
typedef struct {
    const Variable *from, *to;
    bool positive, negative;
} SignedLink;

typedef VEC(SignedLink) SignedLinks;

/* The recorder's purpose must be LINKS_ALL. A limit that never acts is left out. */
SignedLinks link_signs_find(const LinkRecorder *recorder, Arena *arena);

#endif
