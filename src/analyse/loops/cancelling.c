/* This is a test of polynomial identity. The tape is differentiated in reverse, modulo a prime, at a point that a hash
 * chooses. Any operation but a sum or a product stands for an unknown function of its operands. So there is no
 * rounding, and the answer holds whatever the inputs are. */
#include "src/analyse/loops/cancelling.h"

#include "runtime/base/hash.h"
#include "src/analyse/loops/tape_builder.h"

#include <string.h>

#define PRIME UINT64_C(4294967291)

static uint64_t hash(uint64_t a, uint64_t b)
{
    return 1 + hash_number(hash_number(1, a), b) % (PRIME - 1);
}

static uint64_t residue_of_number(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash(TAPE_NUMBER, bits);
}

static uint64_t residue_of(const Tape *tape, uint32_t place, const uint64_t *residues)
{
    const TapeOperation *operation = &tape->operations[place];
    if (operation->kind != TAPE_ARITHMETIC)
        return operation->kind == TAPE_NUMBER ? residue_of_number(operation->number) : hash(operation->kind, place);
    uint64_t x[3] = {0};
    for (uint32_t k = 0; k < operation->count; k++)
        x[k] = residues[tape->operands[operation->first + k]];
    switch (operation->op) {
    case OP_ADD:
        return (x[0] + x[1]) % PRIME;
    case OP_SUBTRACT:
        return (x[0] + PRIME - x[1]) % PRIME;
    case OP_NEGATE:
        return (PRIME - x[0]) % PRIME;
    case OP_MULTIPLY:
        return x[0] * x[1] % PRIME;
    case OP_DIVIDE:
        return x[0] * hash(OP_DIVIDE, x[1]) % PRIME;
    default:
        return hash(hash(hash(operation->op, x[0]), x[1]), x[2]);
    }
}

/* Returns the derivative of an operation by its operand number `k`. */
static uint64_t derivative_of(const Tape *tape, uint32_t place, uint32_t k, const uint64_t *residues)
{
    const TapeOperation *operation = &tape->operations[place];
    const uint32_t *operands = tape->operands + operation->first;
    if (operation->kind != TAPE_ARITHMETIC)
        return hash(residues[place], k);
    switch (operation->op) {
    case OP_ADD:
        return 1;
    case OP_SUBTRACT:
        return k ? PRIME - 1 : 1;
    case OP_NEGATE:
        return PRIME - 1;
    case OP_MULTIPLY:
        return residues[operands[1 - k]];
    case OP_DIVIDE: {
        const uint64_t reciprocal = hash(OP_DIVIDE, residues[operands[1]]);
        return k ? residues[operands[0]] * hash(reciprocal, k) % PRIME : reciprocal;
    }
    default:
        return hash(residues[place], k);
    }
}

const bool *tape_find_cancelling(const Tape *tape, uint32_t result, Arena *scratch)
{
    uint64_t *residues = NEW_ARRAY(scratch, uint64_t, tape->count);
    uint64_t *adjoints = NEW_ARRAY(scratch, uint64_t, tape->count);
    bool *marks = tape_find_needed(tape, result, false, scratch);
    for (uint32_t i = 0; i <= result; i++)
        residues[i] = marks[i] ? residue_of(tape, i, residues) : 0;
    adjoints[result] = 1;
    for (uint32_t i = result + 1; i-- > 0;) {
        const TapeOperation *operation = &tape->operations[i];
        for (uint32_t k = 0; adjoints[i] && k < operation->count; k++) {
            uint64_t *adjoint = &adjoints[tape->operands[operation->first + k]];
            *adjoint = (*adjoint + adjoints[i] * derivative_of(tape, i, k, residues)) % PRIME;
        }
        marks[i] &= operation->kind == TAPE_INPUT && !adjoints[i];
    }
    return marks;
}
