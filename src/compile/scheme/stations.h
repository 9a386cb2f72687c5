/* Compiles the work of a node: its operations, the one of an activity, and its repairs. */
#ifndef IMITAK_COMPILE_SCHEME_STATIONS_H
#define IMITAK_COMPILE_SCHEME_STATIONS_H

#include "src/compile/scheme/actions.h"
#include "src/compile/scheme/clauses.h"

/* Adds a station to the scheme and to the object of the clauses, and returns the intake that leads to it. `otherwise`
 * is its default destination. */
Intake stations_add(SchemeBuilder *builder, Station station, const Clauses *clauses, int otherwise);

/* Each returns the owner of the actions that follow, which lasts until another station or failure is added. */
ActionOwner stations_action_owner(const SchemeBuilder *builder, int station, uint64_t address);
ActionOwner stations_add_failure(SchemeBuilder *builder, const Statement *statement, int object);

#endif
