/* The feedback loops of a run, and the share that each has in the behaviour at each time. The result holds all that it
 * needs, apart from FeedbackMember.variable, and so outlives the model and the recorder. */
#ifndef IMITAK_ANALYSE_LOOPS_LOOPS_H
#define IMITAK_ANALYSE_LOOPS_LOOPS_H

#include "runtime/base/name_list.h"
#include "src/analyse/loops/recorder.h"

/* If there are more than MAX_WHOLE_LIST loops, only the CUT_LIST strongest are listed. */
enum { MAX_WHOLE_LIST = 1000, CUT_LIST = 100 };

typedef struct {
    const char *name;
    const Variable *variable;
} FeedbackMember;

typedef struct {
    const char *name; /* It is R or B and a number, such as R1. */
    size_t part;      /* This is an index into LoopAnalysis.parts. */

    /* They are in the order of cause and effect, starting with the level that is defined first. */
    VEC(FeedbackMember) members;

    bool reinforces;      /* This is the polarity that it has for the greater part of its share. */
    double reversal_time; /* Its polarity first changes at this time. It is NaN if that never happens. */
    double mean;          /* This is its mean share, over the time in which some loop of its part is active. */
    double *shares;       /* There is one for each time. Shares are percentages, and never negative. */
    bool *reinforces_at;  /* This is its polarity at each time at which it has a share. */
} FeedbackLoop;

/* A part is a set of variables that all affect each other. The shares of its loops add up to 100. */
typedef struct {
    size_t member_count;
    size_t loop_count;               /* This many loops were found that are active at some time. */
    bool is_complete;                /* It has no others. */
    VEC(const FeedbackLoop *) loops; /* These are the listed ones, strongest first. */
    bool *is_active;                 /* Each time has a flag, which is set if some loop has a score. */
} LoopPart;

/* The scores at a time are for the step that ends there. */
typedef struct {
    double time;
    bool is_even; /* It is one of the times, spread evenly over the run, over which the means are taken. */
    bool is_row;  /* The table has a row for it. */
} LoopTime;

typedef struct {
    VEC(FeedbackLoop) loops; /* They are in the order of their mean shares. */
    VEC(LoopPart) parts;     /* These are the parts that have listed loops, largest first. */
    VEC(LoopTime) times;
    size_t loop_count; /* This counts the active loops that were found, listed or not. */
    bool is_complete;
    bool has_feedback;      /* The equations have a loop, even if it is never active. */
    size_t idle_part_count; /* This many parts have no active loop. */
    bool has_moved;         /* Some variable on a loop has changed by more than rounding. */
    const char *cancelling; /* The effects of changes in its inputs cancel in this element. It may be NULL. */

    double start_time;
    uint64_t step_count;
    uint64_t step_stride, row_stride; /* One step, and one row, in so many is among the times. */

    NameList delays;       /* Listed loops go through these functions, which are scored roughly. */
    NameList unfollowed;   /* Loops through some arguments of these functions are not found. */
    bool skips_scheme;     /* A scheme reads the equations, and loops through it are not found. */
    const char *undefined; /* A link to this element could not be scored at some step. It is NULL if all could. */
    const char *redrawn;   /* This is the same for a link that would change how often a draw is repeated. */
} LoopAnalysis;

/* The result is in `arena`, and the work is done in the recorder's. */
const LoopAnalysis *loops_find(LinkRecorder *recorder, Arena *arena);

#endif
