/* Caches the data files of one program. Each file is read once, and each series is found once, however many runs ask
 * for it. */
#ifndef IMITAK_STDLIB_DATA_CACHE_H
#define IMITAK_STDLIB_DATA_CACHE_H

#include "stdlib/data/query.h"

typedef struct DataCache DataCache;

/* Everything that the cache reads lasts as long as the arena. */
DataCache *data_cache_new(Arena *arena, DataEncoding encoding);

/* Threads that share a cache must open its files, and query them, only within this, which calls work(data) under a
 * lock. The numbers that it has given out never change, and need none. */
void data_cache_exclusively(void (*work)(void *data), void *data);

/* These are the files that supplied.h has read. */
typedef struct {
    Arena *arena;
    DataEncoding encoding;
    const char *option_name; /* Messages give this name to the way of supplying a file. It may be NULL. */
    VEC(const char *) paths;
    Map series; /* This maps the series_key of a title to its TimeSeries. */
} SuppliedData;

SuppliedData *data_cache_supplied_data(DataCache *cache);

/* Never returns NULL. If the file could not be read, the workbook has an error. */
Workbook *data_cache_open(DataCache *cache, const char *path);

/* Opens a text file whose separator is known, whatever its extension. Rows are the file's own records, empty ones
 * included. A workbook's extension opens it as data_cache_open does. */
Workbook *data_cache_open_delimited(DataCache *cache, const char *path, char separator);

/* Finds a series as query_series does, and repeats its messages at each call. Returns NULL after an error. */
const TimeSeries *data_cache_series(DataCache *cache, const Query *query, const char *title, const char *times);

#endif
