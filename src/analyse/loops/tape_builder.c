#include "src/analyse/loops/tape_builder.h"

void tape_builder_clear(TapeBuilder *builder)
{
    builder->operations.count = builder->operands.count = builder->values.count = 0;
}

Tape tape_builder_view(const TapeBuilder *builder)
{
    return (Tape){builder->operations.items, builder->operands.items, (uint32_t)builder->operations.count, 0};
}

uint32_t tape_add(TapeBuilder *builder, TapeOperation operation, const uint32_t *operands, size_t count)
{
    operation.first = (uint32_t)builder->operands.count;
    operation.count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(builder->arena, builder->operands, operands[i]);
    VEC_PUSH(builder->arena, builder->operations, operation);
    VEC_PUSH(builder->arena, builder->values, operation.kind == TAPE_NUMBER ? operation.number : NAN);
    return (uint32_t)builder->operations.count - 1;
}

uint32_t tape_add_number(TapeBuilder *builder, double number)
{
    return tape_add(builder, (TapeOperation){TAPE_NUMBER, .number = number}, NULL, 0);
}

uint32_t tape_add_binary(TapeBuilder *builder, Op op, uint32_t a, uint32_t b)
{
    return tape_add(builder, (TapeOperation){TAPE_ARITHMETIC, .op = (uint8_t)op}, (uint32_t[]){a, b}, 2);
}

uint32_t tape_add_sum(TapeBuilder *builder, uint32_t *addends, size_t count)
{
    for (; count > 1; count = (count + 1) / 2)
        for (size_t i = 0; i < count; i += 2)
            addends[i / 2] = i + 1 < count ? tape_add_binary(builder, OP_ADD, addends[i], addends[i + 1]) : addends[i];
    return addends[0];
}

typedef struct {
    uint32_t first, base, zero;
    uint32_t *registers; /* There is one for each operation from `first` on. */
} Differences;

/* Returns the register of a value less the base, or NO_REGISTER if nothing cancels in it. */
static uint32_t difference_of(const Differences *differences, uint32_t place)
{
    if (place == differences->base)
        return differences->zero;
    return place < differences->first ? NO_REGISTER : differences->registers[place - differences->first];
}

static uint32_t cancel_base(TapeBuilder *builder, uint32_t place, const Differences *differences)
{
    const TapeOperation operation = builder->operations.items[place];
    if (operation.kind != TAPE_ARITHMETIC || operation.count < 2)
        return NO_REGISTER;
    uint32_t operands[3] = {0};
    for (uint32_t i = 0; i < operation.count; i++)
        operands[i] = builder->operands.items[operation.first + i];
    const Op op = (Op)operation.op;
    const uint32_t left = operation.count - 2, right = left + 1;
    const uint32_t of_left = difference_of(differences, operands[left]);
    const uint32_t of_right = difference_of(differences, operands[right]), base = differences->base;
    const bool in_left = of_left != NO_REGISTER, in_right = of_right != NO_REGISTER;
    if ((op == OP_ADD || op == OP_SUBTRACT) && in_left)
        return tape_add_binary(builder, op, of_left, operands[1]);
    if (op == OP_ADD && in_right)
        return tape_add_binary(builder, op, operands[0], of_right);
    if ((op != OP_MIN && op != OP_MAX && op != OP_SELECT) || !(in_left || in_right))
        return NO_REGISTER;
    operands[left] = in_left ? of_left : tape_add_binary(builder, OP_SUBTRACT, operands[left], base);
    operands[right] = in_right ? of_right : tape_add_binary(builder, OP_SUBTRACT, operands[right], base);
    return tape_add(builder, operation, operands, operation.count);
}

uint32_t tape_add_difference(TapeBuilder *builder, uint32_t first, uint32_t value, uint32_t base, Arena *scratch)
{
    const uint32_t zero = tape_add_number(builder, 0);
    const Differences differences = {first, base, zero, NEW_ARRAY(scratch, uint32_t, zero - first)};
    for (uint32_t i = first; i <= value; i++)
        differences.registers[i - first] = cancel_base(builder, i, &differences);
    const uint32_t difference = difference_of(&differences, value);
    return difference != NO_REGISTER ? difference : tape_add_binary(builder, OP_SUBTRACT, value, base);
}

static bool is_arithmetic(const Tape *tape, uint32_t place, Op op)
{
    return tape->operations[place].kind == TAPE_ARITHMETIC && tape->operations[place].op == op;
}

static uint32_t operand_of(const Tape *tape, uint32_t place, uint32_t which)
{
    return tape->operands[tape->operations[place].first + which];
}

static bool is_limited(const Tape *tape, uint32_t place)
{
    if (!is_arithmetic(tape, place, OP_MIN) || !is_arithmetic(tape, operand_of(tape, place, 1), OP_MAX))
        return false;
    const TapeOperation *least = &tape->operations[operand_of(tape, operand_of(tape, place, 1), 0)];
    return least->kind == TAPE_NUMBER && least->number == 0;
}

bool *tape_find_needed(const Tape *tape, uint32_t result, bool skips_limits, Arena *scratch)
{
    while (skips_limits && is_limited(tape, result))
        result = operand_of(tape, result, 0);
    bool *needed = NEW_ARRAY(scratch, bool, tape->count);
    needed[result] = true;
    for (uint32_t i = result + 1; i-- > 0;)
        for (uint32_t k = 0; needed[i] && k < tape->operations[i].count; k++)
            needed[operand_of(tape, i, k)] = true;
    return needed;
}

Tape tape_builder_finish(const TapeBuilder *builder, uint32_t result, Arena *arena, Arena *scratch)
{
    const Tape draft = tape_builder_view(builder);
    bool *needed = tape_find_needed(&draft, result, false, scratch);
    uint32_t *places = NEW_ARRAY(scratch, uint32_t, draft.count), count = 0, operand_count = 0;
    for (uint32_t i = 0; i < draft.count; i++) {
        /* A call writes all its items, so they stay together. */
        needed[i] |= draft.operations[i].kind == TAPE_ITEM && needed[operand_of(&draft, i, 0)];
        places[i] = count;
        count += needed[i];
        operand_count += needed[i] ? draft.operations[i].count : 0;
    }
    TapeOperation *operations = NEW_ARRAY(arena, TapeOperation, count);
    uint32_t *operands = NEW_ARRAY(arena, uint32_t, operand_count), next = 0;
    for (uint32_t i = 0; i < draft.count; i++) {
        if (!needed[i])
            continue;
        operations[places[i]] = draft.operations[i];
        operations[places[i]].first = next;
        for (uint32_t k = 0; k < draft.operations[i].count; k++)
            operands[next++] = places[operand_of(&draft, i, k)];
    }
    return (Tape){operations, operands, count, places[result]};
}
