/* Chooses the variables whose links are scored. It looks at whole variables, and so is quick however large the arrays
 * are; most of a large model is usually left out here. */
#ifndef IMITAK_ANALYSE_LOOPS_SCOPE_H
#define IMITAK_ANALYSE_LOOPS_SCOPE_H

#include "runtime/model/system.h"

typedef enum {
    LINKS_IN_FEEDBACK, /* Only the links that may lie on a loop are wanted. */

    /* Every link is wanted for its sign. One that carries no change gets the sign of the effect of a small change. */
    LINKS_ALL,
} LinkPurpose;

typedef struct {
    LinkPurpose purpose;

    /* It is indexed by Variable.number. Links are sought only within a group, and the number 0 stands for no group. */
    const size_t *groups;
    size_t element_count; /* The variables in the groups have this many elements. */

    /* It is indexed by Variable.number too. It marks the variables of a macro, and the helpers, that lie on a loop
     * through a level with no member on it, or that only add up hidden levels. */
    const bool *has_own_node;
} LinkScope;

LinkScope link_scope_find(const System *system, LinkPurpose purpose, Arena *arena);

/* Tells whether the model's author named the variable, so that it may be shown as a member of a loop. */
static inline bool link_scope_is_member(const Variable *variable)
{
    return !variable->hidden && !variable->is_helper;
}

static inline bool link_scope_is_hidden_level(const Variable *variable)
{
    return variable->kind == VARIABLE_LEVEL && !link_scope_is_member(variable);
}

#endif
