#include "src/report/cleanup.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

/* Each change is a single atomic store, so a handler always finds a whole list. */
static Cleanup *_Atomic first;

void cleanup_register(Cleanup *item)
{
    item->next = first;
    first = item;
}

void cleanup_withdraw(const Cleanup *item)
{
    Cleanup *_Atomic *link = &first;
    while (*link && *link != item)
        link = &(*link)->next;
    if (*link)
        *link = item->next;
}

void cleanup_perform(void)
{
    for (const Cleanup *item = first; item; item = item->next)
        if (item->path)
            unlink(item->path);
        else
            kill(item->child, SIGKILL);
}
