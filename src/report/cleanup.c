#include "src/report/cleanup.h"

#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

/* Each change is a single atomic store, so a handler always finds a whole list, and needs no lock. */
static Cleanup *_Atomic first;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void cleanup_register(Cleanup *item)
{
    pthread_mutex_lock(&lock);
    item->next = first;
    first = item;
    pthread_mutex_unlock(&lock);
}

void cleanup_withdraw(const Cleanup *item)
{
    pthread_mutex_lock(&lock);
    Cleanup *_Atomic *link = &first;
    while (*link && *link != item)
        link = &(*link)->next;
    if (*link)
        *link = item->next;
    pthread_mutex_unlock(&lock);
}

void cleanup_perform(void)
{
    for (const Cleanup *item = first; item; item = item->next)
        if (item->path)
            unlink(item->path);
        else
            kill(item->child, SIGKILL);
}
