/* One table of the final values of several sections, such as the outcomes of a model's policies. */
#ifndef IMITAK_REPORT_FINAL_TABLE_H
#define IMITAK_REPORT_FINAL_TABLE_H

#include "src/report/section.h"

/* Returns NULL unless at least two sections have final values. The table has at most a few hundred rows, and its title
 * says if any are left out. */
Table *final_table(Arena *arena, const Sections *sections);

#endif
