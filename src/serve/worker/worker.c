#include "src/serve/worker/worker.h"

#include "runtime/base/memory.h"
#include "src/serve/private_folder.h"
#include "src/serve/quotas.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/tasks.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void set_limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

/* The server keeps the limit on time. If it is killed, its workers are too. */
static void set_limits(const Workbench *workbench)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_limit(RLIMIT_FSIZE, MAX_ANSWER_BYTES);
    set_limit(RLIMIT_CORE, 0);
    /* A sanitizer has reserved terabytes already. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
    (void)workbench;
#else
    set_limit(RLIMIT_DATA, workbench->memory << 20);
#endif
}

/* The other pages' connections, requests and answers must not stay open here. */
static void leave_server(int request, int answer)
{
    dup2(request, STDIN_FILENO);
    dup2(answer, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* gettext heeds LANGUAGE in any locale but C, and forgets what it has looked up when the locale is set. */
static void use_language(const char *language)
{
    const bool is_ours = language && (strcmp(language, "ru") == 0 || strcmp(language, "uk") == 0);
    setenv("LANGUAGE", is_ours ? language : "en", 1);
    const bool is_plain = strcmp(setlocale(LC_MESSAGES, NULL), "C") == 0;
    setlocale(LC_MESSAGES, "C");
    setlocale(LC_MESSAGES, is_plain ? "C.UTF-8" : "");
}

static void *allocate_for_json(size_t size)
{
    return memory_alloc(size, 1);
}

static void read_request(BrowserTask *task)
{
    const off_t length = lseek(STDIN_FILENO, 0, SEEK_END);
    const char *bytes = length > 0 ? mmap(NULL, (size_t)length, PROT_READ, MAP_SHARED, STDIN_FILENO, 0) : MAP_FAILED;
    const char *line_end = bytes == MAP_FAILED ? NULL : memchr(bytes, '\n', (size_t)length);
    json_set_alloc_funcs(allocate_for_json, free);
    task->request = line_end ? json_loadb(bytes, (size_t)(line_end - bytes), 0, NULL) : NULL;
    if (!json_is_object(task->request))
        task_refuse();
    task->rest = (Payload){line_end + 1, (size_t)(bytes + length - line_end - 1)};
}

static BrowserTaskFunction *function_named(const char *name)
{
    static const struct {
        const char *name;
        BrowserTaskFunction *function;
    } tasks[] = {{"start", task_start},     {"help", task_help},       {"sample", task_sample},
                 {"list", task_list},       {"open", task_open},       {"save", task_save},
                 {"recode", task_recode},   {"check", task_check},     {"put values", task_put_values},
                 {"run", task_run},         {"why", task_why},         {"export", task_export},
                 {"analyse", task_analyse}, {"diagram", task_diagram}, {"download", task_download},
                 {"stamp", task_stamp}};
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        if (strcmp(name, tasks[i].name) == 0)
            return tasks[i].function;
    task_refuse();
}

static void perform(void *data)
{
    BrowserTask *task = data;
    job_open(&task->job);
    task->arena = task->job.arena;
    read_request(task);
    use_language(json_string_value(json_object_get(task->request, "language")));
    answer_begin(task);
    function_named(task_text(task, "task"))(task);
    answer_end(task);
}

_Noreturn void worker_main(const Workbench *workbench, const char *folder, int request, int answer)
{
    leave_server(request, answer);
    set_limits(workbench);
    setenv("TMPDIR", folder, 1);
    BrowserTask task = {.workbench = workbench, .folder = folder, .answer = fdopen(STDOUT_FILENO, "w")};
    if (mkdir(folder, S_IRWXU) != 0)
        _exit(EXIT_FAILURE);
    const bool had_memory = task.answer && memory_guard(perform, &task);
    private_folder_remove(folder);
    if (!had_memory)
        _exit(WORKER_OUT_OF_MEMORY);
    _exit(fflush(task.answer) == 0 && !ferror(task.answer) ? WORKER_ANSWERED : WORKER_TOO_LARGE);
}
