/* A model as a picture: Forrester's flow diagram of its equations, and the A-scheme or processes beside it. */
#ifndef IMITAK_REPORT_DIAGRAM_DIAGRAM_H
#define IMITAK_REPORT_DIAGRAM_DIAGRAM_H

#include "src/analyse/loops/loops.h"
#include "src/analyse/loops/signs.h"

/* Graphviz takes minutes to lay out more than this. */
enum { MAX_DIAGRAM_NODES = 600, MAX_DIAGRAM_ARROWS = 1500 };

typedef struct {
    SignedLinks links;
    const FeedbackLoop *loop; /* This loop is marked. It may be NULL. */
} CausalDiagram;

/* Zeroed options ask for the whole model. */
typedef struct {
    /* If this is set, only the neighbourhood of the variable or object with this name is drawn. */
    const char *around;
    size_t depth;  /* The neighbourhood reaches this many arrows away. */
    bool untitled; /* The model's title is left out. */
    /* An error that the diagram is too large for Graphviz gets this translated hint. It may be NULL. */
    const char *size_hint;
    const CausalDiagram *causal; /* If this is set, it is drawn in place of the flows and the scheme. */
} DiagramOptions;

/* Both give text in `arena`, or NULL after reporting why not. */

/* Returns the diagram in Graphviz's DOT language. */
const char *diagram_dot(const Model *model, const DiagramOptions *options, Arena *arena, Diagnostics *diagnostics);

/* Returns one <svg> element with no prolog, which can be a file or stand in a page. It needs Graphviz's `dot` on the
 * path. `diagnostics` may be NULL where the picture is optional, and then Graphviz is given less time. */
const char *diagram_svg(const Model *model, const DiagramOptions *options, Arena *arena, Diagnostics *diagnostics);

#endif
