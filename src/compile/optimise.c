/* The code is run as the compiler made it. */
#include "src/compile/optimise.h"

void optimise(Model *model)
{
    model->scratch = (Slot)model->slot_count;
}
