/* A view is the results as a piece of HTML, which the workbench puts into its page. It is quick to make, since it has
 * no diagram, no listing and no extremes, and each chart is drawn once. */
#ifndef IMITAK_REPORT_FORMAT_VIEW_H
#define IMITAK_REPORT_FORMAT_VIEW_H

#include "src/report/output.h"

/* The workbench draws earlier runs of the curve with this title itself, within these ranges. */
typedef struct {
    const char *title;
    Range x, y;
} EarlierCurve;

struct ViewOptions {
    double width; /* Charts are drawn so many pixels wide, from 300 up. */

    /* If this is set, the view has one <div> for each pane of the workbench, named by its data-pane: "graphs",
     * "summary" and "table". Each holds a <section> for each run. Otherwise it reads as a page does. */
    bool has_panes;

    /* The rest applies only to panes. */
    bool has_rows;         /* Without this the pane of the table is left out. */
    bool separates_curves; /* Each curve against time gets a graph of its own. */
    VEC(EarlierCurve) earlier;
};

#endif
