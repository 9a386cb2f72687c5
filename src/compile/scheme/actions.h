/* Compiles SET, ONSTART and TALLY, which belong to the statement before them. */
#ifndef IMITAK_COMPILE_SCHEME_ACTIONS_H
#define IMITAK_COMPILE_SCHEME_ACTIONS_H

#include "src/compile/scheme/builder.h"

/* This is the source, operation, activity or failure that actions are added to. A zeroed one stands for none. */
typedef struct {
    Assignments *at_start; /* It is NULL if the statement has no work that starts. */
    Assignments *at_end;
    uint64_t address; /* This is the statement's random address. */
    bool has_signal;
} ActionOwner;

/* Reports an error if the statement cannot follow that owner. */
void actions_read(SchemeBuilder *builder, const Statement *statement, const ActionOwner *owner);

/* Does the same for each action in the body of a process, from `first` up to the next activity. */
void actions_read_in_process(SchemeBuilder *builder, const Statement *first, const ActionOwner *owner);

#endif
