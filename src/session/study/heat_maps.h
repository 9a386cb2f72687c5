/* Draws the final mean of each result over a grid of two constants. */
#ifndef IMITAK_SESSION_STUDY_HEAT_MAPS_H
#define IMITAK_SESSION_STUDY_HEAT_MAPS_H

#include "src/report/output.h"
#include "src/session/study/operands.h"
#include "src/study/design.h"

typedef struct StudyHeatMaps StudyHeatMaps;

/* The result lives in the section's arena. It is NULL unless the design is final, just two of its factors have several
 * levels, and some output would show a map. The output is to have so many sections, which share its room for cells. */
StudyHeatMaps *study_heat_maps_new(const Output *output, Section *section, const Design *design, bool are_differences,
                                   size_t sections);

/* Takes the accumulator of one point of the grid, which has one row, with the time as its first column, or none if no
 * run finished. */
void study_heat_maps_take(const StudyHeatMaps *maps, uint64_t point, Accumulator *accumulator,
                          const OperandSizes *operands, bool has_failures);

/* Puts the maps before the section's other charts. */
void study_heat_maps_finish(const StudyHeatMaps *maps);

#endif
