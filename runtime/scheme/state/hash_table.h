/* A hash table from a pair of numbers to the number of a record. It is one block, so it can be copied with a run. */
#ifndef IMITAK_RUNTIME_SCHEME_STATE_HASH_TABLE_H
#define IMITAK_RUNTIME_SCHEME_STATE_HASH_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    int owner;
    int value; /* It is 0 in a vacant entry. */
} HashEntry;

/* A zeroed table is empty. */
typedef struct {
    HashEntry *entries;
    size_t count, capacity;
} HashTable;

/* Returns 0 if the table does not have the pair. */
int hash_table_get(const HashTable *table, int owner, uint64_t key);

/* The pair must be new, and the value must not be 0. */
void hash_table_put(HashTable *table, int owner, uint64_t key, int value);

/* The table must have the pair. */
void hash_table_remove(HashTable *table, int owner, uint64_t key);

HashTable hash_table_copy(const HashTable *table);
void hash_table_free(HashTable *table);

#endif
