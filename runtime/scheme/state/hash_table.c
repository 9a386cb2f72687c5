/* The table uses linear probing, and is at most half full. A removal moves later entries back, so it leaves no mark. */
#include "runtime/scheme/state/hash_table.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

static size_t home_of(const HashTable *table, int owner, uint64_t key)
{
    return hash_number(key, (uint64_t)owner) & (table->capacity - 1);
}

/* Returns the place of the pair, or the vacant one that it would take. */
static size_t place_of(const HashTable *table, int owner, uint64_t key)
{
    size_t at = home_of(table, owner, key);
    while (table->entries[at].value && (table->entries[at].key != key || table->entries[at].owner != owner))
        at = (at + 1) & (table->capacity - 1);
    return at;
}

int hash_table_get(const HashTable *table, int owner, uint64_t key)
{
    return table->count ? table->entries[place_of(table, owner, key)].value : 0;
}

static void grow(HashTable *table)
{
    const size_t capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    const HashTable larger = {memory_alloc(capacity, sizeof(HashEntry)), table->count, capacity};
    for (size_t i = 0; i < table->capacity; i++) {
        const HashEntry *entry = &table->entries[i];
        if (entry->value)
            larger.entries[place_of(&larger, entry->owner, entry->key)] = *entry;
    }
    free(table->entries);
    *table = larger;
}

void hash_table_put(HashTable *table, int owner, uint64_t key, int value)
{
    if (2 * (table->count + 1) > table->capacity)
        grow(table);
    table->entries[place_of(table, owner, key)] = (HashEntry){key, owner, value};
    table->count++;
}

void hash_table_remove(HashTable *table, int owner, uint64_t key)
{
    const size_t mask = table->capacity - 1;
    size_t vacant = place_of(table, owner, key);
    for (size_t at = (vacant + 1) & mask; table->entries[at].value; at = (at + 1) & mask) {
        const size_t home = home_of(table, table->entries[at].owner, table->entries[at].key);
        if (((at - home) & mask) >= ((at - vacant) & mask)) {
            table->entries[vacant] = table->entries[at];
            vacant = at;
        }
    }
    table->entries[vacant].value = 0;
    table->count--;
}

HashTable hash_table_copy(const HashTable *table)
{
    if (!table->count)
        return (HashTable){0};
    return (HashTable){memory_copy(table->entries, table->capacity, sizeof(HashEntry)), table->count, table->capacity};
}

void hash_table_free(HashTable *table)
{
    free(table->entries);
}
