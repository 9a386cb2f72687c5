/* Makes one signal of several parts. A set is a list of parts, linked by Signal.next, whose first part leads it. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_ASSEMBLY_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_ASSEMBLY_H

#include "runtime/scheme/state/state.h"

/* Queues a part at a station that forms sets. If it completes a set, returns the leader, which the caller must put in
 * the station's queue; none of the parts is then in any other. Otherwise returns 0. SignalDetail.match_key must be set.
 */
int assembly_add_part(SchemeState *state, int signal);

/* Joins the parts of a set, none of which waits any more, and returns the assembled signal. */
int assembly_join(SchemeState *state, int station, int leader);

#endif
