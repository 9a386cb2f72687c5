/* Charts that set reruns side by side. */
#ifndef IMITAK_REPORT_COMPARE_H
#define IMITAK_REPORT_COMPARE_H

#include "src/report/section.h"

typedef VEC(Chart *) Charts;

/* Returns the charts of compare_bars, and then one for each curve title that several sections have, with a line for
 * each of those sections. The charts share their points with the sections. */
Charts compare_sections(Arena *arena, const Sections *sections);

/* Returns a chart for each title among the sections' final_bars, with the bars of all the sections side by side. */
Charts compare_bars(Arena *arena, const Sections *sections);

/* Returns the title of the section at that index, or a text such as "Run 2" if it has none. */
const char *compare_section_title(Arena *arena, const Sections *sections, size_t number);

#endif
