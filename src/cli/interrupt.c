#include "src/cli/interrupt.h"

#include "runtime/base/memory.h"

/* A signal handler has no other way to reach the rest of the program. It is atomic because a study's threads read it.
 */
static atomic_int caught;

static void take_note(int number)
{
    caught = number;
}

static const atomic_int *catch_with(int flags)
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

const atomic_int *interrupt_catch(void)
{
    return catch_with((int)SA_RESETHAND);
}

const atomic_int *interrupt_catch_all(void)
{
    return catch_with(0);
}
