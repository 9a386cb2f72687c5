#include "runtime/base/memory.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* It belongs to the thread's call stack, and not to any model or run. */
static _Thread_local jmp_buf *innermost;

bool memory_guard(void (*work)(void *data), void *data)
{
    jmp_buf *const outer = innermost;
    jmp_buf here;
    if (setjmp(here)) {
        innermost = outer;
        return false;
    }
    innermost = &here;
    work(data);
    innermost = outer;
    return true;
}

_Noreturn void memory_exhausted(void)
{
    assert(innermost);
    longjmp(*innermost, 1);
}

static void *checked(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_alloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, count ? count : 1, size));
}

void *memory_copy(const void *block, size_t count, size_t size)
{
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, block, count * size) : copy;
}
