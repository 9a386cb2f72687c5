/* The structure of an A-scheme: the operator R, the output commutation matrix, the adjacency matrix, and the poles. */
#ifndef IMITAK_REPORT_STRUCTURE_H
#define IMITAK_REPORT_STRUCTURE_H

#include "runtime/scheme/layout.h"
#include "src/report/table.h"

typedef VEC(Table *) Tables;

/* For people. A matrix too wide to read is given as a list of its entries. There are none if the scheme has no
 * aggregates. */
Tables structure_tables(const Scheme *scheme, Arena *arena);

/* One JSON object. */
void structure_put_json(const Scheme *scheme, FILE *stream);

#endif
