/* Says in words what the analysis of loops has found, and where it should not be trusted. */
#ifndef IMITAK_REPORT_LOOPS_WORDING_H
#define IMITAK_REPORT_LOOPS_WORDING_H

#include "src/analyse/loops/dominance.h"
#include "src/report/section.h"

/* People are told of the dominance in so many parts, and of so many of the loops that lead by turns in a period. */
enum { SHOWN_PARTS = 4, NAMED_LEADS = 5 };

/* `dominances` has one for each of those parts, and `shown` is the number of loops in the table for people. */
void loop_wording_add_findings(Section *section, const LoopAnalysis *analysis, const Dominance *dominances,
                               size_t shown);
void loop_wording_warn(Section *section, Diagnostics *diagnostics, const LoopAnalysis *analysis);

NumberText loop_wording_share(double share);

/* Returns the members with arrows between them. For people the first is repeated at the end. */
const char *loop_wording_members(const FeedbackLoop *loop, bool for_people, Arena *arena);

#endif
