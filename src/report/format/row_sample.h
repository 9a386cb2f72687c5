/* The part of a long table that a page shows, chosen in bounded memory as the rows come.
 *
 * A *group* is the rows of one time, of which a study has one for each variable. The *axes* are the leading columns
 * that tell the groups apart: a study's factors, the replication and the time. Groups are kept or dropped whole. Each
 * axis keeps evenly spaced values and its last, and every combination of the kept values is shown, so a grid stays a
 * grid. The last group always stays, as does any group in which a variable first appears. */
#ifndef IMITAK_REPORT_FORMAT_ROW_SAMPLE_H
#define IMITAK_REPORT_FORMAT_ROW_SAMPLE_H

#include "src/report/table.h"

typedef struct RowSample RowSample;

/* The headings must outlive the sample. */
RowSample *row_sample_new(Arena *arena, const Headings *headings);

/* Takes one cell for each heading, and copies the texts that it keeps. */
void row_sample_add(RowSample *sample, const TableCell *cells);

/* Call it after the last row. Returns NULL if there were no rows. */
const Table *row_sample_finish(RowSample *sample);

/* Returns sentences on what the finished sample leaves out, or NULL if it is the whole table. */
const char *row_sample_omission(const RowSample *sample);

#endif
