/* The input goes through a temporary file, so that only one pipe has to be attended to. */
#include "src/report/subprocess.h"

#include "runtime/base/signal_mask.h"
#include "src/report/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 and registers the child, or returns the error's number. */
static int spawn(const char *const *arguments, FILE *input, int output, Cleanup *running)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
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

/* Returns false if the pipe stayed silent for too long, or the wait was interrupted. */
static bool read_all(int pipe, int seconds, FILE *output)
{
    char buffer[BUFSIZ];
    while (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, seconds * 1000) > 0) {
        const ssize_t length = read(pipe, buffer, sizeof buffer);
        if (length <= 0)
            return length == 0;
        if (output)
            fwrite(buffer, 1, (size_t)length, output);
    }
    return false;
}

static SubprocessResult collect(const Cleanup *running, int pipe, FILE *output, int seconds)
{
    const bool ended = read_all(pipe, seconds, output);
    int status = 0;
    if (!ended)
        kill(running->child, SIGKILL);
    cleanup_withdraw(running);
    while (waitpid(running->child, &status, 0) < 0 && errno == EINTR)
        ;
    return (SubprocessResult){.stopped = !ended, .succeeded = ended && status == 0};
}

SubprocessResult subprocess_run(const char *const *arguments, const char *input, FILE *output, int seconds)
{
    FILE *file = tmpfile();
    int ends[2];
    SubprocessResult result = {0};
    if (!file || fputs(input, file) == EOF || fflush(file) != 0 || fseek(file, 0, SEEK_SET) != 0 ||
        pipe2(ends, O_CLOEXEC) != 0) {
        result.error = errno;
    } else {
        Cleanup running = {0};
        result.error = spawn(arguments, file, ends[1], &running);
        close(ends[1]);
        if (!result.error)
            result = collect(&running, ends[0], output, seconds);
        close(ends[0]);
    }
    if (file)
        fclose(file);
    return result;
}
