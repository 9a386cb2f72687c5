#include "src/compile/quantity.h"

#include "runtime/base/text.h"

#include <string.h>

const char *const quantity_names[QUANTITY_COUNT][4] = {
    [QUANTITY_TIME] = {"TIME", "ВРЕМЯ"},          [QUANTITY_DT] = {"DT", "ДТ"},
    [QUANTITY_LENGTH] = {"LENGTH", "ДЛИНА"},      [QUANTITY_PRINT_PERIOD] = {"PRTPER", "ШПЕЧ", "SAVPER"},
    [QUANTITY_PLOT_PERIOD] = {"PLTPER", "ШГРАФ"}, [QUANTITY_SEED] = {"SEED", "ЗЕРНО"},
    [QUANTITY_WARMUP] = {"WARMUP", "РАЗГОН"},
};

const char *const quantity_vensim_keys[QUANTITY_COUNT] = {[QUANTITY_TIME] = "INITIAL_TIME",
                                                          [QUANTITY_DT] = "TIME_STEP",
                                                          [QUANTITY_LENGTH] = "FINAL_TIME",
                                                          [QUANTITY_PRINT_PERIOD] = "SAVEPER"};

Quantity quantity_find(const char *key)
{
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        for (const char *const *name = quantity_names[quantity]; *name; name++)
            if (text_is_key_of(key, *name))
                return quantity;
    return QUANTITY_COUNT;
}

bool quantity_can_be_hidden(Quantity quantity)
{
    return quantity == QUANTITY_SEED || quantity == QUANTITY_WARMUP;
}

void quantity_offer(Nearest *nearest, Arena *arena)
{
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        for (const char *const *name = quantity_names[quantity]; *name; name++)
            nearest_offer(nearest, text_key(arena, *name, strlen(*name)), *name);
}
