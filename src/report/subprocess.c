/* The input goes through a file in memory, so that only one pipe has to be attended to. */
#include "src/report/subprocess.h"

#include "runtime/base/signal_mask.h"
#include "src/report/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 and registers the child, or returns the error's number. */
static int spawn(const char *const *arguments, int input, int output, Cleanup *running)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    const sigset_t usual = signal_mask_block_all();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error =
        posix_spawnp(&running->child, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    if (!error)
        cleanup_register(running);
    signal_mask_restore(&usual);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* A host of the library may handle signals that have nothing to do with us, so only those that end work are let in.
 * Returns false if the pipe stayed silent for too long, or one of those came. */
static bool wait_for(int pipe, int seconds)
{
    static const int ending[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    sigset_t usual, blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &usual);
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof ending / sizeof *ending; i++)
        if (!sigismember(&usual, ending[i]))
            sigdelset(&blocked, ending[i]);
    return ppoll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, &(struct timespec){.tv_sec = seconds}, &blocked) >
           0;
}

/* Returns false if the wait was cut short. */
static bool read_all(int pipe, int seconds, FILE *output, bool *printed)
{
    char buffer[BUFSIZ];
    while (wait_for(pipe, seconds)) {
        const ssize_t length = read(pipe, buffer, sizeof buffer);
        if (length <= 0)
            return length == 0;
        *printed = true;
        if (output)
            fwrite(buffer, 1, (size_t)length, output);
    }
    return false;
}

static SubprocessResult collect(const Cleanup *running, int pipe, FILE *output, int seconds)
{
    bool printed = false;
    const bool ended = read_all(pipe, seconds, output, &printed);
    int status = 0;
    if (!ended)
        kill(running->child, SIGKILL);
    cleanup_withdraw(running);
    while (waitpid(running->child, &status, 0) < 0 && errno == EINTR)
        ;
    return (SubprocessResult){.stopped = !ended, .succeeded = ended && status == 0, .printed = printed};
}

SubprocessResult subprocess_run(const char *const *arguments, const char *input, FILE *output, int seconds)
{
    const int file = memfd_create("input", 0);
    int ends[2];
    SubprocessResult result = {0};
    if (file < 0 || dprintf(file, "%s", input) < 0 || lseek(file, 0, SEEK_SET) != 0 || pipe2(ends, O_CLOEXEC) != 0) {
        result.error = errno;
    } else {
        Cleanup running = {0};
        result.error = spawn(arguments, file, ends[1], &running);
        close(ends[1]);
        if (!result.error)
            result = collect(&running, ends[0], output, seconds);
        close(ends[0]);
    }
    if (file >= 0)
        close(file);
    return result;
}
