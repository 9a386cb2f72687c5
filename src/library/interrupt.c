/* A host such as Python acts on SIGINT only when a call has returned, so the library must learn of the signal itself.
 * Its handler stands in front of the host's only for as long as the host asks. */
#include "src/library/context.h"

#include <signal.h>

static ImitakContext *_Atomic watching;
static struct sigaction hosts;

void imitak_interrupt(ImitakContext *context)
{
    context->interrupt = 1;
}

static void on_sigint(int number, siginfo_t *information, void *state)
{
    ImitakContext *context = watching;
    if (context)
        imitak_interrupt(context);
    if (hosts.sa_flags & SA_SIGINFO)
        hosts.sa_sigaction(number, information, state);
    else
        hosts.sa_handler(number);
}

/* A signal that the host ignores, or lets end the program, is left so. */
void imitak_interrupt_on_sigint(ImitakContext *context)
{
    struct sigaction present;
    sigaction(SIGINT, NULL, &present);
    const bool is_ours = present.sa_flags & SA_SIGINFO && present.sa_sigaction == on_sigint;
    if (context)
        context->interrupt = 0;
    watching = context;
    if (!context && is_ours) {
        sigaction(SIGINT, &hosts, NULL);
    } else if (context && !is_ours && present.sa_handler != SIG_IGN && present.sa_handler != SIG_DFL) {
        hosts = present;
        present.sa_sigaction = on_sigint;
        present.sa_flags |= SA_SIGINFO;
        sigaction(SIGINT, &present, NULL);
    }
}
