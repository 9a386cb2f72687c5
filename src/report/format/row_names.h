/* What the headings of a table tell about its rows. */
#ifndef IMITAK_REPORT_FORMAT_ROW_NAMES_H
#define IMITAK_REPORT_FORMAT_ROW_NAMES_H

#include "src/report/table.h"

/* Returns the first column that has this key, or else the number of columns. A user's name is a title, never a key. */
size_t row_names_find(const Headings *headings, const char *key);

/* Returns how many leading columns name the rows. */
size_t row_names_count(const Headings *headings);

/* Tells whether the rows are about different quantities, so that one column holds numbers in different units. */
bool row_names_mix_quantities(const Table *table);

#endif
