/* This is the state that network.c, terms.c and totals.c share while a network is built. */
#ifndef IMITAK_ANALYSE_LOOPS_NETWORK_BUILDER_H
#define IMITAK_ANALYSE_LOOPS_NETWORK_BUILDER_H

#include "src/analyse/loops/network.h"
#include "src/analyse/loops/tape_builder.h"

/* A tape has at most one register for a value at each of two steps. */
typedef struct {
    uint32_t tapes[2]; /* Each register is valid only in the tape of this number. */
    uint32_t registers[2];
} RegisterMemo;

typedef struct {
    const Equation *equation; /* It is NULL if nothing defines the element. */
    size_t point;
    RegisterMemo inlined;
    uint32_t outflow_source; /* A stage of a material delay has the number of this source plus 1, once it is made. */
} ElementDefinition;

typedef struct {
    Network *network;
    const LinkScope *scope;
    const CallLog *log;
    TapeContext *context;
    Arena *arena;

    ElementDefinition **definitions; /* These are by Variable.number and then by element, and are made on demand. */
    uint32_t *slot_sources;          /* Each slot has the number of its source plus 1, or 0 if it has none. */
    uint32_t **call_sources;         /* These are the same for the logged calls, by Site.warning and by element. */
    VEC(RegisterMemo) inputs;        /* Each source has one. */
    size_t size;                     /* This counts the operations and operands of the earlier tapes. */

    /* The rest are for the present tape. */
    TapeBuilder tape;
    Arena *scratch;
    uint32_t tape_number;
    size_t group;
    bool reads_future; /* It needs a value that the next step will compute. */
} NetworkBuilder;

/* This says where an equation is computed: at which point of its domain, and how many steps ago, from -1 to 0. */
typedef struct {
    const Equation *equation;
    size_t point;
    int lag;
    int depth; /* It stands within this many hidden auxiliaries. */
} EquationPlace;

ElementDefinition *network_definition(NetworkBuilder *builder, const Variable *variable, size_t element);

/* These return the number of a source. They make it, and its node if it has one, when it is first asked for. */
uint32_t network_slot_source(NetworkBuilder *builder, Slot slot);
uint32_t network_element_source(NetworkBuilder *builder, const Variable *variable, size_t element);
uint32_t network_call_source(NetworkBuilder *builder, EquationPlace place, const Term *call, size_t element);
uint32_t network_outflow_source(NetworkBuilder *builder, EquationPlace place, const Term *outflow);
uint32_t network_probe_source(NetworkBuilder *builder, uint32_t call);

static inline bool network_is_too_large(const NetworkBuilder *builder)
{
    return builder->size + builder->tape.operations.count + builder->tape.operands.count > MAX_TAPE_SIZE;
}

/* These add to the present tape, and return the register of one element that the equation defines, or of one of its
 * terms. The result means nothing once the network is too large. */
uint32_t tape_of_element(NetworkBuilder *builder, EquationPlace place, size_t element);
uint32_t tape_of_term(NetworkBuilder *builder, EquationPlace place, const Term *term);

/* `value` is the register of a node's value. If the node is a total, this adds its next change and returns the register
 * of that. Otherwise it returns `value`. */
uint32_t tape_of_total(NetworkBuilder *builder, uint32_t node, uint32_t value);

/* Adds the present value of a node whose `outflow` is set. */
uint32_t tape_of_outflow(NetworkBuilder *builder, const NetworkNode *node);

#endif
