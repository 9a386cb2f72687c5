/* Readline is driven through its callbacks, because only then can Ctrl-C drop a line without a jump out of a signal
 * handler. */
#include "src/cli/terminal.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "runtime/base/signal_mask.h"
#include "src/cli/interrupt.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <readline/history.h>
#include <readline/readline.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HISTORY_LINES = 1000 };

/* This state is global because Readline passes no user data to its callbacks. */
static struct {
    const Session *session;
    char *line;
    bool finished;
    Words completions;
    size_t next_completion_index;
} editor;

/* This is set when the process resumes after Ctrl-Z, and the line must be redrawn. Readline may handle the stop signal
 * by itself while it reads a key, so SIGCONT is the only reliable sign of a stop. */
static volatile sig_atomic_t resumed;

static void handle_sigcont(int signal)
{
    (void)signal;
    resumed = 1;
}

static void accept_line(char *line)
{
    editor.line = line;
    editor.finished = true;
    rl_callback_handler_remove();
}

/* Signals are blocked from the check of the flags until ppoll waits, so none is missed. Readline's handlers only record
 * a signal, and rl_check_signals acts on it: it restores the terminal's modes before a stop, sets them again after it,
 * and measures the terminal after a resize. */
static void wait_for_key(const atomic_int *interrupt)
{
    const sigset_t previous = signal_mask_block_all();
    const bool signalled = *interrupt || resumed || rl_pending_signal();
    const int ready = signalled ? 0 : ppoll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, NULL, &previous);
    signal_mask_restore(&previous);
    rl_check_signals();
    if (resumed) {
        resumed = 0;
        rl_reset_screen_size();
        rl_forced_update_display();
    } else if (ready > 0 && !*interrupt) {
        rl_callback_read_char();
    }
}

/* Returns a line, which the caller frees. If it returns NULL, `signal` receives the signal that interrupted it, or 0 at
 * the end of the input. */
static char *read_line(const char *prompt, int *signal)
{
    const atomic_int *interrupt = interrupt_catch_all();
    editor.line = NULL;
    editor.finished = false;
    rl_reset_screen_size(); /* The size may have changed while a command ran. */
    struct sigaction previous;
    resumed = 0;
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = handle_sigcont, .sa_flags = SA_RESTART}, &previous);
    rl_callback_handler_install(prompt, accept_line);
    while (!editor.finished && !*interrupt)
        wait_for_key(interrupt);
    sigaction(SIGCONT, &previous, NULL);
    *signal = editor.finished ? 0 : *interrupt;
    if (!editor.finished) {
        rl_callback_sigcleanup();
        rl_free_line_state();
        rl_callback_handler_remove();
    }
    if (!editor.line)
        fputc('\n', rl_outstream);
    return editor.line;
}

bool terminal_confirm(const char *question)
{
    char prompt[BUFSIZ];
    /* TRANSLATORS: y and the Russian and Ukrainian words for yes are all understood. */
    snprintf(prompt, sizeof prompt, "%s %s ", question, _("[y/N]"));
    int signal;
    char *answer = read_line(prompt, &signal);
    static const char *const initials[] = {"y", "Y", "д", "Д", "т", "Т"};
    bool yes = !answer && !signal;
    for (size_t i = 0; answer && i < COUNT_OF(initials); i++)
        yes |= strncmp(answer + strspn(answer, " "), initials[i], strlen(initials[i])) == 0;
    free(answer);
    return yes;
}

static char *next_completion(const char *word, int state)
{
    (void)word;
    editor.next_completion_index = state ? editor.next_completion_index + 1 : 0;
    return editor.next_completion_index < editor.completions.count
               ? strdup(editor.completions.items[editor.next_completion_index])
               : NULL;
}

/* If this returns NULL without setting rl_attempted_completion_over, Readline completes the word as a file's name. */
static char **complete(const char *word, int start, int end)
{
    (void)end;
    Arena *arena = arena_new();
    const char *before = arena_text(arena, rl_line_buffer, (size_t)start);
    char **matches = NULL;
    if (!session_wants_file(before, arena)) {
        rl_attempted_completion_over = 1;
        rl_completion_suppress_append = strcmp(before, ":") != 0;
        editor.completions = session_complete(editor.session, before, word, arena);
        matches = rl_completion_matches(word, next_completion);
    }
    arena_free(arena);
    return matches;
}

static char *word_breaks(void)
{
    Arena *arena = arena_new();
    const char *before = arena_text(arena, rl_line_buffer, (size_t)rl_point);
    const bool file = session_wants_file(before, arena), quoted = session_is_in_backquotes(before);
    arena_free(arena);
    return file ? " \t\"" : quoted ? "`" : " \t\"():,=<>!+-*/^";
}

/* Returns the path of the history file, and creates the folders that lead to it. Returns NULL if the environment names
 * neither a state folder nor a home. */
static const char *history_path(Arena *arena)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (!(state && *state == '/') && !home)
        return NULL;
    char *path = state && *state == '/' ? arena_printf(arena, "%s/imitak/history", state)
                                        : arena_printf(arena, "%s/.local/state/imitak/history", home);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    return path;
}

static void set_up_readline(const Session *session, const char *history_file)
{
    /* What is typed is UTF-8 even where no locale says so. */
    if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    editor.session = session;
    rl_readline_name = "imitak";
    rl_persistent_signal_handlers = 1;
    /* Readline would otherwise set COLUMNS, which would then take precedence over the terminal's real width. */
    rl_change_environment = 0;
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    rl_attempted_completion_function = complete;
    rl_completion_word_break_hook = word_breaks;
    clear_history();
    stifle_history(HISTORY_LINES);
    if (history_file)
        read_history(history_file);
    rl_initialize();
}

static void add_to_history(const char *line, const char *history_file)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (!line[strspn(line, " \t")] || (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    if (history_file)
        write_history(history_file);
}

/* A paste may bring several lines at once. */
static void execute_lines(Session *session, char *lines, const char *history_file)
{
    const atomic_int *interrupt = interrupt_catch_all();
    for (const char *line; !session_has_quit(session) && !*interrupt && (line = strsep(&lines, "\n"));) {
        add_to_history(line, history_file);
        session_execute(session, line);
    }
}

static char *read_at_prompt(const Session *session, int *signal)
{
    char prompt[64] = "imitak> ";
    const Run *run = session_run(session);
    if (session_is_continuing(session))
        strcpy(prompt, "    ... ");
    else if (run && (run->step || session_time(session) != run_time(run)))
        snprintf(prompt, sizeof prompt, "imitak t=%s> ", number_short(session_time(session)).text);
    return read_line(prompt, signal);
}

bool terminal_run_session(Session *session)
{
    Arena *arena = arena_new();
    const char *history_file = history_path(arena);
    set_up_readline(session, history_file);
    const atomic_int *interrupt = interrupt_catch_all();
    while (!session_has_quit(session) && (!*interrupt || *interrupt == SIGINT)) {
        int signal;
        char *lines = read_at_prompt(session, &signal);
        if (lines)
            execute_lines(session, lines, history_file);
        else if (signal)
            session_cancel(session);
        else
            session_execute(session, ":quit");
        free(lines);
    }
    arena_free(arena);
    return session_has_quit(session);
}
