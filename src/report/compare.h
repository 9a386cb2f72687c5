/* Charts that set reruns side by side. */
#ifndef IMITAK_REPORT_COMPARE_H
#define IMITAK_REPORT_COMPARE_H

#include "src/report/section.h"

typedef VEC(Chart *) Charts;

/* One chart for each curve that several sections have, with a line for each of them. They share the sections' points.
 */
Charts compare_sections(Arena *arena, const Sections *sections);

/* Its title, or else words with its number, which counts from 0. */
const char *compare_name(Arena *arena, const Sections *sections, size_t number);

#endif
