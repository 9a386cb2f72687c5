#include "src/study/trial.h"

typedef struct {
    uint64_t skipped;
    uint64_t variable; /* This is the number of the setting's variable, counting from 1, or 0 if there is none. */
    uint64_t has_element, element;
    double value;
    double values[];
} PackedTrial;

static size_t packed_size(const Design *design)
{
    return sizeof(PackedTrial) + design->factors.count * sizeof(double);
}

void trials_pack(Batch *message, const Design *design, const Trial *trials, size_t count)
{
    message->size = 0;
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        const Setting *setting = &trial->detail.setting;
        PackedTrial *packed = batch_extend(message, packed_size(design));
        *packed = (PackedTrial){trial->detail.skipped, setting->variable ? setting->variable->number + 1 : 0,
                                setting->has_element, setting->element, setting->value};
        for (size_t i = 0; i < design->factors.count; i++)
            packed->values[i] = trial->values[i];
    }
}

const Trial *trials_unpack(const Batch *message, const Design *design, size_t *count, Arena *arena)
{
    const System *system = &design->variants.items->model->system;
    *count = message->size / packed_size(design);
    Trial *trials = NEW_ARRAY(arena, Trial, *count);
    for (size_t i = 0; i < *count; i++) {
        const PackedTrial *packed = (const PackedTrial *)(message->bytes + i * packed_size(design));
        const Variable *variable = packed->variable ? system->variables.items[packed->variable - 1] : NULL;
        trials[i] =
            (Trial){packed->values, {packed->skipped, {variable, packed->value, packed->has_element, packed->element}}};
    }
    return trials;
}
