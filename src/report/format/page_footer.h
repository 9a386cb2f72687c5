/* What a page says about how to repeat its results. */
#ifndef IMITAK_REPORT_FORMAT_PAGE_FOOTER_H
#define IMITAK_REPORT_FORMAT_PAGE_FOOTER_H

#include "src/report/section.h"

/* Returns the section's facts as sentences, without those that cannot have mattered. The text may be empty. Call it
 * while the section still has its model. */
const char *page_footer_facts(Arena *arena, const Section *section);

/* Writes the command, the facts and the program's version. `facts` has a text for each section. */
void page_footer_put(FILE *stream, Arena *arena, const char *command, const Sections *sections,
                     const char *const *facts);

#endif
