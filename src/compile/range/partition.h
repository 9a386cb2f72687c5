/* Cuts the points of a statement into boxes, called its parts. Within a part each named range selects adjacent elements
 * of every array that it subscripts, so the part is an ordinary loop. A statement whose ranges are runs of adjacent
 * labels has one part. */
#ifndef IMITAK_COMPILE_RANGE_PARTITION_H
#define IMITAK_COMPILE_RANGE_PARTITION_H

#include "src/compile/front/indices.h"

typedef struct {
    Context whole;
    int first_axis;       /* Only the axes from this one on are cut. */
    bool *cuts[MAX_AXES]; /* cuts[a][i] is set if a part begins at value i of axis a. An uncut axis has NULL. */
    uint32_t starts[MAX_AXES];
    const Expr *target, *exceptions;
    bool begun;
    size_t given; /* This counts the parts so far. */
    size_t errors;
} Partition;

/* `whole` has an axis for each index of the statement. */
Partition partition_new(const Context *whole, int first_axis);

/* Makes the cuts that the ranges in an expression need. */
void partition_cut(Partition *partition, const Expr *expr);

/* Adds the cuts that make the parts come in the order of their points. */
void partition_keep_order(Partition *partition);

/* Leaves out the elements that a definition's EXCEPT lists. Returns false after an error. */
bool partition_except(Partition *partition, const Expr *target, const Expr *exceptions);

/* Gives the context of the next part. Returns false if there are no more, or once a part has had an error. */
bool partition_next(Partition *partition, Context *part);

#endif
