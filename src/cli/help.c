/* imitak help: all that it says of a function comes from the function's row in stdlib. */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/cli/help.h"
#include "src/cli/usage.h"
#include "stdlib/builtin.h"

#include <string.h>

enum { INDENT = 2 };

static const char *usual_name(Arena *arena, const Builtin *builtin)
{
    return arena_text(arena, builtin->names, strcspn(builtin->names, " "));
}

/* The names after the usual one, separated by commas, or NULL. */
static const char *other_names(Arena *arena, const Builtin *builtin, const char *quote)
{
    char *rest = arena_text(arena, builtin->names, strlen(builtin->names));
    const char *list = NULL;
    for (strsep(&rest, " "); rest;)
        list = arena_printf(arena, "%s%s%s%s%s", list ? list : "", list ? ", " : "", quote, strsep(&rest, " "), quote);
    return list;
}

static void print_paragraph(const char *text)
{
    printf("%*s", INDENT, "");
    usage_print_wrapped(text, INDENT);
}

static void print_function(Arena *arena, const Builtin *builtin)
{
    puts(builtin_usage(arena, builtin));
    print_paragraph(_(builtin->help));
    const char *others = other_names(arena, builtin, "");
    if (others)
        print_paragraph(arena_printf(arena, _("Also written %s."), others));
    if (!builtin->example)
        return;
    printf("\n%s\n", _("Example:"));
    char *rest = arena_text(arena, builtin->example, strlen(builtin->example));
    while (rest && *rest)
        printf("%*s%s\n", INDENT, "", strsep(&rest, "\n"));
}

bool help_explain(Arena *arena, const char *name, Diagnostics *diagnostics)
{
    const char *key = text_key(arena, name, strcspn(name, "( "));
    const Builtin *builtin = builtin_find(key);
    if (builtin) {
        print_function(arena, builtin);
        return true;
    }
    diagnose_error(diagnostics, NO_SPAN, _("there is no function %s"), name);
    const char *nearest = builtin_nearest(arena, key);
    if (nearest)
        diagnose_hint(diagnostics, _("did you mean %s?"), nearest);
    else
        diagnose_hint(diagnostics, _("\"imitak help\" lists the functions"));
    return false;
}

void help_list_functions(Arena *arena)
{
    for (const Family *const *family = builtin_families; *family; family++) {
        const char *names = "";
        for (size_t i = 0; i < (*family)->count; i++)
            names = arena_printf(arena, "%s%s%s", names, i ? " " : "", usual_name(arena, &(*family)->builtins[i]));
        puts(_((*family)->title));
        print_paragraph(names);
    }
}

/* Keeps a text within its cell and, unless it stands in backquotes, keeps Markdown from reading it as markup. */
static void print_cell(const char *text, const char *special)
{
    for (; *text; text++)
        printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void print_markdown_row(Arena *arena, const Builtin *builtin)
{
    fputs("| `", stdout);
    print_cell(builtin_usage(arena, builtin), "|");
    fputs("` | ", stdout);
    print_cell(_(builtin->help), "|*<");
    const char *others = other_names(arena, builtin, "`");
    if (others)
        printf(" %s", arena_printf(arena, _("Also written %s."), others));
    puts(" |");
}

static void print_markdown(Arena *arena)
{
    for (const Family *const *family = builtin_families; *family; family++) {
        printf("%s### %s\n\n", family == builtin_families ? "" : "\n", _((*family)->title));
        printf("| %s | %s |\n|---|---|\n", _("Call"), _("Meaning"));
        for (size_t i = 0; i < (*family)->count; i++)
            print_markdown_row(arena, &(*family)->builtins[i]);
    }
}

Status command_help(Job *job)
{
    const char *topic = job->options.operand;
    if (job->options.markdown) {
        print_markdown(job->arena);
    } else if (!topic) {
        help_list_functions(job->arena);
        putchar('\n');
        usage_print_wrapped(_("\"imitak help FUNCTION\" explains one of them, and \"imitak --help\" the commands."), 0);
    } else if (options_find_command(topic) != COMMAND_COUNT) {
        usage_print_command(job->arena, options_find_command(topic));
    } else if (!help_explain(job->arena, topic, job->diagnostics)) {
        return STATUS_WRONG_CALL;
    }
    return STATUS_DONE;
}
