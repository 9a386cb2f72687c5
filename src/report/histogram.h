/* Draws the tallies of a scheme. */
#ifndef IMITAK_REPORT_HISTOGRAM_H
#define IMITAK_REPORT_HISTOGRAM_H

#include "runtime/scheme/summary.h"
#include "src/report/section.h"

/* Adds an automatic histogram for each tally that has observations. */
void histogram_add_tallies(Section *section, const Summary *summary, const Run *run);

#endif
