#include "src/cli/interrupt.h"

#include "runtime/base/memory.h"

/* A signal handler has no other way to reach the rest of the program. */
static volatile sig_atomic_t caught;

static void take_note(int number)
{
    caught = number;
}

static const volatile sig_atomic_t *catch_with(int flags)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction noting = {.sa_handler = take_note, .sa_flags = flags};
    caught = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        /* A signal that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &noting, NULL);
    }
    return &caught;
}

const volatile sig_atomic_t *interrupt_catch(void)
{
    return catch_with((int)SA_RESETHAND);
}

const volatile sig_atomic_t *interrupt_catch_all(void)
{
    return catch_with(0);
}
