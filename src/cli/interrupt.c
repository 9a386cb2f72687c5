#include "src/cli/interrupt.h"

#include "runtime/base/memory.h"

/* The program's only mutable global: a signal handler has no other way to reach the rest. */
static volatile sig_atomic_t caught;

static void take_note(int number)
{
    caught = number;
}

const volatile sig_atomic_t *interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction noting = {.sa_handler = take_note, .sa_flags = (int)SA_RESETHAND};
    caught = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        /* A signal that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &noting, NULL);
    }
    return &caught;
}
