/* Blocks the operating system's signals in the calling thread for a while. Neither function changes errno. */
#ifndef IMITAK_RUNTIME_BASE_SIGNAL_MASK_H
#define IMITAK_RUNTIME_BASE_SIGNAL_MASK_H

#include <signal.h>
#include <stddef.h>

/* Returns the earlier mask, which the caller must restore. */
static inline sigset_t signal_mask_block_all(void)
{
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    return usual;
}

static inline void signal_mask_restore(const sigset_t *usual)
{
    pthread_sigmask(SIG_SETMASK, usual, NULL);
}

#endif
