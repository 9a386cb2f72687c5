/* What has come of moving each constant in turn. */
#ifndef IMITAK_SESSION_ANALYSIS_ONE_AT_A_TIME_H
#define IMITAK_SESSION_ANALYSIS_ONE_AT_A_TIME_H

#include "src/session/analysis/constants.h"
#include "src/session/analysis/sensitivity.h"

/* The margins are half-widths of the intervals of paired differences, and are 0 with one replication. */
typedef struct {
    bool is_known;     /* An interrupt has not come before it. */
    double ends[2];    /* These are the outcomes with the constant made smaller and larger in size. A failure is NaN. */
    double margins[2]; /* These are for the difference of each end from the base. */
    double margin;     /* This is for the difference between the ends. */
} Swing;

typedef struct {
    const SensitivityRequest *request;
    ModelConstants constants;
    double base;       /* This is the outcome at the model's own values. */
    double *each_base; /* Each replication has its own. */
    Swing *items;      /* Each moved number has one. */
} Swings;

/* Writes the section, with the widest swing first. It is defined in swings.c. */
void swings_report(Analysis *analysis, const Swings *swings);

#endif
