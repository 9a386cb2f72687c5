/* Compares the statements of a plan by the labels that they define. */
#ifndef IMITAK_COMPILE_PROGRAM_PLAN_LABELS_H
#define IMITAK_COMPILE_PROGRAM_PLAN_LABELS_H

#include "src/compile/program/plan_index.h"

/* Tells whether a statement's subscripts would select the same elements if they stood after EXCEPT. */
bool plan_labels_select(PlanBuilder *builder, const Statement *statement);

/* Tells whether one equation has all of a statement's elements, so that no other can have any. */
bool plan_labels_restated(PlanBuilder *builder, const Statement *equation);

/* An equation for some labels takes just those elements from the equations of earlier runs. */
void plan_labels_take(PlanBuilder *builder, PlanEntry *equations, const Statement *equation);

#endif
