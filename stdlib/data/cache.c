/* A series is cached with the messages that finding it gave, so that each call that asks for it can report them. */
#include "stdlib/data/cache.h"

#include "runtime/base/memory.h"

#include <pthread.h>

typedef struct {
    TimeSeries series;
    bool found;
    VEC(Diagnostic) messages; /* These have no spans, since each call has its own. */
} CachedSeries;

struct DataCache {
    Arena *arena;
    DataEncoding encoding;
    SuppliedData supplied;
    Map workbooks, series;
    Map delimited; /* The key of a text file here is its known separator and then its path. */
};

DataCache *data_cache_new(Arena *arena, DataEncoding encoding)
{
    DataCache *cache = NEW(arena, DataCache);
    *cache = (DataCache){arena, encoding, .supplied = {.arena = arena, .encoding = encoding}};
    return cache;
}

/* All caches have one lock, so that a fork can wait for it. The child would otherwise find it held for ever. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void take_lock(void)
{
    pthread_mutex_lock(&lock);
}

static void release_lock(void)
{
    pthread_mutex_unlock(&lock);
}

static void watch_for_forks(void)
{
    pthread_atfork(take_lock, release_lock, release_lock);
}

void data_cache_exclusively(void (*work)(void *data), void *data)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    take_lock();
    const bool had_memory = memory_guard(work, data);
    release_lock();
    if (!had_memory)
        memory_exhausted();
}

SuppliedData *data_cache_supplied_data(DataCache *cache)
{
    return &cache->supplied;
}

Workbook *data_cache_open(DataCache *cache, const char *path)
{
    Workbook *book = map_get(&cache->workbooks, path);
    if (!book) {
        book = workbook_from_file(cache->arena, path, cache->encoding);
        map_put(&cache->workbooks, cache->arena, arena_copy_string(cache->arena, path), book);
    }
    return book;
}

Workbook *data_cache_open_delimited(DataCache *cache, const char *path, char separator)
{
    if (sheet_format(path) == SHEET_XLSX || sheet_format(path) == SHEET_XLS)
        return data_cache_open(cache, path);
    const char *key = arena_printf(cache->arena, "%c%s", separator, path);
    Workbook *book = map_get(&cache->delimited, key);
    if (!book) {
        book = workbook_from_delimited_file(cache->arena, path, separator, cache->encoding);
        map_put(&cache->delimited, cache->arena, key, book);
    }
    return book;
}

static CachedSeries *find_series(const DataCache *cache, Query query, const char *title, const char *times)
{
    CachedSeries *cached = NEW(cache->arena, CachedSeries);
    TimeSeries *series = &cached->series;
    query.diagnostics = diagnostics_new();
    cached->found = query_series(&query, title, times, series);
    if (cached->found) {
        series->times.items = arena_copy(cache->arena, series->times.items, series->times.count, sizeof(double));
        series->values.items = arena_copy(cache->arena, series->values.items, series->values.count, sizeof(double));
    }
    for (const Diagnostic *item = query.diagnostics->list.items; item != VEC_END(query.diagnostics->list); item++)
        VEC_PUSH(cache->arena, cached->messages,
                 (Diagnostic){item->severity, NO_SPAN, arena_copy_string(cache->arena, item->message),
                              arena_copy_string(cache->arena, item->hint)});
    diagnostics_free(query.diagnostics);
    return cached;
}

const TimeSeries *data_cache_series(DataCache *cache, const Query *query, const char *title, const char *times)
{
    const char *key = arena_printf(query->arena, "%p %a %d\n%s\n%s%s", (void *)query->book, query->epoch.day,
                                   query->epoch.unit, title, times ? "+" : "", times ? times : "");
    CachedSeries *cached = map_get(&cache->series, key);
    if (!cached) {
        cached = find_series(cache, *query, title, times);
        map_put(&cache->series, cache->arena, arena_copy_string(cache->arena, key), cached);
    }
    for (size_t i = 0; i < cached->messages.count; i++) {
        Diagnostic message = cached->messages.items[i];
        message.span = query->span;
        diagnostics_add(query->diagnostics, &message);
    }
    return cached->found ? &cached->series : NULL;
}
