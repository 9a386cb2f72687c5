#include "src/cli/usage.h"

#include "runtime/base/i18n.h"
#include "runtime/base/text.h"

#include <string.h>

enum { LINE_WIDTH = 79, HELP_COLUMN = 28 };

void usage_print_version(void)
{
    puts(PACKAGE_STRING);
    puts(_("Free software under the GNU GPL, version 3 or later. There is no warranty."));
}

void usage_print_wrapped(const char *text, size_t column)
{
    for (size_t at = column; *text; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " "), width = text_width(text, length);
        if (at > column && at + 1 + width > LINE_WIDTH) {
            printf("\n%*s", (int)column, "");
            at = column;
        } else if (at > column) {
            putchar(' ');
            at++;
        }
        fwrite(text, 1, length, stdout);
        text += length;
        at += width;
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *help)
{
    const size_t end = 2 + text_width(term, strlen(term));
    if (end + 2 > HELP_COLUMN)
        printf("  %s\n%*s", term, HELP_COLUMN, "");
    else
        printf("  %s%*s", term, (int)(HELP_COLUMN - end), "");
    usage_print_wrapped(help, HELP_COLUMN);
}

static void print_options(Arena *arena, CommandId command)
{
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (!option_is_for(row, command))
            continue;
        const char *value = row->value ? arena_printf(arena, " %s", _(row->value)) : "";
        print_entry(arena_printf(arena, "%s%s", options_spelling(arena, row), value), _(row->help));
    }
}

void usage_print_program(Arena *arena)
{
    printf("%s\n\n", _("Usage: imitak [COMMAND] [MODEL] [OPTION]..."));
    usage_print_wrapped(_("Simulates models written in IMITAK (.imt) or DYNAMO (.dyn). With no command it runs the "
                          "model, and with no arguments it opens the REPL. A model named \"-\" is read from standard "
                          "input."),
                        0);
    printf("\n%s\n", _("Commands:"));
    for (const CommandRow *row = command_rows; row < command_rows + COMMAND_COUNT; row++)
        print_entry(arena_printf(arena, "%s %s", row->name, _(row->operand)), _(row->help));
    printf("\n%s\n", _("Options of run:"));
    print_options(arena, COMMAND_RUN);
    putchar('\n');
    usage_print_wrapped(_("\"imitak COMMAND --help\" lists the options of another command."), 0);
}

void usage_print_command(Arena *arena, CommandId command)
{
    const CommandRow *row = &command_rows[command];
    printf(_("Usage: imitak %s %s [OPTION]..."), row->name, _(row->operand));
    fputs("\n  ", stdout);
    usage_print_wrapped(_(row->help), 2);
    printf("\n%s\n", _("Options:"));
    print_options(arena, command);
}
