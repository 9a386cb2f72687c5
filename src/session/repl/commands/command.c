#include "src/session/repl/commands/command.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "src/report/table.h"
#include "src/session/help.h"
#include "src/session/repl/commands/feedback.h"
#include "src/session/repl/commands/history.h"
#include "src/session/repl/commands/model_text.h"
#include "src/session/repl/commands/queues.h"
#include "src/session/repl/commands/stepping.h"
#include "src/session/repl/commands/variables.h"
#include "src/session/repl/commands/why.h"
#include "src/session/repl/files.h"
#include "src/session/repl/state.h"

#include <string.h>

static ReplCommandHandler handle_help, handle_quit;

const ReplCommand repl_commands[] = {
    {{"step", "шаг", "крок"}, "[N]", TAKES_NUMBER, stepping_command_step, N_("go one step on, or N")},
    {{"back", "назад"}, "[N]", TAKES_NUMBER, stepping_command_back, N_("go one step back, or N")},
    {{"next", "далее", "далі"}, "[N]", TAKES_NUMBER, queues_command_next, N_("do a scheme's next event, or N of them")},
    {{"run", "прогон", "прогін"},
     N_("[TIME]"),
     TAKES_NAMES,
     stepping_command_run,
     N_("run to the end, or to that time")},
    {{"until", "до"}, N_("CONDITION"), TAKES_NAMES, stepping_command_until, N_("run until the condition holds")},
    {{"reset", "сброс", "скинути"},
     NULL,
     TAKES_NOTHING,
     stepping_command_reset,
     N_("start again, without answers and :set")},
    {{"set", "задать", "задати"},
     N_("NAME=VALUE"),
     TAKES_NAMES,
     variables_command_set,
     N_("change a constant or a level from now on")},
    {{"watch", "следить", "стежити"},
     "[A,B]",
     TAKES_NAMES,
     stepping_command_watch,
     N_("show these at each step; alone, stop that")},
    {{"show", "показать", "показати"}, "[A,B]", TAKES_NAMES, variables_command_show, N_("show values now")},
    {{"queue", "очередь", "черга"}, N_("[NAME]"), TAKES_NAMES, queues_command_queue, N_("show what waits in a queue")},
    {{"why", "почему", "чому"},
     N_("NAME"),
     TAKES_NAMES,
     why_command,
     N_("show its equation in numbers, and what reads it")},
    {{"table", "таблица", "таблиця"}, "[A,B]", TAKES_NAMES, history_command_table, N_("print the history so far")},
    {{"plot", "график", "графік"}, "[A,B/C]", TAKES_NAMES, history_command_plot, N_("draw it; / starts another scale")},
    {{"loops", "контуры", "контури"},
     NULL,
     TAKES_NOTHING,
     feedback_command_loops,
     N_("tell which feedback loops have driven it")},
    {{"export", "экспорт", "експорт"},
     N_("FILE"),
     TAKES_FILE,
     history_command_export,
     N_("write it as .csv, .xlsx, .svg, .html…")},
    {{"list", "список"},
     N_("[NAME]"),
     TAKES_NAMES,
     model_text_command_list,
     N_("show the model, or the lines that define a name")},
    {{"check", "проверить", "перевірити"},
     NULL,
     TAKES_NOTHING,
     model_text_command_check,
     N_("show its errors and warnings")},
    {{"delete", "удалить", "видалити"},
     N_("NAME|LINE"),
     TAKES_NAMES,
     model_text_command_delete,
     N_("take statements out of it")},
    {{"undo", "отменить", "скасувати"},
     NULL,
     TAKES_NOTHING,
     model_text_command_undo,
     N_("take back the last change to its text")},
    {{"load", "загрузить", "завантажити"}, N_("FILE"), TAKES_FILE, model_text_command_load, N_("read another model")},
    {{"save", "сохранить", "зберегти"},
     N_("[FILE]"),
     TAKES_FILE,
     model_text_command_save,
     N_("write the model, with its comments")},
    {{"help", "помощь", "довідка"},
     N_("[TOPIC]"),
     TAKES_TOPIC,
     handle_help,
     N_("explain a command, a function or a statement")},
    {{"quit", "выход", "вихід"}, NULL, TAKES_NOTHING, handle_quit, N_("leave")},
    {.handler = NULL},
};

/* These are other names of commands, and ambiguous prefixes that stand for the command that is most often meant. */
static const struct {
    const char *word;
    ReplCommandHandler *handler;
} synonyms[] = {
    {"s", stepping_command_step},
    {"q", handle_quit},
    {"l", model_text_command_list},
    {"к", stepping_command_step},
    {"lo", model_text_command_load},
    {"r", stepping_command_run},
    {"u", stepping_command_until},
    {"?", handle_help},
    {"exit", handle_quit},
    {"справка", handle_help},
    {"пуск", stepping_command_run},
    {"событие", queues_command_next},
    {"текст", model_text_command_list},
    {"выйти", handle_quit},
};

static const char *key_of(Arena *arena, const char *word)
{
    return text_key(arena, word, strlen(word));
}

static bool has_name(Arena *arena, const ReplCommand *row, const char *key)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        if (row->words[language] && strcmp(key_of(arena, row->words[language]), key) == 0)
            return true;
    return false;
}

bool repl_command_is_name(Arena *arena, const char *key)
{
    bool found = false;
    for (const ReplCommand *row = repl_commands; row->handler; row++)
        found |= has_name(arena, row, key);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        found |= strlen(synonyms[i].word) > strlen("lo") && strcmp(key_of(arena, synonyms[i].word), key) == 0;
    return found;
}

/* Returns the first of the command's names that starts with this key, or NULL. */
static const char *name_with_prefix(Arena *arena, const ReplCommand *row, const char *key)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        if (row->words[language] && strncmp(key_of(arena, row->words[language]), key, strlen(key)) == 0)
            return row->words[language];
    return NULL;
}

const ReplCommand *repl_command_find(Arena *arena, const char *word, size_t length)
{
    const char *key = text_key(arena, word, length);
    ReplCommandHandler *synonym = NULL;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        synonym = strcmp(key_of(arena, synonyms[i].word), key) == 0 ? synonyms[i].handler : synonym;
    const ReplCommand *prefixed = NULL;
    size_t count = 0;
    for (const ReplCommand *row = repl_commands; row->handler; row++) {
        if (row->handler == synonym || has_name(arena, row, key))
            return row;
        if (name_with_prefix(arena, row, key)) {
            prefixed = row;
            count++;
        }
    }
    return count == 1 ? prefixed : NULL;
}

static void report_unknown(Session *session, const char *word)
{
    Arena *arena = session->scratch;
    Nearest nearest = {.key = key_of(arena, word)};
    const char *prefixed = "";
    for (const ReplCommand *row = repl_commands; row->handler && *word; row++) {
        const char *longer = name_with_prefix(arena, row, nearest.key);
        if (longer)
            prefixed = arena_printf(arena, "%s%s:%s", prefixed, *prefixed ? ", " : "", longer);
        for (Language language = 0; language < LANGUAGE_COUNT && row->words[language]; language++)
            nearest_offer(&nearest, key_of(arena, row->words[language]), row->words[language]);
    }
    diagnose_error(session->diagnostics, NO_SPAN, _("there is no command :%s"), word);
    if (*prefixed || nearest.best)
        diagnose_hint(session->diagnostics, _("did you mean %s?"),
                      *prefixed ? prefixed : arena_printf(arena, ":%s", nearest.best));
    else
        diagnose_hint(session->diagnostics, _(":help lists the commands"));
}

static const char *usage_of(Arena *arena, const ReplCommand *row, const char *word)
{
    return arena_printf(arena, ":%s%s%s", word, row->argument ? " " : "", row->argument ? _(row->argument) : "");
}

/* Removes the outer blanks and a comment. The name of a file may contain #, so it can have no comment. */
static const char *trim_argument(Arena *arena, const char *text, ReplArgumentKind argument_kind)
{
    text += strspn(text, " \t");
    size_t length = strcspn(text, argument_kind == TAKES_FILE ? "" : "#");
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    return arena_text(arena, text, length);
}

void repl_command_execute(Session *session, const char *line)
{
    Arena *arena = session->scratch;
    line += strspn(line, " \t");
    const char *word = arena_text(arena, line, strcspn(line, " \t\r\n"));
    const ReplCommand *row = repl_command_find(arena, word, strlen(word));
    if (!row) {
        report_unknown(session, word);
        return;
    }
    const char *argument = trim_argument(arena, line + strlen(word), row->argument_kind);
    if (*argument ? row->argument != NULL : !row->argument || *row->argument == '[') {
        row->handler(session, session_source(session, arena_printf(arena, ":%s", word), argument));
        return;
    }
    diagnose_error(session->diagnostics, NO_SPAN, *argument ? _(":%s takes no argument") : _(":%s needs an argument"),
                   word);
    diagnose_hint(session->diagnostics, "%s: %s", usage_of(arena, row, word), _(row->help));
}

/* English names are listed beside those of the user's own language, or else beside the Russian ones. */
static const char *local_name(const ReplCommand *row)
{
    /* TRANSLATORS: the language of the commands that :help lists beside the English ones: ru or uk. */
    const bool ukrainian = strcmp(_("ru"), "uk") == 0;
    return row->words[ukrainian && row->words[LANGUAGE_UKRAINIAN] ? LANGUAGE_UKRAINIAN : LANGUAGE_RUSSIAN];
}

static void list_commands(Session *session, const ReplCommand *only)
{
    Arena *arena = session->scratch;
    Table *table = table_new(arena, NULL, NULL);
    for (int i = 0; i < 3; i++)
        table_add_heading(table, (Heading){"", .kind = COLUMN_TEXT});
    for (const ReplCommand *row = repl_commands; row->handler; row++) {
        if (only && row != only)
            continue;
        table_add_cell(table, TEXT_CELL(usage_of(arena, row, row->words[LANGUAGE_ENGLISH])));
        table_add_cell(table, TEXT_CELL(arena_printf(arena, ":%s", local_name(row))));
        table_add_cell(table, TEXT_CELL(_(row->help)));
    }
    for (size_t row = 0; row < table_row_count(table); row++)
        table_print_row(&table->headings, table_row(table, row), session->out);
}

static void handle_help(Session *session, const Source *argument)
{
    Arena *arena = session->scratch;
    const char *topic = argument->text, *key = key_of(arena, topic);
    if (!*topic) {
        list_commands(session, NULL);
        fprintf(session->out, "\n%s\n",
                _("Any other line is an expression to evaluate, or a statement to put in the model.\n"
                  "Tab completes a word, Ctrl-C stops a run, and :help functions lists the built-ins."));
        return;
    }
    if (text_is_key_of(key, "FUNCTIONS") || text_is_key_of(key, "ФУНКЦИИ") || text_is_key_of(key, "ФУНКЦІЇ")) {
        help_list_functions(session->out, arena);
        return;
    }
    /* STEP, RUN and others are both commands and words of the language. */
    const bool colon = *topic == ':', is_language_word = !colon && help_knows(key);
    const ReplCommand *row = repl_command_find(arena, topic + colon, argument->length - colon);
    if (row && (!is_language_word || has_name(arena, row, key)))
        list_commands(session, row);
    if (colon && !row)
        report_unknown(session, topic + 1);
    else if (is_language_word || !row)
        help_explain(session->out, arena, topic, session->diagnostics);
}

static void handle_quit(Session *session, const Source *argument)
{
    (void)argument;
    session->quit = files_may_discard(session);
}
