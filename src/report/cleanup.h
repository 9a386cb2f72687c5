/* What must not outlive the process if a signal ends it: temporary files, and a program that it has started. The list
 * is global, since a signal handler can reach nothing else, and any thread may change it. */
#ifndef IMITAK_REPORT_CLEANUP_H
#define IMITAK_REPORT_CLEANUP_H

#include <sys/types.h>

/* Set either `path`, to have a file removed, or `child`, to have a process killed. */
typedef struct Cleanup Cleanup;
struct Cleanup {
    const char *path;
    pid_t child;
    Cleanup *_Atomic next;
};

/* The caller keeps the item, and must withdraw it before freeing it. Withdrawing an unlisted item does nothing.
 * Block signals from before the file or child is created until it is registered, or one could end the process in
 * between. */
void cleanup_register(Cleanup *item);
void cleanup_withdraw(const Cleanup *item);

/* Removes each file and kills each child. A signal handler may call it. */
void cleanup_perform(void);

#endif
