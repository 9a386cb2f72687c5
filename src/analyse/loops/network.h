/* The network has a node for each element whose links are scored, with its equation as a tape.
 *
 * A hidden auxiliary is written into the tapes that read it, so the scores do not depend on how the compiler cut an
 * equation up. A hidden level is a node, and so is a delay that a routine keeps. So are the flows on a hidden level's
 * own loop, such as the outflow of a stage of a material delay. Otherwise a path could go through one of them to the
 * level, and then through it again to the output.
 *
 * The tape of a level gives its next change, from the present values of its flows. The rule for a flow's link to its
 * level is then the same as for any other link, and it extends to a level that is written in any other way. A total
 * of hidden levels is scored as a level too; see totals.c. */
#ifndef IMITAK_ANALYSE_LOOPS_NETWORK_H
#define IMITAK_ANALYSE_LOOPS_NETWORK_H

#include "src/analyse/loops/tape.h"

enum { MAX_LINKED_ELEMENTS = MILLION / 4, MAX_TAPE_SIZE = 16 * MILLION };

typedef struct {
    const Variable *variable; /* It is NULL if `delay` or `outflow` is set. */
    size_t element;
    const Equation *equation;
    size_t point;
    const Term *delay;   /* This is the call of a routine that keeps a delay. The tape gives its input. */
    const Term *outflow; /* This divides what a stage of a material delay holds by its time. */
    uint32_t total;      /* If it is a stage of a total, this is the node of the first such total. Otherwise it is 0. */
    Tape tape;
} NetworkNode;

/* An inspector of a scheme is called again at each step, with the constant arguments in its tape. */
typedef struct {
    Tape tape;
    double *value;
} NetworkProbe;

typedef struct {
    VEC(NetworkNode) nodes; /* Node 0 is not used. */
    VEC(TapeSource) sources;
    VEC(NetworkProbe) probes;
    VEC(const char *) unfollowed; /* These functions have arguments that may lie on a loop, and give no links. */
    uint32_t longest_tape;
} Network;

/* The run must be of the log's model and at step 0, and the sources point into it. Returns false if the tapes would be
 * larger than MAX_TAPE_SIZE. */
bool network_build(Network *network, const LinkScope *scope, const CallLog *log, TapeContext *context);

static inline bool network_is_member(const NetworkNode *node)
{
    return node->variable && link_scope_is_member(node->variable);
}

#endif
