/* Reads a clock of the system, for those who time a job or limit it. */
#ifndef IMITAK_SESSION_CLOCK_H
#define IMITAK_SESSION_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t source)
{
    struct timespec now;
    clock_gettime(source, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
