/* In a classroom each student starts with a copy of the teacher's model, and of the files that it reads. */
#ifndef IMITAK_SERVE_HANDOUT_H
#define IMITAK_SERVE_HANDOUT_H

#include "src/serve/workbench.h"

/* Reads a model of the working folder, with the words of its options. Returns NULL if it cannot, and reports nothing,
 * since a model with mistakes may be handed out too. */
Program *handout_read(const Workbench *workbench, const char *model, const Words *words, Arena *arena);

/* Warns of each file that the teacher's model reads and the students will not get. It changes the working folder. */
void handout_check(const Workbench *workbench, Arena *arena, Diagnostics *diagnostics);

#endif
