/* Puts equations in the order of their reads, element by element. */
#ifndef IMITAK_COMPILE_SCHEDULE_H
#define IMITAK_COMPILE_SCHEDULE_H

#include "src/compile/back/part.h"

typedef struct Task Task;
typedef VEC(Task) Tasks;

/* A part to compute, or else a sweep over the tasks of a recurrence. */
struct Task {
    Part part; /* its equation is NULL in a sweep */
    struct Recurrence {
        int depth;
        int64_t first, last;
        Tasks body;
    } * recurrence;
};

/* Where the reads leave a choice, the order is that of `equations`. Each loop is reported as an error. */
Tasks schedule(const System *system, const Equations *equations, Pass pass, Arena *arena, Diagnostics *diagnostics);

/* Calls `visit` on each part of a task, in order. */
void task_each_part(const Task *task, void (*visit)(Part part, void *data), void *data);

#endif
