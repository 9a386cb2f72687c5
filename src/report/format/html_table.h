/* Writes a table as HTML, for the screen and for paper. */
#ifndef IMITAK_REPORT_FORMAT_HTML_TABLE_H
#define IMITAK_REPORT_FORMAT_HTML_TABLE_H

#include "src/report/table.h"

/* Leaves out the table's title. A table of more than `tall_rows` rows scrolls up and down in a box of its own. */
void html_put_table(FILE *stream, const Table *table, size_t tall_rows);

#endif
