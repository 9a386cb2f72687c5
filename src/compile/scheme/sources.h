/* Compiles the arrivals of a scheme: each SOURCE, and the first line of each PROCESS. */
#ifndef IMITAK_COMPILE_SCHEME_SOURCES_H
#define IMITAK_COMPILE_SCHEME_SOURCES_H

#include "src/compile/scheme/builder.h"

/* Also reports any SET, ONSTART or TALLY outside a block that follows no source. */
void sources_read(SchemeBuilder *builder);

#endif
