#include "src/report/cleanup.h"

#include <stddef.h>
#include <unistd.h>

/* Each change is a single atomic store, so a handler always finds a whole list. */
static Cleanup *_Atomic first;

sigset_t cleanup_block_signals(void)
{
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    return usual;
}

void cleanup_restore_signals(const sigset_t *usual)
{
    pthread_sigmask(SIG_SETMASK, usual, NULL);
}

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
