/* Records and notices each start with their size, so a batch is read by stepping from one to the next. */
#include "src/study/batch.h"

#include "runtime/base/memory.h"

#include <stdlib.h>
#include <string.h>

void *batch_extend(Batch *batch, size_t size)
{
    if (!batch->bytes || size > batch->capacity - batch->size) {
        const size_t capacity = 2 * batch->size + size;
        batch->bytes = memory_resize(batch->bytes, capacity, 1);
        batch->capacity = capacity;
    }
    batch->size += size;
    return batch->bytes + batch->size - size;
}

void batch_add_notice(Batch *batch, uint64_t key, const char *text)
{
    const size_t length = strlen(text), size = sizeof(Notice) + (length / 8 + 1) * 8;
    Notice *notice = memset(batch_extend(batch, size), 0, size);
    notice->size = size;
    notice->key = key;
    memcpy(notice->text, text, length + 1);
}

void batch_free(Batch *batch)
{
    free(batch->bytes);
    *batch = (Batch){0};
}

const Record *batch_next(const Batch *batch, const Record *previous)
{
    const size_t offset = previous ? (size_t)((const char *)previous - batch->bytes) + previous->size : 0;
    return offset < batch->size ? (const Record *)(batch->bytes + offset) : NULL;
}

const Notice *record_next_notice(const Design *design, const Record *record, const Notice *previous)
{
    const char *next = previous ? (const char *)previous + previous->size
                                : (const char *)record_row(design, record, record->row_count + record->point_count);
    return next < (const char *)record + record->size ? (const Notice *)next : NULL;
}

bool seen_warnings_add(SeenWarnings *seen, uint64_t key)
{
    for (size_t i = 0; i < seen->count; i++)
        if (seen->keys[i] == key)
            return false;
    if (seen->count == COUNT_OF(seen->keys))
        return false;
    seen->keys[seen->count++] = key;
    return true;
}

bool notice_is_shown(const Notice *notice, SeenWarnings *seen, uint64_t earlier_failures)
{
    return notice->key ? seen_warnings_add(seen, notice->key) : earlier_failures < MAX_EXPLAINED;
}
