/* The names of the system quantities, such as TIME and DT. */
#ifndef IMITAK_COMPILE_QUANTITY_H
#define IMITAK_COMPILE_QUANTITY_H

#include "runtime/base/text.h"
#include "runtime/model/system.h"

/* Each row ends with NULL. The English name is first and the Russian second; hidden quantities have none. */
extern const char *const quantity_names[QUANTITY_COUNT][4];

/* These are the keys of Vensim's names, which a change may use unless the model has a name of its own like that. */
extern const char *const quantity_vensim_keys[QUANTITY_COUNT];

/* Returns the quantity that has this key, or QUANTITY_COUNT if none has. */
Quantity quantity_find(const char *key);

/* The seed and the warm-up can only be constants. So if a model has an equation for such a name, as a farm's might for
 * SEED or ЗЕРНО, the name is the model's own. */
bool quantity_can_be_hidden(Quantity quantity);

/* Offers every name of a system quantity as the correction of a misspelt one. */
void quantity_offer(Nearest *nearest, Arena *arena);

#endif
