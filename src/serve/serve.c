/* The server is one loop in one thread. It waits for the sockets, for the deadlines of jobs, and for signals, which it
 * reads from a descriptor. */
#include "src/serve/serve.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/serve/assets.h"
#include "src/serve/handout.h"
#include "src/serve/http.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* A signal that the caller ignores, as nohup does, stays ignored. */
static int open_signals(void)
{
    static const int ending[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(ending); i++) {
        struct sigaction action;
        if (sigaction(ending[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, ending[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static bool is_asked_to_end(int signals)
{
    struct signalfd_siginfo signal;
    while (read(signals, &signal, sizeof signal) == sizeof signal)
        if (signal.ssi_signo != SIGCHLD)
            return true;
    return false;
}

/* A connection with a job takes three descriptors, so the usual limit of 1,024 would come before our own. */
static void allow_many_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

/* The browser gets a session of its own, so that Ctrl-C ends only the server. If it cannot be opened, the user still
 * has the printed address. */
static void open_browser(const char *url)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    const char *const arguments[] = {"xdg-open", url, NULL};
    posix_spawnp(NULL, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

/* Only the addresses go to standard output, for a script to read. */
static void announce(const Workbench *workbench, const Words *urls)
{
    if (workbench->is_classroom)
        fprintf(stderr, "%s\n", _("The classroom is open. Give the students this address:"));
    else
        fprintf(stderr, _("The workbench for the folder %s is at this address:\n"), workbench->folder);
    for (size_t i = 0; i < urls->count; i++)
        puts(urls->items[i]);
    fflush(stdout);
    if (workbench->is_classroom && workbench->model)
        fprintf(stderr, _("They get a copy of %s, and of the files that it reads.\n"), workbench->model);
    fprintf(stderr, "%s\n", _("Press Ctrl-C to stop the server."));
}

static int sooner(int a, int b)
{
    return a < 0 ? b : b < 0 || a < b ? a : b;
}

static void serve_until_signal(HttpServer *server, int signals)
{
    enum { OWN_ENTRIES = 2 };
    struct pollfd entries[OWN_ENTRIES + MAX_JOBS] = {{.fd = signals, .events = POLLIN},
                                                     {.fd = http_descriptor(server), .events = POLLIN}};
    while (!is_asked_to_end(signals)) {
        http_run(server);
        const int timeout = scheduler_advance(server->scheduler);
        const size_t count = OWN_ENTRIES + scheduler_watch(server->scheduler, entries + OWN_ENTRIES);
        if (poll(entries, count, sooner(timeout, http_timeout(server))) > 0)
            scheduler_notice(server->scheduler, entries + OWN_ENTRIES);
    }
}

static bool open_endpoint(Endpoint *endpoint, const Workbench *workbench, const Options *options, const Job *job)
{
    if (options->url && !endpoint_set_public_url(endpoint, options->url, job->arena, job->diagnostics))
        return false;
    return options->listen ? endpoint_listen(endpoint, options->listen, job->arena, job->diagnostics)
                           : endpoint_listen_for(endpoint, workbench->folder, job->diagnostics);
}

Status serve_workbench(const Options *options, Job *job)
{
    Workbench workbench;
    Map assets = {0};
    Endpoint endpoint = {0};
    JobScheduler scheduler;
    const int signals = open_signals();
    if (!workbench_prepare(&workbench, options, job->arena, job->diagnostics) ||
        !assets_load(&assets, job->arena, job->diagnostics) || !open_endpoint(&endpoint, &workbench, options, job) ||
        !scheduler_open(&scheduler, &workbench, options->url != NULL, job->arena, job->diagnostics))
        return STATUS_FAULT;
    allow_many_descriptors();
    HttpServer server = {.endpoint = &endpoint, .assets = &assets, .scheduler = &scheduler};
    if (signals < 0 || !http_start(&server)) {
        diagnose_error(job->diagnostics, NO_SPAN, _("the web server could not be started"));
        scheduler_close(&scheduler);
        return STATUS_FAULT;
    }
    handout_check(&workbench, job->arena, job->diagnostics);
    job_print_diagnostics(job);
    const Words urls = endpoint_urls(&endpoint, job->arena);
    announce(&workbench, &urls);
    if (!workbench.is_classroom && !options->no_browser)
        open_browser(urls.items[0]);
    serve_until_signal(&server, signals);
    http_stop(&server);
    return STATUS_DONE;
}
